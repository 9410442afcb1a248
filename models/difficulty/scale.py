"""The scale of hardness: the days of the week, from 1 for Monday to 6 for Saturday."""

import math

from models.api.difficulty import Level
from models.lexicon.clues import ClueSet

MIDWEEK = 3.5
MOST_MINI_CLUES = 30  # a 7x7 Mini has up to about 22, and a 15x15 puzzle at least 52


def level_of(hardness: float) -> Level:
    """The paper's three classes, of two days each."""
    return "easy" if hardness < 2.5 else "medium" if hardness < 4.5 else "hard"


def mini_hardness(time_factor: float) -> float:
    """A Mini has no weekday to compare with. A typical one is put among the easy puzzles, and each doubling adds 2."""
    return min(6.5, max(0.5, 1.5 + 2 * math.log2(time_factor)))


def is_mini(puzzle: ClueSet) -> bool:
    return len(puzzle.entries) <= MOST_MINI_CLUES
