"""Rewriting a table whose dates or scores are kept in another way, so that its layout is found as any other's is."""

from dataclasses import replace
from functools import cache

from bot.games.units import Scored
from bot.history import words
from bot.history.stamps import is_serial
from bot.history.tables.frame import TOP
from bot.history.tables.table import Cells, Kind, Table
from bot.history.times import is_score, names_the_unit, plain


def with_serial_dates(table: Table) -> Table:
    """Take numbers like 45358 for a spreadsheet's dates, unless the table has real ones, besides one in a title."""
    top = [cell for row in table.rows[:TOP] for cell in row]
    if table.kinds(top)[Kind.DATE] >= min(3, sum(map(is_serial, set(top)))):
        return table
    return replace(table, kind=cache(lambda cell: Kind.DATE if is_serial(cell) else table.kind(cell)))


def with_joined_dates(table: Table) -> Table:
    """Make one date of columns headed year, month and day."""
    for index, header in enumerate(table.rows[:10]):
        labels = [words.heading(cell) for cell in header[:50]]
        if {"year", "month", "day"} <= set(labels) and "date" not in labels:
            year, month, day = map(labels.index, ("year", "month", "day"))
            dates = [
                *[""] * index,
                "date",
                *(f"{row[year]}-{row[month]}-{row[day]}" for row in table.rows[index + 1 :]),
            ]
            return replace(table, rows=[(*row, date) for row, date in zip(table.rows, dates, strict=True)])
    return table


def with_date(table: Table, day: str) -> Table:
    """Put the date that a file is named for beside each time, if the table has no dates of its own."""
    if not day or any(Kind.DATE in table.kinds(row) for row in table.rows[:TOP]):
        return table
    return replace(table, rows=[(*row, day if Kind.TIME in table.kinds(row) else "date") for row in table.rows])


def with_section_dates(table: Table) -> Table:
    """Where each date stands alone above its day's results, put it beside each of them."""

    def lone_date(row: Cells) -> str | None:
        filled = [cell.strip(" :") for cell in row if cell.strip()]
        return filled[0] if len(filled) == 1 and table.kind(filled[0]) is Kind.DATE else None

    top = table.rows[:TOP]
    others = table.kinds(cell for row in top if not lone_date(row) for cell in row)
    if others[Kind.DATE] or not others[Kind.TIME] or not any(map(lone_date, top)):
        return table
    rows, kept, day = [], [], ""
    for index, row in enumerate(table.rows):
        if date := lone_date(row):
            day = date
        else:
            rows.append((*row, day if Kind.TIME in table.kinds(row) else ""))
            kept.append(index)
    return replace(table.part(kept), rows=rows)


def with_plain_scores(table: Table, unit: Scored) -> Table:
    """Write `4/6` as `4` and `X` as `dnf`, since they pass for a date and a name. Call the scores' column "score"."""
    columns = [_plain_column(column, table, unit) for column in zip(*table.rows, strict=True)]
    return replace(table, rows=[_with_score_heading(row, unit) for row in zip(*columns, strict=True)])


def _plain_column(cells: Cells, table: Table, unit: Scored) -> Cells:
    distinct = set(cells)
    scores = {cell: unit.read(plain(cell)) for cell in distinct if is_score(cell, unit)}
    dates = [cell for cell in cells if table.kind(cell) is Kind.DATE]
    is_headed_as_dates = any(words.heading(cell) in ("date", "day") for cell in cells[:10])
    names = sum(table.kind(cell) is Kind.TEXT and cell not in scores for cell in cells)
    if is_headed_as_dates or sum(cell not in scores for cell in dates) * 2 > len(cells) or names * 2 > len(cells):
        return cells
    written = {cell: "dnf" if result is None else str(unit.score_of(result)) for cell, result in scores.items()}
    return tuple(written.get(cell, cell) for cell in cells)


def _with_score_heading(row: Cells, unit: Scored) -> Cells:
    """Beside a column of guesses, one that is called "score" holds the group's own points."""
    if any(map(str.isdecimal, row)) or not any(names_the_unit(cell, unit) for cell in row):
        return row
    return tuple(
        "score" if names_the_unit(cell, unit) else "points" if words.heading(cell) in ("score", "result") else cell
        for cell in row
    )
