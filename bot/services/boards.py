"""Leaderboards: of one puzzle, of a longer period, across all of a league's games, or with a handicap."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

import numpy as np

from bot.games import Game
from bot.rules import standings
from bot.rules.calendar import in_play_until
from bot.rules.ledger import Ledger
from bot.rules.periods import DateRange, Period, Stretch, minimum_games, span
from bot.rules.standings import AllRounder, Handicapped, Standing
from bot.services import games, members
from bot.services.app import App, Memo
from bot.services.games import stretch_named
from bot.services.league_times import if_in_time, ledger_of, studying
from models.api.skill import (
    PAR_WEEKS,
    AgainstPar,
    CompareWithPar,
    PuzzleDifficulty,
    PuzzleReview,
    RatePuzzles,
    ReviewPuzzle,
)
from storage import leagues
from storage.leagues import League

# To judge its puzzles' difficulty, a board also reads the times from this long before its period. It reads no further
# back, so its cost does not grow with the league's age.
CONTEXT = timedelta(days=28)
LONGEST_HANDICAP = timedelta(days=365)  # from its first puzzle to its last, for the same reason
REVIEW_WAIT_SECONDS = 2
SURPRISING = 0.1  # a time is a surprise if its member had at most this chance of being so fast


@dataclass(frozen=True)
class Board:
    period: Stretch
    first: date
    last: date
    is_open: bool  # whether its last puzzle has yet to close
    standings: list[Standing]
    game: Game
    names: dict[int, str] = field(default_factory=dict)
    minimum_games: int = 1
    puzzles: list[PuzzleDifficulty] = field(default_factory=list)  # for more than a day
    review: PuzzleReview | None = None  # for a day, if the model is free
    times: Ledger | None = field(default=None, compare=False)  # for more than a day, short of all time


@dataclass(frozen=True)
class AllRound:
    period: Stretch
    first: date
    standings: list[AllRounder]
    names: dict[int, str]
    games: list[Game]


@dataclass(frozen=True)
class HandicapBoard:
    """It ranks members against what was expected of each, so that anyone can win it."""

    period: Stretch
    first: date
    standings: list[Handicapped]
    by_game: dict[Game, dict[int, AgainstPar]]
    names: dict[int, str]
    minimum_games: int
    without_par: list[int]  # members who played, but too little beforehand

    @property
    def winners(self) -> list[Handicapped]:
        """Nobody wins without a rival."""
        has_rival = sum(each.rank is not None for each in self.standings) > 1
        return [each for each in self.standings if each.rank == 1 and has_rival]


# Cached all-time boards. Each is kept with its last puzzle and the league's revision, which show when it is stale.
_ALL_TIME = Memo[tuple[tuple[date, int], Board]]("all-time board")


async def board(app: App, league: League, period: Stretch, puzzle: date, game: Game | None = None) -> Board:
    """The board of the period that holds `puzzle`, in the league's main game unless another is given."""
    game = game or games.main(league)
    if period is Period.DAY:
        result = await _of_day(app, league, game, puzzle)
    elif period is Period.ALL:
        result = await _of_all_time(app, league, game, min(puzzle, app.today_in(game) - timedelta(days=1)))
    else:
        result = await _of_period(app, league, game, period, puzzle)
    return replace(result, names=await members.names(app.db, league))


async def of_kind(
    app: App, league: League, period: Stretch, puzzle: date, game: str | None, *, handicap: bool
) -> Board | AllRound | HandicapBoard:
    """The board that a command's `game` and `handicap` options ask for."""
    if handicap:
        return await handicap_board(app, league, period, puzzle, _games_named(league, game))
    if games.is_all_round(game):
        return await all_round(app, league, period, puzzle)
    return await board(app, league, period, puzzle, games.chosen(league, game))


def _games_named(league: League, name: str | None) -> list[Game]:
    return games.followed(league) if games.is_all_round(name) else [games.chosen(league, name)]


def covered(
    app: App, league: League, asked: Period | None, day: str | None, game: str | None, *, handicap: bool
) -> tuple[Stretch, date]:
    """What a board covers, given a command's options, and a puzzle in it. A handicap board is usually a week's.

    Games open at different hours, so with no `day` it uses the latest date that has opened in all of the board's.
    """
    calendar = (max if day else min)(_games_named(league, game), key=app.today_in)
    return stretch_named(app, league, asked or (Period.WEEK if handicap else Period.DAY), day, calendar)


