"""The skill model's noise distribution, called "luck": how far a log time falls from what was expected.

It is a two-piece skewed Student-t with median zero, stretched on the slow side and squeezed on the fast.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from models.skill.arrays import Floats, Mask


@dataclass(frozen=True)
class Luck:
    """In units of the member's noise."""

    degrees: float = 10.0
    skew: float = 1.2  # the slow side's scale is multiplied by this, and the fast side's divided

    @property
    def fast_share(self) -> float:
        return 1 / (1 + self.skew**2)

    @cached_property
    def mode(self) -> float:
        return self.skew * float(special.stdtrit(self.degrees, 0.25 / (1 - self.fast_share)))

    @cached_property
    def variance(self) -> float:
        mean_size = 2 * self.degrees / (self.degrees - 1) * self._peak
        square = self.degrees / (self.degrees - 2) * (self.skew**2 - 1 + self.skew**-2)
        return square - (mean_size * (self.skew - 1 / self.skew)) ** 2

    @property
    def information(self) -> float:
        """The Fisher information of one time, as a share of its least-squares weight."""
        return (self.degrees + 1) / (self.degrees + 3)

    @cached_property
    def _peak(self) -> float:
        return float(1 / (np.sqrt(self.degrees) * special.beta(self.degrees / 2, 0.5)))

    def chance_above(self, luck: Floats) -> Floats:
        z = self._symmetric(luck)
        tail: Floats = 2 * special.stdtr(self.degrees, -np.abs(z))
        return np.where(z > 0, tail * (1 - self.fast_share), 1 - tail * self.fast_share)

    def quantile(self, chance: Floats | float) -> Floats:
        fast = np.less(chance, self.fast_share)
        tail = np.where(fast, chance / self.fast_share, (1 - chance) / (1 - self.fast_share))
        z: Floats = special.stdtrit(self.degrees, tail / 2)
        return self.mode + np.where(fast, z / self.skew, -z * self.skew)

    def density(self, luck: Floats) -> Floats:
        height = 2 * self._peak / (self.skew + 1 / self.skew)
        density: Floats = height * (1 + self._symmetric(luck) ** 2 / self.degrees) ** (-(self.degrees + 1) / 2)
        return density

    def as_gaussian(self, residual: Floats, doubt: Floats, noise: Floats, gave_up: Mask) -> tuple[Floats, Floats]:
        """Residuals and weights whose least-squares gradient equals that of the true likelihood.

        `doubt` is the variance of the expected time that a residual is measured from. The gradient is averaged over it.
        """
        luck = residual / noise
        past_mode, blur = luck - self.mode, np.sqrt(doubt + 1e-12) / noise
        softening = self.skew**2 - self.skew**-2
        side = past_mode / blur
        curvature = self.skew**2 - softening * special.ndtr(side)
        pull = curvature * past_mode - softening * blur * np.exp(-(side**2) / 2) / np.sqrt(2 * np.pi)
        weight = curvature * (self.degrees + 1) / (self.degrees + pull * past_mode + curvature * blur**2)
        stand_in = pull / curvature
        if gave_up.any():
            bound = luck[gave_up]
            stand_in[gave_up] = beyond = np.maximum(bound, 0) + 1
            weight[gave_up] = self.density(bound) / np.maximum(self.chance_above(bound), 1e-300) / beyond
        return stand_in * noise, weight / noise**2

    def _symmetric(self, luck: Floats) -> Floats:
        past_mode = luck - self.mode
        return np.where(past_mode > 0, past_mode / self.skew, past_mode * self.skew)
