"""A grid of text cells, and what kind of thing each one is."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache
from operator import itemgetter
from typing import TypeVar

from bot.history.limits import Meter
from bot.history.stamps import is_serial, read_day, split_stamp
from bot.history.times import is_blank, is_time
from bot.rules.dates import read_weekday

Cells = tuple[str, ...]
Item = TypeVar("Item")


class Kind(Enum):
    BLANK = auto()
    DATE = auto()
    TIME = auto()  # or any other number
    WEEKDAY = auto()
    TEXT = auto()


def kind_of(cell: str) -> Kind:
    if len(cell) < 5 and cell.isdecimal():
        return Kind.TIME
    if is_blank(cell):
        return Kind.BLANK
    # Spreadsheets put bare times on days up to 1904.
    if not is_serial(cell) and (day := read_day(split_stamp(cell).day)) and (day.year is None or day.year > 1904):
        return Kind.DATE
    if is_time(cell):
        return Kind.TIME
    return Kind.TEXT if read_weekday(cell) is None else Kind.WEEKDAY


def column_name(index: int) -> str:
    letters = ""
    while index >= 0:
        index, letter = index // 26 - 1, index % 26
        letters = chr(ord("A") + letter) + letters
    return f"column {letters}"


@dataclass(frozen=True)
class Table:
    """Rows of equal length. `row_name` and `column_name` say where an index is in the file."""

    rows: list[Cells]
    row_name: Callable[[int], str]
    column_name: Callable[[int], str] = column_name
    sheet: str = ""
    kind: Callable[[str], Kind] = field(default_factory=lambda: cache(kind_of))

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    def column(self, index: int, start: int = 0) -> list[str]:
        return list(map(itemgetter(index), self.rows[start:]))

    def kinds(self, cells: Iterable[str]) -> Counter[Kind]:
        return Counter(map(self.kind, cells))

    def main_kind(self, cells: Iterable[str]) -> Kind:
        """What most of the cells that are not blank are."""
        kinds = self.kinds(cells)
        del kinds[Kind.BLANK]
        return max(Kind, key=kinds.__getitem__)

    def part(self, rows: Sequence[int]) -> "Table":
        return replace(self, rows=[self.rows[index] for index in rows], row_name=lambda at: self.row_name(rows[at]))

    def transposed(self) -> "Table":
        rows = list(zip(*self.rows, strict=True))
        return replace(self, rows=rows, row_name=self.column_name, column_name=self.row_name)


def make_table(numbered_rows: Iterable[tuple[int, Sequence[str]]], word: str, meter: Meter, sheet: str = "") -> Table:
    """A table of the rows that are not empty. `word` is what the file's program calls a row."""
    rows: list[Cells] = []
    numbers: list[int] = []
    # Equal cells share one string, which makes a large table several times smaller.
    shared = {"": ""}.setdefault
    for number, row in numbered_rows:
        if "".join(row).strip():
            rows.append(tuple(map(shared, row, row)))
            numbers.append(number)
    width = max(map(len, rows), default=0)
    meter.check("columns", width)
    meter.use("rows", len(rows))
    meter.use("cells", len(rows) * width)
    rows = [row if len(row) == width else row + ("",) * (width - len(row)) for row in rows]
    return Table(rows, lambda index: f"{word} {numbers[index]}", sheet=sheet)


def sample(items: list[Item], size: int = 400) -> list[Item]:
    """Items from all over a list, enough to tell what it holds."""
    # The step is odd, so that where two kinds of row alternate, both are sampled.
    return items[:: len(items) // size | 1]
