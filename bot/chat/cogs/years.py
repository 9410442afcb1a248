"""/year, and the button under a league's year in review."""

from datetime import date
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import suggestions
from bot.chat.buttons import ActionButton
from bot.chat.client import Fiveby
from bot.chat.context import WHICH_GAME, Short, league_and_game, person_of, picked
from bot.chat.replies import Interaction, answering
from bot.games import Game
from bot.render import years as text
from bot.services import years

_MY_YEAR = "my-year"

if TYPE_CHECKING:
    Year = int
else:
    Year = app_commands.Range[int, 1900, date.max.year]


def my_year_button(year: int, game: Game) -> ActionButton:
    return ActionButton.of("My year", _MY_YEAR, year, game.id, style=discord.ButtonStyle.primary)


class Years(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.app = bot.app
        bot.actions[_MY_YEAR] = self.show_own

    @app_commands.command(description="The year in review, as a picture to share: the league's, or one member's")
    @app_commands.describe(
        member="One member's year, such as your own",
        year="Which year, if not the latest",
        name="Someone known only from an import",
        game=WHICH_GAME,
    )
    @app_commands.autocomplete(name=suggestions.imported_names, game=suggestions.followed_games)
    async def year(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        year: Year | None = None,
        name: Short | None = None,
        game: Short | None = None,
    ) -> None:
        async with answering(interaction, heavy=True) as reply:
            league, chosen = await league_and_game(interaction, game)
            if member or name:
                own = await years.of_member(self.app, league, picked(member, name), year, chosen)
                await reply.send(await self.app.workers.charts.call(text.member_year, own))
            else:
                review = await years.of_league(self.app, league, year, chosen)
                card = await self.app.workers.charts.call(text.league_year, review)
                await reply.send(card, buttons=[my_year_button(review.board.first.year, chosen)])

    async def show_own(self, interaction: Interaction, year: str, game: str) -> None:
        """The "My year" button. It replies in private, or a whole league pressing it would flood the channel."""
        async with answering(interaction, private=True, heavy=True) as reply:
            league, chosen = await league_and_game(interaction, game)
            own = await years.of_member(self.app, league, person_of(interaction.user), int(year), chosen)
            await reply.send(await self.app.workers.charts.call(text.member_year, own))


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Years(bot))
