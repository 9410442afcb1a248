"""A league's history as the arrays that both engines work on."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from models.api import ModelError
from models.api.skill import DNF, History
from models.skill.arrays import Floats, Ints, Mask, look_up, medians
from models.skill.parameters import Model

BOUND_CAP = 3  # a dnf's lower bound is at most this many times the day's median, in case someone left a timer running
_ALL_DAYS = date.max.toordinal() + 1


@dataclass(frozen=True)
class Times:
    """One row for each time, ordered by member and then by day."""

    member_id: Ints
    day: Ints
    log_seconds: Floats  # for a dnf, the bound that the time is known to exceed
    gave_up: Mask
    games: Ints  # how many puzzles the member had played before

    @classmethod
    def read(cls, history: History, model: Model) -> "Times":
        columns = (history.members, history.days, history.seconds)
        member_id, day, seconds = (np.asarray(column, dtype=np.int64) for column in columns)
        order = np.lexsort((day, member_id))
        member_id, day, seconds = member_id[order], day[order], seconds[order]
        if np.any(seconds < 0) or np.any((np.diff(member_id) == 0) & (np.diff(day) == 0)):
            raise ModelError("The history holds a negative time, or two times for one member and puzzle.")
        gave_up = seconds == DNF
        log_seconds = np.log(np.maximum(seconds, 1))
        if gave_up.any():
            log_seconds[gave_up] = _bounds(day[gave_up], day[~gave_up], log_seconds[~gave_up], model)
        games = np.arange(len(day)) - np.searchsorted(member_id, member_id)
        for member, fit in model.members.items():
            rows = slice(np.searchsorted(member_id, member), np.searchsorted(member_id, member, "right"))
            games[rows] += max(0, fit.games - int(np.sum(day[rows] <= fit.last_day)))
        return cls(member_id, day, log_seconds, gave_up, games)

    def __len__(self) -> int:
        return len(self.day)

    def select(self, rows: Mask | Ints) -> "Times":
        return Times(self.member_id[rows], self.day[rows], self.log_seconds[rows], self.gave_up[rows], self.games[rows])

    @cached_property
    def first_row(self) -> Ints:
        return np.flatnonzero(np.diff(self.member_id, prepend=self.member_id[:1] - 1))

    @cached_property
    def last_row(self) -> Ints:
        return np.flatnonzero(np.diff(self.member_id, append=self.member_id[-1:] + 1))

    @cached_property
    def members(self) -> Ints:
        """The members' ids, in order."""
        return self.member_id[self.first_row]

    @cached_property
    def member(self) -> Ints:
        """Each row's place in `members`."""
        return np.repeat(np.arange(len(self.members)), self.last_row - self.first_row + 1)

    @cached_property
    def puzzles(self) -> Ints:
        """The days that were played, in order."""
        return np.unique(self.day)

    @cached_property
    def puzzle(self) -> Ints:
        """Each row's place in `puzzles`."""
        return np.searchsorted(self.puzzles, self.day)

    def by_member(self, values: Floats | Mask) -> Floats:
        return np.add.reduceat(values, self.first_row, dtype=np.float64)

    def by_puzzle(self, values: Floats | Mask) -> Floats:
        return np.bincount(self.puzzle, values).astype(np.float64, copy=False)

    def games_by(self, member: Ints, day: Ints) -> Ints:
        """How many puzzles each member had played by the end of that day."""
        rows = np.searchsorted(self.member * _ALL_DAYS + self.day, member * _ALL_DAYS + day, "right")
        return self.games[self.first_row[member]] + rows - self.first_row[member]


def _bounds(days: Ints, finish_days: Ints, finishes: Floats, model: Model) -> Floats:
    """Giving up is slower than that day's slowest finish or, if nobody finished, than a usual time."""
    if not len(finishes):
        return np.full(len(days), np.log(model.priors.usual_seconds))
    puzzles, puzzle = np.unique(finish_days, return_inverse=True)
    slowest = np.zeros(len(puzzles))
    np.maximum.at(slowest, puzzle, finishes)
    bounds = np.minimum(slowest, medians(puzzle, finishes) + np.log(BOUND_CAP))
    place, found = look_up(puzzles, days)
    return np.where(found, bounds[place], np.median(finishes))
