"""Reading a range of dates, such as `Jan 4 to Jan 8`, `4-8 January`, `Monday to Friday` or `since November`."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from bot.errors import UserError
from bot.games import Game
from bot.rules.calendar import why_no_puzzle
from bot.rules.dates import parse_puzzle_date, read_date, read_month, read_weekday
from bot.rules.periods import DateRange, named_period, span

_NOT_A_RANGE = "That is not a range of dates. Write it like `Jan 4 to Jan 8` or `2027-01-04 to 2027-01-08`."
_BACKWARDS = "That range ends before it begins. Put the earlier date first, or give both years."
_BY_WORDS = re.compile(r"(?:from )?(.+?)(?: (?:to|through|thru|until|till) | ?\.\. ?)(.+)|between (.+?) and (.+)")
_DASHES = (" - ", "–", "—", "-")
_DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
_DAYS_OF_A_MONTH = re.compile(rf"(?:([^\W\d]+)\.? )?{_DAY} ?[-–—] ?{_DAY}(?: ([^\W\d]+)\.?)?(?:,? (\d{{4}}))?")
_DAY_ALONE = re.compile(rf"(?:the )?{_DAY}(?:,? (\d{{4}}))?")
_SOON = timedelta(days=7)  # a date this near is more likely a slip than last year's
_LONGEST_GUESS = timedelta(days=300)  # "Jan 8 to Jan 4" is more likely backwards than nearly a year


class _End(NamedTuple):
    """One end of a range. It is itself a range, since it may be a month."""

    latest_by: Callable[[date], DateRange | None]  # its latest occurrence that has begun by a day
    every: timedelta | None = None  # how often it comes round, unless it is fixed


def parse_range(text: str, today: date, game: Game, *, day_first: bool = False) -> DateRange | None:
    """The puzzles in a range, as far as they are out. None if the text is not written as a range.

    A range with no year is the latest that has begun.
    """
    if not (texts := _two_ends(" ".join(text.lower().split()), today, game)):
        return None
    # Both ends have their numbers in one order, so the 13 in "4/1 to 13/1" settles the first date too.
    for swapped in (day_first, not day_first):
        start, end = (_end(each, today, game, swapped=swapped) for each in texts)
        if start and end and (found := _between(start, end, today)):
            break
    else:
        raise UserError(_NOT_A_RANGE)
    if found.first > today:
        raise UserError("That range has not begun yet. For an earlier one, give its year.")
    if reason := why_no_puzzle(found.last, None, game):
        raise UserError(reason)
    return DateRange(max(found.first, game.first), min(found.last, today))


def _two_ends(text: str, today: date, game: Game) -> tuple[str, str] | None:
    if text.startswith("since "):
        return text.removeprefix("since "), "today"
    if match := _BY_WORDS.fullmatch(text):
        return _sharing_a_month(match[1] or match[3], match[2] or match[4])
    if match := _DAYS_OF_A_MONTH.fullmatch(text):
        month = match[1] or match[4] or ""
        if read_month(month) and not (match[1] and match[4]) and int(match[2]) < int(match[3]) <= 31:
            return f"{month} {match[2]}", f"{month} {match[3]} {match[5] or ''}".strip()
    if read_date(text) or named_period(text, today, game):  # these have dashes of their own
        return None
    for dash in _DASHES:
        if text.count(dash) == 1:
            start, _, end = text.removeprefix("from ").partition(dash)
            return start.strip(), end.strip()
    return None


def _sharing_a_month(start: str, end: str) -> tuple[str, str]:
    """In "Jan 4 to 8" and "4 to 8 Jan" the month is written once."""

    def completed(text: str, other: str) -> str:
        month = next(filter(read_month, re.findall(r"[^\W\d]+", other)), None)
        day = _DAY_ALONE.fullmatch(text)
        return f"{month} {day[1]} {day[2] or ''}".strip() if day and month else text

    return completed(start, end), completed(end, start)


def _end(text: str, today: date, game: Game, *, swapped: bool) -> _End | None:
    year = timedelta(days=365)
    if (weekday := read_weekday(text)) is not None:
        return _End(lambda day: _one_day(day - timedelta((day.weekday() - weekday) % 7)), timedelta(days=7))
    if written := read_date(text):
        return _End(lambda day: _one_day(written.latest(day, swapped=swapped)), None if written.year else year)
    if read_month(text):
        return _End(lambda day: _period(text, day, game), year)
    if period := _period(text, today, game):
        return _End(lambda _: period)
    with suppress(UserError):
        relative = parse_puzzle_date(text, today, game) if text != "tomorrow" else today + timedelta(days=1)
        return _End(lambda _: _one_day(relative))
    return None


def _one_day(day: date | None) -> DateRange | None:
    return DateRange(day, day) if day else None


def _period(text: str, today: date, game: Game) -> DateRange | None:
    named = named_period(text, today, game)
    return DateRange(*span(*named, game)) if named else None


def _between(start: _End, end: _End, today: date) -> DateRange | None:
    """An end that comes round is placed beside the other. None if either is no real date."""
    if end.every:
        is_yearly_day = (
            start.every and start.every > _SOON and (now := start.latest_by(today)) and now.first == now.last
        )
        first = start.latest_by(today + _SOON if is_yearly_day else today)
        if first is None or first.first > today:
            return first
        last = end.latest_by(first.first + end.every - timedelta(days=1))
    else:
        last = end.latest_by(today)
        first = last and start.latest_by(min(last.last, today))
    if not (first and last):
        return None
    is_year_guessed = (start.every or end.every) and first.first.year != last.last.year
    if last.last < first.first or (is_year_guessed and last.last != today and last.last - first.first > _LONGEST_GUESS):
        raise UserError(_BACKWARDS)
    return DateRange(first.first, last.last)
