"""Read an xlsx workbook's cells as they are displayed, since only the number format tells 0:42 from 42 minutes."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, time, timedelta
from typing import Any
from xml.parsers import expat

from bot.errors import UserError
from bot.history.archives import Archive
from bot.history.limits import MB, Meter
from bot.history.tables.display import BUILT_IN_FORMATS, displayed
from bot.history.tables.table import Table, make_table

_WORKBOOK = "xl/workbook.xml"
_LAST_ROW = 1 << 20  # of any spreadsheet
_LONGEST_TEXT = 500  # a shared string is stored once, but may fill every cell
_DAMAGED = "The workbook is damaged. Open it and save it again, or save it as CSV."
# The parser holds a whole tag, with all its attributes, before any handler sees it.
_ENDLESS_TAG = re.compile(rb"<[^<]{200000}")
_CELL_TAGS = frozenset({"c", "si", "xf", "numFmt"})  # openpyxl makes an object of each
_TAGS_FOR_A_CELL = 5


def is_workbook(archive: Archive) -> bool:
    return _WORKBOOK in archive.names


class Workbook:
    def __init__(self, archive: Archive, meter: Meter) -> None:
        import openpyxl  # late, since it is slow to import and most files are not workbooks

        self._meter = meter
        for name in archive.names:
            _check_limits(archive.read(name), meter)
        with _damage_reported():
            self._book = openpyxl.load_workbook(
                io.BytesIO(archive.data), read_only=True, data_only=True, keep_links=False
            )
        self.sheets = {sheet.title: sheet for sheet in self._book.worksheets}
        self.hidden = {name for name, sheet in self.sheets.items() if sheet.sheet_state != "visible"}
        meter.use("parts", len(self.sheets))

    def table(self, name: str) -> Table:
        sheet, rows, cells = self.sheets[name], [], 0
        with _damage_reported():
            stated_rows = sheet.max_row or _LAST_ROW
            sheet.reset_dimensions()  # some programs state them wrongly
            for number, row in enumerate(sheet.iter_rows(), 1):
                if number > _LAST_ROW:
                    raise UserError(_DAMAGED)
                cells += len(row)
                self._meter.check("cells", cells)
                shown = [self._shown(cell) for cell in row]
                while shown and not shown[-1]:
                    shown.pop()
                if shown:
                    rows.append((number, shown))
                    self._meter.check("rows", len(rows))
                self._meter.progress(min(number / stated_rows, 1) / 2)
        return make_table(rows, "row", self._meter, sheet=name)

    def _shown(self, cell: Any) -> str:
        value = cell.value
        if value is None or isinstance(value, str):
            return (value or "")[:_LONGEST_TEXT]
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, date | time | timedelta):
            from openpyxl.utils.datetime import to_excel

            if cell.number_format == "General":  # stored as ISO text
                return str(value)
            value = to_excel(value, self._book.epoch)
        return displayed(str(value), _number_format(cell), self._book.epoch.year == 1904)


def _number_format(cell: Any) -> str:
    """openpyxl takes the built-in date and time formats of East Asian locales for General."""
    return BUILT_IN_FORMATS.get(cell.style_array.numFmtId) or str(cell.number_format)[:255]


@contextmanager
def _damage_reported() -> Iterator[None]:
    """openpyxl trusts its input, and fails in every way on a damaged file. It also warns of features that it drops."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (UserError, MemoryError):
        raise
    except Exception as error:
        raise UserError(_DAMAGED) from error


def _check_limits(part: bytes, meter: Meter) -> None:
    """openpyxl builds whole trees before a limit could be checked, so each part is first streamed past the limits."""
    depth = cells = 0

    def on_start(tag: str, _: object) -> None:
        nonlocal depth, cells
        depth += 1
        cells += tag.rpartition(":")[2] in _CELL_TAGS
        if depth > meter.limits.nesting:
            meter.check("nesting", depth)

    def on_end(_: str) -> None:
        nonlocal depth
        depth -= 1

    def on_doctype(*_: object) -> None:
        raise UserError(_DAMAGED)  # no spreadsheet writes one, and its entities could expand without bound

    names: dict[str, str] = {}
    parser = expat.ParserCreate(intern=names)
    parser.StartElementHandler, parser.EndElementHandler, parser.StartDoctypeDeclHandler = on_start, on_end, on_doctype
    # A part that is not XML, such as a picture, ends the stream at once. openpyxl reports any that should have been.
    with suppress(expat.ExpatError, LookupError, ValueError):
        for offset in range(0, len(part), MB // 4):
            parser.Parse(part[offset : offset + MB // 4])
            meter.check("cells", cells)
            # Real workbooks use a few hundred names of tags and attributes.
            if len(names) > 10_000 or (not offset and _ENDLESS_TAG.search(part)):
                raise UserError(_DAMAGED)
    meter.check("cells", part.count(b"<") // (2 * _TAGS_FOR_A_CELL))
