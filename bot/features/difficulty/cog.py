"""/difficulty, /solve and /rate."""

import discord
from discord import app_commands

from bot.chat.components import button
from bot.chat.extension import Extension
from bot.chat.options import may_be_private
from bot.chat.replies import Interaction, answering
from bot.chat.uploads import Upload
from bot.errors import UserError
from bot.features.difficulty.view import (
    clue_card,
    clue_details,
    clue_figures,
    puzzle_card,
    puzzle_details,
    puzzle_figures,
    puzzle_table,
    solution_card,
)
from bot.features.own_mini import spoilers
from models.api.difficulty import MAX_PUZZLE_BYTES, PUZZLE_KINDS, JudgeClue, RateUpload, SolveClue

_PUBLIC = "Show the reply to the whole channel"


@app_commands.command(description="Say how hard a crossword clue is")
@app_commands.describe(
    clue="The clue as printed",
    answer="It is shown behind spoiler bars",
    pattern="Letters already known, like F???L",
)
@may_be_private
async def difficulty(interaction: Interaction, clue: str, answer: str, pattern: str | None = None) -> None:
    asker = interaction.client.app, interaction.guild_id, interaction.user.id
    async with answering(interaction, private=await spoilers.would_spoil(*asker, clue, answer), heavy=True) as reply:
        await spoilers.refuse_help(*asker, clue)
        review = await interaction.client.app.workers.words.ask(JudgeClue(clue, answer, pattern))
        buttons = [details_of_clue("Details", *clue_figures(review.judgement))] if review.judgement.judged else []
        await reply.send(clue_card(review), buttons=buttons)


@app_commands.command(description="List the likeliest answers for a clue")
@app_commands.describe(clue="The clue as printed", pattern="Like F???L, or the number of letters", public=_PUBLIC)
async def solve(interaction: Interaction, clue: str, pattern: str, public: bool = False) -> None:
    asker = interaction.client.app, interaction.guild_id, interaction.user.id
    async with answering(
        interaction, private=not public or await spoilers.would_spoil(*asker, clue), heavy=True
    ) as reply:
        await spoilers.refuse_help(*asker, clue)
        await reply.send(solution_card(await interaction.client.app.workers.words.ask(SolveClue(clue, pattern))))


@app_commands.command(description="Say how hard a whole puzzle is")
@app_commands.describe(file=f"A {PUZZLE_KINDS}", public=_PUBLIC)
async def rate(interaction: Interaction, file: discord.Attachment, public: bool = False) -> None:
    async with answering(interaction, private=not public, heavy=True) as reply:
        await spoilers.refuse_help(interaction.client.app, interaction.guild_id, interaction.user.id)
        if file.size > MAX_PUZZLE_BYTES:
            raise UserError(f"That file is over the limit of {MAX_PUZZLE_BYTES // 1_000_000} MB for a puzzle.")
        rating = await interaction.client.app.workers.words.ask(RateUpload(file.filename, await file.read()))
        if not rating.judged:
            await reply.send(puzzle_card(rating))
            return
        table = puzzle_table(rating).encode("utf-8-sig")  # the mark makes Excel read it as UTF-8
        await reply.send(
            puzzle_card(rating),
            buttons=[details_of_puzzle("Details", *puzzle_figures(rating))],
            files=[Upload(table, "clues.csv", spoiler=public)],
        )


@button("clue-details")
async def details_of_clue(
    interaction: Interaction,
    i: float,
    n: float,
    ml: float,
    alpha: float,
    beta: float,
    published: float,
    fitting: float,
    bits: float,
) -> None:
    async with answering(interaction, private=True) as reply:
        await reply.send(clue_details(i, n, ml, alpha, beta, published, fitting, bits))


@button("puzzle-details")
async def details_of_puzzle(interaction: Interaction, independent_bits: float, crossing_bits: float) -> None:
    async with answering(interaction, private=True) as reply:
        await reply.send(puzzle_details(independent_bits, crossing_bits))


EXTENSION = Extension(
    commands=[difficulty, solve, rate],
    components=[details_of_clue, details_of_puzzle],
    help={"Clues": ["`/solve` get answers", "`/difficulty` rate one", "`/rate` rate a whole puzzle"]},
    is_offered=lambda settings: settings.fiveby_clue_models,
)
