"""The mixer's inputs: what the network and the searches of known clues say about each likely answer of a clue."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from models.difficulty.candidates import TRAITS, ZIPF, CandidateSet
from models.lexicon.documents import Floats, Matches, clue_terms, words_of

SHORTLIST = 64
FEATURES, CONTEXT = TRAITS + 24, 12
IMPOSSIBLE = -60.0  # a log probability, which pads the shortlist when a length has too few words
_USUAL_LENGTH = 6  # stands for the length among words of every length
COSINE_SCALE = 10.0  # brings cosines to the size of the other features


@dataclass(frozen=True)
class Evidence:
    """What is known about one clue before the reweighing."""

    sifted: Floats  # [words]: log probabilities from the linear model
    log_total: float  # what was taken from its scores to normalise them
    counts: Floats  # [words]: how many of its documents hold the clue's words, which is Efron's i
    published: Floats  # [words]: how often this very clue was published for each
    exact: Floats  # [words]: `published` or, if that is all zero, the frequency of words defined by just this clue
    shortlist: NDArray[np.intp]
    features: Floats  # [SHORTLIST, FEATURES]; the first is the sifted log probability
    context: Floats  # [CONTEXT]; the first is the sifted log probability of all the other words
    is_repeat: bool  # whether the corpus or the bank has this very clue


def search(clue: str, candidates: CandidateSet, *, unseen: bool = False) -> tuple[Matches, Matches, Matches]:
    """In the corpus, the dictionary and the bank. If `unseen`, it is as if nobody had written this clue before."""
    terms, size = clue_terms(clue), len(candidates.answers)
    published, banked = (each.match(terms, size, unseen=unseen) for each in (candidates.clues, candidates.banked))
    return published, candidates.entries.match(terms, size), banked


def gather(
    clue: str, readings: Floats, scores: Floats, candidates: CandidateSet, reach: float, unseen: bool
) -> Evidence:
    """`readings` and `scores` are this clue's rows; `reach` is the corpus's size, from 0 to 1.

    The multipliers only bring the inputs to a like size. Their order is part of the weights' format.
    """
    words, size = words_of(clue), len(candidates.answers)
    published, defined, banked = search(clue, candidates, unseen=unseen)
    peak = scores.max(initial=IMPOSSIBLE)
    shares = np.exp(scores - peak)
    total = max(float(shares.sum()), 1.0)
    sifted = scores - (log_total := float(peak) + math.log(total))

    as_clued = 12 * np.maximum(published.nearest, banked.nearest) + 4 * np.maximum(published.covered, banked.covered)
    promise = sifted + as_clued + 6 * (defined.nearest + defined.covered)
    shortlist = np.argpartition(-promise, SHORTLIST)[:SHORTLIST] if size > SHORTLIST else np.arange(size)
    shares[shortlist] = 0
    cosines = readings @ candidates.vectors[shortlist].astype(np.float32).T * COSINE_SCALE
    said = {word.upper() for word in words}
    stems = [word[:5] for word in said if len(word) > 3]
    answers = [candidates.answers[row] for row in shortlist]
    columns = {
        "sifted log probability": sifted[shortlist],
        "each reading's cosine": cosines,
        "traits": candidates.traits[shortlist].T,
        "matches in the corpus": _documents_say(published, shortlist),
        "matches in the dictionary": _documents_say(defined, shortlist),
        "times published with this clue": 3 * np.log1p(published.exact[shortlist]),
        "ever published with this clue": 3 * (published.exact[shortlist] > 0),
        "is in the clue, as an answer never is": [3 * (answer in said) for answer in answers],
        "shares a stem with the clue": [3 * any(stem in answer for stem in stems) for answer in answers],
        "rank after sifting": np.log1p(np.argsort(np.argsort(-sifted[shortlist]))),
        "matches in the bank": _documents_say(banked, shortlist),
        "has this clue in the bank": 3 * (banked.exact[shortlist] > 0),
    }
    features = np.zeros((SHORTLIST, FEATURES), np.float32)
    features[:, 0] = IMPOSSIBLE
    features[: len(shortlist)] = np.vstack(list(columns.values())).T  # type: ignore[arg-type]
    context = {
        "sifted log probability of all other words": max(math.log(float(shares.sum()) / total + 1e-30), IMPOSSIBLE),
        "that of the likeliest": float(peak) - log_total,
        "size of the corpus": 3 * reach,
        "length of the answer": 2 * math.log(len(candidates.letters) or _USUAL_LENGTH),
        "length of the clue": 2 * math.log1p(len(words)),
        "has a blank": 3 * ("_" in words),
        "ends in a question mark": 3 * ("?" in words),
        "was published before": 3 * bool(published.exact.any()),
        "nearest published clue": 5 * published.nearest.max(initial=0),
        "nearest dictionary entry": 5 * defined.nearest.max(initial=0),
        "best cosine": cosines.max(initial=0),
        "nearest clue in the bank": 5 * banked.nearest.max(initial=0),
    }
    counts = published.holding + defined.holding + banked.holding
    repeats = exact = published.exact.copy()  # a view would keep all the other matches in memory
    if defined.exact.any() and not exact.any() and "_" not in words:  # a blank has more answers than the dictionary's
        exact = defined.exact * 10 ** candidates.traits[:, ZIPF]
    about_clue, is_repeat = np.array(list(context.values()), np.float32), bool(repeats.any() or banked.exact.any())
    return Evidence(sifted, log_total, counts, repeats, exact, shortlist, features, about_clue, is_repeat)


def _documents_say(matches: Matches, rows: NDArray[np.intp]) -> tuple[Floats, ...]:
    return (
        5 * matches.nearest[rows],
        np.log1p(50 * matches.near[rows]),
        3 * matches.covered[rows],
        3 * np.log1p(matches.spread[rows]),
        2 * np.log1p(matches.holding[rows]),
    )
