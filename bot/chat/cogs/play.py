"""/play, which gives a member a private board, or a private link to the page if the bot serves one.

Each of a board's buttons and forms carries its puzzle's date, and acts on the solve of whoever used it. So a board
needs nothing in memory, and any copy of it works after a restart, on a second device, or after its token has expired.
"""

import asyncio
import io
from collections.abc import Sequence
from contextlib import AsyncExitStack
from datetime import date

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.chat.announcer import keep_announcing_finishes
from bot.chat.buttons import ActionButton
from bot.chat.client import Fiveby
from bot.chat.context import league_of, person_of
from bot.chat.forms import open_form
from bot.chat.replies import DISCORD_ERRORS, Interaction, Reply, answering
from bot.errors import UserError
from bot.render import play as text
from bot.render.card import one_line
from bot.rules.fills import read_answer
from bot.services import EXPLAINED_ERRORS, links, solving
from bot.services.sheets import Sheet, Slot, Stage, Way
from bot.services.timekeeping import Timekeeper
from models.api.construction import Direction

_PAGE_IS_OFF = "Today's puzzle is being played in a browser, and the bot's page has been switched off. Try tomorrow's."


class Play(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.bot, self.app = bot, bot.app
        self._timekeeper = Timekeeper(bot.app, Way.DISCORD, reachable=False)
        self._running = AsyncExitStack()
        bot.actions |= {
            "play": self.begin,
            "play-board": self.back,
            "play-form": self.open_answers,
            "play-answers": self.submit_answers,
            "play-ask": self.ask_first,
            "play-check": self.check,
            "play-reveal": self.reveal,
            "play-give-up": self.give_up,
        }

    async def cog_load(self) -> None:
        await self._running.enter_async_context(self._timekeeper)
        self._running.callback(asyncio.create_task(keep_announcing_finishes(self.bot)).cancel)

    async def cog_unload(self) -> None:
        await self._running.aclose()

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_disconnect")
    async def follow_connection(self, _: int) -> None:
        """Pause solvers' clocks while the bot is cut off from Discord.

        `connected_shards` is up to date here, since the client's own handlers are called first and never wait.
        """
        await self._timekeeper.set_reachable(bool(self.bot.connected_shards))
        self.app.solved.set()  # a finish may have been waiting for the connection

    @app_commands.command(description="Solve this league's own Mini of the day. Your clock starts with the clues")
    async def play(self, interaction: Interaction) -> None:
        await self.begin(interaction)

    async def begin(self, interaction: Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            league, person = await league_of(interaction), person_of(interaction.user)
            page = self.app.settings.fiveby_public_url
            sheet = await solving.join(self.app, league, person, Way.BROWSER if page else Way.DISCORD)
            if sheet.way is Way.DISCORD:
                await self._start(reply, sheet)
            elif sheet.solution:
                await _show(reply, sheet)
            elif page:
                await reply.send(text.invitation(sheet, links.link_for(self.app, league, person, sheet.day, page)))
            else:
                raise UserError(_PAGE_IS_OFF)

    async def _start(self, reply: Reply, sheet: Sheet) -> None:
        await reply.defer()  # first, so that the clock starts as near as can be to the clues' arrival
        try:
            await _show(reply, await solving.start(self.app, sheet.id))
        except DISCORD_ERRORS:
            if sheet.stage is Stage.WAITING:
                await solving.take_back_start(self.app, sheet.id)
            raise

    async def back(self, interaction: Interaction, day: str) -> None:
        async with answering(interaction, update=True) as reply:
            await _show(reply, await self._sheet(interaction, day))

    async def open_answers(self, interaction: Interaction, day: str, direction: str) -> None:
        try:
            sheet = await self._sheet(interaction, day)
        except EXPLAINED_ERRORS:
            async with answering(interaction, private=True):
                raise
        else:
            if sheet.stage is Stage.SOLVING:
                fields = [_field(sheet, slot) for slot in text.slots_going(sheet, direction)]
                await open_form(interaction, direction.title(), [*fields], "play-answers", day, direction)
            else:
                await self.back(interaction, day)

    async def submit_answers(self, interaction: Interaction, day: str, direction: str, *answers: str) -> None:
        """An answer that does not fit is left out with a note, so that the others need not be typed again."""
        async with answering(interaction, update=True) as reply:
            sheet, letters, notes = await self._sheet(interaction, day), dict[int, str](), []
            for slot, answer in zip(text.slots_going(sheet, direction), answers, strict=True):
                try:
                    letters |= read_answer(answer, slot.squares)
                except UserError as error:
                    notes.append(f"⚠️ {text.slot_name(slot)} {error}, so it was left as it was.")
            await _show(reply, await solving.enter(self.app, sheet.id, letters), notes)

    async def ask_first(self, interaction: Interaction, day: str, what: str) -> None:
        """Confirm Check, Reveal or Give up. Each forfeits the day's win, so a slip of the thumb must not trigger it."""
        async with answering(interaction, update=True) as reply:
            sheet = await self._sheet(interaction, day)
            if what == "check":
                note, choices = text.CHECK_WARNING, [_danger("Yes, check", "play-check", day)]
            elif what == "reveal":
                note = text.REVEAL_QUESTION if sheet.helped else text.REVEAL_WARNING
                choices = [_danger(text.slot_name(slot), "play-reveal", day, at) for at, slot in enumerate(sheet.slots)]
            else:
                note, choices = text.GIVE_UP_WARNING, [_danger("Yes, give up", "play-give-up", day)]
            await _show(reply, sheet, [note], [*choices, ActionButton.of("Back", "play-board", day)])

    async def check(self, interaction: Interaction, day: str) -> None:
        async with answering(interaction, update=True) as reply:
            sheet = await solving.check(self.app, (await self._sheet(interaction, day)).id)
            await _show(reply, sheet, [text.checked_note(sheet)])

    async def reveal(self, interaction: Interaction, day: str, slot: str) -> None:
        async with answering(interaction, update=True) as reply:
            sheet = await self._sheet(interaction, day)
            await _show(reply, await solving.reveal(self.app, sheet.id, sheet.slots[int(slot)].squares))

    async def give_up(self, interaction: Interaction, day: str) -> None:
        async with answering(interaction, update=True) as reply:
            await _show(reply, await solving.give_up(self.app, (await self._sheet(interaction, day)).id))

    async def _sheet(self, interaction: Interaction, day: str) -> Sheet:
        """The user's solve. Its clock starts if it has not: whoever presses a board's button has seen the clues."""
        league, person = await league_of(interaction), person_of(interaction.user)
        sheet = await solving.look(self.app, await solving.find(self.app, league, person, date.fromisoformat(day)))
        if sheet.way is not Way.DISCORD:
            raise UserError("This puzzle is played in a browser. `/play` gives you the link.")
        return await solving.start(self.app, sheet.id) if sheet.stage is Stage.WAITING else sheet


async def _show(reply: Reply, sheet: Sheet, notes: Sequence[str] = (), buttons: Sequence[ActionButton] = ()) -> None:
    if sheet.stage is not Stage.SOLVING:
        notes, buttons = (), ()
    elif not buttons:
        buttons = _buttons(sheet)
    png, spoken = await asyncio.to_thread(text.board_picture, sheet)
    picture = discord.File(io.BytesIO(png), "grid.png", description=spoken)
    await reply.send(text.board(sheet, notes), buttons=buttons, files=[picture])


def _buttons(sheet: Sheet) -> list[ActionButton]:
    day = sheet.day
    return [
        *(ActionButton.of(each.title(), "play-form", day, each, style=ButtonStyle.primary) for each in Direction),
        ActionButton.of("Check", *(("play-check", day) if sheet.helped else ("play-ask", day, "check"))),
        ActionButton.of("Reveal", "play-ask", day, "reveal"),
        ActionButton.of("Give up", "play-ask", day, "give-up"),
    ]


def _danger(label: str, action: str, *arguments: object) -> ActionButton:
    return ActionButton.of(label, action, *arguments, style=ButtonStyle.danger)


def _field(sheet: Sheet, slot: Slot) -> discord.ui.Label[discord.ui.Modal]:
    """A form's field for one answer. It starts blank, which changes nothing, so an old form cannot undo new letters."""
    letters = text.pattern(sheet.fill, slot)
    return discord.ui.Label(
        text=f"{text.slot_name(slot)} ({len(slot.squares)}):  {letters}",
        description=one_line(slot.clue, 100),
        component=discord.ui.TextInput(required=False, placeholder=letters, max_length=20),
    )


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Play(bot))
