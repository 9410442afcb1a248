"""/leaderboard, /ratings, /stats, /versus and /puzzles, and the buttons that turn pages."""

from dataclasses import replace
from datetime import date

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import suggestions
from bot.chat.buttons import ActionButton
from bot.chat.client import Fiveby
from bot.chat.context import WHICH_GAME, Short, league_and_game, league_of, person_of, picked
from bot.chat.replies import Interaction, Reply, answering
from bot.games import MINI, Game
from bot.render import boards as board_text
from bot.render import ratings as rating_text
from bot.render.pages import PAGE_SIZE, Listing
from bot.rules.periods import Period
from bot.services import boards, games, members, ratings
from bot.services.evidence import if_in_time
from bot.services.times import period_named
from storage.leagues import League

RATINGS = "ratings"  # in a page button's id, this stands in place of a leaderboard's period
RECENT_PUZZLE_DAYS = 60
_CHARTS_WAITING, _CHART_WAIT_SECONDS = 2, 15
_PERIODS = [app_commands.Choice(name="all time" if each is Period.ALL else each, value=each.value) for each in Period]


class Standings(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.app = bot.app
        bot.actions["page"] = self.turn_page

    @app_commands.command(description="Who is fastest on the open puzzle, or over a week, month, year or all time")
    @app_commands.describe(
        period="One day unless you pick another",
        date="Any date in the period, or one like last week, November or 2025",
        game="Which game, if not the main one; All-round ranks across them",
    )
    @app_commands.choices(period=_PERIODS)
    @app_commands.autocomplete(date=suggestions.periods, game=suggestions.boards)
    async def leaderboard(
        self, interaction: Interaction, period: str = "day", date: Short | None = None, game: Short | None = None
    ) -> None:
        async with answering(interaction) as reply:
            league = await league_of(interaction)
            if games.is_all_round(game):
                game, (shown, puzzle) = games.ALL_ROUND, boards.all_round_period(self.app, league, Period(period), date)
            else:
                chosen = games.chosen(league, game)
                game, (shown, puzzle) = chosen.id, period_named(self.app, league, Period(period), date, chosen)
            await self._show(interaction, reply, league, shown, puzzle, 0, game)

    @app_commands.command(description="Everyone's time on a typical puzzle, and a chart of how it has changed")
    @app_commands.describe(game=WHICH_GAME)
    @app_commands.autocomplete(game=suggestions.followed_games)
    async def ratings(self, interaction: Interaction, game: Short | None = None) -> None:
        async with answering(interaction, heavy=True) as reply:
            league, chosen = await league_and_game(interaction, game)
            await self._show(interaction, reply, league, RATINGS, self.app.today, 0, chosen.id)

    @app_commands.command(description="Your rating and rank, recent times, personal bests, and how far you have come")
    @app_commands.describe(member="Someone else", name="Someone known only from an import", game=WHICH_GAME)
    @app_commands.autocomplete(name=suggestions.imported_names, game=suggestions.followed_games)
    async def stats(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        name: Short | None = None,
        game: Short | None = None,
    ) -> None:
        async with answering(interaction, heavy=True) as reply:
            who = picked(member, name) if member or name else person_of(interaction.user)
            league, chosen = await league_and_game(interaction, game)
            stats = await ratings.stats(self.app, league, who, chosen)
            await reply.send(await self.app.workers.charts.call(rating_text.stats_page, stats))

    @app_commands.command(description="Your record against someone, and your chances tomorrow")
    @app_commands.describe(member="Your rival", name="A rival known only from an import", game=WHICH_GAME)
    @app_commands.autocomplete(name=suggestions.imported_names, game=suggestions.followed_games)
    async def versus(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        name: Short | None = None,
        game: Short | None = None,
    ) -> None:
        async with answering(interaction, heavy=True) as reply:
            league, chosen = await league_and_game(interaction, game)
            versus = await ratings.versus(self.app, league, person_of(interaction.user), picked(member, name), chosen)
            await reply.send(await self.app.workers.charts.call(rating_text.versus_page, versus))

    @app_commands.command(description="How hard the last two months' puzzles were, judged from this league's times")
    @app_commands.describe(game=WHICH_GAME)
    @app_commands.autocomplete(game=suggestions.followed_games)
    async def puzzles(self, interaction: Interaction, game: Short | None = None) -> None:
        async with answering(interaction, heavy=True) as reply:
            league, chosen = await league_and_game(interaction, game)
            puzzles = await ratings.recent_puzzles(self.app, league, RECENT_PUZZLE_DAYS, chosen)
            await reply.send(await self.app.workers.charts.call(rating_text.puzzles_page, puzzles, chosen))

    async def turn_page(
        self, interaction: Interaction, owner: str, listed: str, puzzle: str, page: str, game: str = MINI.id
    ) -> None:
        """The member who asked turns the page in place. Anyone else gets a private copy, with their own rank."""
        own = int(owner) == interaction.user.id
        async with answering(interaction, update=own, private=not own) as reply:
            league = await league_of(interaction)
            await self._show(interaction, reply, league, listed, date.fromisoformat(puzzle), int(page), game)

    async def _show(
        self, interaction: Interaction, reply: Reply, league: League, listed: str, puzzle: date, page: int, game: str
    ) -> None:
        if listed == RATINGS:
            listing = await self._ratings(league, games.chosen(league, game), page)
        elif game == games.ALL_ROUND:
            listing = board_text.all_round(await boards.all_round(self.app, league, Period(listed), puzzle))
        else:
            board = await boards.board(self.app, league, Period(listed), puzzle, games.chosen(league, game))
            listing = board_text.leaderboard(board)
        page = min(page, listing.pages - 1)
        buttons = [
            ActionButton.of(
                label, "page", interaction.user.id, listed, puzzle, to, game, disabled=not 0 <= to < listing.pages
            )
            for label, to in (("Previous", page - 1), ("Next", page + 1))
        ]
        asker = await members.id_of(self.app.db, league, person_of(interaction.user))
        await reply.send(listing.page(page, asker), buttons=buttons if listing.pages > 1 else ())

    async def _ratings(self, league: League, game: Game, page: int) -> Listing:
        """The ratings table, with a chart of this page's members unless the chart drawer is busy."""
        charts = self.app.workers.charts
        traced = slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE) if charts.waiting < _CHARTS_WAITING else None
        table = await ratings.table(self.app, league, game, traced)
        listing = rating_text.ratings_table(table)
        if not table.traces or charts.waiting >= _CHARTS_WAITING:
            return listing
        chart = await if_in_time(charts.call(rating_text.ratings_chart, table), _CHART_WAIT_SECONDS)
        return replace(listing, card=replace(listing.card, chart=chart))


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Standings(bot))
