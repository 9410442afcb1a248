"""Tell columns of times from other columns of numbers."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from bot.games.game import MIN_SECONDS


def is_bookkeeping(cells: Sequence[str]) -> bool:
    """Whether a column counts or ranks: its whole numbers are often tiny, never change, or go up one at a time."""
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
