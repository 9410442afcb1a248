"""/clue, and its button for more."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.chat.buttons import ActionButton
from bot.chat.client import Fiveby
from bot.chat.context import Short
from bot.chat.replies import Interaction, answering
from bot.render.clues import clues_card, unfinished_card
from bot.services import clues
from models.api import ModelError
from models.api.clues import DEFAULT_COUNT, MAX_COUNT, Level

LEVELS = [app_commands.Choice(name=level.value, value=level.value) for level in Level]


class Clues(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.app = bot.app
        bot.actions["more-clues"] = self.more

    @app_commands.command(description="Write crossword clues for a word or phrase")
    @app_commands.describe(answer="It is shown behind spoiler bars", count="How many clues", level="How hard")
    @app_commands.choices(level=LEVELS)
    async def clue(
        self,
        interaction: Interaction,
        answer: Short,
        count: app_commands.Range[int, 1, MAX_COUNT] = DEFAULT_COUNT,
        level: str | None = None,
    ) -> None:
        await self._post(interaction, answer, count, Level(level) if level else None, update=False)

    async def more(self, interaction: Interaction, answer: str, shown: str, level: str) -> None:
        """The More button. A larger count gives the same clues and then new ones, so only the count need be kept."""
        count = min(int(shown) + DEFAULT_COUNT, MAX_COUNT)
        await self._post(interaction, answer, count, Level(level) if level else None, update=True)

    async def _post(
        self, interaction: Interaction, answer: str, count: int, level: Level | None, *, update: bool
    ) -> None:
        async with answering(interaction, heavy=True, update=update) as reply:
            written = banked = await clues.from_bank(self.app, answer, count, level)
            if count > 1 or not banked.clues:
                if banked.clues and not update:
                    await reply.send(unfinished_card(replace(banked, clues=banked.clues[:1]), "Writing more…"))
                try:
                    written = await clues.write(self.app, answer, count, level)
                except ModelError as error:
                    if update or not banked.clues:
                        raise
                    await reply.send(unfinished_card(banked, f"No new clue could be written. {error}"))
                    return
            more = ActionButton.of("More", "more-clues", written.answer, count, level or "")
            buttons = [more] if len(written.clues) == count < MAX_COUNT else []
            await reply.send(clues_card(written, count, level), buttons=buttons)


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Clues(bot))
