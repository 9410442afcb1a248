"""The usual patterns of black squares, and the numbering of their entries."""

import re
from dataclasses import dataclass
from functools import cached_property

from models.api.crossword import BLACK, Direction, Entry, squares_from


@dataclass(frozen=True)
class Shape:
    rows: tuple[str, ...]
    weight: int  # how often it is drawn

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def slots(self) -> tuple[Entry, ...]:
        """Its entries, with empty squares for answers and no clues."""
        columns = ["".join(column) for column in zip(*self.rows, strict=True)]
        across = {row * self.width + start: run for row, start, run in _runs(list(self.rows))}
        down = {start * self.width + column: run for column, start, run in _runs(columns)}
        numbers = {square: number for number, square in enumerate(sorted({*across, *down}), 1)}
        return tuple(
            Entry(numbers[first], direction, squares_from(first, direction, len(run), self.width), run, "")
            for direction, runs in ((Direction.ACROSS, across), (Direction.DOWN, down))
            for first, run in sorted(runs.items())
        )

    @cached_property
    def crossings(self) -> tuple[tuple[int, int], ...]:
        """The pairs of slots that share a square, by their places in `slots`."""
        squares = [set(slot.squares) for slot in self.slots]
        return tuple(
            (one, other) for other in range(len(squares)) for one in range(other) if squares[one] & squares[other]
        )


def _runs(lines: list[str]) -> list[tuple[int, int, str]]:
    return [(at, run.start(), run[0]) for at, line in enumerate(lines) for run in re.finditer(f"[^{BLACK}]+", line)]


# Open grids are rare, since few fills of them are free of weak words.
SHAPES = tuple(
    Shape(tuple(rows.split()), weight)
    for rows, weight in {
        "#.... ..... ..... ..... ....#": 8,
        "....# ..... ..... ..... #....": 5,
        "#.... #.... ..... ....# ....#": 8,
        "....# ....# ..... #.... #....": 6,
        "##... ..... ..... ..... ...##": 6,
        "...## ..... ..... ..... ##...": 4,
        "#...# ..... ..... ..... #...#": 5,
        "##... #.... ..... ....# ...##": 2,
        "...## ....# ..... #.... ##...": 1,
        "..... ..... ..... ..... #...#": 2,
        "#...# ..... ..... ..... .....": 2,
        "..... ..... ..... #...# #...#": 2,
        "#...# #...# ..... ..... .....": 2,
        "##... #.... ..... ..... .....": 3,
        "..... ..... ..... ....# ...##": 3,
        "#.... ..... ..... ....# ...##": 3,
        "##... #.... ..... ..... ....#": 3,
        "#.... ..... ..... ..... ...##": 2,
        "#.... #.... ..... ..... ....#": 2,
        "..... ..... ..... ..... .....": 1,
    }.items()
)
