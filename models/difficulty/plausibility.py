"""Whether an answer looks wrong for its clue: a linear score of how much better than another word it suits."""

import math

import numpy as np

from models.difficulty.candidates import FAMILIARITY, MINI_USES, ZIPF
from models.difficulty.guesser import Attempt
from models.lexicon.documents import Floats

_MOST_BITS = 30.0
_FIRM_RIVAL = 0.5
_WORSE_THAN_A_BLIND_GUESS = 1.0  # bits


def plausibility_features(attempt: Attempt, reader_score: float | None) -> Floats:
    """With no letters known. `reader_score` comes from a thorough reading."""
    guess, row = attempt.guess, attempt.row
    bits = min(attempt.bits, _MOST_BITS)
    bag_cosine, deep_cosine = (guess.readings @ attempt.vector.astype(np.float32)).tolist()
    features = {
        "constant": 1.0,
        "bits": bits,
        "root of bits": math.sqrt(bits),
        "bag cosine": bag_cosine,
        "deep cosine": deep_cosine,
        "chance of the first guess": float(guess.distribution.probabilities.max()),
        "bits that the length leaves": math.log2(len(guess.distribution.rows)),
        # A common word gets a fair chance under any clue, so its chance says less.
        "frequency in puzzles": attempt.traits[FAMILIARITY],
        "frequency in Minis": attempt.traits[MINI_USES],
        "frequency in English": attempt.traits[ZIPF],
        "on the shortlist": row in guess.evidence.shortlist,
    }
    return np.array([*features.values(), *([] if reader_score is None else [reader_score])], np.float32)


def is_plausible(attempt: Attempt, reader_score: float | None, weights: Floats | None) -> bool:
    """`weights` are for the same kind of reading. Weights files before format 3 have none."""
    distribution = attempt.guess.distribution
    if not attempt.listed:  # an unknown word may well be right
        return bool(distribution.probabilities[: attempt.row].max(initial=0) < _FIRM_RIVAL)
    if weights is None:
        return attempt.bits < math.log2(len(distribution.rows)) + _WORSE_THAN_A_BLIND_GUESS
    return distribution.rank(attempt.row) == 1 or float(plausibility_features(attempt, reader_score) @ weights) > 0
