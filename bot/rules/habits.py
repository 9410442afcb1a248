"""Whether a typed time is believable, or so far from the usual that it may be a typo, or not a solve at all."""

import math
from collections.abc import Sequence
from datetime import date

from bot.games import Game

RECENT_TIMES = 60
_FEWEST_TIMES = 5
# A member's range reaches this factor below their 10th percentile and above their 90th. It is narrower for a time that
# does not fit the game's range, since their record then has to speak for it.
_FAR, _FAR_IF_WILD = 2.5, 1.25

# A game's range, in multiples of its usual time. It is narrower for what could be a time of day, and narrower again
# for a multiple of five, as most plans are.
_FASTEST, _SLOWEST, _SLOWEST_IF_AMBIGUOUS, _SLOWEST_IF_ROUND = 1 / 8, 30, 6, 4


def fits_game(seconds: int, game: Game, *, is_ambiguous: bool) -> bool:
    """Whether a time is believable from a member of whom nothing is known."""
    slowest = (_SLOWEST_IF_AMBIGUOUS if seconds % 5 else _SLOWEST_IF_ROUND) if is_ambiguous else _SLOWEST
    return _FASTEST <= seconds / game.usual_seconds <= slowest


def fits_member(seconds: int, puzzle: date, earlier: Sequence[tuple[date, int]], game: Game, *, is_wild: bool) -> bool:
    """Whether a time is within a member's own range. With too few `earlier` times, any is but a wild one.

    Each time is first adjusted for its class of day, so that a slow Saturday does not stand out.
    """
    if len(earlier) < _FEWEST_TIMES:
        return not is_wild
    lengths = [math.exp(game.day_classes[day_class].log_length) for day_class in game.class_of_weekday]
    usual, tenth = sorted(taken / lengths[day.weekday()] for day, taken in earlier), len(earlier) // 10
    adjusted = seconds / lengths[puzzle.weekday()]
    far = _FAR_IF_WILD if is_wild else _FAR
    # A time that would be ordinary on a weekday is a good Saturday, and no typo.
    is_too_fast = max(seconds, adjusted) < usual[tenth] / far
    return not is_too_fast and adjusted <= usual[-1 - tenth] * far
