"""Fit the weights by which `models.clues.fairness` estimates whether a clue is fair.

python -m benchmarks.clues.fairness [TABLE]             fit, and print the weights
python -m benchmarks.clues.fairness TABLE --draft WORD...   write drafts and their evidence, to be labelled

A draft's label is 1 if it is good, 0.5 if it is true but vague, clumsy or obscure, and 0 otherwise. The table
beside this file holds model-labelled drafts. Those that are the dictionary's own words have no text.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from benchmarks.clues.common import Row, read_table, write_table
from bot.config import load_settings
from models.clues import writer
from models.clues.fairness import WEIGHTS
from models.clues.ranking import Rated
from models.lexicon.answers import read_answer

LABELS = Path(__file__).with_name("fairness.tsv")
DRAFTS = 16  # the fairest for each word, since the rest are never near being shown


def unlabelled(rated: Rated) -> Row:
    evidence = {name: f"{rated.evidence.get(name, 0):.3g}" for name in WEIGHTS}
    return {"answer": rated.judgement.answer, "clue": rated.clue.text, "fair": "", **evidence}


def draft(table: Path, words: list[str]) -> None:
    clue_writer, rows = writer.load(load_settings().workspace), []
    for word in words:
        pool = clue_writer.fresh(read_answer(word), None, seed=0)
        rows += map(unlabelled, sorted(pool, key=lambda rated: -rated.fairness)[:DRAFTS])
    write_table(table, rows)


def fitted(evidence: NDArray[np.float64], labels: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each draft is given twice, so that one labelled 0.5 is fair once and unfair once."""
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    weights: NDArray[np.float64] = model.fit(np.r_[evidence, evidence], np.r_[labels == 1, labels > 0]).coef_[0]
    return weights


def fit(table: Path) -> None:
    rows = read_table(table)
    evidence = np.array([[float(row[name]) for name in WEIGHTS] for row in rows])
    labels, answers = np.array([float(row["fair"]) for row in rows]), [row["answer"] for row in rows]
    for name, weight in zip(WEIGHTS, fitted(evidence, labels), strict=True):
        print(f'    "{name}": {weight:.2f},')
    log_odds = np.zeros(len(rows))
    for seen, unseen in GroupKFold(10).split(evidence, groups=answers):
        log_odds[unseen] = evidence[unseen] @ fitted(evidence[seen], labels[seen])
    print(f"{len(rows)} drafts for {len(set(answers))} words, {np.mean(labels == 1):.0%} good")
    print(f"Telling the good ones, on words left out of the fit: AUC {roc_auc_score(labels == 1, log_odds):.2f}")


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
