"""Adding a plain column of dates to a table that keeps them in another way, such as in year, month and day columns."""

from dataclasses import replace
from functools import cache

from bot.history import words
from bot.history.stamps import is_serial
from bot.history.tables.frame import TOP
from bot.history.tables.table import Cells, Kind, Table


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
