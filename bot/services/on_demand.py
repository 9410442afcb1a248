"""Reports and recaps that a member asks for. Without a date they show the latest with times, however old that is."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.errors import UserError
from bot.games import Game
from bot.rules.periods import Period, span
from bot.rules.schedule import RECAPS
from bot.services import boards, reports
from bot.services.app import App
from bot.services.boards import Board
from bot.services.reports import Brief, Report
from bot.services.times import period_named, puzzle_named
from storage import times
from storage.leagues import League

NO_TIMES = "This league has no times yet."


@dataclass(frozen=True)
class AskedReport:
    daily: Report
    briefs: list[Brief]
    is_open: bool


async def report(app: App, league: League, day: str | None, game: Game) -> AskedReport:
    today = app.today_in(game)
    puzzle = puzzle_named(app, day, game, league) if day else await reports.latest_played(app, league, game) or today
    daily = await reports.daily(app, league, puzzle, game)
    if daily is None:
        raise UserError(f"Nobody played the {game.name} of {puzzle}." if day else no_times(league, game))
    others = reports.briefs_beside(app, league, puzzle) if game.id == league.main_game else []
    return AskedReport(daily, await reports.briefs(app, league, others), puzzle >= today)


async def recap(app: App, league: League, period: Period, day: str | None, game: Game) -> Board:
    if day:
        period, puzzle = period_named(app, league, period, day, game)
    else:
        puzzle = await _in_latest_full(app, league, period, game)
    if period not in RECAPS.values():
        raise UserError("A recap covers a week or a month. See `/year` for a year, or the leaderboard for all time.")
    board = await boards.board(app, league, period, puzzle, game)
    if not board.standings:
        raise UserError(f"Nobody played the {game.name} in that {period}." if day else no_times(league, game))
    return board


def no_times(league: League, game: Game) -> str:
    return NO_TIMES if league.games == (game.id,) else f"This league has no {game.name} times yet."


async def _in_latest_full(app: App, league: League, period: Period, game: Game) -> date:
    """A date in the last period that is over and has times, or else in the present one."""
    today = app.today_in(game)
    last_closed = span(period, today, game)[0] - timedelta(days=1)
    return await times.latest_puzzle(app.db, league.id, last_closed, game.id) or today
