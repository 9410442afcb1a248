"""Spotting a time that is so unlike a member's others that it may be a typo, or not a solve at all."""

import math
from collections.abc import Sequence
from datetime import date

from bot.games import Game

RECENT_TIMES = 60
_FEWEST_TIMES = 5
_FAR = 2.5  # unusual is this factor below their 10th percentile, or above their 90th


def is_unusual(seconds: int, puzzle: date, earlier: Sequence[tuple[date, int]], game: Game) -> bool:
    """Each time is first adjusted for its class of day, so that a slow Saturday does not stand out."""
    if len(earlier) < _FEWEST_TIMES:
        return False

    def adjusted(day: date, taken: int) -> float:
        return taken / math.exp(game.day_class(day).log_length)

    usual, tenth = sorted(adjusted(*time) for time in earlier), len(earlier) // 10
    return not usual[tenth] / _FAR <= adjusted(puzzle, seconds) <= usual[-1 - tenth] * _FAR
