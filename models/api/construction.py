"""Requests to the constructor of our own Minis. They need no model, and go to the clue bank's process."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from models.api import Request
from models.api.clues import Level

SIZE = 5
BLACK = "#"
ANSWER_REST_DAYS = 30
CLUE_REST_DAYS = 365
_WEEK = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.HARD)  # from Monday

Square = tuple[int, int]  # row and column, from 0


def level_of(day: date) -> Level:
    """The week runs from easy to hard."""
    return _WEEK[day.weekday()]


class Direction(StrEnum):
    ACROSS = "across"
    DOWN = "down"


@dataclass(frozen=True)
class Entry:
    number: int
    direction: Direction
    row: int  # of its first square
    column: int
    answer: str
    clue: str

    @property
    def squares(self) -> list[Square]:
        down = self.direction is Direction.DOWN
        return [(self.row + at * down, self.column + at * (not down)) for at in range(len(self.answer))]


@dataclass(frozen=True)
class Mini:
    grid: tuple[str, ...]  # rows of capital letters and BLACK
    level: Level
    entries: tuple[Entry, ...]  # Across and then Down, each by number: at most five of each
    chosen_word: str | None = None  # the request's `word`, as it stands in the grid


@dataclass(frozen=True)
class MakeMini(Request[Mini]):
    """A league's next puzzle. The seed decides it, so one that members will play needs a long and secret seed."""

    seed: int
    level: Level
    recent_answers: frozenset[str] = frozenset()  # of the last ANSWER_REST_DAYS. None of them comes back
    recent_clues: frozenset[str] = frozenset()  # of the last CLUE_REST_DAYS. They rarely do
    word: str | None = None  # an answer to build it around, as typed
    clue: str | None = None  # for that answer, in place of the bank's


@dataclass(frozen=True)
class MakeMinis(Request[list[Mini]]):
    """What a new league would get on successive days, at one level for each day."""

    seed: int
    levels: tuple[Level, ...]
    word: str | None = None  # each of them has it
    clue: str | None = None
