"""Members' skill over time, as a linear model that can be solved for all members at once.

A member's path is their skill at "knots" 28 days apart, joined by straight lines, plus a handicap that fades as a
beginner gains practice. The unknowns are one vector: every member's knots in turn, then every member's handicap. Given
the puzzles' difficulties, members are independent, and each one's precision matrix is tridiagonal but for the
handicap's row.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import csr_array

from models.skill.arrays import Floats, Ints
from models.skill.parameters import KNOT_DAYS, Scales, inexperience
from models.skill.times import Times


@dataclass(frozen=True)
class Points:
    """Moments in members' paths. Skill there is `(1 - along) * knot + along * next knot + green * handicap`."""

    member: Ints
    knot: Ints
    along: Floats  # how far towards the next knot, from 0 to 1
    green: Floats  # the share of the beginner's handicap that is left
    days_past_end: Ints


class Paths:
    """Each member's knots lie on one calendar grid, from before their first time to after their last."""

    def __init__(self, times: Times) -> None:
        self.origin = times.day[times.first_row] // KNOT_DAYS * KNOT_DAYS
        self.counts = (times.day[times.last_row] - self.origin) // KNOT_DAYS + 2
        self.first_knot = np.cumsum(self.counts) - self.counts
        self.members = len(self.counts)
        self.owner = np.repeat(np.arange(self.members), self.counts)
        self.knots = len(self.owner)
        self.played = self.locate(times.member, times.day, times.games)

    def locate(self, member: Ints, day: Ints, games: Ints) -> Points:
        steps = self.counts[member] - 1
        elapsed = day - self.origin[member]
        position = np.clip(elapsed / KNOT_DAYS, 0, steps)
        step = np.minimum(position.astype(np.int64), steps - 1)
        past_end = np.maximum(elapsed - steps * KNOT_DAYS, 0)
        return Points(member, self.first_knot[member] + step, position - step, inexperience(games), past_end)

    def terms(self, points: Points) -> tuple[Floats, Ints]:
        """For each point, three weights and the unknowns that they multiply."""
        weights = np.column_stack([1 - points.along, points.along, points.green])
        return weights, np.column_stack([points.knot, points.knot + 1, self.knots + points.member])

    def matrix(self, points: Points) -> csr_array:
        weights, unknowns = self.terms(points)
        starts = np.arange(0, weights.size + 1, 3)
        return csr_array((weights.ravel(), unknowns.ravel(), starts), shape=(len(weights), self.knots + self.members))

    def prior_pull(self, level: float, scales: Scales) -> Floats:
        """The prior's precision times its mean."""
        pull = np.zeros(self.knots + self.members)
        pull[self.first_knot] = level / scales.skill_spread**2
        pull[self.knots :] = scales.practice / scales.practice_spread**2
        return pull

    def at_knots(self, weight: Floats, left: Floats, right: Floats) -> Floats:
        knot = self.played.knot
        total = np.bincount(knot, weight * left, self.knots) + np.bincount(knot + 1, weight * right, self.knots)
        return total.astype(np.float64, copy=False)


class Precision:
    """The factored precision of all paths, when each time has the given weight."""

    def __init__(self, paths: Paths, weight: Floats, scales: Scales) -> None:
        self._paths = paths
        played = paths.played
        left, right = 1 - played.along, played.along
        stiffness = (np.diff(paths.owner) == 0) / (scales.skill_drift**2 * KNOT_DAYS)
        diagonal = paths.at_knots(weight, left**2, right**2)
        diagonal[1:] += stiffness
        diagonal[:-1] += stiffness
        diagonal[paths.first_knot] += scales.skill_spread**-2
        beside = np.bincount(played.knot, weight * left * right, paths.knots - 1) - stiffness
        self._factor = lapack.dpttrf(diagonal, beside)[:2]
        self._border = paths.at_knots(weight * played.green, left, right)
        self._shadow = self._solve_knots(self._border)
        corner = np.bincount(played.member, weight * played.green**2) + scales.practice_spread**-2
        self._pivot = corner - np.add.reduceat(self._border * self._shadow, paths.first_knot)

    def _solve_knots(self, pull: Floats) -> Floats:
        solution: Floats = lapack.dpttrs(*self._factor, pull)[0]
        return solution

    def solve(self, pull: Floats) -> Floats:
        paths = self._paths
        knots = self._solve_knots(pull[: paths.knots])
        handicap = (pull[paths.knots :] - np.add.reduceat(self._border * knots, paths.first_knot)) / self._pivot
        return np.concatenate([knots - self._shadow * handicap[paths.owner], handicap])

    def variances(self, rows: csr_array) -> Floats:
        """The variance of each row times the unknowns. No two rows may concern the same member."""
        variances: Floats = rows @ self.solve(rows.sum(axis=0))
        return variances
