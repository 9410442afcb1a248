"""Our clue writer beside the three networks of the DeepDowNN paper, on answers that none was trained on.

python -m benchmarks.clues.compare NETWORKS_FOLDER TRAINING_CLUES...

Whether a clue leads to its answer is judged by a TF-IDF search of the published clues, which our writer never uses.
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
from sacrebleu import BLEU
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.clues.common import NEW, clues_by_answer, deepdown_clues, our_clues
from bot.config import load_settings
from models.api import Workspace
from models.api.clues import Level, Network
from models.clues.pairs import is_held_out
from models.clues.triples import plain_words
from models.difficulty import solver
from models.lexicon import dictionary

MIN_REFERENCES = 5
LETTERS = range(4, 9)


def plain(clue: str) -> str:
    return " ".join(plain_words(clue))


class Judge:
    """Ranks the answers of a length by their published clue that is nearest to the one given."""

    def __init__(self, published: dict[str, list[str]]) -> None:
        self._shelves = {}
        for length in LETTERS:
            pairs = sorted(
                {(answer, plain(c)) for answer, clues in published.items() if len(answer) == length for c in clues}
            )
            vectoriser = TfidfVectorizer(sublinear_tf=True)
            matrix = vectoriser.fit_transform(clue for _, clue in pairs)
            self._shelves[length] = vectoriser, matrix, np.array([answer for answer, _ in pairs])

    def recovers(self, clue: str, answer: str, within: int) -> bool:
        """Ties count against the answer."""
        vectoriser, matrix, answers = self._shelves[len(answer)]
        cosines = (matrix @ vectoriser.transform([plain(clue)]).T).toarray().ravel()
        own = cosines[answers == answer].max()
        return own > 0 and len(set(answers[cosines >= own - 1e-9])) <= within

    def shares(self, clues: Sequence[str], answers: Sequence[str]) -> str:
        return " | ".join(f"{fmean(map(partial(self.recovers, within=n), clues, answers)):.0%}" for n in (1, 10))


def compare_systems(
    systems: dict[str, Callable[[Sequence[str]], list[str]]],
    answers: list[str],
    published: dict[str, list[str]],
    judge: Judge,
) -> None:
    references = [sorted({*map(plain, published[answer])}) for answer in answers]
    streams = [[each[at] if at < len(each) else None for each in references] for at in range(max(map(len, references)))]
    print("| System | BLEU-2 | Answer first | In the first ten | New for the answer | Distinct | CPU s a word |")
    for name, write in systems.items():
        write(["GLACIER"])  # loading is not timed
        started = time.process_time()
        clues = write(answers)
        seconds = (time.process_time() - started) / len(answers)
        texts = [*map(plain, clues)]
        bleu = BLEU(max_ngram_order=2).corpus_score(texts, streams).score
        new = fmean(bool(text) and text not in known for text, known in zip(texts, references, strict=True))
        distinct = len(set(texts)) / len(texts)
        print(f"| {name} | {bleu:.1f} | {judge.shares(clues, answers)} | {new:.0%} | {distinct:.0%} | {seconds:.3f} |")


def compare_levels(workspace: Workspace, answers: list[str], judge: Judge) -> None:
    print("\n| Level asked for | Hardness | Rated at that level | Answer first | In the first ten |")
    for level in Level:
        clues = our_clues(workspace, answers, level, NEW)
        judged = [each for each in solver.load(workspace).judge([*zip(clues, answers, strict=True)]) if each.judged]
        hardness, met = fmean(each.hardness for each in judged), fmean(each.level == level for each in judged)
        print(f"| {level} | {hardness:.1f} | {met:.0%} | {judge.shares(clues, answers)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", type=Path, help="the folder that `fiveby train deepdown` filled")
    parser.add_argument("files", type=Path, nargs="+", help="the clues that all were trained on")
    parser.add_argument("--words", type=int, default=150)
    parser.add_argument("--level-words", type=int, default=50)
    args = parser.parse_args()
    published = clues_by_answer(args.files)
    with TemporaryDirectory() as home:  # with no corpus, ours cannot pass a published clue on
        workspace = replace(load_settings().workspace, home=Path(home))
        headwords = dictionary.load(workspace).headwords()
        unseen = [
            answer
            for answer, clues in sorted(published.items())
            if is_held_out(answer)
            and answer.lower() in headwords
            and len(answer) in LETTERS
            and len(clues) >= MIN_REFERENCES
        ]
        answers, judge = random.Random(0).sample(unseen, args.words), Judge(published)
        systems = {
            f"{network.upper()}, {manner}": partial(deepdown_clues, workspace, args.networks, network, seed=seed)
            for network in Network
            for manner, seed in (("sampled", 0), ("likeliest", None))
        }
        compare_systems({**systems, "Ours": partial(our_clues, workspace, sources=NEW)}, answers, published, judge)
        compare_levels(workspace, answers[: args.level_words], judge)


if __name__ == "__main__":
    main()
