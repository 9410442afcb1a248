"""Read a table that has a row for each time."""

import re
from collections.abc import Sequence
from itertools import compress
from statistics import median
from typing import NamedTuple

from bot.errors import UserError
from bot.games import MINI, Game
from bot.history import words
from bot.history.entries import Entries
from bot.history.reading import NoTimesError, Skipped, listed, quoted
from bot.history.tables.frame import Frame
from bot.history.tables.numbers import is_bookkeeping
from bot.history.tables.table import Kind
from bot.history.times import is_number, on_24_hour_clock, plain, rough_seconds, unit_in
from bot.rules.shares import games_in

_GAME_HEADINGS = ("game", "puzzle type", "type", "puzzle", "crossword")
_SOLVED_HEADINGS = ("solved", "finished", "completed")


class Columns(NamedTuple):
    player: int
    time: int


def long_columns(frame: Frame) -> Columns | None:
    """The columns of names and of times, or None if the table has a column for each player instead."""
    labels = frame.labels
    if frame.exported:
        return Columns(labels.index("player"), labels.index("seconds"))
    player = _headed(frame, words.PLAYER_HEADINGS + words.ID_HEADINGS)
    # A wide table may have a list of players' averages beside it, which fills only its first rows.
    if player is not None and (_is_filled(frame, player) or _headed(frame, words.TIME_HEADINGS) is not None):
        return Columns(player, _time_column(frame, player))
    texts = [index for index, kind in enumerate(frame.kinds) if kind is Kind.TEXT and _is_filled(frame, index)]
    texts = [index for index in texts if not labels[index] or words.could_be_player(labels[index])]
    if not texts:
        return None
    top = frame.table.rows[frame.start : frame.start + 1000]
    days = [row[frame.dates] for row in top]
    player = max(texts, key=lambda index: _tells_rows_apart(days, [row[index] for row in top]))
    dated = [day for day in days if frame.table.kind(day) is Kind.DATE]
    repeated = len(set(dated)) <= 0.75 * len(dated)
    if repeated or frame.header is None or _headed(frame, words.TIME_HEADINGS) is not None:
        return Columns(player, _time_column(frame, player))
    return None


def read_long(frame: Frame, columns: Columns, game: Game = MINI) -> Entries:
    table, labels = frame.table, frame.labels

    def title(index: int) -> str:
        return quoted(frame.header[index]) if frame.header and labels[index] else table.column_name(index)

    def optional(headings: Sequence[str]) -> list[str]:
        index = _headed(frame, headings)
        return [] if index is None else frame.column(index)

    entries = Entries(
        notes=[
            f"Read as a table with a row for each time: dates from {title(frame.dates)}, "
            f"names from {title(columns.player)} and times from {title(columns.time)}."
        ],
        places=list(map(table.row_name, range(frame.start, len(table.rows)))),
        days=frame.days(frame.dates),
        names=frame.column(columns.player),
        times=frame.column(columns.time),
        ids=optional(words.ID_HEADINGS),
        late=optional(["late"]),
        unit=unit_in(labels[columns.time]),
        exported=frame.exported,
    )
    if entries.exported:
        entries.games = optional(["game"])
        return entries
    entries.days, entries.names = _filled_down(entries.days), _filled_down(entries.names)
    if labels[columns.player] == "first name" and (surnames := optional(["last name", "surname"])):
        entries.names = [f"{first} {last}" for first, last in zip(entries.names, surnames, strict=True)]
    if (
        entries.unit == "seconds"
        and _are_remainders(entries.times)
        and (minutes := optional(["minutes", "min", "mins"]))
    ):
        entries.times = list(map(_minutes_and_seconds, minutes, entries.times))
    games = optional(_GAME_HEADINGS)
    named = {cell: games_in(words.heading(cell)) for cell in set(games)}
    if any(named.values()):
        _keep(entries, [game in named[cell] or not cell.strip() for cell in games], "It is another game's time.")
    elif unsolved := {cell for cell in set(optional(_SOLVED_HEADINGS)) if words.folded(cell) in ("false", "no", "0")}:
        _keep(entries, [cell not in unsolved for cell in optional(_SOLVED_HEADINGS)], "It is marked as not solved.")
    return entries


