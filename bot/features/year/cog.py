"""/year, and the button under a league's year in review."""

from datetime import date
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.chat.components import button
from bot.chat.context import league_and_game, person_of
from bot.chat.extension import Extension
from bot.chat.options import Short, game_option, may_be_private, name_option, picked
from bot.chat.replies import Interaction, answering
from bot.features.year import service, view

if TYPE_CHECKING:
    Year = int
else:
    Year = app_commands.Range[int, 1900, date.max.year]


@app_commands.command(description="The year in review, as a picture to share: the league's, or one member's")
@app_commands.describe(member="One member's year, such as your own", year="Which year, if not the latest")
@name_option()
@game_option()
@may_be_private
async def year(
    interaction: Interaction,
    member: discord.User | None = None,
    year: Year | None = None,
    name: Short | None = None,
    game: Short | None = None,
) -> None:
    async with answering(interaction, heavy=True) as reply:
        app, (league, chosen) = interaction.client.app, await league_and_game(interaction, game)
        if member or name:
            await reply.send(view.member_year(await service.of_member(app, league, picked(member, name), year, chosen)))
        else:
            review = await service.of_league(app, league, year, chosen)
            await reply.send(view.league_year(review), buttons=[my_year("My year", review.board.first.year, chosen.id)])


@button("my-year", discord.ButtonStyle.primary)
async def my_year(interaction: Interaction, year: int, game: str) -> None:
    """It replies in private, or a whole league pressing it would flood the channel."""
    async with answering(interaction, private=True, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        own = await service.of_member(interaction.client.app, league, person_of(interaction.user), year, chosen)
        await reply.send(view.member_year(own))


EXTENSION = Extension(commands=[year], components=[my_year], help={"The league": ["`/year` in review"]})
