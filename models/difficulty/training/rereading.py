"""Fitting on held-out clues: how far to trust the second reader, and when an answer looks wrong."""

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
from models.difficulty.plausibility import plausibility_signs
from models.difficulty.reader import Reader, SecondReading, obviousness, rescored, rescoring_features
from models.difficulty.training.lessons import lateness_of
from models.difficulty.training.scaling import regress
from models.lexicon.clues import Entry
from models.lexicon.documents import Arrays, Floats

_DECOYS = 2  # wrong answers for each clue
_RIGHT_ANSWERS_DOUBTED = 0.02  # of those on the word list; later puzzles and unlisted answers add to this
_PENALTY = 0.3
_MONDAY = 1


@dataclass(frozen=True)
class _Case:
    entry: Entry
    guesser: Guesser
    guess: Guess
    answers: list[str]  # the right one, then the decoys
    reading: SecondReading


@dataclass(frozen=True)
class HeldOut:
    minis: list[Entry]
    everyday: list[Entry]
    dailies: dict[Entry, int]  # with the weekday of each


def fit_rereading(reader: Reader, guessers: list[Guesser], held_out: HeldOut, on_progress: OnProgress) -> Arrays:
    """The published clues are shared out among the guessers, whose corpora differ. The first guesser has none."""

    def read(entries: list[Entry], guessers: list[Guesser], kind: str) -> list[_Case]:
        cases = []
        for case in _cases(reader, guessers, entries):
            cases.append(case)
            on_progress(Progress(f"Reading held-out {kind} clues thoroughly", len(cases), len(entries)))
        return cases

    minis, plain = read(held_out.minis, guessers, "Mini"), read(held_out.everyday, guessers[:1], "everyday")
    return _fit(minis, plain, read(list(held_out.dailies), guessers, "daily"), held_out.dailies)


def _fit(minis: list[_Case], plain: list[_Case], dailies: list[_Case], weekdays: dict[Entry, int]) -> Arrays:
    rescoring = _fit_rescoring(minis + plain)
    quick, thorough = [], []
    for case in minis:
        reread = rescored(case.guess, case.reading, rescoring)
        for answer, score in zip(case.answers, case.reading.extra_scores, strict=True):
            quick.append(plausibility_signs(case.guesser.attempt(case.guess, answer), None))
            thorough.append(plausibility_signs(case.guesser.attempt(reread, answer), float(score)))
    right = np.arange(len(quick)) % (1 + _DECOYS) == 0
    return {
        "rescoring": rescoring,
        "easing": _fit_easing(dailies, plain, weekdays, rescoring),
        "quick": _fit_doubt(quick, right),
        "thorough": _fit_doubt(thorough, right),
    }


def _cases(reader: Reader, guessers: list[Guesser], entries: list[Entry]) -> Iterator[_Case]:
    """A decoy is another clue's answer, and so as common a word as the right one."""
    chance = random.Random(0)
    for first, guesser in enumerate(guessers):
        listed = [entry for entry in entries if entry.answer in guesser.shelf(len(entry.answer)).rows]
        by_length = defaultdict(list)
        for entry in listed:
            by_length[len(entry.answer)].append(entry.answer)
        own = listed[first :: len(guessers)]
        for at, guess in guesser.guesses([(entry.clue, len(entry.answer)) for entry in own]):
            entry, shelf = own[at], guess.shelf
            if others := [answer for answer in by_length[len(entry.answer)] if answer != entry.answer]:
                answers = [entry.answer, *chance.choices(others, k=_DECOYS)]
                spellings = [shelf.spellings[shelf.rows[answer]] for answer in answers]
                yield _Case(entry, guesser, guess, answers, reader.read(entry.clue, guess, spellings))


def _fit_rescoring(cases: list[_Case]) -> Floats:
    """By the likelihood of the right answers. A last row of zeros stands for all the words that were not read."""
    tables = []
    for case in cases:
        prior, rows = case.guess.distribution.prior.astype(float), case.reading.rows
        unread = np.delete(prior, rows).sum() + case.guess.distribution.outside_prior
        right = case.guess.shelf.rows[case.answers[0]]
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


def _fit_easing(dailies: list[_Case], plain: list[_Case], weekdays: dict[Entry, int], rescoring: Floats) -> Floats:
    """What obviousness tells of the weekday that the surprisal does not. An everyday clue counts as a Monday's.

    The constant leaves the dailies as hard on average as the quick reading finds them.
    """
    signs, unexplained = [], []
    for case in dailies + plain:
        attempt = case.guesser.attempt(rescored(case.guess, case.reading, rescoring), case.entry.answer)
        bits = attempt.guess.distribution.estimate(attempt.row).surprisal_bits
        signs.append([1, np.sqrt(bits), *obviousness(attempt, float(case.reading.extra_scores[0]))])
        unexplained.append(lateness_of(weekdays.get(case.entry, _MONDAY)) - attempt.lateness)
    table = np.array(signs)
    slopes = regress(table, np.array(unexplained), penalty=1.0)[2:]
    return np.array([-slopes @ table[: len(dailies), 2:].mean(0), *slopes], np.float32)


def _fit_doubt(signs: list[Floats], right: NDArray[np.bool_]) -> Floats:
    """A logistic model of right against wrong, moved so that few right answers score below zero."""
    table = np.array(signs, float)
    weights = regress(table, right.astype(float), penalty=1.0, logistic=True)
    weights[0] -= np.quantile(table[right] @ weights, _RIGHT_ANSWERS_DOUBTED)
    return weights.astype(np.float32)