def _headed(frame: Frame, headings: Sequence[str]) -> int | None:
    labels = frame.labels
    return next((labels.index(h) for h in headings if h in labels and labels.index(h) != frame.dates), None)


def _is_filled(frame: Frame, index: int) -> bool:
    cells = frame.samples[index]
    return sum(bool(cell.strip()) for cell in cells) * 2 > len(cells)


def _tells_rows_apart(days: list[str], cells: list[str]) -> tuple[int, int]:
    """Names differ within a day, and unlike remarks they come back on other days."""
    return round(10 * len(set(zip(days, cells, strict=True))) / len(days)), -len(set(cells))


def _time_column(frame: Frame, player: int) -> int:
    labels = frame.labels
    others = [index for index in range(frame.table.width) if index not in (player, frame.dates)]
    named = [index for index in others if _names_a_time(labels[index]) and _may_hold_times(frame, index)]
    numeric = [index for index in others if frame.kinds[index] is Kind.TIME]
    unnamed = [index for index in numeric if not labels[index] or words.could_be_player(labels[index])]
    candidates = named + [index for index in unnamed if index not in named]
    cells = frame.samples
    tests = [
        lambda index: frame.kinds[index] is not Kind.BLANK,
        lambda index: not _is_time_of_day(cells[index]),
        lambda index: index in named,
        lambda index: not is_bookkeeping(cells[index]),
        lambda index: index in named or not all(is_number(cell) for cell in cells[index] if cell.strip()),
    ]
    for test in tests:
        candidates = list(filter(test, candidates)) or candidates
    if not candidates:
        raise NoTimesError("There is no column of times. Give it the heading `time`.")
    if len(candidates) > 1 and candidates[0] not in named:
        found = listed([frame.header[i] if frame.header else frame.table.column_name(i) for i in candidates])
        raise UserError(f"The times could be in any of {found}. Give the right one the heading `time`.")
    return min(candidates, key=lambda index: words.precedence(labels[index], words.TIME_HEADINGS))


def _may_hold_times(frame: Frame, index: int) -> bool:
    return frame.kinds[index] is Kind.BLANK or Kind.TIME in frame.table.kinds(frame.samples[index])


def _names_a_time(label: str) -> bool:
    parts = set(label.split())
    if label in words.TIME_HEADINGS:
        return True
    elsewhere = words.OTHER_GAMES | {"day", "zone", "start", "end", "posted", "submitted", "stamp"}
    return bool(parts & words.TIME_WORDS) and not parts & elsewhere and not words.is_statistic(label)


def _is_time_of_day(cells: Sequence[str]) -> bool:
    """Whether a column is of values like 14:05, which few Minis take."""
    clocks = (re.match(r"(\d\d?):\d\d", on_24_hour_clock(plain(cell))) for cell in cells)
    hours = [int(clock[1]) for clock in clocks if clock]
    return bool(hours) and max(hours) < 24 and median(hours) >= 6


def _are_remainders(seconds: list[str]) -> bool:
    return all((rough_seconds(cell) or 0) < 60 for cell in set(seconds))


def _minutes_and_seconds(minutes: str, seconds: str) -> str:
    return f"{minutes}m {seconds.strip() or 0}s" if minutes.strip().isdecimal() else seconds


def _filled_down(cells: list[str]) -> list[str]:
    """Where many cells are empty, each date or name was written once for its group of rows, as merged cells are."""
    if cells.count("") < max(2, len(cells) / 3):
        return cells
    above = ""
    return [above := cell or above for cell in cells]


def _keep(entries: Entries, kept: list[bool], reason: str) -> None:
    entries.skipped += (Skipped(place, reason) for place, keep in zip(entries.places, kept, strict=True) if not keep)
    for cells in (entries.places, entries.days, entries.names, entries.times, entries.ids, entries.late):
        cells[:] = compress(cells, kept)
