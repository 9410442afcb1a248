"""On Minis later than the training files: are the probabilities calibrated, and do ratings track real solve times?

    python -m benchmarks.difficulty.minis MINIS.tsv TIMES.csv...

It uses the corpus in FIVEBY_HOME.
"""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from bot.config import load_settings
from models.difficulty import solver
from models.difficulty.puzzles import rate
from models.difficulty.training.scaling import day_effects
from models.lexicon.clue_files import read_puzzles
from models.lexicon.clues import ClueSet

BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.001)
FEWEST_TIMES = 8


def calibration(model: solver.Solver, minis: list[ClueSet]) -> None:
    entries = [entry for mini in minis for entry in mini.entries if entry.usable]
    solutions = model.solve([(entry.clue, "?" * len(entry.answer)) for entry in entries])
    firsts = [(found.candidates[0], e.answer) for e, found in zip(entries, solutions, strict=True) if found.candidates]
    said, right = np.array([(first.probability, first.answer == answer) for first, answer in firsts]).T
    error = 0.0
    print("First guesses, by the chance that the model gave them")
    for low, high in pairwise(BANDS):
        band = (low <= said) & (said < high)
        expected, real = said[band].mean(), right[band].mean()
        error += band.mean() * abs(expected - real)
        print(f"  {low:4.0%} to {high:4.0%}: {band.sum():5} clues, said {expected:.1%}, right {real:.1%}")
    print(f"  expected calibration error {error:.1%}")


def solve_times(model: solver.Solver, minis: list[ClueSet], times: list[Path]) -> None:
    effects = day_effects(times, FEWEST_TIMES)
    timed = [mini for mini in minis if mini.date in effects]
    ratings, real = [rate(model, mini) for mini in timed], np.array([effects[mini.date] for mini in timed])
    predictors = {
        "the rating": [rating.hardness for rating in ratings],
        "geometric-mean MAP": [-rating.map for rating in ratings],
        "bits with crossings": [rating.crossing_bits or rating.independent_bits for rating in ratings],
        "white squares alone": [sum(len(entry.answer) for entry in mini.entries) for mini in timed],
    }
    small = [len(mini.entries) == 10 and max(len(entry.answer) for entry in mini.entries) <= 5 for mini in timed]
    chance = np.random.default_rng(0)
    for kind, days in {"5x5 Minis": np.flatnonzero(small), "All Minis": np.arange(len(timed))}.items():
        print(f"{kind}, {len(days)} days: Spearman with solve times, and a 95% bootstrap interval")
        draws = chance.choice(days, (500, len(days)))
        for name, values in predictors.items():
            rho, *others = (spearmanr(np.array(values)[draw], real[draw]).statistic for draw in (days, *draws))
            print(f"  {name:20} {rho:.2f} ({np.quantile(others, 0.025):.2f} to {np.quantile(others, 0.975):.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minis", type=Path)
    parser.add_argument("times", type=Path, nargs="+")
    args = parser.parse_args()
    model, minis = solver.load(load_settings().workspace), read_puzzles(args.minis)
    calibration(model, minis)
    solve_times(model, minis, args.times)


if __name__ == "__main__":
    main()
