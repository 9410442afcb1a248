"""Crossword: the one type for a puzzle that can be played, whether the constructor made it or a file held it."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from models.api.clues import Level

BLACK, EMPTY = "#", "."


class Direction(StrEnum):
    ACROSS = "across"
    DOWN = "down"


@dataclass(frozen=True)
class Entry:
    number: int
    direction: Direction
    squares: tuple[int, ...]  # indexes into the grid
    answer: str
    clue: str

    @property
    def name(self) -> str:
        return f"{self.number} {self.direction.title()}"


@dataclass(frozen=True)
class Crossword:
    width: int
    grid: str  # row after row: capital letters, and BLACK
    entries: tuple[Entry, ...]  # Across and then Down, each by number
    level: Level | None = None  # the one that it was made for. A file's has none
    chosen_word: str | None = None  # the answer that it was built around, on request
    title: str = ""
    circled: tuple[int, ...] = ()  # the squares that a theme marks
    notes: str = ""  # from a file's author. They may say how to solve it

    @property
    def height(self) -> int:
        return len(self.grid) // self.width

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(self.grid[start : start + self.width] for start in range(0, len(self.grid), self.width))

    def going(self, direction: Direction) -> list[Entry]:
        return [entry for entry in self.entries if entry.direction is direction]

    def bars(self, direction: Direction) -> list[int]:
        """The white squares that have a white one next in this direction, and yet no entry that goes on into it."""
        joined = {square for entry in self.going(direction) for square in entry.squares[:-1]}
        step = self.width if direction is Direction.DOWN else 1
        return [
            square
            for square in range(len(self.grid) - step)
            if (direction is Direction.DOWN or (square + 1) % self.width)
            and BLACK not in (self.grid[square], self.grid[square + step])
            and square not in joined
        ]

    def unsolved(self) -> "Crossword":
        """A copy that is safe to show to a solver: it has EMPTY for every letter."""
        entries = tuple(replace(entry, answer=EMPTY * len(entry.answer)) for entry in self.entries)
        return replace(self, grid=re.sub(f"[^{BLACK}]", EMPTY, self.grid), entries=entries, chosen_word=None)


def squares_from(first: int, direction: Direction, length: int, width: int) -> tuple[int, ...]:
    step = width if direction is Direction.DOWN else 1
    return tuple(range(first, first + step * length, step))
