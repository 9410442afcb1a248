"""The stretches of puzzles that a leaderboard can cover."""

import calendar
from datetime import date, timedelta
from enum import StrEnum

from bot.games import MINI, Game


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"
    ALL = "all"


_FULL_MINIMUM = {Period.DAY: 1, Period.WEEK: 3, Period.MONTH: 10, Period.YEAR: 30, Period.ALL: 30}


def span(period: Period, puzzle: date, game: Game = MINI) -> tuple[date, date]:
    """The first and last puzzle of the period that holds `puzzle`. Weeks run from Monday to Sunday."""
    match period:
        case Period.DAY:
            return puzzle, puzzle
        case Period.WEEK:
            monday = puzzle - timedelta(days=puzzle.weekday())
            return monday, monday + timedelta(days=6)
        case Period.MONTH:
            return puzzle.replace(day=1), puzzle.replace(day=calendar.monthrange(puzzle.year, puzzle.month)[1])
        case Period.YEAR:
            return date(puzzle.year, 1, 1), date(puzzle.year, 12, 31)
        case Period.ALL:
            return game.first, puzzle


def minimum_games(period: Period, puzzles_played: int) -> int:
    """Early in a period, half of the league's puzzles so far are enough for a rank."""
    return max(1, min(_FULL_MINIMUM[period], (puzzles_played + 1) // 2))
