"""Fitting on held-out clues: how far to trust the second reader, when an answer looks wrong, and how hard a clue is."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from models.api import OnProgress, Progress
from models.difficulty.guesser import Guess, Guesser
from models.difficulty.hardness import Vector, clue_features, thorough_features
from models.difficulty.plausibility import plausibility_features
from models.difficulty.reader import Reader, SecondReading, rescored, rescoring_features
from models.difficulty.training.scaling import regress, standardised
from models.lexicon.clues import CluedAnswer
from models.lexicon.documents import Arrays, Floats

_DECOYS = 2  # wrong answers for each clue
_RIGHT_ANSWERS_DOUBTED = 0.02  # of those on the word list; later puzzles and unlisted answers add to this
_PENALTY = 0.3
_EVERYDAY_HARDNESS = 0.5  # the bottom of the scale, since such a clue is plainer than most of a Monday's


@dataclass(frozen=True)
class _Case:
    entry: CluedAnswer
    guesser: Guesser
    guess: Guess
    answers: list[str]  # the right one, then the decoys
    reading: SecondReading


@dataclass(frozen=True)
class HeldOut:
    minis: list[CluedAnswer]
    everyday: list[CluedAnswer]
    dailies: dict[CluedAnswer, int]  # with the weekday of each


def fit_rereading(
    reader: Reader, guessers: list[Guesser], wording: Vector, held_out: HeldOut, on_progress: OnProgress
) -> Arrays:
    """The clues are shared out among the guessers, whose corpora differ. `wording` must not have learnt from them."""

    def read(entries: list[CluedAnswer], kind: str) -> list[_Case]:
        cases = []
        for case in _cases(reader, guessers, entries):
            cases.append(case)
            on_progress(Progress(f"Reading held-out {kind} clues thoroughly", len(cases), len(entries)))
        return cases

    minis, plain = read(held_out.minis, "Mini"), read(held_out.everyday, "everyday")
    rescoring = _fit_rescoring(minis + plain)
    scale = _fit_scale(read(list(held_out.dailies), "daily"), plain, held_out.dailies, rescoring, wording)
    return {"rescoring": rescoring, "scale": scale, **_fit_doubts(minis, rescoring)}


def _fit_doubts(minis: list[_Case], rescoring: Floats) -> Arrays:
    quick, thorough = [], []
    for case in minis:
        reread = rescored(case.guess, case.reading, rescoring)
        for answer, score in zip(case.answers, case.reading.extra_scores, strict=True):
            quick.append(plausibility_features(case.guesser.attempt(case.guess, answer), None))
            thorough.append(plausibility_features(case.guesser.attempt(reread, answer), float(score)))
    right = np.arange(len(quick)) % (1 + _DECOYS) == 0
    return {"quick": _fit_doubt(quick, right), "thorough": _fit_doubt(thorough, right)}


def _cases(reader: Reader, guessers: list[Guesser], entries: list[CluedAnswer]) -> Iterator[_Case]:
    """A decoy is another clue's answer, and so as common a word as the right one."""
    chance = random.Random(0)
    for first, guesser in enumerate(guessers):
        listed = [entry for entry in entries if entry.answer in guesser.candidates(len(entry.answer)).rows]
        by_length = defaultdict(list)
        for entry in listed:
            by_length[len(entry.answer)].append(entry.answer)
        own = listed[first :: len(guessers)]
        for at, guess in guesser.guesses([(entry.clue, len(entry.answer)) for entry in own]):
            entry, candidates = own[at], guess.candidates
            if others := [answer for answer in by_length[len(entry.answer)] if answer != entry.answer]:
                answers = [entry.answer, *chance.choices(others, k=_DECOYS)]
                spellings = [candidates.spellings[candidates.rows[answer]] for answer in answers]
                yield _Case(entry, guesser, guess, answers, reader.read(entry.clue, guess, spellings))


def _fit_rescoring(cases: list[_Case]) -> Floats:
    """By the likelihood of the right answers. A last row of zeros stands for all the words that were not read."""
    tables = []
    for case in cases:
        prior, rows = case.guess.distribution.prior.astype(float), case.reading.rows
        unread = np.delete(prior, rows).sum() + case.guess.distribution.outside_prior
        right = case.guess.candidates.rows[case.answers[0]]
        features = np.pad(rescoring_features(case.guess, case.reading), ((0, 1), (0, 0))).astype(float)
        tables.append((features, np.log([*prior[rows], unread]), rows.index(right) if right in rows else -1))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, gradient = _PENALTY * weights @ weights, 2 * _PENALTY * weights
        for features, log_prior, right in tables:
            logits = log_prior + features @ weights
            logits -= logsumexp(logits)
            total -= logits[right]
            gradient += np.exp(logits) @ features - features[right]
        return float(total), gradient

    return np.asarray(minimize(loss, np.zeros(tables[0][0].shape[1]), jac=True).x, np.float32)


def _fit_scale(
    dailies: list[_Case], plain: list[_Case], weekdays: dict[CluedAnswer, int], rescoring: Floats, wording: Vector
) -> Vector:
    """Like the quick reading's scale, but it learns from everyday clues too, and from the second reader's score."""
    rows = []
    for case in dailies + plain:
        clue, answer = case.entry.clue, case.entry.answer
        attempt = case.guesser.attempt(rescored(case.guess, case.reading, rescoring), answer)
        bits = attempt.guess.distribution.estimate(attempt.row).surprisal_bits
        features = clue_features(clue, answer, attempt, bits, wording, case.guesser.reach)
        rows.append(thorough_features(features, float(case.reading.extra_scores[0])))
    table, days = np.array(rows), [weekdays[case.entry] for case in dailies] + [_EVERYDAY_HARDNESS] * len(plain)
    return standardised(regress(table, np.array(days), penalty=1.0), table[: len(dailies)])


def _fit_doubt(features: list[Floats], right: NDArray[np.bool_]) -> Floats:
    """A logistic model of right against wrong, moved so that few right answers score below zero."""
    table = np.array(features, float)
    weights = regress(table, right.astype(float), penalty=1.0, logistic=True)
    weights[0] -= np.quantile(table[right] @ weights, _RIGHT_ANSWERS_DOUBTED)
    return weights.astype(np.float32)
