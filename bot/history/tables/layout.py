"""Work out how a table is laid out, and hand it to the reader for that layout."""

from dataclasses import replace
from itertools import chain, pairwise

from bot.games.units import Scored
from bot.history.collector import no_times
from bot.history.entries import Entries
from bot.history.limits import Meter
from bot.history.reading import NoTimesError, Options, Skipped
from bot.history.tables.frame import ABOVE_THE_TABLE, TOP, export_frame, find_frame
from bot.history.tables.long import long_columns, read_long
from bot.history.tables.marked import marked_rows
from bot.history.tables.reshape import with_joined_dates, with_plain_scores, with_section_dates, with_serial_dates
from bot.history.tables.table import Kind, Table
from bot.history.tables.wide import read_wide


def find_entries(table: Table, meter: Meter, options: Options) -> Entries:
    if not table.rows:
        raise NoTimesError("The table is empty.")
    if frame := export_frame(table):
        marked = []
    else:
        if isinstance(options.game.unit, Scored):
            table = with_plain_scores(table, options.game.unit)
        table = with_joined_dates(with_serial_dates(table))
        if not options.columns and _has_dates_across(table):
            return _read_across(table, meter, options)
        frame = find_frame(with_section_dates(table))
        for name in options.columns_for("date"):
            frame = replace(frame, dates=frame.index_of(name))
        frame.marked.update(marked_rows(frame, options))
        marked = [Skipped(frame.table.row_name(row), reason) for row, reason in frame.marked.items()]
        if marked and len(marked) == len(frame.table.rows) - frame.start:
            raise no_times(marked)
    columns = long_columns(frame, options)
    entries = read_long(frame, columns) if columns else read_wide(frame, "column", meter, options)
    entries.title = frame.title
    entries.source = " ".join(
        cell for row in frame.table.rows[: frame.start] if row is not frame.header for cell in row
    )
    entries.skipped += frame.above + marked
    return entries


def _date_rows(table: Table) -> dict[int, int]:
    """The rows that are headers made of dates, and how many dates each has."""
    found = {}
    for index, (kinds, below) in enumerate(pairwise(map(table.kinds, table.rows))):
        dates = kinds[Kind.DATE]
        if dates > 2 * kinds[Kind.TIME] and not below[Kind.DATE]:
            row = table.rows[index]
            column = next(column for column, cell in enumerate(row) if table.kind(cell) is Kind.DATE)
            # A single date could as well be a title, or a day on which nobody played.
            cells = (row[column] for row in table.rows[index + 1 : index + TOP])
            if dates > 1 or (column > 0 and table.main_kind(cells) is Kind.TIME):
                found[index] = dates
    return found


def _has_dates_across(table: Table) -> bool:
    top = replace(table, rows=table.rows[:TOP])
    return sum(_date_rows(top).values()) * 2 > top.kinds(chain.from_iterable(top.rows))[Kind.DATE]


def _read_across(table: Table, meter: Meter, options: Options) -> Entries:
    """Read a table whose dates run along a row. Each such row starts a block, such as one for each month."""
    starts = list(_date_rows(table))
    meter.use("parts", len(starts) - 1)
    entries = Entries(title=" ".join([table.sheet, *(cell for row in table.rows[: starts[0]] for cell in row)]))
    entries.skipped += (Skipped(table.row_name(index), ABOVE_THE_TABLE) for index in range(starts[0]))
    for start, end in pairwise([*starts, len(table.rows)]):
        try:
            frame = find_frame(table.part(range(start, end)).transposed())
            entries.extend(read_wide(frame, "row", meter, options))
            meter.check("times", len(entries.times))
        except NoTimesError as error:
            if len(starts) == 1:
                raise
            entries.skipped += (Skipped(table.row_name(index), str(error)) for index in range(start, end))
    if not entries.times:
        raise NoTimesError("There are no names with times under the dates.")
    return entries
