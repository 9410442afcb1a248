"""The periods that a leaderboard can cover (a day, week, month, year or all time), and how people name them."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import TypeAlias

from bot.errors import UserError
from bot.games import Game
from bot.rules.calendar import why_no_puzzle
from bot.rules.dates import parse_puzzle_date, read_month


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"
    ALL = "all"


@dataclass(frozen=True)
class DateRange:
    first: date
    last: date


Stretch: TypeAlias = Period | DateRange  # what a board covers
_FULL_MINIMUM = {Period.DAY: 1, Period.WEEK: 3, Period.MONTH: 10, Period.YEAR: 30, Period.ALL: 30}


def span(period: Stretch, puzzle: date, game: Game) -> tuple[date, date]:
    """The first and last puzzle of the period that holds `puzzle`. Weeks run from Monday to Sunday."""
    match period:
        case DateRange(first, last):
            return first, last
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


def minimum_games(period: Stretch, puzzles_played: int) -> int:
    """How many puzzles a member must play to be ranked. Early in a period, half of those so far are enough."""
    if isinstance(period, DateRange):
        a_third = ((period.last - period.first).days + 1) // 3
        full = min(max(a_third, _FULL_MINIMUM[Period.WEEK]), _FULL_MINIMUM[Period.YEAR])
    else:
        full = _FULL_MINIMUM[period]
    return max(1, min(full, (puzzles_played + 1) // 2))


def parse_period(
    text: str, today: date, game: Game, *, asked: Period = Period.DAY, day_first: bool = False
) -> tuple[Period, date]:
    """The period that a command's `date` option names, such as `2025`, `November` or `last week`, and a puzzle in it.

    `asked` is the command's `period` option. The longer of the two is used, so a single date with `asked` as WEEK gives
    that date's week.
    """
    text = " ".join(text.lower().split())
    if text.startswith("week of "):
        period, day = Period.WEEK, parse_puzzle_date(text.removeprefix("week of "), today, game, day_first=day_first)
    elif named := named_period(text, today, game):
        period, day = named
    else:
        return asked, parse_puzzle_date(text, today, game, day_first=day_first)
    first, last = span(period, day, game)
    if first > today:
        raise UserError(f"That {period} has not begun yet.")
    if reason := why_no_puzzle(last, None, game):
        raise UserError(reason)
    return max(period, asked, key=list(Period).index), min(last, today)


def named_period(text: str, today: date, game: Game) -> tuple[Period, date] | None:
    """The period that a text in lower case names without naming a day, and a date in it."""
    return _relative(text, today, game) or _month_or_year(text, today)


def _relative(text: str, today: date, game: Game) -> tuple[Period, date] | None:
    if text in ("all", "all time", "all-time", "ever"):
        return Period.ALL, today
    match = re.fullmatch(r"(?:(this|last|previous) )?(week|month|year)|(\d{1,3}) (week|month|year)s? ago", text)
    if match is None:
        return None
    period, day = Period(match[2] or match[4]), today
    for _ in range(int(match[3]) if match[3] else match[1] in ("last", "previous")):
        day = span(period, day, game)[0] - timedelta(days=1)
    return period, day


def _month_or_year(text: str, today: date) -> tuple[Period, date] | None:
    """A month with no year is the latest that has begun."""
    words = re.findall(r"[^\s,./-]+", text)
    years = [word for word in words if re.fullmatch(r"(?:19|20)\d\d", word)]
    if len(years) == len(words) == 1:
        return Period.YEAR, date(int(years[0]), 1, 1)
    if len(years) == 1 and len(words) == 2:
        name = next(word for word in words if word != years[0])
        month = int(name) if re.fullmatch(r"0?[1-9]|1[0-2]", name) else read_month(name)
        return (Period.MONTH, date(int(years[0]), month, 1)) if month else None
    if month := read_month(text.removeprefix("last ").removeprefix("this ")):
        is_last_year = month > today.month or (month == today.month and text.startswith("last "))
        return Period.MONTH, date(today.year - is_last_year, month, 1)
    return None
