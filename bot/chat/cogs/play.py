"""/play, which gives a member a private board, or a private link to the page if the bot serves one.

Each of a board's buttons and forms carries its puzzle's date, and acts on the solve of whoever used it. So a board
needs nothing in memory, and any copy of it works after a restart, on a second device, or after its token has expired.
"""

import asyncio
import io
from collections.abc import Sequence
from contextlib import AsyncExitStack
from datetime import date, datetime

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.chat.announcer import announce_openings, keep_announcing_finishes
from bot.chat.buttons import ActionButton, play_button
from bot.chat.client import Fiveby
from bot.chat.context import league_of, person_of, server_of
from bot.chat.extension import Extension
from bot.chat.forms import open_form
from bot.chat.presence import Presence
from bot.chat.replies import DISCORD_ERRORS, Interaction, Reply, answering
from bot.chat.retries import with_retries
from bot.errors import UserError
from bot.render import play as text
from bot.render.card import one_line
from bot.rules.calendar import open_puzzle
from bot.rules.fills import read_answer
from bot.rules.solves import FEW_SECONDS, Action, Arrival, Move, typing
from bot.services import EXPLAINED_ERRORS, links, puzzles, solving
from bot.services.sheets import Sheet, Slot, Stage, Way
from models.api.construction import Direction
from storage.errors import StorageError
from storage.leagues import League
from storage.times import Mark

_PAGE_IS_OFF = "Today's puzzle is being played in a browser, and the bot's page has been switched off. Try tomorrow's."


