"""/clue, and its button for more."""

from discord import app_commands

from bot.chat.components import button
from bot.chat.extension import Extension
from bot.chat.options import LEVELS, Short, may_be_private
from bot.chat.replies import Interaction, answering
from bot.features.clues import service, view
from bot.features.own_mini import spoilers
from models.api.clues import DEFAULT_COUNT, MAX_COUNT, Level


@app_commands.command(description="Write crossword clues for a word or phrase")
@app_commands.describe(answer="It is shown behind spoiler bars", count="How many clues", level="How hard")
@app_commands.choices(level=LEVELS)
@may_be_private
async def clue(
    interaction: Interaction,
    answer: Short,
    count: app_commands.Range[int, 1, MAX_COUNT] = DEFAULT_COUNT,
    level: str | None = None,
) -> None:
    await _post(interaction, answer, count, Level(level) if level else None, update=False)


@button("more-clues")
async def more(interaction: Interaction, answer: str, shown: int, level: Level | None) -> None:
    """A larger count gives the same clues and then new ones, so only the count need be kept."""
    await _post(interaction, answer, min(shown + DEFAULT_COUNT, MAX_COUNT), level, update=True)


async def _post(interaction: Interaction, answer: str, count: int, level: Level | None, *, update: bool) -> None:
    asker = interaction.client.app, interaction.guild_id, interaction.user.id
    private = await spoilers.would_spoil(*asker, answer=answer)
    async with answering(interaction, private=private, heavy=True, update=update) as reply:
        await spoilers.refuse_help(*asker)
        async for offer in service.offers(interaction.client.app, answer, count, level):
            if update and offer.is_first_of_more:
                continue  # the message shows it already
            buttons = [more("More", offer.written.answer, count, level)] if offer.may_have_more else []
            await reply.send(view.offer_card(offer), buttons=buttons)


EXTENSION = Extension(commands=[clue], components=[more], help={"Clues": ["`/clue` write some"]})
