"""/difficulty, /solve and /rate."""

import io

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.buttons import ActionButton
from bot.chat.client import Fiveby
from bot.chat.replies import Interaction, answering
from bot.render.difficulty import clue_card, puzzle_card, puzzle_table, solution_card
from bot.render.difficulty_details import clue_details, clue_figures, puzzle_details, puzzle_figures
from bot.services import difficulty

_PUBLIC = "Show the reply to the whole channel"


def _details_button(action: str, figures: tuple[float, ...]) -> ActionButton:
    return ActionButton.of("Details", action, *(f"{figure:.6g}" for figure in figures))


class Difficulty(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.app = bot.app
        self.workers = bot.app.workers
        bot.actions |= {"clue-details": self.details_of_clue, "puzzle-details": self.details_of_puzzle}

    @app_commands.command(description="Say how hard a crossword clue is")
    @app_commands.describe(
        clue="The clue as printed",
        answer="It is shown behind spoiler bars",
        pattern="Letters already known, like F???L",
    )
    async def difficulty(self, interaction: Interaction, clue: str, answer: str, pattern: str | None = None) -> None:
        async with answering(interaction, heavy=True) as reply:
            review = await difficulty.review(self.app, clue, answer, pattern)
            buttons = (
                [_details_button("clue-details", clue_figures(review.judgement))] if review.judgement.judged else []
            )
            await reply.send(await self.workers.charts.call(clue_card, review, chart=True), buttons=buttons)

    @app_commands.command(description="List the likeliest answers for a clue")
    @app_commands.describe(clue="The clue as printed", pattern="Like F???L, or the number of letters", public=_PUBLIC)
    async def solve(self, interaction: Interaction, clue: str, pattern: str, public: bool = False) -> None:
        async with answering(interaction, private=not public, heavy=True) as reply:
            await reply.send(solution_card(await difficulty.solve(self.app, clue, pattern)))

    @app_commands.command(description="Say how hard a whole puzzle is")
    @app_commands.describe(file="A .puz, .ipuz, .jpz, .xd or NYT JSON file", public=_PUBLIC)
    async def rate(self, interaction: Interaction, file: discord.Attachment, public: bool = False) -> None:
        async with answering(interaction, private=not public, heavy=True) as reply:
            rating = await difficulty.rate(self.app, file.filename, file.size, file.read)
            if not rating.judged:
                await reply.send(puzzle_card(rating))
                return
            table = io.BytesIO(puzzle_table(rating).encode("utf-8-sig"))  # the mark makes Excel read it as UTF-8
            await reply.send(
                puzzle_card(rating),
                buttons=[_details_button("puzzle-details", puzzle_figures(rating))],
                files=[discord.File(table, "clues.csv", spoiler=public)],
            )

    async def details_of_clue(self, interaction: Interaction, *figures: str) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(clue_details(*map(float, figures)))

    async def details_of_puzzle(self, interaction: Interaction, *figures: str) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(puzzle_details(*map(float, figures)))


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Difficulty(bot))
