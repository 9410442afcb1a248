"""Rank-normalised split R-hat and effective sample size (Vehtari and others, 2021), from ArviZ.

Draws are shaped (draws, chains). ArviZ is imported late, so that only a fit's process pays for its memory.
"""

import numpy as np

from models.skill.arrays import Floats


def rhat(draws: Floats) -> float:
    """The worse of the chains' disagreement on location and on scale. It is infinite if they are stuck."""
    from arviz_stats.base import array_stats

    return float(array_stats.rhat(draws.T)) if _moves(draws) else np.inf


def effective_size(draws: Floats) -> float:
    """The smaller of the bulk and the tail effective sample size."""
    from arviz_stats.base import array_stats

    if not _moves(draws):
        return 0.0
    return float(min(array_stats.ess(draws.T), array_stats.ess(draws.T, method="tail", prob=(0.05, 0.95))))


def _moves(draws: Floats) -> bool:
    return bool(np.ptp(draws, axis=0).any())
