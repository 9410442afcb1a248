"""Fitting the scales: hardness against the day of publication, and a Mini's time against real solve times."""

import datetime
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import lsqr
from scipy.special import expit

from models.api import ModelError
from models.api.clues import Level
from models.bank.files import Bank
from models.difficulty.hardness import Scales, Vector, mini_features
from models.difficulty.outline import outline
from models.difficulty.scale import is_mini
from models.difficulty.training.examples import MODERN_FROM, is_held_out, weekday_of
from models.difficulty.wording import BUCKETS, LEVEL_BUCKETS, WORDING_BUCKETS, level_buckets, wording_buckets
from models.lexicon.clues import ClueSet, read_date
from models.lexicon.tables import read_rows

_FEWEST_TIMES, _FEWEST_MINIS = 5, 30
_FIVE_BY_FIVE_CLUES = 10
_TUESDAY, _THURSDAY = 2, 4  # the last days of the easy and the medium level
_STYLE_HALF_LIFE_YEARS = 20
# From Monday to Sunday. The steps are widest early in the week, where the grids are alike and the words must decide.
_WORDING_LATENESS = np.array([0, 1.5, 3.6, 4.2, 4.6, 4.6, 4.2])
_UNPAIRED_FREEDOM = 0.6  # the prior spread of a word's weight, against that of a word paired with its answer


@dataclass(frozen=True)
class Sample:
    puzzle: ClueSet
    features: Vector  # [judged clues, features]


def fit_wording(puzzles: list[ClueSet]) -> Vector:
    """Ridge regression of the day on the hashed words. A clue counts each time that it was used."""
    dated = [(p, p.date) for p in puzzles if p.date and p.date >= MODERN_FROM and not is_mini(p)]
    uses = [(entry, date) for puzzle, date in dated for entry in puzzle.entries if entry.usable]
    weights = np.zeros(BUCKETS)
    if not uses:
        return weights
    days, years, lengths = np.array([(date.weekday(), date.year, len(entry.answer)) for entry, date in uses]).T
    lateness = _WORDING_LATENESS[days]
    # Remove the effect of the answer's length. Long answers come late in the week, but `outline` already covers that.
    lateness -= np.bincount(lengths, lateness)[lengths] / np.bincount(lengths)[lengths]
    say = 0.5 ** ((years.max() - years) / _STYLE_HALF_LIFE_YEARS)
    say = np.sqrt(say / say.mean())
    used, bags = _bags([np.array(wording_buckets(entry.clue, entry.answer), np.int32) for entry, _ in uses])
    freedom = np.where(used < WORDING_BUCKETS, _UNPAIRED_FREEDOM, 1)
    design = sparse.diags_array(say) @ bags @ sparse.diags_array(freedom)
    weights[used] = freedom * lsqr(design, say * lateness, damp=3.0, iter_lim=150)[0]
    return weights


def fit_levels(bank: Bank) -> NDArray[np.int8]:
    """The same for the bank's levels. Only the weights' proportions matter, so they are scaled to fill a byte."""
    taught = [
        (level, clue, answer)
        for answer, entry in bank.items()
        for level, clue in entry.every_clue
        if not is_held_out(clue)
    ]
    ranks = np.array([list(Level).index(level) for level, _, _ in taught], float)
    used, bags = _bags([np.array(level_buckets(clue, answer), np.int32) for _, clue, answer in taught])
    fitted, levels = lsqr(bags, ranks - ranks.mean(), damp=3.0, iter_lim=60)[0], np.zeros(LEVEL_BUCKETS, np.int8)
    levels[used] = np.round(fitted * 127 / np.abs(fitted).max())
    return levels


def fit_outline(puzzles: list[ClueSet], describe: Callable[[ClueSet], Vector] = outline) -> Vector:
    """These features do not depend on the network, so they can be fitted on all puzzles, not just those held out."""
    dated = [(puzzle, weekday) for puzzle in puzzles if (weekday := weekday_of(puzzle))]
    outlines, weekdays = np.array([describe(puzzle) for puzzle, _ in dated]), np.array([day for _, day in dated])
    return _fit_later_than((_TUESDAY, _THURSDAY), outlines, weekdays, penalty=3.0)


