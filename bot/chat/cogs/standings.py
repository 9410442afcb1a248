"""/leaderboard, /ratings, /stats, /versus, /puzzles and /records, and the buttons that turn pages."""

from datetime import date

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.components import button
from bot.chat.context import WHICH_GAME, Short, league_and_game, league_of, person_of, picked
from bot.chat.extension import Extension
from bot.chat.private import may_be_private
from bot.chat.replies import Interaction, Reply, answering
from bot.render import boards as board_text
from bot.render import ratings as rating_text
from bot.render.pages import PAGE_SIZE
from bot.render.records import records_page
from bot.rules.periods import Period
from bot.services import boards, games, members, ratings, records
from bot.services.games import period_named
from storage.leagues import FIRST_GAME, League

RATINGS = "ratings"  # in a page button's id, this stands in place of a leaderboard's period
RECENT_PUZZLE_DAYS = 60
_BUSY_CHARTS = 2  # with this many waiting to be drawn, the ratings go without theirs
_PERIODS = [app_commands.Choice(name="all time" if each is Period.ALL else each, value=each.value) for each in Period]


@app_commands.command(description="Who is fastest on the open puzzle, or over a week, month, year or all time")
@app_commands.describe(
    period="One day unless you pick another",
    date="Any date in the period, or one like last week, November or 2025",
    game="Which game, if not the main one; All-round ranks across them",
)
@app_commands.choices(period=_PERIODS)
@app_commands.autocomplete(date=suggestions.periods, game=suggestions.boards)
@may_be_private
async def leaderboard(
    interaction: Interaction, period: str = "day", date: Short | None = None, game: Short | None = None
) -> None:
    async with answering(interaction) as reply:
        league = await league_of(interaction)
        if games.is_all_round(game):
            game, (shown, puzzle) = (
                games.ALL_ROUND,
                boards.all_round_period(interaction.client.app, league, Period(period), date),
            )
        else:
            chosen = games.chosen(league, game)
            game, (shown, puzzle) = (
                chosen.id,
                period_named(interaction.client.app, league, Period(period), date, chosen),
            )
        await _show(interaction, reply, league, shown, puzzle, 0, game)


@app_commands.command(
    name="ratings", description="Everyone's time on a typical puzzle, and a chart of how it has changed"
)
@app_commands.describe(game=WHICH_GAME)
@app_commands.autocomplete(game=suggestions.followed_games)
@may_be_private
async def ratings_(interaction: Interaction, game: Short | None = None) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        await _show(interaction, reply, league, RATINGS, interaction.client.app.today_in(chosen), 0, chosen.id)


@app_commands.command(description="Your rating and rank, recent times, personal bests, and how far you have come")
@app_commands.describe(member="Someone else", name="Someone known only from an import", game=WHICH_GAME)
@app_commands.autocomplete(name=suggestions.imported_names, game=suggestions.followed_games)
@may_be_private
async def stats(
    interaction: Interaction,
    member: discord.User | None = None,
    name: Short | None = None,
    game: Short | None = None,
) -> None:
    async with answering(interaction, heavy=True) as reply:
        who = picked(member, name) if member or name else person_of(interaction.user)
        league, chosen = await league_and_game(interaction, game)
        stats = await ratings.stats(interaction.client.app, league, who, chosen)
        await reply.send(rating_text.stats_page(stats))


@app_commands.command(description="Your record against someone, and your chances tomorrow")
@app_commands.describe(member="Your rival", name="A rival known only from an import", game=WHICH_GAME)
@app_commands.autocomplete(name=suggestions.imported_names, game=suggestions.followed_games)
@may_be_private
async def versus(
    interaction: Interaction,
    member: discord.User | None = None,
    name: Short | None = None,
    game: Short | None = None,
) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        versus = await ratings.versus(
            interaction.client.app, league, person_of(interaction.user), picked(member, name), chosen
        )
        await reply.send(rating_text.versus_page(versus))


@app_commands.command(description="How hard the last two months' puzzles were, judged from this league's times")
@app_commands.describe(game=WHICH_GAME)
@app_commands.autocomplete(game=suggestions.followed_games)
@may_be_private
async def puzzles(interaction: Interaction, game: Short | None = None) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        puzzles = await ratings.recent_puzzles(interaction.client.app, league, RECENT_PUZZLE_DAYS, chosen)
        await reply.send(rating_text.puzzles_page(puzzles, chosen))


@app_commands.command(name="records", description="The fastest times, longest streaks and closest finishes")
@app_commands.describe(game=WHICH_GAME)
@app_commands.autocomplete(game=suggestions.followed_games)
@may_be_private
async def records_(interaction: Interaction, game: Short | None = None) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        await reply.send(records_page(await records.book(interaction.client.app, league, chosen)))


@button("page")
async def turn_page(
    interaction: Interaction, owner: int, listed: str, puzzle: date, page: int, game: str = FIRST_GAME
) -> None:
    """The member who asked turns the page in place. Anyone else gets a private copy, with their own rank."""
    own = owner == interaction.user.id
    async with answering(interaction, update=own, private=not own) as reply:
        await _show(interaction, reply, await league_of(interaction), listed, puzzle, page, game)


async def _show(
    interaction: Interaction, reply: Reply, league: League, listed: str, puzzle: date, page: int, game: str
) -> None:
    app = interaction.client.app
    if listed == RATINGS:
        traced = slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE) if app.workers.charts.waiting < _BUSY_CHARTS else None
        listing = rating_text.ratings_table(await ratings.table(app, league, games.chosen(league, game), traced))
    elif game == games.ALL_ROUND:
        listing = board_text.all_round(await boards.all_round(app, league, Period(listed), puzzle))
    else:
        board = await boards.board(app, league, Period(listed), puzzle, games.chosen(league, game))
        listing = board_text.leaderboard(board)
    page = min(page, listing.pages - 1)
    back = turn_page("Previous", interaction.user.id, listed, puzzle, page - 1, game)
    on = turn_page("Next", interaction.user.id, listed, puzzle, page + 1, game)
    back.disabled, on.disabled = page == 0, page == listing.pages - 1
    asker = await members.id_of(app.db, league, person_of(interaction.user))
    await reply.send(listing.page(page, asker), buttons=[back, on] if listing.pages > 1 else ())


EXTENSION = Extension(
    commands=[leaderboard, ratings_, stats, versus, puzzles, records_],
    components=[turn_page],
    help={
        "The league": [
            "`/leaderboard` who is fastest",
            "`/records`",
            "`/stats` your story",
            "`/versus` head to head",
            "`/ratings` who is best",
            "`/puzzles` hard days",
        ]
    },
)
