"""Read a table that has a row for each puzzle and a column for each player."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from bot.errors import UserError
from bot.games import Game
from bot.history import words
from bot.history.entries import Entries
from bot.history.limits import Meter
from bot.history.marks import games_named
from bot.history.reading import NoTimesError, Options, Skipped, listed, option, quoted
from bot.history.tables.columns import is_bookkeeping
from bot.history.tables.frame import Frame
from bot.history.tables.table import Cells, Kind, Table, sample
from bot.history.times import is_blank, is_number, rough_seconds, unit_in


@dataclass
class _Series:
    """The filled cells under one heading, by row. A later header may move the heading to another column."""

    heading: str
    dates: int  # the column
    place: str
    cells: dict[int, str] = field(default_factory=dict)


def read_wide(frame: Frame, direction: str, meter: Meter, options: Options) -> Entries:
    """`direction` is what a player has in the file: a "column", or a "row" if the table was turned."""
    table = frame.table
    if frame.header is None:
        raise NoTimesError("There are no names in the table. Add a header that names the players.")
    entries = Entries()
    date_columns = _date_columns(frame)
    days = {column: [""] * frame.start + frame.days(column) for column in date_columns}
    found = _series(frame, date_columns, entries.skipped)
    given = [table.column_name(frame.index_of(name)) for name in options.columns_for("time")]
    players = [series for series in found if series.place in given] or _players(table, found, options.game)
    if not players and len(found) == 0 and len(table.rows) == frame.start:
        raise NoTimesError("The table has a header but no times.")
    if not players:
        advice = f"Say where they are, as in {option('columns', 'player=B,time=C')}."
        raise NoTimesError(f"There are no players' times in the table. {advice}")
    meter.check("times", sum(len(series.cells) for series in players))
    names = [words.player_in(series.heading) for series in players]
    cells = sorted((row, index) for index, series in enumerate(players) for row in series.cells)
    for row, index in cells:
        series = players[index]
        entries.add(
            f"{table.row_name(row)}, {quoted(names[index])}", days[series.dates][row], names[index], series.cells[row]
        )
    entries.idle_days = [day for column in days.values() for day in column if table.kind(day) is Kind.DATE]
    units = {unit_in(match[0]) for series in players if (match := re.search(r"\(.{1,12}\)", series.heading))}
    entries.unit = units.pop() if len(units) == 1 else None
    entries.notes.append(f"Read as a table with a {direction} for each player.")
    chosen = set(map(id, players))
    left_out = [series for series in found if id(series) not in chosen]
    if named := list(dict.fromkeys(series.heading for series in left_out if series.heading.strip())):
        entries.notes.append(f"Not taken for players: {listed(named)}.")
    for series in left_out:
        if table.main_kind(sample(list(series.cells.values()))) is Kind.TIME:
            reason = (
                f"{quoted(series.heading)} is not taken for a player." if series.heading.strip() else "It has no name."
            )
            entries.skipped.append(Skipped(series.place, reason))
    return entries


def _date_columns(frame: Frame) -> set[int]:
    """The columns of dates. There are several where tables stand side by side, such as one for each month."""
    label = frame.labels[frame.dates]
    twins = (index for index, kind in enumerate(frame.kinds) if kind is Kind.DATE and frame.labels[index] == label)
    return {frame.dates, *twins}


def _series(frame: Frame, date_columns: set[int], skipped: list[Skipped]) -> list[_Series]:
    table = frame.table
    blank = cache(is_blank)
    found: dict[tuple[str, int, int], _Series] = {}
    for header, rows in _blocks(frame, date_columns, skipped):
        seen: Counter[tuple[str, int]] = Counter()
        dates = min(date_columns)
        for column, heading in enumerate(header):
            if column in date_columns:
                dates = column
                continue
            cells = {row: cell for row in rows if (cell := table.rows[row][column]) and not blank(cell)}
            if cells:
                seen[key := (words.folded(heading), dates)] += 1
                series = found.setdefault((*key, seen[key]), _Series(heading, dates, table.column_name(column)))
                series.cells |= cells
    return list(found.values())


def _blocks(frame: Frame, date_columns: set[int], skipped: list[Skipped]) -> Iterator[tuple[Cells, list[int]]]:
    """Each header with the dated rows below it. A sheet may repeat its header, and change it as players join."""
    assert frame.header
    table, header, rows = frame.table, frame.header, list[int]()
    known = {words.folded(cell) for cell in header} - {""}
    for index, row in enumerate(table.rows[frame.start :], frame.start):
        label = row[frame.dates]
        if index in frame.marked:
            continue
        if any(table.kind(row[column]) is Kind.DATE for column in date_columns) or re.fullmatch(r"\d+\.\d+", label):
            rows.append(index)
        elif _is_header(table, row, known):
            yield header, rows
            header, rows = row, []
        else:
            reason = f"{quoted(label)} is not a date." if label.strip() else "There is no date."
            skipped.append(Skipped(table.row_name(index), "It is a summary." if words.is_statistic(label) else reason))
    yield header, rows


def _is_header(table: Table, row: Cells, known: set[str]) -> bool:
    """Unlike a row of each column's winner, a header names nobody twice."""
    kinds = table.kinds(row)
    names = [words.folded(cell) for cell in row if table.kind(cell) is Kind.TEXT]
    repeats_header = sum(name in known for name in set(names)) >= min(2, len(known)) or "date" in names
    return repeats_header and not kinds[Kind.TIME] and not words.is_statistic(next(filter(str.strip, row), ""))


