"""A league's times in one game, as NumPy columns with a row for each time. This keeps a million times fast to rank."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

import numpy as np
from numpy.typing import NDArray

from bot.games.game import DayClass, Game
from bot.games.units import Timed, Unit
from models.api.skill import rated_weekday
from storage.times import SET_NO_RECORD, Mark

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Ledger:
    members: NDArray[np.int32]
    days: NDArray[np.int32]  # the puzzles' date ordinals
    seconds: NDArray[np.int32]  # results, as `units.py` describes them; 0 is giving up or losing
    late: Mask  # posted after the puzzle closed
    # The mark and the shown seconds of each marked solve, by member and day. In `seconds`, a helped,
    # interrupted or repeated solve is 0.
    marks: Mapping[tuple[int, int], tuple[Mark, int]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.members)

    @property
    def finished(self) -> Mask:
        return self.seconds > 0

    @property
    def rated(self) -> "Ledger":
        """The times that are averaged and rated. An interrupted or repeated solve is only shown, and keeps a streak."""
        return self.where(~self.marked(Mark.INTERRUPTED, Mark.REPEAT)) if self.marks else self

    @property
    def can_set_record(self) -> Mask:
        return self.finished & ~self.marked(*SET_NO_RECORD)

    def model_seconds(self, unit: Unit) -> NDArray[np.int32] | NDArray[np.float64]:
        """The results as the skill model takes them: see the unit's `to_model`."""
        if isinstance(unit, Timed):
            return self.seconds
        each = [unit.to_model(result or None) for result in range(self.seconds.max(initial=0) + 1)]
        return np.array(each, np.float64)[self.seconds]

    def marked(self, *kinds: Mark) -> Mask:
        keys = [member << 32 | day for (member, day), (mark, _) in self.marks.items() if mark in kinds]
        return np.isin(self.members.astype(np.int64) << 32 | self.days, keys) if keys else np.zeros(len(self), np.bool_)

    def in_class(self, day_class: DayClass, game: Game) -> "Ledger":
        return self.where(np.isin(rated_weekday(self.days, game.last_small_saturday), day_class.weekdays))

    def where(self, mask: Mask) -> "Ledger":
        return Ledger(self.members[mask], self.days[mask], self.seconds[mask], self.late[mask], self.marks)

    def of(self, member: int) -> "Ledger":
        return self.where(self.members == member)

    def on(self, puzzle: date) -> "Ledger":
        return self.where(self.days == puzzle.toordinal())

    def before(self, puzzle: date) -> "Ledger":
        return self.where(self.days < puzzle.toordinal())

    def wins(self) -> "Ledger":
        """Each puzzle's fastest times among those posted while it was open. Ties all win."""
        racing = self.where(self.finished & ~self.late)
        days, day_of = np.unique(racing.days, return_inverse=True)
        fastest = np.full(len(days), np.iinfo(np.int32).max, np.int32)
        np.minimum.at(fastest, day_of, racing.seconds)
        return racing.where(racing.seconds == fastest[day_of])