class Play(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.bot, self.app = bot, bot.app
        self._presence = Presence(bot.app.clock)
        self._running = AsyncExitStack()
        bot.actions |= {
            "play": self.press_play,
            "play-board": self.back,
            "play-form": self.open_answers,
            "play-answers": self.submit_answers,
            "play-ask": self.ask_first,
            "play-check": self.check,
            "play-reveal": self.reveal,
            "play-give-up": self.give_up,
            "play-pause": self.pause,
            "play-resume": self.resume,
        }

    async def cog_load(self) -> None:
        self._running.callback(asyncio.create_task(self._presence.watch()).cancel)
        self._running.callback(asyncio.create_task(keep_announcing_finishes(self.bot)).cancel)

    async def cog_unload(self) -> None:
        await self._running.aclose()

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def note_back(self, shard: int) -> None:
        self._presence.note_back(shard)
        self.app.solved.set()  # a finish may have been waiting for the connection

    @commands.Cog.listener("on_shard_disconnect")
    async def note_left(self, shard: int) -> None:
        self._presence.note_left(shard)

    @app_commands.command(description="Solve this league's own Mini of the day. Your clock starts with the clues")
    async def play(self, interaction: Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            league = await league_of(interaction)
            if sheet := await solving.in_overtime(self.app, league, person_of(interaction.user)):
                choices = [play_button(sheet.day, "Finish it"), self._today(league)]
                await reply.send(text.overtime(sheet), buttons=choices)
            else:
                await self._open(interaction, reply, league)

    async def press_play(self, interaction: Interaction, day: str | None = None) -> None:
        """An old button must not start today's clock. One with no date is for the day on which it was posted."""
        async with answering(interaction, private=True) as reply:
            league = await league_of(interaction)
            game, posted_at = puzzles.game_of(league), (interaction.message or interaction).created_at
            meant = date.fromisoformat(day) if day else open_puzzle(posted_at, game)
            unfinished = await solving.in_overtime(self.app, league, person_of(interaction.user))
            if meant >= self.app.today_in(game):
                await self._open(interaction, reply, league)
            elif unfinished and unfinished.day == meant:
                await self._open(interaction, reply, league, unfinished)
            else:
                await reply.send(text.old_button(meant), buttons=[self._today(league)])

    def _today(self, league: League) -> ActionButton:
        return play_button(self.app.today_in(puzzles.game_of(league)), "Play today's")

    async def _open(self, interaction: Interaction, reply: Reply, league: League, sheet: Sheet | None = None) -> None:
        """Show a solve, by default that of the open puzzle."""
        person, page = person_of(interaction.user), self.app.settings.fiveby_public_url
        sheet = sheet or await solving.join(self.app, league, person, Way.BROWSER if page else Way.DISCORD)
        if sheet.way is Way.DISCORD and sheet.stage is Stage.WAITING:
            await self._start(interaction, reply, sheet)
        elif sheet.way is Way.DISCORD:
            await _show(reply, await self._move(interaction, sheet))  # so that it shows if it has been interrupted
        elif sheet.solution:
            await _show(reply, sheet)
        elif page:
            await reply.send(text.invitation(sheet, links.link_for(self.app, league, person, sheet.day, page)))
        else:
            raise UserError(_PAGE_IS_OFF)

    async def _start(self, interaction: Interaction, reply: Reply, waiting: Sheet) -> None:
        """The clock is reset only if Discord refuses the board outright. After any other failure it may have come."""
        await reply.defer()  # first, so that the clock starts as near as can be to the clues' arrival
        self._present_since(interaction, waiting)
        sheet = await solving.start(self.app, waiting.id)
        try:
            await _show(reply, sheet)
        except DISCORD_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.status < 500:
                await solving.take_back_start(self.app, sheet.id)
                raise
            shown = False
            try:
                shown = bool(await with_retries(lambda: _show(reply, sheet)))
            finally:
                if not shown:
                    self._presence.note_failure(sheet.id)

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
            await _show(reply, await self._move(interaction, sheet, *typing(letters.items())), notes)

    async def ask_first(self, interaction: Interaction, day: str, what: str) -> None:
        """Confirm Check, Reveal, Pause or Give up. Each forfeits the day's win, so a slip must not trigger it."""
        async with answering(interaction, update=True) as reply:
            sheet = await self._sheet(interaction, day)
            if what == "check":
                note, choices = text.CHECK_WARNING, [_danger("Yes, check", "play-check", day)]
            elif what == "reveal":
                note = text.REVEAL_QUESTION if sheet.helped else text.REVEAL_WARNING
                choices = [_danger(text.slot_name(slot), "play-reveal", day, at) for at, slot in enumerate(sheet.slots)]
            elif what == "pause":
                note, choices = text.PAUSE_WARNING, [_danger("Yes, pause", "play-pause", day)]
            else:
                note, choices = text.GIVE_UP_WARNING, [_danger("Yes, give up", "play-give-up", day)]
            await _show(reply, sheet, [note], [*choices, ActionButton.of("Back", "play-board", day)])

    async def check(self, interaction: Interaction, day: str) -> None:
        async with answering(interaction, update=True) as reply:
            sheet = await self._move(interaction, await self._sheet(interaction, day), Move(Action.CHECK))
            await _show(reply, sheet, [text.checked_note(sheet)])

    async def reveal(self, interaction: Interaction, day: str, slot: str) -> None:
        async with answering(interaction, update=True) as reply:
            sheet = await self._sheet(interaction, day)
            move = Move(Action.REVEAL, sheet.slots[int(slot)].squares)
            await _show(reply, await self._move(interaction, sheet, move))

    async def give_up(self, interaction: Interaction, day: str) -> None:
        await self._press(interaction, day, Action.GIVE_UP)

    async def pause(self, interaction: Interaction, day: str) -> None:
        await self._press(interaction, day, Action.PAUSE)

    async def resume(self, interaction: Interaction, day: str) -> None:
        await self._press(interaction, day, Action.RESUME)

    async def _press(self, interaction: Interaction, day: str, action: Action) -> None:
        async with answering(interaction, update=True) as reply:
            await _show(reply, await self._move(interaction, await self._sheet(interaction, day), Move(action)))

    async def _sheet(self, interaction: Interaction, day: str) -> Sheet:
        """The user's solve. Whoever presses a board's button has seen the clues, so one still waiting is started."""
        league, person = await league_of(interaction), person_of(interaction.user)
        sheet = await solving.find(self.app, league, person, date.fromisoformat(day))
        if sheet.way is not Way.DISCORD:
            raise UserError("This puzzle is played in a browser. `/play` gives you the link.")
        return await solving.start(self.app, sheet.id, Mark.INTERRUPTED) if sheet.stage is Stage.WAITING else sheet

    async def _move(self, interaction: Interaction, sheet: Sheet, *moves: Move) -> Sheet:
        """A member who is kept waiting by the database has been without the bot, as much as if it were down."""
        present_since = self._present_since(interaction, sheet)
        arrival = Arrival(self.app.clock(), present_since=present_since)
        try:
            sheet = await solving.play(self.app, sheet.id, moves, arrival)
        except StorageError:
            self._presence.note_failure(sheet.id)
            raise
        if (self.app.clock() - arrival.at).total_seconds() > FEW_SECONDS:
            self._presence.note_failure(sheet.id)
        return sheet

    def _present_since(self, interaction: Interaction, sheet: Sheet) -> datetime:
        return self._presence.since(self.bot.shard_of(server_of(interaction)), sheet.id)


async def _show(reply: Reply, sheet: Sheet, notes: Sequence[str] = (), buttons: Sequence[ActionButton] = ()) -> Sheet:
    if sheet.stage is not Stage.SOLVING:
        notes, buttons = (), ()
    files = []
    if text.is_in_view(sheet):
        png, spoken = await asyncio.to_thread(text.board_picture, sheet)
        files.append(discord.File(io.BytesIO(png), "grid.png", description=spoken))
    await reply.show(text.board(sheet, notes), buttons=buttons or _buttons(sheet), files=files, small_files=True)
    return sheet


def _buttons(sheet: Sheet) -> list[ActionButton]:
    day = sheet.day
    if sheet.stage is Stage.PAUSED:
        return [ActionButton.of("Resume", "play-resume", day, style=ButtonStyle.success)]
    if sheet.stage is not Stage.SOLVING:
        return []
    return [
        *(ActionButton.of(each.title(), "play-form", day, each, style=ButtonStyle.primary) for each in Direction),
        ActionButton.of("Pause", *(("play-pause", day) if sheet.mark else ("play-ask", day, "pause"))),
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


EXTENSION = Extension(
    listeners=[Play],
    duties={"Making puzzles": lambda bot: puzzles.make_ahead(bot.app), "Announcing puzzles": announce_openings},
    help={"Your times": ["`/play` our own Mini"]},
)