async def all_round(app: App, league: League, period: Stretch, puzzle: date) -> AllRound:
    """The board across the games followed."""
    followed = games.followed(league)
    ledgers = {game.id: await ledger_of(app, league, game, *span(period, puzzle, game)) for game in followed}
    ranked = await asyncio.to_thread(standings.across_games, ledgers)
    return AllRound(period, span(period, puzzle, followed[0])[0], ranked, await members.names(app.db, league), followed)


async def handicap_board(
    app: App, league: League, period: Stretch, puzzle: date, in_games: Sequence[Game]
) -> HandicapBoard:
    """The board of the period that holds `puzzle`, in one game or across several. A longer one is cut to a year."""
    first, last = span(period, puzzle, min(in_games, key=lambda game: game.first))
    if period is Period.ALL or last - first > LONGEST_HANDICAP:
        first = max(first, last - LONGEST_HANDICAP)
        period = DateRange(first, last)
    since = first - timedelta(days=first.weekday(), weeks=PAR_WEEKS)
    by_game: dict[Game, dict[int, AgainstPar]] = {}
    players: set[int] = set()
    days: set[int] = set()
    for game in in_games:
        async with studying(app, league, game, since, last) as (ledger, evidence):
            played = ledger.where(ledger.days >= first.toordinal()).rated
            found = await app.workers.ratings.ask(CompareWithPar(evidence, first, last)) if len(played) else []
        by_game[game] = {each.member: each for each in found}
        players.update(np.unique(played.members).tolist())
        days.update(np.unique(played.days).tolist())
    minimum = minimum_games(period, len(days))
    ranked = standings.by_handicap((results.values() for results in by_game.values()), minimum)
    without_par = sorted(players - {each.member for each in ranked})
    return HandicapBoard(period, first, ranked, by_game, await members.names(app.db, league), minimum, without_par)


async def _of_day(app: App, league: League, game: Game, puzzle: date) -> Board:
    ledger = await ledger_of(app, league, game, puzzle, puzzle)
    review = None
    if len(ledger.rated) and not app.workers.ratings.waiting:
        review = await if_in_time(_review(app, league, game, puzzle), REVIEW_WAIT_SECONDS)
    is_open = app.clock() < in_play_until(puzzle, game)
    return Board(Period.DAY, puzzle, puzzle, is_open, standings.on_one_puzzle(ledger), game, review=review)


async def _review(app: App, league: League, game: Game, puzzle: date) -> PuzzleReview:
    async with studying(app, league, game, puzzle - CONTEXT, puzzle) as (_, evidence):
        return await app.workers.ratings.ask(ReviewPuzzle(evidence, puzzle))


async def _of_all_time(app: App, league: League, game: Game, last: date) -> Board:
    """The all-time board covers only closed puzzles, so it is computed once a day and not after every new time."""
    _, past_revision = await leagues.revisions(app.db, league.id, game.id)
    memo, state = _ALL_TIME.of(game.id), (last, past_revision)
    known = memo.get(app, league.id)
    if known is None or known[0] != state:
        result = await _of_period(app, league, game, Period.ALL, last)
        known = memo.put(app, league.id, (state, replace(result, puzzles=[], times=None)))
    return known[1]


async def _of_period(app: App, league: League, game: Game, period: Stretch, puzzle: date) -> Board:
    first, last = span(period, puzzle, game)
    async with studying(app, league, game, first - CONTEXT, last) as (context, evidence):
        ledger = context.where(context.days >= first.toordinal())
        if not len(ledger.rated):
            return Board(period, first, last, last >= app.today_in(game), [], game)
        puzzles = [rated for rated in await app.workers.ratings.ask(RatePuzzles(evidence)) if rated.puzzle >= first]
        factors = {difficulty.puzzle: difficulty.factor.median for difficulty in puzzles}
        minimum = minimum_games(period, len(puzzles))
        ranked = await asyncio.to_thread(
            standings.over_many_puzzles, ledger, factors, minimum, app.today_in(game), game.unit
        )
    is_open = last >= app.today_in(game)
    return Board(period, first, last, is_open, ranked, game, minimum_games=minimum, puzzles=puzzles, times=ledger)
