"""Linear models of hardness, from 1 for Monday to 6 for Saturday.

A clue's hardness comes from its answer's probability and its wording. A puzzle's comes from its clues and its shape.
"""

import math
import re
from dataclasses import dataclass
from enum import IntEnum, auto
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from models.difficulty.candidates import FAMILIARITY, ZIPF
from models.difficulty.guesser import Attempt
from models.difficulty.outline import grid_outline, outline, shows_its_grid
from models.difficulty.wording import wording_buckets
from models.lexicon.clues import ClueSet
from models.lexicon.documents import Arrays, words_of

_MOST_BITS = 24.0  # beyond this an answer is simply unguessable
_MOST_LOG_ODDS = 15.0  # caps what a puzzle's shape can say, since it may be unlike any in training
_NAME = re.compile(r"\s\W?[A-Z]")

Vector = NDArray[np.float64]


class Feature(IntEnum):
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


def clue_features(attempt: Attempt, wording: Vector, reach: float) -> Vector:
    clue, answer = attempt.guess.clue, attempt.answer
    bits, words = min(attempt.bits, _MOST_BITS), words_of(clue)
    features = {
        Feature.ONE: 1,
        Feature.BITS: bits,
        Feature.ROOT_BITS: math.sqrt(bits),
        Feature.CHANCE: 2**-bits,
        Feature.LATENESS: attempt.lateness,
        Feature.WORDING: wording[wording_buckets(clue, answer)].sum(),
        Feature.FAMILIARITY: attempt.traits[FAMILIARITY],
        Feature.ZIPF: attempt.traits[ZIPF],
        Feature.LENGTH: math.log(min(len(answer), 10)),
        Feature.WORDS: math.log1p(min(len(words), 15)),
        Feature.NAME: bool(_NAME.search(clue)),
        Feature.BLANK: "_" in words,
        Feature.PUN: "?" in words,
        Feature.REACH: reach,
    }
    return np.array([features[feature] for feature in Feature], float)


def thorough_features(features: Vector, reader_score: float) -> Vector:
    """The second reader is no practised solver, so an answer that it finds is one that anyone would get."""
    # The question mark is left out, since newcomers end plain questions with one. The wording still tells a pun.
    return np.append(np.delete(features, Feature.PUN), math.exp(reader_score / 3))  # the cube root of its probability


def weekday_at(standard_score: float) -> float:
    """By percentile among published clues: the easiest sixth are Monday's, the next sixth Tuesday's, and so on."""
    return 0.5 + 6 * NormalDist().cdf(standard_score)


def puzzle_buckets(puzzle: ClueSet) -> list[int]:
    return [bucket for entry in puzzle.entries if entry.usable for bucket in wording_buckets(entry.clue, entry.answer)]


def mini_features(puzzle: ClueSet, features: Vector, clue_weights: Vector) -> Vector:
    squares = sum(len(entry.answer) for entry in puzzle.entries) / 2
    means = features.mean(0)
    kept = [
        Feature.ROOT_BITS,
        Feature.FAMILIARITY,
        Feature.ZIPF,
        Feature.WORDS,
        Feature.NAME,
        Feature.BLANK,
        Feature.REACH,
    ]
    return np.array([1, math.log(squares), means @ clue_weights, *means[kept]])


@dataclass(frozen=True)
class Scales:
    """Linear weights on the features above."""

    wording: Vector  # [BUCKETS]: how late in the week each is used
    clue: Vector  # to a standard score among published clues
    outline: Vector  # [outline, 2]: to the log odds of being past easy, and past medium
    grid: Vector  # [grid outline, 2]: the same, for a puzzle that shows its grid
    puzzle: Vector  # [features, 5]: to the log odds of being later than Monday, than Tuesday, and so on
    mini: Vector  # to the log of the solve time against a typical 5x5

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Scales":
        small = {name: values.astype(float) for name, values in arrays.items() if not name.startswith("wording")}
        return cls(np.multiply(arrays["wording"], arrays["wording_step"], dtype=np.float32), **small)

    def as_arrays(self) -> Arrays:
        """The wording is stored in a byte a bucket."""
        step = np.abs(self.wording).max(keepdims=True) / 127 + 1e-12
        return vars(self) | {"wording": (self.wording / step).round().astype(np.int8), "wording_step": step}

    def clue_hardness(self, features: Vector, thorough_score: float | None = None, shift: float = 0) -> float:
        """The thorough reading has a scale of its own."""
        return weekday_at(shift + (float(features @ self.clue) if thorough_score is None else thorough_score))

    def puzzle_features(self, puzzle: ClueSet, features: Vector) -> Vector:
        """From a row for each judged clue. The features are few, since only held-out puzzles can fit their weights."""
        means, odds = features.mean(0), self.outline_odds(puzzle, with_grid=shows_its_grid(puzzle))
        return np.array([1, means @ self.clue, means[Feature.WORDING], *odds])

    def outline_odds(self, puzzle: ClueSet, *, with_grid: bool) -> Vector:
        odds = grid_outline(puzzle) @ self.grid if with_grid else outline(puzzle) @ self.outline
        return np.clip(odds, -_MOST_LOG_ODDS, _MOST_LOG_ODDS)

    def puzzle_hardness(self, puzzle: ClueSet, features: Vector) -> float:
        """The median of its distribution over the week, so that its level is the one least likely to be wrong."""
        odds_of_later = self.puzzle_features(puzzle, features) @ self.puzzle
        no_later = np.maximum.accumulate(np.exp(-np.logaddexp(0, odds_of_later)))
        return float(np.interp(0.5, [0, *no_later, 1], np.arange(7) + 0.5))

    def time_factor(self, mini: ClueSet, features: Vector) -> float:
        return math.exp(mini_features(mini, features, self.clue) @ self.mini)
