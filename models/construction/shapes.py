"""The usual patterns of black squares, and the numbering of their entries."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from models.api.construction import LARGE, SMALL
from models.api.crossword import BLACK, Direction, Entry, squares_from


class Crossing(NamedTuple):
    square: int
    at: int  # which letter of the slot it is
    other: int  # the slot that crosses there, by its place in `Shape.slots`
    other_at: int


@dataclass(frozen=True)
class Shape:
    rows: tuple[str, ...]
    weight: int  # how often it is drawn

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def black_squares(self) -> int:
        return "".join(self.rows).count(BLACK)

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
    def crossings(self) -> tuple[tuple[Crossing, ...], ...]:
        """Those of each slot."""
        return tuple(
            tuple(
                Crossing(square, at, other, crosser.squares.index(square))
                for at, square in enumerate(slot.squares)
                for other, crosser in enumerate(self.slots)
                if crosser is not slot and square in crosser.squares
            )
            for slot in self.slots
        )

    def grid_with(self, answers: Iterable[str]) -> str:
        squares = list("".join(self.rows))
        for slot, answer in zip(self.slots, answers, strict=True):
            for square, letter in zip(slot.squares, answer, strict=True):
                squares[square] = letter
        return "".join(squares)


def _runs(lines: list[str]) -> list[tuple[int, int, str]]:
    return [(at, run.start(), run[0]) for at, line in enumerate(lines) for run in re.finditer(f"[^{BLACK}]+", line)]


def _shapes(weights: dict[str, int]) -> tuple[Shape, ...]:
    return tuple(Shape(tuple(rows.split()), weight) for rows, weight in weights.items())


# Open grids are rare, since few fills of them are free of weak words.
_SMALL = _shapes({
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
})  # fmt: skip
# None has over 16 entries: more would be a crowd of three-letter words, and too many clues for a phone.
_LARGE = _shapes({
    "##...## #.....# ....... ...#... ....... #.....# ##...##": 4,
    "###.... ##..... #...... ....... ......# .....## ....###": 4,
    "....### .....## ......# ....... #...... ##..... ###....": 2,
    "###.... #...... #...... ...#... ......# ......# ....###": 3,
    "....### ......# ......# ...#... #...... #...... ###....": 3,
    "###.... ##..... ....... ...#... ....... .....## ....###": 3,
    "....### .....## ....... ...#... ....... ##..... ###....": 3,
    "##....# #...... ....... ...#... ....... ......# #....##": 2,
    "#....## ......# ....... ...#... ....... #...... ##....#": 2,
    "##...## #.....# ....... ...#... ....... ....... #.....#": 2,
    "...#... ...#... ....... ....... #.....# ##...## ##...##": 2,
    "##...## ##...## ....... ....... ....... ...#... ...#...": 1,
    "...#### ....### ....... ....... ....... ###.... ####...": 1,
    "####... ###.... ....... ....... ....... ....### ...####": 1,
})  # fmt: skip
SHAPES = {SMALL: _SMALL, LARGE: _LARGE}
