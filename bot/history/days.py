"""Reading all of a file's dates together.

One date alone may not show whether the day or the month comes first, or what its year is, but the others often do.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from itertools import groupby, pairwise

from bot.errors import UserError
from bot.games import Game
from bot.history.reading import DateOrder, Options, option, quoted
from bot.rules.calendar import why_no_puzzle
from bot.rules.dates import WrittenDate, read_date

ORDER_NOTES: dict[DateOrder, str] = {"mdy": "Dates are month first.", "dmy": "Dates are day first."}
_LEAP_YEAR = 2000
_SHORT_DATE = re.compile(r"(\d\d)[-/.](\d\d?)[-/.](\d\d)")


class DateOrderError(UserError):
    """Nothing in the file shows whether the day or the month comes first."""


def read_written(texts: Iterable[str], game: Game) -> dict[str, WrittenDate]:
    """What each text says, leaving out those that are no date."""
    written = {text: day for text in dict.fromkeys(texts) if (day := read_date(text))}
    return _year_first(written, game) or written


def order_of(written: Mapping[str, WrittenDate], options: Options) -> DateOrder | None:
    """Whether the day or the month comes first; None if it makes no difference."""
    numeric = {text: day for text, day in written.items() if day.swappable}
    if options.date_order or not numeric:
        return options.date_order if numeric else None
    unclear = [text for text, day in numeric.items() if max(day.month, day.day) <= 12 and day.month != day.day]
    month_first, day_first = (
        sum(day.day > 12 for day in numeric.values()),
        sum(day.month > 12 for day in numeric.values()),
    )
    # A few dates the other way round are mistakes, and are skipped. More mean that the file mixes both orders.
    if max(month_first, day_first) > 10 * min(month_first, day_first):
        return "mdy" if month_first > day_first else "dmy"
    if not unclear:
        return None
    if not month_first and (order := _likelier_order(numeric, options)):
        return order
    cause = "The file has dates with the month first and others with the day first, so " if month_first else "The date "
    raise DateOrderError(
        f"{cause}{quoted(unclear[0])} could be read either way. Say which comes first with "
        f"{option('date_order', 'mdy')} for the month or `date_order:dmy` for the day."
    )


def in_order(written: WrittenDate, order: DateOrder | None) -> WrittenDate:
    """The date with its day and month in their places."""
    if written.swappable and (order == "dmy" or (order is None and written.month > 12)):
        return written._replace(month=written.day, day=written.month, swappable=False)
    return written


def with_years(
    days: Sequence[WrittenDate | None], players: Sequence[str], title: str, options: Options
) -> tuple[list[date | None], str]:
    """Dates for a column in which some have no year, and a note on the year that was taken."""
    turns = _new_years(days, players)
    known = [(day, turn) for day, turn in zip(days, turns, strict=True) if day]
    anchors = [day.year - turn for day, turn in known if day.year]
    if options.year and not anchors:
        first_year, source = options.year, ""
    elif anchors:
        first_year, source = anchors[0], ", going by the dates that have one"
    else:
        first_year, source = _first_year(set(known), title, options)
    dates: list[date | None] = []
    for day, turn in zip(days, turns, strict=True):
        if day and day.year:
            first_year = day.year - turn
        dates.append(day.on(first_year + turn) if day else None)
    years = [dated.year for dated, day in zip(dates, days, strict=True) if dated and day and not day.year]
    return dates, f"Dates without a year start in {min(years, default=first_year)}{source}."


def _year_first(written: Mapping[str, WrittenDate], game: Game) -> dict[str, WrittenDate] | None:
    """Read dates like 24-03-07 as year first, if otherwise they would predate the game or span too many years."""
    matches = [match for match in map(_SHORT_DATE.fullmatch, written) if match]
    if not matches or len(matches) < len(written):
        return None
    turned = {match[0]: read_date(f"20{match[1]}-{match[2]}-{match[3]}") for match in matches}
    valid = {text: day for text, day in turned.items() if day and (day.year or 0) >= game.first.year}
    years = {day.year or 0 for day in written.values()}
    unlikely = min(years) < game.first.year or len(years) > 2 * len({day.year for day in valid.values()})
    return valid if unlikely and len(valid) == len(written) else None


def _likelier_order(numeric: Mapping[str, WrittenDate], options: Options) -> DateOrder | None:
    """Guess the order of day and month when no number is over 12.

    It tries in turn: the weekdays written beside the dates, whether the puzzles exist, whether the dates form a run of
    days, and the custom that dates with dots put the day first.
    """

    def has_its_weekdays(order: DateOrder) -> bool:
        return all(day.fits_weekday(dated) for day, dated in read(order) if day.year)

    def is_released(order: DateOrder) -> bool:
        return not any(why_no_puzzle(dated, options.today, options.game) for day, dated in read(order) if day.year)

    def is_a_run_of_days(order: DateOrder) -> bool:
        dates = sorted({dated for _, dated in read(order)})
        return len(dates) >= 5 and sum((b - a).days == 1 for a, b in pairwise(dates)) * 2 >= len(dates)

    def is_customary(order: DateOrder) -> bool:
        return order == "dmy" and all(re.search(r"\d\. ?\d\d?\.(?: ?\d{4}|$)", text) for text in numeric)

    def read(order: DateOrder) -> list[tuple[WrittenDate, date]]:
        pairs = ((day, in_order(day, order).on(day.year or _LEAP_YEAR)) for day in numeric.values())
        return [(day, dated) for day, dated in pairs if dated]

    tests: list[Callable[[DateOrder], bool]] = [has_its_weekdays, is_released, is_a_run_of_days, is_customary]
    for test in tests:
        if len(passing := [order for order in ORDER_NOTES if test(order)]) == 1:
            return passing[0]
    return None


def _new_years(days: Sequence[WrittenDate | None], players: Sequence[str]) -> list[int]:
    """For each date, how many New Years lie between the earliest date and it, going by the order of the rows."""
    by_player = 1 < len(set(players)) == sum(1 for _ in groupby(players)) < len(players) / 2
    months = [(day.month, day.day) for day in days if day]
    forwards = sum(a < b for a, b in pairwise(months)) >= sum(a > b for a, b in pairwise(months))
    turns, turn, last_month, last_player = [], 0, 0, ""
    for day, player in zip(days, players, strict=True):
        if day:
            step = day.month - last_month if last_month and not (by_player and player != last_player) else 0
            # A long step against the file's direction crosses a New Year; so does a stray December among January's.
            if step <= (-6 if forwards else -11):
                turn += 1
            elif step >= (11 if forwards else 6):
                turn -= 1
            if turn and by_player:
                raise UserError("The dates have no year, and each player's run past a New Year. Add the years.")
            last_month, last_player = day.month, player
        turns.append(turn)
    earliest = min(turns)
    return [turn - earliest for turn in turns]


def _first_year(days: set[tuple[WrittenDate, int]], title: str, options: Options) -> tuple[int, str]:
    def fits(year: int) -> bool:
        dates = [(day, day.on(year + turn)) for day, turn in days]
        return sum(bool(dated and day.fits_weekday(dated)) for day, dated in dates) >= 0.9 * len(dates)

    named = sorted({int(year) for year in re.findall(r"(?<![\d/.-])(?:19|20)\d\d(?!\d|[/.-]\d\d?[/.-])", title)})
    if 0 < len(named) <= 1 + max(turn for _, turn in days) and fits(named[0]):
        return named[0], ", going by the title"
    if (today := options.today) and any(day.weekday is not None for day, _ in days):
        first = min(days, key=lambda pair: (pair[1], pair[0].month, pair[0].day))[0]
        for year in range(today.year, options.game.first.year - 1, -1):
            if fits(year) and (first.on(year) or today) <= today:
                return year, ", the latest year that fits their weekdays"
    raise UserError(f"The dates have no year. Give that of the earliest one, as in {option('year', '2024')}.")
