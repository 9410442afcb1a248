"""Efron's experiment: tell easy, medium and hard puzzles of January 2004 to September 2006 apart by one number.

    python -m benchmarks.difficulty.paper DAILIES.tsv

Counts come from the dictionary and the clues before 2004. The shipped estimate was fitted without 2004 to 2006. The
scales of hardness were not, so they have no part in this.
"""

import argparse
import datetime
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import confusion_matrix, f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from bot.config import load_settings
from models.difficulty import solver
from models.difficulty.estimate import Estimate
from models.difficulty.references import why_unjudgeable
from models.difficulty.scale import level_of
from models.lexicon.clue_files import read_clues, read_puzzles
from models.lexicon.clues import ClueSet
from models.lexicon.corpus import Corpus

FIRST, LAST = datetime.date(2004, 1, 1), datetime.date(2006, 9, 30)
LEVELS = ["easy", "medium", "hard"]
# The paper's alpha + beta over its median n of 1,650,000. Our median n is about 0, so the mean stands in for it.
B1_STRENGTH, B2_STRENGTH, EMPIRICAL_STRENGTH = 10_100_000 / 1_650_000, 1_010_000 / 1_650_000, 1_689_600 / 1_650_000


def log_map(counts: np.ndarray, mean: float, strength: float) -> float:
    """The log of a puzzle's geometric mean, under one prior for all its clues."""
    return float(np.mean([np.log(Estimate.with_prior(i, n, mean, strength).map) for i, n in counts]))


def empirical_prior(counts: np.ndarray) -> tuple[float, float]:
    i, n = counts.sum(0)
    return (i + 1) / (n + 2), EMPIRICAL_STRENGTH * (n + 1) / len(counts)


def measure(model: solver.Solver, puzzles: list[ClueSet]) -> dict[str, list[float]]:
    """Each feature's value for each puzzle."""
    asked = [(at, e) for at, p in enumerate(puzzles) for e in p.entries if e.usable and not why_unjudgeable(e.clue)]
    estimates: list[list[Estimate]] = [[] for _ in puzzles]
    for place, guess in model.guesser.guesses([(entry.clue, len(entry.answer)) for _, entry in asked]):
        at, entry = asked[place]
        attempt = model.guesser.attempt(guess, entry.answer)
        estimates[at].append(attempt.guess.distribution.estimate(attempt.row))
    counts = [np.array([(each.i, each.n) for each in found]) for found in estimates]
    every = np.concatenate(counts)
    mean_n, overall = every[:, 1].mean(), empirical_prior(every)
    print(f"n = 0 for {np.mean(every[:, 1] == 0):.0%} of clues, i = 0 for {np.mean(every[:, 0] == 0):.0%}")
    print(f"mean n {mean_n:.1f}; B3 has mean {overall[0]:.3f}")
    return {
        "ML": [np.mean([np.log(each.ml) for each in found]) for found in estimates],
        "MAP, B1": [log_map(found, 0.01, B1_STRENGTH * mean_n) for found in counts],
        "MAP, B2": [log_map(found, 0.01, B2_STRENGTH * mean_n) for found in counts],
        "MAP, B3": [log_map(found, *overall) for found in counts],
        "MAP, B4": [log_map(found, *empirical_prior(found)) for found in counts],
        "MAP, learned prior": [np.mean([np.log(each.map) for each in found]) for found in estimates],
        "Mean answer length": [np.mean([len(entry.answer) for entry in puzzle.entries]) for puzzle in puzzles],
    }


def report(name: str, real: list[str], predicted: list[str]) -> None:
    scores = " ".join(f"{score:.3f}" for score in f1_score(real, predicted, labels=LEVELS, average=None))
    matrix = confusion_matrix(real, predicted, labels=LEVELS).tolist()
    print(f"{name:20} accuracy {np.mean(np.array(real) == predicted):.1%}  F {scores}  confusion {matrix}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dailies", type=Path)
    path = parser.parse_args().dailies
    puzzles = [p for p in read_puzzles(path) if p.date and FIRST <= p.date <= LAST and p.date.isoweekday() < 7]
    with TemporaryDirectory() as home:
        Corpus(Path(home)).add(clue for clue in read_clues(path) if clue.date and clue.date < FIRST)
        features = measure(solver.load(replace(load_settings().workspace, home=Path(home))), puzzles)
    real, folds = [level_of(p.date.isoweekday()) for p in puzzles], StratifiedKFold(10, shuffle=True, random_state=0)
    print(f"{len(puzzles)} puzzles. Rows of a confusion matrix are the real levels: {', '.join(LEVELS)}.")
    for name, values in features.items():
        report(name, real, cross_val_predict(GaussianNB(), np.array(values)[:, None], real, cv=folds))


if __name__ == "__main__":
    main()
