"""Fitting on held-out clues: how far to trust the second reader, when an answer looks wrong, and how hard a clue is."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from boltons.iterutils import chunked
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from models.api import OnProgress, Progress
from models.difficulty.candidates import ANY_LENGTH
from models.difficulty.guesser import Attempt, Guess, Guesser
from models.difficulty.hardness import Vector, clue_features
from models.difficulty.plausibility import plausibility_features
from models.difficulty.reader import PROPOSALS, RESCORED, Reader, SecondReading, Shortlist, rescoring_features
from models.difficulty.thorough import contests
from models.difficulty.training import small_network
from models.difficulty.training.lessons import Lesson, Source
from models.difficulty.training.scaling import fit_levels, regress
from models.lexicon.documents import Arrays, Floats

_RIGHT_ANSWERS_DOUBTED = 0.025  # in Minis; later puzzles add to this
_PENALTY = 0.3
_SOLVED = (Source.MINI, Source.PLAIN)  # the clues that fit the rescoring
_BANKED = (Source.BANK_HELD_OUT, Source.BANK_TAUGHT)
_COUNTED_TWICE = (Source.SLY, Source.BANK_TAUGHT)  # they are few, and show that a guessable clue can be hard
_AT_ONCE = 32


@dataclass(frozen=True)
class Choice:
    """The words that were read for one clue. After them comes one row that stands for all the others."""

    features: Floats
    log_prior: Vector
    right: int


@dataclass(frozen=True)
class Read:
    reading: SecondReading
    choices: list[Choice]  # among the words of any length, and of the answer's; empty unless the clue is for solving


@dataclass(frozen=True)
class Row:
    """One answer of a lesson."""

    lesson: int
    is_right: bool
    quick: Floats
    doubt: Vector
    hardness: Vector


def fit_rereading(
    reader: Reader, guessers: list[Guesser], wording: Vector, lessons: list[Lesson], on_progress: OnProgress
) -> tuple[Arrays, dict[str, float]]:
    """The weights, and some figures. The guessers' corpora differ. `wording` must not have learnt from the lessons."""
    read = dict(read_all(reader, guessers, lessons, on_progress))
    any_length, rescoring = (
        fit_rescoring([each.choices[at] for each in read.values() if each.choices]) for at in (0, 1)
    )
    levels = fit_levels(guessers[0].source.bank)
    rows = list(answer_rows(guessers, lessons, read, any_length, wording, levels, on_progress))
    doubts, figures = fit_doubts(rows, lessons)
    fitted: Arrays = {"any_length": any_length, "rescoring": rescoring, "levels": levels}
    return fitted | doubts | fit_hardness(rows, lessons), figures


def _guesses(
    guessers: list[Guesser], lessons: list[Lesson], task: str, on_progress: OnProgress
) -> Iterator[tuple[int, Guesser, Guess, Guess]]:
    """Each lesson's number, its guesser, and its guesses at the right answer's length and at any."""
    for part, numbers in enumerate(chunked(range(len(lessons)), _AT_ONCE)):
        on_progress(Progress(task, numbers[0], len(lessons)))
        guesser = guessers[part % len(guessers)]
        for at, guess in guesser.guesses([(lessons[n].clue, len(lessons[n].right[0])) for n in numbers]):
            yield numbers[at], guesser, guess, guesser.of_length(guess, ANY_LENGTH)


def _attempts(guesser: Guesser, guess: Guess, lesson: Lesson) -> list[Attempt]:
    answers = [*lesson.right, *lesson.wrong]
    guesses = {len(answers[0]): guess}
    guesses |= {length: guesser.of_length(guess, length) for length in set(map(len, answers)) - guesses.keys()}
    return [guesser.attempt(guesses[len(answer)], answer) for answer in answers]


def read_all(
    reader: Reader, guessers: list[Guesser], lessons: list[Lesson], on_progress: OnProgress
) -> Iterator[tuple[int, Read]]:
    for number, guesser, guess, any_length in _guesses(guessers, lessons, "Reading clues thoroughly", on_progress):
        lesson = lessons[number]
        guesses = [any_length, guess] if lesson.source in _SOLVED else [any_length]
        spellings = [guesser.spelling(answer) for answer in (*lesson.right, *lesson.wrong)]
        reading = reader.read(guesses, spellings)
        both = zip(guesses, reading.shortlists, strict=True) if lesson.source in _SOLVED else ()
        yield number, Read(reading, [_choice(*each, reading.scores, lesson.right[0]) for each in both])


