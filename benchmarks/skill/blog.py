"""The baseline for our Stan program: that of Scott Flaska's blog post, which blog.stan names."""

from pathlib import Path
from typing import Any

import numpy as np

from models.api.skill import History

PROGRAM = Path(__file__).with_name("blog.stan")


def data(history: History, day: np.ndarray) -> dict[str, Any]:
    """`day` counts from 0. Giving up has no place in this model, so the history must have none."""
    players, player = np.unique(history.members, return_inverse=True)
    return {
        "players": len(players),
        "days": int(day.max()) + 1,
        "times": len(day),
        "player": (player + 1).tolist(),
        "day": (day + 1).tolist(),
        "seconds": list(history.seconds),
    }
