"""A blind judgement of the bank: are its clues fair, and are they as good as a published Mini's?

python -m benchmarks.clues.bank sheet FOLDER MINIS
python -m benchmarks.clues.bank score FOLDER

Between the two, fill in the last column of FOLDER/fair.tsv (1 or 0) and of FOLDER/pairs.tsv (A, B or = for the better
clue) without opening the keys. fair.tsv has clues of long answers and further easy clues, among published
clues for the same answers.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from benchmarks.clues.common import STRAIGHT_QUOTES, clues_by_answer, read_table, write_table
from models.bank import files
from models.difficulty.references import refers_elsewhere

SAMPLE = 300
LONG = 6  # letters


def make_sheets(folder: Path, minis: Path, seed: int) -> None:
    chance, bank = random.Random(seed), files.shipped()
    published = [
        (answer, clue.translate(STRAIGHT_QUOTES))
        for answer, clues in clues_by_answer([minis]).items()
        for clue in clues
        if answer in bank and not refers_elsewhere(clue) and "<" not in clue
    ]
    banked = [
        (entry.answer, clue)
        for entry in bank.values()
        for clue in (*entry.more_easy, *(entry.clues.values() if len(entry.answer) >= LONG else ()))
    ]
    singles = [("bank", *pair) for pair in chance.sample(banked, SAMPLE)]
    one_each = dict(chance.sample(published, len(published)))
    singles += [("published", answer, one_each[answer]) for _, answer, _ in singles if answer in one_each]
    chance.shuffle(singles)
    pairs = []
    for answer, theirs in chance.sample(published, SAMPLE):
        ours, side = chance.choice(bank[answer].every_clue)[1], chance.choice("AB")
        pairs.append((side, answer, *((ours, theirs) if side == "A" else (theirs, ours))))
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows, columns in (("fair", singles, ("answer", "clue")), ("pairs", pairs, ("answer", "A", "B"))):
        sheet = [
            {"id": str(at), **dict(zip(columns, row[1:], strict=True)), "label": ""} for at, row in enumerate(rows)
        ]
        write_table(folder / f"{name}.tsv", sheet)
        write_table(folder / f"{name}-key.tsv", [{"key": row[0]} for row in rows])


def score(folder: Path) -> None:
    def labelled(name: str) -> list[tuple[str, str]]:
        sheet, key = (read_table(folder / f"{name}{ending}.tsv") for ending in ("", "-key"))
        return [(secret["key"], row["label"]) for row, secret in zip(sheet, key, strict=True)]

    fair = Counter(source for source, label in labelled("fair") if int(label))
    for source, total in Counter(source for source, _ in labelled("fair")).items():
        print(f"Fair: {fair[source]} of {total} {source} clues")
    verdicts = Counter(
        "as good" if label == "=" else "better" if label == ours else "worse" for ours, label in labelled("pairs")
    )
    print(f"Beside a published clue for the same answer, the bank's is: {dict(verdicts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["sheet", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("minis", type=Path, nargs="?")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.step == "score":
        score(args.folder)
    elif args.minis:
        make_sheets(args.folder, args.minis, args.seed)
    else:
        parser.error("a sheet needs a table of published Minis")


if __name__ == "__main__":
    main()