def _of_game(found: list[_Series], game: Game) -> list[_Series]:
    """If some headings name this game, as "Ada Mini" does, drop those that name another, such as "Ada Daily"."""
    named = [games_named(series.heading) for series in found]
    if [game] not in named:
        return found
    return [series for series, games in zip(found, named, strict=True) if game in games or not games]


def _players(table: Table, found: list[_Series], game: Game) -> list[_Series]:
    players = [
        series
        for series in _of_game(found, game)
        if words.could_be_player(series.heading)
        and _holds_times(table, series)
        and not is_bookkeeping(list(series.cells.values()), game)
    ]
    # Where times are written as clocks and never as bare numbers, a column of bare numbers is something else.
    shares = [_share_of_numbers(series) for series in players]
    if not game.is_scored and shares.count(0) > shares.count(1) and shares.count(0) + shares.count(1) == len(shares):
        players = [series for series, share in zip(players, shares, strict=True) if not share or _has_decimals(series)]
    players = _without_extremes(players)
    for first, second in pairwise(sorted(players, key=lambda series: (words.folded(series.heading), series.dates))):
        if (first.heading, first.dates) == (second.heading, second.dates) and first.cells != second.cells:
            raise UserError(
                f"Both {first.place} and {second.place} have times for {quoted(first.heading)}. Rename or remove one."
            )
    return players


def _holds_times(table: Table, series: _Series) -> bool:
    """Whether at least half the cells are times, or the others are only a mark or two, such as "x" or "forgot"."""
    cells = sample(list(series.cells.values()), 100)
    times = [cell for cell in cells if table.kind(cell) is Kind.TIME]
    return len(times) * 2 >= len(cells) or (bool(times) and len(set(cells) - set(times)) <= 2)


def _share_of_numbers(series: _Series) -> float:
    cells = [cell for cell in set(sample(list(series.cells.values()), 100)) if rough_seconds(cell)]
    return sum(map(is_number, cells)) / len(cells) if cells else 0


def _has_decimals(series: _Series) -> bool:
    return all(re.fullmatch(r"\s*\d*[.,]\d\d\s*", cell) for cell in series.cells.values())


def _without_extremes(players: list[_Series]) -> list[_Series]:
    """Drop "Min" and "Max" columns that hold each row's extremes. If they do not, they are players' names."""
    picks = {"min": min, "max": max}
    others = [series for series in players if words.heading(series.heading) not in picks]

    @cache
    def times_in(row: int) -> list[float]:
        times = [seconds for other in others if (seconds := rough_seconds(other.cells.get(row, "")))]
        return [min(times), max(times)] if times else [0]

    def is_extreme(series: _Series) -> bool:
        pick, rows = picks.get(words.heading(series.heading)), list(series.cells)[:50]
        if pick is None:
            return False
        return sum(pick(times_in(row)) == (rough_seconds(series.cells[row]) or 0) for row in rows) >= 0.8 * len(rows)

    return [series for series in players if not is_extreme(series)]
