"""Linear models of hardness, from 1 for Monday to 6 for Saturday. Their input features are called "signs".

A clue's hardness comes from its answer's probability and its wording. A puzzle's comes from its clues and its shape.
"""

import math
import re
from dataclasses import dataclass
from enum import IntEnum, auto
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from models.difficulty.guesser import Attempt
from models.difficulty.outline import grid_outline, outline, shows_its_grid
from models.difficulty.shelf import FAMILIARITY, ZIPF
from models.difficulty.wording import wording_buckets
from models.lexicon.clues import Puzzle
from models.lexicon.documents import Arrays, words_of

_MOST_BITS = 24.0  # beyond this an answer is simply unguessable
_MOST_LOG_ODDS = 15.0  # caps what a puzzle's shape can say, since it may be unlike any in training
_NAME = re.compile(r"\s\W?[A-Z]")

Vector = NDArray[np.float64]


class Sign(IntEnum):
    """The index of each feature in a clue's feature vector."""

    ONE = 0
    BITS = auto()
    ROOT_BITS = auto()
    CHANCE = auto()
    LATENESS = auto()
    WORDING = auto()
    FAMILIARITY = auto()
    ZIPF = auto()
    LENGTH = auto()
    WORDS = auto()
    NAME = auto()
    BLANK = auto()
    PUN = auto()
    REACH = auto()


def clue_signs(clue: str, answer: str, attempt: Attempt, bits: float, wording: Vector, reach: float) -> Vector:
    bits, words = min(bits, _MOST_BITS), words_of(clue)
    signs = {
        Sign.ONE: 1,
        Sign.BITS: bits,
        Sign.ROOT_BITS: math.sqrt(bits),
        Sign.CHANCE: 2**-bits,
        Sign.LATENESS: attempt.lateness,
        Sign.WORDING: wording[wording_buckets(clue, answer)].sum(),
        Sign.FAMILIARITY: attempt.traits[FAMILIARITY],
        Sign.ZIPF: attempt.traits[ZIPF],
        Sign.LENGTH: math.log(min(len(answer), 10)),
        Sign.WORDS: math.log1p(min(len(words), 15)),
        Sign.NAME: bool(_NAME.search(clue)),
        Sign.BLANK: "_" in words,
        Sign.PUN: "?" in words,
        Sign.REACH: reach,
    }
    return np.array([signs[sign] for sign in Sign], float)


def thorough_signs(signs: Vector, reader_score: float) -> Vector:
    """The second reader is no practised solver, so an answer that it finds is one that anyone would get."""
    # The question mark is left out, since newcomers end plain questions with one. The wording still tells a pun.
    return np.append(np.delete(signs, Sign.PUN), math.exp(reader_score / 3))  # the cube root of its probability


def weekday_at(standard_score: float) -> float:
    """By percentile among published clues: the easiest sixth are Monday's, the next sixth Tuesday's, and so on."""
    return 0.5 + 6 * NormalDist().cdf(standard_score)


def puzzle_buckets(puzzle: Puzzle) -> list[int]:
    return [bucket for entry in puzzle.entries if entry.usable for bucket in wording_buckets(entry.clue, entry.answer)]


def mini_signs(puzzle: Puzzle, signs: Vector, clue_weights: Vector) -> Vector:
    squares = sum(len(entry.answer) for entry in puzzle.entries) / 2
    means = signs.mean(0)
    kept = [Sign.ROOT_BITS, Sign.FAMILIARITY, Sign.ZIPF, Sign.WORDS, Sign.NAME, Sign.BLANK, Sign.REACH]
    return np.array([1, math.log(squares), means @ clue_weights, *means[kept]])


@dataclass(frozen=True)
class Scales:
    """Linear weights on the signs above."""

    wording: Vector  # [BUCKETS]: how late in the week each is used
    clue: Vector  # to a standard score among published clues
    outline: Vector  # [outline, 2]: to the log odds of being past easy, and past medium
    grid: Vector  # [grid outline, 2]: the same, for a puzzle that shows its grid
    puzzle: Vector  # [signs, 5]: to the log odds of being later than Monday, than Tuesday, and so on
    mini: Vector  # to the log of the solve time against a typical 5x5

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Scales":
        stored = {name: values.astype(float) for name, values in arrays.items()}
        stored["wording"] *= stored.pop("wording_step")
        return cls(**stored)

    def as_arrays(self) -> Arrays:
        """The wording is stored in a byte a bucket."""
        step = np.abs(self.wording).max(keepdims=True) / 127 + 1e-12
        return vars(self) | {"wording": (self.wording / step).round().astype(np.int8), "wording_step": step}

    def clue_hardness(self, signs: Vector) -> float:
        return weekday_at(float(signs @ self.clue))

    def puzzle_signs(self, puzzle: Puzzle, signs: Vector) -> Vector:
        """From a row for each judged clue. The features are few, since only held-out puzzles can fit their weights."""
        means, odds = signs.mean(0), self.outline_odds(puzzle, with_grid=shows_its_grid(puzzle))
        return np.array([1, means @ self.clue, means[Sign.WORDING], *odds])

    def outline_odds(self, puzzle: Puzzle, *, with_grid: bool) -> Vector:
        odds = grid_outline(puzzle) @ self.grid if with_grid else outline(puzzle) @ self.outline
        return np.clip(odds, -_MOST_LOG_ODDS, _MOST_LOG_ODDS)

    def puzzle_hardness(self, puzzle: Puzzle, signs: Vector) -> float:
        """The median of its distribution over the week, so that its level is the one least likely to be wrong."""
        no_later = np.maximum.accumulate(expit(-self.puzzle_signs(puzzle, signs) @ self.puzzle))
        return float(np.interp(0.5, [0, *no_later, 1], np.arange(7) + 0.5))

    def time_factor(self, mini: Puzzle, signs: Vector) -> float:
        return math.exp(mini_signs(mini, signs, self.clue) @ self.mini)
