"""Features of a full-size puzzle that need no solving, such as its answers' lengths.

They chiefly show whether it has a theme, which Friday's and Saturday's puzzles lack.
"""

import math
import re

import numpy as np
from numpy.typing import NDArray

from models.difficulty.references import refers_elsewhere
from models.lexicon.clues import CluedAnswer, ClueSet
from models.lexicon.layout import with_squares

_SHORTEST, _THEME_LENGTH, _LONGEST = 3, 9, 16
_STACKED_LENGTHS = (6, 7, 8, 9)
_SPEAKS_OF_A_THEME = re.compile("puzzle|hint|circled|starred|shaded|theme")


def outline(puzzle: ClueSet) -> NDArray[np.float64]:
    """Shares and means, so that any size of grid will do. The first is a constant."""
    entries = [entry for entry in puzzle.entries if entry.answer]
    lengths = np.array([len(entry.answer) for entry in entries]).clip(_SHORTEST, _LONGEST)
    traits = [
        (
            refers_elsewhere(entry.clue),
            bool(_SPEAKS_OF_A_THEME.search(entry.clue)),
            entry.clue.startswith("*"),
            entry.clue.endswith("?") and len(entry.answer) >= _THEME_LENGTH,
            entry.clue.endswith("?") and len(entry.answer) < _THEME_LENGTH,
            "__" in entry.clue,
            len(entry.clue.split()) == 1,
            len(entry.clue),
        )
        for entry in entries
    ]
    shares = np.bincount(lengths, minlength=_LONGEST + 1)[_SHORTEST:] / len(entries)
    longest_clue = math.log1p(max(len(entry.clue) for entry in entries))
    return np.array([1, lengths.mean(), *shares, *np.mean(traits, 0), longest_clue])


def shows_its_grid(puzzle: ClueSet) -> bool:
    """Whether its grid is known or can be rebuilt, which needs each entry's number and direction."""
    return all(entry.squares or "-" in entry.label for entry in puzzle.entries)


def grid_outline(puzzle: ClueSet) -> NDArray[np.float64]:
    """The outline, and what tells a Thursday's grid from a Friday's: one has tricks, the other stacks long answers.

    A trick is a square with several letters, or answers that make no grid, as a table of such a puzzle shows it.
    """
    entries = [entry for entry in with_squares(puzzle).entries if entry.answer]
    if any(len(entry.squares) != len(entry.answer) for entry in entries):
        return np.array([*outline(puzzle), 1, np.mean([len(e.answer) for e in entries]), *_stacks([])])
    return np.array([*outline(puzzle), 0, 0, *_stacks(entries)])


def _stacks(entries: list[CluedAnswer]) -> list[float]:
    """For each length, the share of squares where two answers so long lie side by side. Last, if the longest do."""
    lengths = {
        (across, square): len(entry.squares)
        for entry in entries
        for across in [len({row for (row, _), _ in entry.squares}) == 1]
        for square, _ in entry.squares
    }
    shorter = [
        min(length, lengths.get((across, (row + 1, column) if across else (row, column + 1)), 0))
        for (across, (row, column)), length in lengths.items()
    ]
    shares = [sum(length >= least for length in shorter) / max(1, len(shorter)) for least in _STACKED_LENGTHS]
    return [*shares, shares[-1] > 0]
