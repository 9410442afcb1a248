"""Predicting members' times, and who is faster, on a puzzle that is not in the history."""

from dataclasses import dataclass

import numpy as np

from models.skill.arrays import Floats, Ints, Mask, look_up
from models.skill.fast import Posterior
from models.skill.luck import Luck
from models.skill.parameters import Model

ROUNDS = 5


@dataclass(frozen=True)
class Predictive:
    """Distributions of log seconds."""

    median: Floats
    scale: Floats
    luck: Luck

    def chance_below(self, log_seconds: Floats) -> Floats:
        return 1 - self.luck.chance_above((log_seconds - self.median) / self.scale)

    def quantile(self, chance: float) -> Floats:
        return self.median + self.scale * self.luck.quantile(chance)


class Forecast:
    """A member whom `posterior` does not know is a typical beginner. With no posterior, everybody is."""

    def __init__(self, posterior: Posterior | None, model: Model, members: Ints, day: int) -> None:
        scales = model.scales
        self._model = model
        self._usual = float(model.usual_difficulty(np.array([day]))[0])
        self.known: Mask = np.zeros(len(members), dtype=bool)
        beginner = posterior.level + scales.practice if posterior else np.log(model.priors.usual_seconds)
        self.skill = np.full(len(members), beginner)
        self.variance = np.full(len(members), scales.skill_spread**2 + scales.practice_spread**2)
        self.noise = np.full(len(members), scales.noise)
        self.sensitivity = np.ones(len(members))
        if posterior:
            place, self.known = look_up(posterior.times.members, members)
            member = place[self.known]
            self.skill[self.known], self.variance[self.known] = posterior.skill_on(member, np.full(len(member), day))
            self.noise[self.known] = posterior.noise[member]
            self.sensitivity[self.known] = posterior.sensitivity[member]

    def chance_faster(self, first: Ints, second: Ints) -> Floats:
        """Given that they do not tie. Scores often do, and the days that are left favour the better member more."""
        luck = self._model.luck
        median = self.skill + self.sensitivity * self._usual
        own = self.noise**2 * luck.variance + self.variance
        puzzle = (self.sensitivity[first] - self.sensitivity[second]) * self._model.scales.difficulty_spread
        # In the gap between two times, their skews cancel.
        gap = Luck(luck.degrees, skew=1)
        scale = np.sqrt((own[first] + own[second] + puzzle**2) / gap.variance)
        behind, tie = median[first] - median[second], self._model.priors.step / 2
        wins, loses = gap.chance_above((tie + behind) / scale), gap.chance_above((tie - behind) / scale)
        return wins / (wins + loses)

    def given_others(self, log_seconds: Floats, gave_up: Mask) -> Predictive:
        """Each member's time, with the puzzle's difficulty judged from everybody else's."""
        luck, felt = self._model.luck, self.sensitivity
        prior = self._model.scales.difficulty_spread**-2
        scale = np.sqrt(self.noise**2 + self.variance / luck.variance)
        difficulty, precision = self._usual, prior
        for _ in range(ROUNDS):
            residual = log_seconds - self.skill - felt * difficulty
            residual, weight = luck.as_gaussian(residual, felt**2 / precision, scale, gave_up)
            pulls, weights = weight * felt * (residual + felt * difficulty), weight * felt**2
            pull, precision = prior * self._usual + pulls.sum(), prior + weights.sum()
            difficulty = pull / precision
        others = precision - weights
        median = self.skill + felt * (pull - pulls) / others
        return Predictive(median, np.sqrt(scale**2 + felt**2 / others / luck.information / luck.variance), luck)
