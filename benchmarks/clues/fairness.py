"""Fit the weights by which `models.clues.ranking` estimates whether a clue is fair.

python -m benchmarks.clues.fairness [TABLE]             fit, and print the weights
python -m benchmarks.clues.fairness TABLE --draft WORD...   write drafts and their evidence, to be labelled 1 or 0

The table beside this file holds model-labelled drafts. Those that are the dictionary's own words have no text.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.clues.common import Row, read_table, write_table
from bot.config import load_settings
from models.clues import writer
from models.clues.ranking import FAIR_ENOUGH, WEIGHTS, Rated, in_order
from models.lexicon.answers import read_answer

LABELS = Path(__file__).with_name("fairness.tsv")
BEST, OTHERS = 3, 3  # drafts for each word: those that would be chosen, and some at random
CONTENDERS = 10  # the others are drawn from this many of the fairest, since the rest are never near being shown


def unlabelled(rated: Rated) -> Row:
    evidence = {name: f"{rated.evidence.get(name, 0):.3g}" for name in WEIGHTS}
    return {"answer": rated.judgement.answer, "clue": rated.clue.text, "fair": "", **evidence}


def draft(table: Path, words: list[str]) -> None:
    clue_writer, rows = writer.load(load_settings().workspace), []
    for word in words:
        pool = clue_writer.fresh(read_answer(word), None, seed=0)
        best = list(in_order(pool, None, []))[:BEST]
        others = sorted((rated for rated in pool if rated not in best), key=lambda rated: -rated.fairness)[:CONTENDERS]
        rows += map(unlabelled, best + random.Random(word).sample(others, min(OTHERS, len(others))))
    write_table(table, rows)


def fit(table: Path) -> None:
    rows = read_table(table)
    evidence = np.array([[float(row[name]) for name in WEIGHTS] for row in rows])
    fair, answers = np.array([int(row["fair"]) for row in rows]), [row["answer"] for row in rows]
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=1000)
    chances = cross_val_predict(model, evidence, fair, groups=answers, cv=GroupKFold(10), method="predict_proba")[:, 1]
    for name, weight in zip(WEIGHTS, model.fit(evidence, fair).coef_[0], strict=True):
        print(f'    "{name}": {weight:.2f},')
    print(f"{len(rows)} drafts for {len(set(answers))} words, {fair.mean():.0%} fair")
    print(f"On words left out of the fit: AUC {roc_auc_score(fair, chances):.2f}, ", end="")
    print(f"and {fair[chances >= FAIR_ENOUGH].mean():.0%} of those that pass are fair")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path, nargs="?", default=LABELS)
    parser.add_argument("--draft", nargs="+", metavar="WORD")
    args = parser.parse_args()
    if not args.draft:
        fit(args.table)
    elif args.table.exists():
        parser.error(f"{args.table} exists, and may hold labels")
    else:
        draft(args.table, args.draft)


if __name__ == "__main__":
    main()
