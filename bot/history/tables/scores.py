"""Preparing a table of a scored game's results, so that its layout is found as that of a table of times is."""

from dataclasses import replace

from bot.games.units import Scored
from bot.history import words
from bot.history.tables.table import Cells, Kind, Table
from bot.history.times import is_score, names_the_unit, plain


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
