"""Split text into cells, whichever separator it uses."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from bot.errors import UserError
from bot.history.export import is_export
from bot.history.limits import Meter
from bot.history.reading import NoTimesError
from bot.history.tables.table import Kind, Table, kind_of, make_table
from bot.history.text import count_lines, lines_of

# Commas come late because they also occur inside dates and numbers, and spaces last because they occur everywhere.
_SEPARATORS = "\t;|, "
_WORDED_DATE = re.compile(r"\b(?:([A-Za-z]{3,9}day), )?([A-Za-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?), (20\d\d)\b")
_NO_TABLE = re.compile(r'Crossword in \d|\w": ["\d\[{]')
_LONGEST_LINE = 500_000
_LONGEST_DATE = 4  # words


def read_delimited(text: str, meter: Meter) -> Table:
    lines = count_lines(text)
    meter.check("rows", lines - 1)
    separator = _separator(text)
    if separator == "," and not is_export(text) and _WORDED_DATE.search(text[:10_000]):
        text = _without_date_commas(text)
    meter.check("cells", text.count(separator))
    # Split at its spaces, any text with dates and numbers in it would pass for a table.
    if separator == " " and _NO_TABLE.search(text):
        raise NoTimesError("The file is neither a table nor valid JSON.")
    if separator != " ":
        try:
            return make_table(_records(_watched(text, lines, meter), separator), "line", meter)
        except csv.Error:
            pass  # A stray quotation mark would swallow the lines after it, so take each line by itself.
    rows = (_split(line, separator) for line in _watched(text, lines, meter))
    return make_table(enumerate(rows, 1), "line", meter)


def _separator(text: str) -> str:
    """The first that sets dates and times apart in about as many lines as any does."""
    if is_export(text):
        return ","
    lines = [_without_date_commas(line[:500]) for line in islice(filter(str.strip, lines_of(text[:200_000])), 100)]
    kind = cache(kind_of)

    def score(separator: str) -> int:
        rows = (_split(line, separator) for line in lines)
        return sum(len({Kind.DATE, Kind.TIME}.intersection(map(kind, row))) for row in rows if len(row) > 1)

    scores = {separator: score(separator) for separator in _SEPARATORS}
    if not (best := max(scores.values())):
        return max(_SEPARATORS[:-1], key="".join(lines).count)
    return next(separator for separator in _SEPARATORS if scores[separator] >= 0.7 * best)


def _without_date_commas(text: str) -> str:
    """Scripts write `March 7, 2024` into CSV without quoting it."""
    return _WORDED_DATE.sub(r"\1 \2 \3", text)


def _watched(text: str, total: int, meter: Meter) -> Iterator[str]:
    for number, line in enumerate(lines_of(text), 1):
        if len(line) > _LONGEST_LINE:
            raise UserError(f"Line {number} is longer than {_LONGEST_LINE:,} characters, which is the limit.")
        if not number % 8192:
            meter.progress(number / (total + 1) / 2)
        yield line


def _records(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    for record in reader:
        yield start, record
        start = reader.line_num + 1


def _split(line: str, separator: str) -> list[str]:
    line = line.rstrip("\r\n")
    if separator == " ":
        return _split_at_spaces(line.replace('"', "").strip())
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return [cell.strip('"') for cell in line.split(separator)]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _split_at_spaces(line: str) -> list[str]:
    """Split `Mar 7 2024 Bo Chen 1:05` where a date, a name or a time ends."""
    cells: list[str] = []
    in_name = False
    words = line.split(" ")
    if not any(map(str.isdigit, line)) and "dnf" not in line.lower():
        return re.split(" {2,}", line) if "  " in line else words
    while words:
        size = next((n for n in range(_LONGEST_DATE, 1, -1) if _is_worded_date(words[:n])), 1)
        cell, words = " ".join(words[:size]), words[size:]
        kind = kind_of(cell)
        if kind in (Kind.TEXT, Kind.WEEKDAY) and in_name:
            cells[-1] += f" {cell}"
        elif cell and cell not in "-–:":
            cells.append(cell)
        in_name = kind in (Kind.TEXT, Kind.WEEKDAY)
    return [cell.rstrip(":") for cell in cells]


def _is_worded_date(words: list[str]) -> bool:
    text = " ".join(words)
    return bool(re.search(r"[^\W\d]{3}", text)) and ":" not in text and all(words) and kind_of(text) is Kind.DATE