def _choice(guess: Guess, read: Shortlist, scores: dict[str, float], answer: str) -> Choice:
    prior, right = guess.distribution.prior.astype(float), guess.candidates.rows.get(answer)
    unread = np.delete(prior, read.rows).sum() + guess.distribution.outside_prior
    spare = RESCORED + PROPOSALS - len(read.rows)
    features = np.pad(rescoring_features(guess, read, scores), ((0, spare + 1), (0, 0)))
    log_prior = np.array([*np.log(prior[read.rows]), *[-np.inf] * spare, np.log(unread)])
    return Choice(features, log_prior, read.rows.index(right) if right in read.rows else -1)


def fit_rescoring(choices: list[Choice]) -> Floats:
    """By the likelihood of the right answers."""
    features, log_prior = (
        np.array([each.features for each in choices], float),
        np.array([each.log_prior for each in choices]),
    )
    right = np.arange(len(choices)), [each.right for each in choices]

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = log_prior + features @ weights
        logits -= logsumexp(logits, 1, keepdims=True)
        gradient = np.tensordot(np.exp(logits), features) - features[right].sum(0)
        return float(_PENALTY * weights @ weights - logits[right].sum()), gradient + 2 * _PENALTY * weights

    return np.asarray(minimize(loss, np.zeros(features.shape[2]), jac=True).x, np.float32)


def answer_rows(
    guessers: list[Guesser],
    lessons: list[Lesson],
    read: dict[int, Read],
    weights: Floats,
    wording: Vector,
    levels: NDArray[np.int8],
    on_progress: OnProgress,
) -> Iterator[Row]:
    for number, guesser, guess, any_length in _guesses(guessers, lessons, "Weighing rival answers", on_progress):
        lesson = lessons[number]
        for attempt in _attempts(guesser, guess, lesson):
            seen, unseen = contests(guesser, attempt, any_length, read[number].reading, weights)
            clue = clue_features(unseen.answer, wording, guesser.reach)
            doubt = (unseen if lesson.source in _BANKED else seen).doubt_features(clue)
            quick = plausibility_features(attempt, None)
            yield Row(number, attempt.answer in lesson.right, quick, doubt, unseen.hardness_features(clue, levels))


def fit_doubts(rows: list[Row], lessons: list[Lesson]) -> tuple[Arrays, dict[str, float]]:
    """Models of right against wrong, moved so that few of the Minis' right answers score below zero."""
    rows = [row for row in rows if lessons[row.lesson].source is not Source.BANK_TAUGHT]
    right, numbers = np.array([row.is_right for row in rows]), np.array([row.lesson for row in rows])
    minis = np.array([lessons[number].source is Source.MINI for number in numbers])

    table = np.array([row.quick for row in rows], float)
    quick = regress(table[minis], right[minis].astype(float), penalty=1.0, logistic=True)
    quick[0] -= np.quantile(table[minis & right] @ quick, _RIGHT_ANSWERS_DOUBTED)

    layers, scores = small_network.fit(
        np.array([row.doubt for row in rows]), right.astype(float), numbers, penalty=6e-4, logistic=True
    )
    least = np.quantile(scores[minis & right], _RIGHT_ANSWERS_DOUBTED)
    layers["linear"][0] -= least
    figures = {
        "share of wrong answers to plain clues that are doubted": float(np.mean(scores[~minis & ~right] < least))
    }
    return {"quick": quick.astype(np.float32), **_named("doubt", layers)}, figures


def fit_hardness(rows: list[Row], lessons: list[Lesson]) -> Arrays:
    """To a standard score among the dailies' clues, as the quick reading's scale is."""
    rows = [row for row in rows if row.is_right and lessons[row.lesson].weekday is not None]
    rows += [row for row in rows if lessons[row.lesson].source in _COUNTED_TWICE]
    numbers, weekdays = np.array([row.lesson for row in rows]), np.array([lessons[row.lesson].weekday for row in rows])
    features = np.array([row.hardness for row in rows])
    layers, scores = small_network.fit(features, weekdays - weekdays.mean(), numbers, penalty=5e-3, logistic=False)
    dailies = scores[[lessons[number].source is Source.DAILY for number in numbers]]
    layers["linear"][0] -= dailies.mean()
    return _named("hardness", layers | {name: layers[name] / dailies.std() for name in ("linear", "output")})


def _named(network: str, layers: Arrays) -> Arrays:
    return {f"{network}.{name}": values for name, values in layers.items()}
