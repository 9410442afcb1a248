"""Reading the parts of weights in formats 1 and 2, so that weights that users trained give the ratings they did."""

from dataclasses import dataclass

import numpy as np

from models.difficulty.candidates import TRAITS
from models.difficulty.evidence import CONTEXT, FEATURES
from models.difficulty.hardness import Feature, Scales, Vector, puzzle_buckets
from models.difficulty.wording import PAIRING_BUCKETS, WORDING_BUCKETS
from models.lexicon.clues import ClueSet
from models.lexicon.documents import Arrays

_OLD_TRAITS, _OLD_FEATURES, _OLD_CONTEXT = 9, 27, 11  # in weights before format 3


def widened(mixer: Arrays) -> Arrays:
    """A mixer from before format 3, with a weight of zero for each input that it lacks."""
    traits, context = (0, TRAITS - _OLD_TRAITS), (0, CONTEXT - _OLD_CONTEXT)
    places = [3 + _OLD_TRAITS] * traits[1] + [_OLD_FEATURES] * (FEATURES - _OLD_FEATURES - traits[1])
    return mixer | {
        "trait_weights": np.pad(mixer["trait_weights"], traits),
        "reweigh.0.weight": np.pad(np.insert(mixer["reweigh.0.weight"], places, 0, axis=1), ((0, 0), context)),
        "remainder.0.weight": np.pad(mixer["remainder.0.weight"], ((0, 0), context)),
    }


@dataclass(frozen=True)
class FirstScales(Scales):
    """The scales of format 1."""

    puzzle_wording: Vector  # [BUCKETS]: as `wording`, but for whole puzzles

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "FirstScales":
        stored = {name: values.astype(float) for name, values in arrays.items()}
        for name in ("wording", "puzzle_wording"):
            # Repeated, a smaller table gives each hash the weight that it had.
            stored[name] = np.pad(np.resize(stored[name], WORDING_BUCKETS), (0, PAIRING_BUCKETS))
        return cls(**stored, grid=np.empty(0))

    def puzzle_features(self, puzzle: ClueSet, features: Vector) -> Vector:
        lengths, means = np.array([len(entry.answer) for entry in puzzle.entries if entry.answer]), features.mean(0)
        clues = means @ self.clue, *means[[Feature.ROOT_BITS, Feature.FAMILIARITY, Feature.PUN, Feature.REACH]]
        shape = np.clip(lengths.mean(), 4.4, 6.6), np.mean(lengths <= 4), np.mean((lengths >= 6) & (lengths <= 10))
        wording = self.puzzle_wording[puzzle_buckets(puzzle)].sum() / len(puzzle.entries)
        return np.array([1, *clues, *shape, *self.outline_odds(puzzle, with_grid=False), wording])