def fit_clue_scale(samples: list[Sample]) -> Vector:
    dated = [(sample.features, weekday) for sample in samples if (weekday := weekday_of(sample.puzzle))]
    features = np.concatenate([features for features, _ in dated])
    weekdays = np.concatenate([np.full(len(features), weekday) for features, weekday in dated])
    return standardised(regress(features, weekdays, penalty=1.0), features)


def standardised(weights: Vector, features: Vector) -> Vector:
    """The same scale, moved and stretched so that these clues' scores have a mean of 0 and a deviation of 1."""
    scores = features @ weights
    return np.asarray(np.r_[weights[0] - scores.mean(), weights[1:]] / scores.std())


def fit_puzzle_scale(samples: list[Sample], scales: Scales) -> Vector:
    dated = [(sample, weekday) for sample in samples if (weekday := weekday_of(sample.puzzle))]
    features = np.array([scales.puzzle_features(sample.puzzle, sample.features) for sample, _ in dated])
    return _fit_later_than(range(1, 6), features, np.array([weekday for _, weekday in dated]), penalty=0.3)


def fit_mini_scale(samples: list[Sample], clue_scale: Vector, effects: dict[datetime.date, float]) -> Vector:
    timed = [(s, effects[s.puzzle.date]) for s in samples if is_mini(s.puzzle) and s.puzzle.date in effects]
    usual = np.array([len(sample.puzzle.entries) <= _FIVE_BY_FIVE_CLUES for sample, _ in timed])
    if usual.sum() < _FEWEST_MINIS:
        raise ModelError(f"The times cover under {_FEWEST_MINIS} of the latest Minis. Train without --times.")
    features = np.array([mini_features(sample.puzzle, sample.features, clue_scale) for sample, _ in timed])
    weights = regress(features, np.array([effect for _, effect in timed]), penalty=len(timed) / 50)
    weights[0] -= np.median(features[usual] @ weights)
    return weights


def day_effects(paths: Sequence[Path], fewest: int = _FEWEST_TIMES) -> dict[datetime.date, float]:
    """Each day's mean log time, net of who played. A player's skill is taken as steady within a year."""
    times = [
        (date.toordinal(), f"{path}/{row['player']}/{date.year}", math.log(int(row["seconds"])))
        for path in paths
        for row in read_rows(path, ("date", "player", "seconds"))
        if (date := read_date(row["date"])) and row["seconds"].isdecimal() and int(row["seconds"])
    ]
    if not times:
        return {}
    ordinals, names, logs = map(np.array, zip(*times, strict=True))
    (days, day), player = np.unique(ordinals, return_inverse=True), np.unique(names, return_inverse=True)[1]
    played, effects = np.bincount(day), np.zeros(len(days))
    for _ in range(50):
        skills = np.bincount(player, logs - effects[day]) / np.bincount(player)
        effects = np.bincount(day, logs - skills[player]) / played
    return {datetime.date.fromordinal(days[at]): float(effects[at]) for at in np.flatnonzero(played >= fewest)}


def _bags(rows: list[NDArray[np.int32]]) -> tuple[NDArray[np.int32], sparse.csr_array]:
    """The buckets that occur, and a matrix with a column for each."""
    (used, columns), starts = np.unique(np.concatenate(rows), return_inverse=True), np.cumsum([0, *map(len, rows)])
    return used, sparse.csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(used)))


def _fit_later_than(days: Sequence[int], features: Vector, weekdays: Vector, *, penalty: float) -> Vector:
    """[features, days]"""
    return np.transpose(
        [regress(features, (weekdays > day).astype(float), penalty=penalty, logistic=True) for day in days]
    )


def regress(features: Vector, targets: Vector, *, penalty: float, logistic: bool = False) -> Vector:
    """Ridge regression by Newton's method. The first feature is the constant; the others are standardised."""
    centre, spread = features.mean(0), features.std(0)
    centre[0], spread[spread < 1e-9] = 0, 1
    x, weights = (features - centre) / spread, np.zeros(features.shape[1])
    ridge = np.diag([1e-3, *[penalty] * (len(weights) - 1)])
    for _ in range(30 if logistic else 1):
        fitted = expit(x @ weights) if logistic else x @ weights
        curvature = fitted * (1 - fitted) if logistic else np.ones(len(x))
        weights += np.linalg.solve(x.T * curvature @ x + ridge, x.T @ (targets - fitted) - ridge @ weights)
    weights /= spread
    weights[0] -= centre @ weights
    return weights
