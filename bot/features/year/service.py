"""The year in review, of a league and of one member. Its ranks are those of the year's leaderboard."""

import asyncio
from dataclasses import dataclass
from datetime import date, timedelta

from bot.errors import UserError
from bot.features.year.rules import BestMonth, Rivalry, best_month, closest_rivalry, winners_by_day
from bot.games import Game
from bot.rules.league_records import Fastest, Streak, league_records
from bot.rules.ledger import Ledger
from bot.rules.periods import Period
from bot.rules.records import Record, record_of
from bot.rules.standings import Standing
from bot.services import boards, ratings
from bot.services.app import App
from bot.services.boards import Board
from bot.services.games import no_times
from bot.services.league_times import ledger_of, studying
from bot.services.members import Who
from models.api.skill import Trace, TraceMembers
from storage import times
from storage.leagues import League
from storage.members import Member

SMALLEST_IMPROVEMENT = 0.05  # a rating must improve by this share over the year to be mentioned
_SHORTEST_IMPROVEMENT = timedelta(days=60)  # or "most improved" would be whoever joined last


@dataclass(frozen=True)
class Improvement:
    member: int
    before: float  # their rating on the first day that they played in the year
    after: float


@dataclass(frozen=True)
class LeagueYear:
    board: Board
    seconds: int  # spent solving, by everyone together
    winners: dict[date, list[int]]
    fastest: Fastest | None
    streak: Streak | None
    rivalry: Rivalry | None
    most_improved: Improvement | None


@dataclass(frozen=True)
class MemberYear:
    board: Board
    member: Member
    standing: Standing
    record: Record
    seconds: int  # spent solving
    played: list[date]
    won: list[date]
    rating: Trace
    best_month: BestMonth | None
    rivalry: Rivalry | None


async def of_league(app: App, league: League, year: int | None, game: Game) -> LeagueYear:
    """The league's year. Without `year`, the latest that has times, though in January last year is preferred."""
    if year is None:
        latest = await times.latest_puzzle(app.db, league.id, _end_of_season(app, game), game.id)
        found = await if_played(app, league, (latest or app.today_in(game)).year, game)
    else:
        found = await if_played(app, league, year, game)
    if found is None:
        raise UserError(no_times(league, game) if year is None else f"Nobody played the {game.name} in {year}.")
    return found


async def if_played(app: App, league: League, year: int, game: Game) -> LeagueYear | None:
    board = await _board(app, league, year, game)
    if board is None or board.times is None:
        return None
    ledger, today = board.times, app.today_in(game)
    ends = await _ratings(app, league, board, [each.member for each in board.standings if each.rank], points=2)

    def review() -> LeagueYear:
        records = league_records(ledger, today)
        return LeagueYear(
            board,
            int(ledger.seconds.sum()),
            winners_by_day(ledger.before(today)),
            next(iter(records.fastest), None),
            next(iter(records.streaks), None),
            closest_rivalry(ledger),
            _most_improved(ends),
        )

    return await asyncio.to_thread(review)


async def of_member(app: App, league: League, who: Who, year: int | None, game: Game) -> MemberYear:
    """A member's year. Without `year`, the latest in which they played, though in January last year is preferred."""
    history = await ledger_of(app, league, game=game)
    member = await ratings.player(app, league, game, history, who)
    played_in = sorted({date.fromordinal(day).year for day in history.of(member.id).days.tolist()})
    if year is None:
        year = max((each for each in played_in if each <= _end_of_season(app, game).year), default=played_in[0])
    board = await _board(app, league, year, game)
    standing = next((each for each in board.standings if each.member == member.id), None) if board else None
    if board is None or board.times is None or standing is None:
        raise UserError(f"{member.name} has no {game.name} times in {year}. Try {', '.join(map(str, played_in))}.")
    ledger, today = board.times, app.today_in(game)
    traces = await _ratings(app, league, board, [member.id], points=60)

    def review() -> MemberYear:
        own = ledger.of(member.id)
        return MemberYear(
            board,
            member,
            standing,
            record_of(ledger, member.id, today, game),
            int(own.seconds.sum()),
            _dates(own),
            _dates(ledger.before(today).wins().of(member.id)),
            traces.get(member.id, []),
            best_month(own, {rated.puzzle: rated.factor.median for rated in board.puzzles}, game.unit),
            closest_rivalry(ledger, member.id),
        )

    return await asyncio.to_thread(review)


def _end_of_season(app: App, game: Game) -> date:
    """The last day of the year that people mean by default: this year, or last year while it is January."""
    today = app.today_in(game)
    return date(today.year - (today.month == 1), 12, 31)


async def _board(app: App, league: League, year: int, game: Game) -> Board | None:
    if not game.first.year <= year <= app.today_in(game).year:
        return None
    return await boards.board(app, league, Period.YEAR, date(year, 1, 1), game)


async def _ratings(app: App, league: League, board: Board, members: list[int], points: int) -> dict[int, Trace]:
    """These members' ratings through the year.

    Later times are left out, so that a past year's review stays the same.
    """
    if not members:
        return {}
    async with studying(app, league, last=board.last, game=board.game) as (_, evidence):
        return await app.workers.ratings.ask(TraceMembers(evidence, tuple(members), board.first, points))


def _most_improved(traces: dict[int, Trace]) -> Improvement | None:
    changes = [
        Improvement(member, trace[0][1], trace[-1][1])
        for member, trace in traces.items()
        if trace[-1][0] - trace[0][0] >= _SHORTEST_IMPROVEMENT
        if trace[-1][1] <= trace[0][1] * (1 - SMALLEST_IMPROVEMENT)
    ]
    return min(changes, key=lambda change: change.after / change.before, default=None)


def _dates(ledger: Ledger) -> list[date]:
    return sorted(map(date.fromordinal, ledger.days.tolist()))
