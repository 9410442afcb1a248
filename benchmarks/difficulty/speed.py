"""A warm query beside a plain TF-IDF nearest-neighbour search over the same clues, and the model's memory.

    python -m benchmarks.difficulty.speed QUERIES.tsv

It uses the corpus in FIVEBY_HOME.
"""

import argparse
import random
import resource
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from bot.config import load_settings
from models.api import Workspace
from models.difficulty import solver
from models.lexicon.clue_files import read_clues
from models.lexicon.clues import Clue
from models.lexicon.corpus import Corpus

QUERIES = 200
LONGEST_ANSWER = 21


def peak_gigabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def milliseconds(ask: Callable[[Clue], object], queries: list[Clue]) -> np.ndarray:
    """Of CPU time, for each query."""
    spent = []
    for query in queries:
        start = time.process_time()
        ask(query)
        spent.append(1000 * (time.process_time() - start))
    return np.array(spent)


def time_model(workspace: Workspace, queries: list[Clue], thorough: bool = False) -> float:
    """Prints the figures, and returns the mean."""

    def ask(query: Clue) -> object:
        return solver.load(workspace).review(query.clue, query.answer, thorough=thorough)

    cold, *firsts = milliseconds(ask, [Clue("E" * length, "Wild") for length in (5, *range(3, LONGEST_ANSWER + 1))])
    warm = milliseconds(ask, queries)
    print(f"cold query {cold / 1000:.1f} s; first query for a new length, at most {max(firsts) / 1000:.1f} s")
    print(f"warm query: mean {warm.mean():.1f} ms, slowest {warm.max():.1f} ms")
    print(f"peak memory with every length loaded: {peak_gigabytes():.2f} GB")
    return warm.mean()


def time_tf_idf(corpus: Corpus, queries: list[Clue]) -> float:
    from sklearn.feature_extraction.text import TfidfVectorizer  # only now, to stay out of the model's memory

    with closing(sqlite3.connect(corpus.path)) as db:
        vectorizer = TfidfVectorizer(dtype=np.float32)
        matrix = vectorizer.fit_transform(clue for (clue,) in db.execute("SELECT clue FROM clues"))

    def ask(query: Clue) -> object:
        cosines = matrix @ vectorizer.transform([query.clue]).toarray()[0]
        return np.argpartition(-cosines, 10)[:10]

    return milliseconds(ask, queries).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queries", type=Path)
    queries = random.Random(0).sample(list(read_clues(parser.parse_args().queries)), QUERIES)
    workspace = load_settings().workspace
    corpus = Corpus(workspace.home)
    if not corpus.status().clues:
        sys.exit("FIVEBY_HOME has no corpus to search.")
    quick, thorough = time_model(workspace, queries), time_model(workspace, queries[: QUERIES // 4], thorough=True)
    plain = time_tf_idf(corpus, queries)
    print(f"TF-IDF search of {corpus.status().clues:,} clues: mean {plain:.1f} ms")
    print(f"The quick reading takes {quick / plain:.2f} of that, and the thorough one {thorough / plain:.1f} times it")


if __name__ == "__main__":
    main()
