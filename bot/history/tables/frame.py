"""Finding a table's frame: its header row, where its data starts, and its column of dates."""

from dataclasses import dataclass, field
from functools import cache, cached_property

from bot.history import words
from bot.history.export import COLUMNS
from bot.history.reading import NoTimesError, Skipped, listed, quoted
from bot.history.stamps import read_day, split_stamp
from bot.history.tables.table import Cells, Kind, Table, column_name, sample

TOP = 100  # the rows in which a header is looked for
ABOVE_THE_TABLE = "It is above the table."


@dataclass(frozen=True)
class Frame:
    """A table whose body begins at row `start`, and has its dates in column `dates`."""

    table: Table
    header: Cells | None
    start: int
    dates: int
    exported: bool = False
    marked: dict[int, str] = field(default_factory=dict)  # the rows that do not count, and why

    @cached_property
    def labels(self) -> list[str]:
        return [words.heading(cell) for cell in self.header or [""] * self.table.width]

    @cached_property
    def samples(self) -> list[Cells]:
        """Some of each column's cells."""
        return list(zip(*sample(self.table.rows[self.start :]), strict=True)) or [()] * self.table.width

    @cached_property
    def kinds(self) -> list[Kind]:
        """What each column mostly holds."""
        return [self.table.main_kind(cells) for cells in self.samples]

    @property
    def title(self) -> str:
        return " ".join([self.table.sheet, *(cell for row in self.table.rows[: self.start] for cell in row)])

    @property
    def above(self) -> list[Skipped]:
        rows = (index for index in range(self.start) if self.table.rows[index] is not self.header)
        return [Skipped(self.table.row_name(index), ABOVE_THE_TABLE) for index in rows]

    def index_of(self, name: str) -> int:
        """The column that a user names by its heading, letter or number."""
        headings = [words.folded(cell) for cell in self.header or ()]
        if (wanted := words.folded(name)) in headings:
            return headings.index(wanted)
        for index in range(self.table.width):
            if wanted == str(index + 1) or column_name(index) == f"column {wanted.upper()}":
                return index
        there = listed(list(filter(None, self.header))) if self.header else f"up to {column_name(self.table.width - 1)}"
        raise NoTimesError(f"There is no column {quoted(name)}, only {there}.")

    def column(self, index: int) -> list[str]:
        return self.table.column(index, self.start)

    def days(self, column: int) -> list[str]:
        """A column of dates, with the year and weekday of other columns added to those that lack them."""

        @cache
        def completed(cell: str, weekday: str, year: str) -> str:
            day = read_day(split_stamp(cell).day)
            if day and day.year is None and year.strip().isdecimal():
                cell = f"{cell} {year}"
            if day and day.weekday is None and (day.swappable or day.year is None):
                return f"{weekday} {cell}" if self.table.kind(weekday) is Kind.WEEKDAY else cell
            return cell

        cells = self.column(column)
        return list(map(completed, cells, *self._weekdays_and_years)) if self._weekdays_and_years else cells

    @cached_property
    def _weekdays_and_years(self) -> tuple[list[str], list[str]] | None:
        weekdays = self.column(self.kinds.index(Kind.WEEKDAY)) if Kind.WEEKDAY in self.kinds else []
        years = self.column(self.labels.index("year")) if "year" in self.labels else []
        return (weekdays or [""] * len(years), years or [""] * len(weekdays)) if weekdays or years else None


def export_frame(table: Table) -> Frame | None:
    """The frame of fiveby's own export, perhaps as a spreadsheet saved it again, with a title above."""
    wanted = set(map(words.heading, COLUMNS))
    for index, row in enumerate(table.rows[:10]):
        if wanted <= set(labels := list(map(words.heading, row))):
            return Frame(table, row, index + 1, labels.index("date"), exported=True)
    return None


def find_frame(table: Table) -> Frame:
    counts = [table.kinds(cells) for cells in zip(*sample(table.rows), strict=True)]
    most = max(kinds[Kind.DATE] for kinds in counts)
    if not most:
        return _frame_without_dates(table)
    candidates = [index for index, kinds in enumerate(counts) if kinds[Kind.DATE] * 2 >= most]
    # A column of bare dates is likelier to name the puzzles than one of timestamps is.
    candidates.sort(key=lambda index: any(split_stamp(row[index]).clock for row in sample(table.rows, 20)))
    timed = [index for index, kinds in enumerate(counts) if kinds[Kind.TIME]]
    header = _header_row(table, candidates[0], timed)
    if header is None:
        first = next((index for index, row in enumerate(table.rows) if _is_data(table, row, candidates[0])), 0)
        return Frame(table, None, first, candidates[0])
    labels = [words.heading(cell) for cell in table.rows[header]]
    dates = min(candidates, key=lambda index: _date_precedence(labels[index]))
    return Frame(table, table.rows[header], header + 1, dates)


def _date_precedence(label: str) -> float:
    if label not in words.DATE_HEADINGS and {"puzzle", "mini"} & set(label.split()):
        return words.precedence("date", words.DATE_HEADINGS) + 0.5
    return words.precedence(label, words.DATE_HEADINGS)


def _frame_without_dates(table: Table) -> Frame:
    """For a table in which no cell looks like a date. A column headed "date" may hold ones like 7.3, or be empty."""
    for index, row in enumerate(table.rows[:TOP]):
        labels = [words.heading(cell) for cell in row]
        if "date" in labels or "datum" in labels:
            return Frame(table, row, index + 1, labels.index("date" if "date" in labels else "datum"))
    raise NoTimesError("There are no dates in the table. Add a column with each time's date, like `2024-03-07`.")


def _is_data(table: Table, row: Cells, dates: int) -> bool:
    return table.kind(row[dates]) is Kind.DATE and any(table.kind(cell) is Kind.TIME for cell in row)


def _header_row(table: Table, dates: int, timed: list[int]) -> int | None:
    """The row with the most different words above the data, which beats titles, group names and units."""
    scores: dict[int, tuple[int, ...]] = {}
    data_rows = 0
    for index, row in enumerate(table.rows[:TOP]):
        # One row that looks like data, but has no header, may be a note such as "Exported, 2024-03-14, 10:30".
        data_rows += _is_data(table, row, dates)
        if data_rows > 1 or (data_rows and any(score[0] >= sum(map(bool, row)) - 1 for score in scores.values())):
            break
        texts = {cell for cell in row if table.kind(cell) in (Kind.TEXT, Kind.WEEKDAY)}
        named = words.heading(row[dates]) in words.DATE_HEADINGS + words.PLAYER_HEADINGS
        heads_times = any(row[column] in texts for column in timed) or (named and not timed)
        if heads_times and table.kind(row[dates]) is not Kind.DATE and (len(texts) > 1 or not row[dates].strip()):
            scores[index] = (len(texts), not data_rows, named, sum(map(words.could_be_player, texts)), index)
    return max(scores, key=scores.__getitem__, default=None)
