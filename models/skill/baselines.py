"""The usual ways to rank a league, for the backtest to compare with. Each predicts a day, then learns from it."""

from typing import Protocol

import numpy as np
from scipy import special

from models.skill.arrays import Floats, Ints


class Method(Protocol):
    def chances(self, first: Ints, second: Ints) -> Floats:
        """For each pair, the chance that the first member is faster than the second."""

    def learn(self, members: Ints, seconds: Floats) -> None:
        """One day's times; a dnf is infinite."""


class AverageTime:
    SLOPE = 2.5  # log odds of winning = SLOPE * log of the ratio of averages. This value suits the real groups best

    def __init__(self, members: int) -> None:
        self._total, self._finishes = np.zeros(members), np.zeros(members)

    def chances(self, first: Ints, second: Ints) -> Floats:
        log_average = np.log(np.maximum(self._total, 1) / np.maximum(self._finishes, 1))
        both_known = (self._finishes[first] > 0) & (self._finishes[second] > 0)
        return np.where(both_known, special.expit(self.SLOPE * (log_average[second] - log_average[first])), 0.5)

    def learn(self, members: Ints, seconds: Floats) -> None:
        finished = np.isfinite(seconds)
        self._total[members[finished]] += seconds[finished]
        self._finishes[members[finished]] += 1


class Elo:
    """A day is a round robin that is worth one game."""

    K = 32

    def __init__(self, members: int) -> None:
        self._rating = np.zeros(members)

    def chances(self, first: Ints, second: Ints) -> Floats:
        return 1 / (1 + 10 ** ((self._rating[second] - self._rating[first]) / 400))

    def learn(self, members: Ints, seconds: Floats) -> None:
        won = (seconds[:, None] < seconds) + 0.5 * (seconds[:, None] == seconds)
        surprise = won - self.chances(members[:, None], members)
        self._rating[members] += self.K * surprise.sum(axis=1) / max(len(members) - 1, 1)


class TrueSkill:
    """With the package's default settings. A day is one free-for-all."""

    def __init__(self, members: int) -> None:
        import trueskill  # an extra, since it is for non-commercial use only

        self._rules = trueskill.TrueSkill()
        self._mean, self._deviation = np.full(members, self._rules.mu), np.full(members, self._rules.sigma)

    def chances(self, first: Ints, second: Ints) -> Floats:
        variance = self._deviation**2 + self._rules.beta**2
        chances: Floats = special.ndtr(
            (self._mean[first] - self._mean[second]) / np.sqrt(variance[first] + variance[second])
        )
        return chances

    def learn(self, members: Ints, seconds: Floats) -> None:
        if len(members) < 2:
            return
        before = [(self._rules.create_rating(float(self._mean[m]), float(self._deviation[m])),) for m in members]
        try:
            after = self._rules.rate(before, ranks=seconds.tolist())
        except FloatingPointError:  # the package's answer to an upset that it thinks impossible
            return
        self._mean[members] = [rating.mu for (rating,) in after]
        self._deviation[members] = [rating.sigma for (rating,) in after]
