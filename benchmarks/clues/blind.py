"""A blind judgement of fairness: the first clue of `/clue`, the model's clues, and published ones, shuffled together.

python -m benchmarks.clues.blind sheet FOLDER --puzzles FILE [--typed FILE] [--networks FOLDER]
python -m benchmarks.clues.blind score FOLDER

Between the two, put 1 or 0 in the `fair` column of FOLDER/sheet.tsv without opening key.tsv. A clue is fair if it is
true of the answer, grammatical, and of the same part of speech and inflection, or if it is wordplay that works. With
DeepDowNN's networks, D-CA's clue joins them, and the sheet hides case and punctuation, which D-CA does not write.
"""

import argparse
import random
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.clues.common import NEW, clues_by_answer, deepdown_clues, our_clues, read_table, write_table
from bot.config import load_settings
from models.api.clues import DEFAULT_COUNT, Network
from models.clues import writer
from models.clues.answer_lists import read_answers
from models.clues.pairs import is_held_out
from models.difficulty.references import why_unjudgeable

FIRST, LATER = "the model's first", "the model's later"


def disguised(clue: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|_+", re.sub("[.']", "", clue.lower())))


def make_sheet(args: argparse.Namespace) -> None:
    chance = random.Random(args.seed)
    found = clues_by_answer([args.puzzles]).items()
    published = {answer: alone for answer, clues in found if (alone := [c for c in clues if not why_unjudgeable(c)])}
    uses = sorted(
        answer for answer, clues in published.items() for _ in clues
    )  # an answer is drawn as often as it is used
    drawn = list(dict.fromkeys(chance.sample(uses, len(uses))))
    words = read_answers(args.typed) if args.typed else drawn[: args.words]
    held_out = [*filter(is_held_out, drawn)][: args.words]
    with TemporaryDirectory() as home:
        workspace = replace(load_settings().workspace, home=Path(home))
        new = [writer.load(workspace).write(answer, DEFAULT_COUNT, None, 0, NEW).clues for answer in held_out]
        later = [(answer, clue.text) for answer, clues in zip(held_out, new, strict=True) for clue in clues[1:]]
        groups = {
            ("the first clue", "typed words" if args.typed else "any answers"): (words, our_clues(workspace, words)),
            (FIRST, "held-out answers"): (held_out, [clues[0].text if clues else "" for clues in new]),
            (LATER, "held-out answers"): ([answer for answer, _ in later], [clue for _, clue in later]),
            ("published", "held-out answers"): (held_out, [chance.choice(published[answer]) for answer in held_out]),
        }
        if args.networks:
            theirs = deepdown_clues(workspace, args.networks, Network.ATTENTION, held_out)
            groups["D-CA", "held-out answers"] = held_out, theirs
    key = [
        {"answer": answer, "group": group, "source": source, "clue": clue}
        for (source, group), (answers, clues) in groups.items()
        for answer, clue in zip(answers, clues, strict=True)
    ]
    shown = disguised if args.networks else str
    chance.shuffle(key)
    key = [{"id": str(number), **row} for number, row in enumerate(key)]
    sheet = [{"id": r["id"], "answer": r["answer"], "clue": shown(r["clue"]), "fair": ""} for r in key if r["clue"]]
    args.folder.mkdir(parents=True, exist_ok=True)
    write_table(args.folder / "key.tsv", key)
    write_table(args.folder / "sheet.tsv", sheet)


def score(args: argparse.Namespace) -> None:
    labels = {row["id"]: int(row["fair"]) for row in read_table(args.folder / "sheet.tsv")}
    tallies = defaultdict(list)
    for row in read_table(args.folder / "key.tsv"):
        tallies[row["source"], row["group"]].append(labels[row["id"]] if row["clue"] else None)
    tallies["all of the model's", "held-out answers"] = [
        label for source in (FIRST, LATER) for label in tallies[source, "held-out answers"] if label is not None
    ]
    print("| Source | Words | Fair | Unfair | No clue |")
    for (source, group), found in sorted(tallies.items()):
        print(f"| {source} | {group} | {found.count(1)} | {found.count(0)} | {found.count(None)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    steps = parser.add_subparsers(required=True)
    sheet, scoring = steps.add_parser("sheet"), steps.add_parser("score")
    for step, run in ((sheet, make_sheet), (scoring, score)):
        step.add_argument("folder", type=Path)
        step.set_defaults(run=run)
    sheet.add_argument("--networks", type=Path, help="the folder that `fiveby train deepdown` filled")
    sheet.add_argument("--puzzles", type=Path, required=True, help="puzzles later than those trained on")
    sheet.add_argument("--typed", type=Path, help="words as members type them, one on each line, for the first clue")
    sheet.add_argument("--words", type=int, default=100, help="how many held-out answers")
    sheet.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
