"""Requests to the constructor of our own Minis. They need no model."""

from calendar import FRIDAY, SATURDAY, TUESDAY
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import count

from models.api import Request
from models.api.clues import Level
from models.api.crossword import Crossword

SMALL, LARGE = SIZES = (5, 7)  # the squares along a side
ANSWER_REST_DAYS = 30
_WEEK = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.HARD)  # from Monday


def days_from_a_monday() -> Iterator[date]:
    return map(date.fromordinal, count(1))


def level_of(day: date) -> Level:
    """The week runs from easy to hard."""
    return _WEEK[day.weekday()]


def size_of(day: date) -> int:
    return LARGE if day.weekday() == SATURDAY else SMALL


def is_linked(day: date) -> bool:
    """Whether the day's puzzle is built around two answers, one of whose clues names the other's place."""
    return day.weekday() in (TUESDAY, FRIDAY)


@dataclass(frozen=True)
class Past:
    """What a league has had. It grows with the league's age, so it is two texts, which cost little to read and send."""

    answers: str = ""  # one a line, as often as each was had
    clues: str = ""  # one a line, the oldest first
    flagged: frozenset[str] = frozenset()  # the clues that its members objected to. None of them comes back

    @cached_property
    def times_had(self) -> Counter[str]:
        return Counter(self.answers.split())

    @cached_property
    def last_seen(self) -> dict[str, float]:
        """For each clue, when it was last had: near 0 for the league's first day, and 1 for its latest."""
        lines = self.clues.split("\n")
        return {clue: number / len(lines) for number, clue in enumerate(lines, 1)}


@dataclass(frozen=True)
class MakeMini(Request[Crossword]):
    """A league's next puzzle. The seed decides it, so one that members will play needs a long and secret seed."""

    seed: int
    level: Level
    recent_answers: frozenset[str] = frozenset()  # of the last ANSWER_REST_DAYS. None of them comes back
    past: Past = Past()  # its clues rarely come back, and its answers less often than new ones
    word: str | None = None  # an answer to build it around, as typed
    clue: str | None = None  # for that answer, in place of the bank's
    size: int = SMALL
    linked: bool = False  # build it around a linked pair, unless it has a `word`


@dataclass(frozen=True)
class MakeMinis(Request[list[Crossword]]):
    """What a new league would get on successive days from a Monday, at one level for each day."""

    seed: int
    levels: tuple[Level, ...]
    word: str | None = None  # each of them has it
    clue: str | None = None
    size: int | None = None  # by default, that of the weekday
