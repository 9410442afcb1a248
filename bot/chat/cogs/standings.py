"""/leaderboard, /ratings, /stats, /versus, /puzzles and /records, and the buttons that turn pages."""

from datetime import date
from typing import NamedTuple

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.components import button
from bot.chat.context import league_and_game, league_of, person_of
from bot.chat.extension import Extension
from bot.chat.options import Short, game_option, may_be_private, name_option, picked
from bot.chat.replies import Interaction, Reply, answering
from bot.render import boards as board_text
from bot.render import ratings as rating_text
from bot.render.card import PAGE_SIZE, Listing
from bot.render.records import records_page
from bot.rules.periods import DateRange, Period
from bot.services import boards, games, members, ratings, records
from bot.services.app import App
from storage.leagues import FIRST_GAME, League

RATINGS = "ratings"  # in a page button's id, this stands in place of a leaderboard's period
RECENT_PUZZLE_DAYS = 60
_BUSY_CHARTS = 2  # with this many waiting to be drawn, the ratings go without theirs
_PERIODS = [app_commands.Choice(name="all time" if each is Period.ALL else each, value=each.value) for each in Period]


class _Page(NamedTuple):
    """One page of a board or of the ratings, with the fields that `turn_page` keeps in its id."""

    listed: str  # a period, or RATINGS
    puzzle: date
    number: int
    game: str
    since: date | None = None  # if given, the board covers the range from here to `puzzle`
    handicap: bool = False


@app_commands.command(description="Who is ahead on the open puzzle, or over a week, month, year or all time")
@app_commands.describe(
    period="One day unless you pick another; a week with handicap",
    date="Any date in the period, or one like last week, November, 2025 or Jan 4 to Jan 8",
    game="Which game, if not the main one; All-round ranks across them",
    handicap="Rank everyone against what was expected of them, so that anyone can win",
)
@app_commands.choices(period=_PERIODS)
@app_commands.autocomplete(date=suggestions.periods, game=suggestions.boards)
@may_be_private
async def leaderboard(
    interaction: Interaction,
    period: str | None = None,
    date: Short | None = None,
    game: Short | None = None,
    handicap: bool = False,
) -> None:
    async with answering(interaction) as reply:
        league, asked = await league_of(interaction), Period(period) if period else None
        shown, puzzle = boards.covered(interaction.client.app, league, asked, date, game, handicap=handicap)
        game = games.id_for_board(league, game)
        listed, since = (Period.DAY, shown.first) if isinstance(shown, DateRange) else (shown, None)
        await _show(interaction, reply, league, _Page(listed, puzzle, 0, game, since, handicap))


@app_commands.command(
    name="ratings", description="Everyone's result on a typical puzzle, and a chart of how it has changed"
)
@game_option()
@may_be_private
async def ratings_(interaction: Interaction, game: Short | None = None) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        await _show(interaction, reply, league, _Page(RATINGS, interaction.client.app.today_in(chosen), 0, chosen.id))


@app_commands.command(description="Your rating and rank, recent results, personal bests, and how far you have come")
@app_commands.describe(member="Someone else")
@name_option()
@game_option()
@may_be_private
async def stats(
    interaction: Interaction, member: discord.User | None = None, name: Short | None = None, game: Short | None = None
) -> None:
    async with answering(interaction, heavy=True) as reply:
        who = picked(member, name) if member or name else person_of(interaction.user)
        league, chosen = await league_and_game(interaction, game)
        stats = await ratings.stats(interaction.client.app, league, who, chosen)
        await reply.send(rating_text.stats_page(stats))


@app_commands.command(description="Your record against someone, and your chances tomorrow")
@app_commands.describe(member="Your rival")
@name_option("A rival known only from an import")
@game_option()
@may_be_private
async def versus(
    interaction: Interaction, member: discord.User | None = None, name: Short | None = None, game: Short | None = None
) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        asker, rival = person_of(interaction.user), picked(member, name)
        versus = await ratings.versus(interaction.client.app, league, asker, rival, chosen)
        await reply.send(rating_text.versus_page(versus))


@app_commands.command(description="How hard the last two months' puzzles were, judged from this league's results")
@game_option()
@may_be_private
async def puzzles(interaction: Interaction, game: Short | None = None) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        puzzles = await ratings.recent_puzzles(interaction.client.app, league, RECENT_PUZZLE_DAYS, chosen)
        await reply.send(rating_text.puzzles_page(puzzles, chosen))


@app_commands.command(name="records", description="The best results, longest streaks and closest finishes")
@game_option()
@may_be_private
async def records_(interaction: Interaction, game: Short | None = None) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        await reply.send(records_page(await records.book(interaction.client.app, league, chosen)))


@button("page")
async def turn_page(
    interaction: Interaction,
    owner: int,
    listed: str,
    puzzle: date,
    page: int,
    game: str = FIRST_GAME,
    since: date | None = None,
    handicap: bool = False,
) -> None:
    """The member who asked turns the page in place. Anyone else gets a private copy, with their own rank."""
    own = owner == interaction.user.id
    async with answering(interaction, update=own, private=not own) as reply:
        league = await league_of(interaction)
        await _show(interaction, reply, league, _Page(listed, puzzle, page, game, since, handicap))


async def _show(interaction: Interaction, reply: Reply, league: League, page: _Page) -> None:
    app = interaction.client.app
    listing = await _listing(app, league, page)
    number = min(page.number, listing.pages - 1)
    back = turn_page("Previous", interaction.user.id, *page._replace(number=number - 1))
    on = turn_page("Next", interaction.user.id, *page._replace(number=number + 1))
    back.disabled, on.disabled = number == 0, number == listing.pages - 1
    asker = await members.id_of(app.db, league, person_of(interaction.user))
    await reply.send(listing.page(number, asker), buttons=[back, on] if listing.pages > 1 else ())


async def _listing(app: App, league: League, page: _Page) -> Listing:
    if page.listed == RATINGS:
        rows = slice(page.number * PAGE_SIZE, (page.number + 1) * PAGE_SIZE)
        traced = rows if app.workers.charts.waiting < _BUSY_CHARTS else None
        return rating_text.ratings_table(await ratings.table(app, league, games.chosen(league, page.game), traced))
    period = DateRange(page.since, page.puzzle) if page.since else Period(page.listed)
    return board_text.leaderboard(
        await boards.of_kind(app, league, period, page.puzzle, page.game, handicap=page.handicap)
    )


EXTENSION = Extension(
    commands=[leaderboard, ratings_, stats, versus, puzzles, records_],
    components=[turn_page],
    help={
        "The league": [
            "`/leaderboard` who is ahead, or on form",
            "`/records`",
            "`/stats` your story",
            "`/versus` head to head",
            "`/ratings` who is best",
            "`/puzzles` hard days",
        ]
    },
)
