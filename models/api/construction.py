"""Requests to the constructor of our own Minis. They need no model, and go to the clue bank's process."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from models.api import Request
from models.api.clues import Level
from models.api.crossword import Crossword

SIZE = 5
ANSWER_REST_DAYS = 30
_WEEK = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.HARD)  # from Monday


def level_of(day: date) -> Level:
    """The week runs from easy to hard."""
    return _WEEK[day.weekday()]


@dataclass(frozen=True)
class Past:
    """What a league has had. It grows with the league's age, so it is two texts, which cost little to read and send."""

    answers: str = ""  # one a line, as often as each was had
    clues: str = ""  # one a line
    flagged: frozenset[str] = frozenset()  # the clues that its members objected to. None of them comes back

    @cached_property
    def times_had(self) -> Counter[str]:
        return Counter(self.answers.split())

    @cached_property
    def clues_had(self) -> frozenset[str]:
        return frozenset(self.clues.split("\n"))


@dataclass(frozen=True)
class MakeMini(Request[Crossword]):
    """A league's next puzzle. The seed decides it, so one that members will play needs a long and secret seed."""

    seed: int
    level: Level
    recent_answers: frozenset[str] = frozenset()  # of the last ANSWER_REST_DAYS. None of them comes back
    past: Past = Past()  # its clues rarely come back, and its answers less often than new ones
    word: str | None = None  # an answer to build it around, as typed
    clue: str | None = None  # for that answer, in place of the bank's


@dataclass(frozen=True)
class MakeMinis(Request[list[Crossword]]):
    """What a new league would get on successive days, at one level for each day."""

    seed: int
    levels: tuple[Level, ...]
    word: str | None = None  # each of them has it
    clue: str | None = None
