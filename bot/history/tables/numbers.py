"""Tell columns of times from other columns of numbers."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from bot.games import Game
from bot.games.game import MIN_SECONDS
from bot.games.units import Scored
from bot.history.times import is_score, is_time


def is_bookkeeping(cells: Sequence[str], game: Game) -> bool:
    """Whether a column counts or ranks: its whole numbers are often tiny, never change, or go up one at a time.

    Scores are just such numbers, so in a scored game it is any column whose numbers are mostly not scores.
    """
    if isinstance(game.unit, Scored):
        return sum(is_score(cell, game.unit) for cell in cells) * 2 < sum(map(is_time, cells))
    filled = [cell.strip() for cell in cells if cell.strip()]
    numbers = [int(cell) for cell in filled if cell.isdecimal() and len(cell) < 20]
    if len(numbers) * 10 < len(filled) * 9 or not numbers:
        return False
    if median(number for number in numbers if number or not any(numbers)) < MIN_SECONDS:
        return True
    if {1, 2, 3} <= set(numbers) and sum(0 < number < MIN_SECONDS for number in numbers) * 30 > len(numbers):
        return True
    steps = [abs(after - before) for before, after in pairwise(numbers)]
    return len(steps) >= 3 and sum(step <= 1 for step in steps) >= 0.65 * len(steps)
