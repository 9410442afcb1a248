"""/report, /recap and /records."""

from discord import app_commands
from discord.ext import commands

from bot.chat import suggestions
from bot.chat.client import Fiveby
from bot.chat.context import WHICH_GAME, Short, league_and_game
from bot.chat.replies import Interaction, answering
from bot.render import reports as text
from bot.render.records import records_page
from bot.rules.periods import Period
from bot.services import on_demand, records

_PERIODS = [app_commands.Choice(name=each.value, value=each.value) for each in (Period.WEEK, Period.MONTH)]


class Reports(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.app = bot.app

    @app_commands.command(description="The daily report of the last puzzle, or of any date")
    @app_commands.describe(date="The puzzle's date, if not the last one played", game=WHICH_GAME)
    @app_commands.autocomplete(date=suggestions.dates, game=suggestions.followed_games)
    async def report(self, interaction: Interaction, date: Short | None = None, game: Short | None = None) -> None:
        async with answering(interaction, heavy=True) as reply:
            league, chosen = await league_and_game(interaction, game)
            asked = await on_demand.report(self.app, league, date, chosen)
            await reply.send(await self.app.workers.charts.call(text.report_on_demand, asked))

    @app_commands.command(description="The recap of a week or a month")
    @app_commands.describe(
        period="A week unless you pick another", date="Any date in it, if not the last full one", game=WHICH_GAME
    )
    @app_commands.choices(period=_PERIODS)
    @app_commands.autocomplete(date=suggestions.periods, game=suggestions.followed_games)
    async def recap(
        self, interaction: Interaction, period: str = "week", date: Short | None = None, game: Short | None = None
    ) -> None:
        async with answering(interaction, heavy=True) as reply:
            league, chosen = await league_and_game(interaction, game)
            board = await on_demand.recap(self.app, league, Period(period), date, chosen)
            await reply.send(await self.app.workers.charts.call(text.recap_on_demand, board))

    @app_commands.command(name="records", description="The fastest times, longest streaks and closest finishes")
    @app_commands.describe(game=WHICH_GAME)
    @app_commands.autocomplete(game=suggestions.followed_games)
    async def records_(self, interaction: Interaction, game: Short | None = None) -> None:
        async with answering(interaction, heavy=True) as reply:
            league, chosen = await league_and_game(interaction, game)
            await reply.send(records_page(await records.book(self.app, league, chosen)))


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Reports(bot))
