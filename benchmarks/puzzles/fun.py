"""A blind judgement of fun: our easy, medium and hard 5x5s, beside published Minis.

python -m benchmarks.puzzles.fun sheet FOLDER CLUES GRIDS
python -m benchmarks.puzzles.fun score FOLDER

CLUES is a table of published Minis with the columns date, number, direction, answer and clue, and GRIDS one with date
and grid (rows parted by /). Between the two steps, read FOLDER/puzzles.txt and fill in the last column of
FOLDER/fun.tsv, from 1 (a chore) to 5 (a delight), without opening the key.
"""

import argparse
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from statistics import mean, stdev

from benchmarks.clues.common import STRAIGHT_QUOTES, read_table, write_table
from models.api import Workspace, ignore_progress
from models.api.clues import Level
from models.api.construction import SMALL, MakeMinis, days_from_a_monday, level_of
from models.construction.jobs import handle
from models.lexicon.clue_files import read_puzzles
from models.lexicon.clues import CluedAnswer

EACH = 20
PUBLISHED = "published"


def written(rows: Iterable[str], entries: Iterable[CluedAnswer]) -> str:
    """One layout for every puzzle, whatever its source."""
    ordered = sorted(entries, key=lambda entry: (entry.label.endswith("Down"), int(entry.label.partition("-")[0])))
    return "\n".join([*rows, *(f"{e.label} {e.answer}: {e.clue.translate(STRAIGHT_QUOTES)}" for e in ordered)])


def ours(chance: random.Random) -> list[tuple[str, str]]:
    """From a new league's first weeks, each of which has one hard 5x5."""
    levels = tuple(map(level_of, islice(days_from_a_monday(), 7 * EACH)))
    with tempfile.TemporaryDirectory() as home:
        made = handle(MakeMinis(chance.getrandbits(128), levels), Workspace(Path(home), Path(home)), ignore_progress)
    return [
        (level, written(mini.rows, (CluedAnswer(e.name.replace(" ", "-"), e.clue, e.answer) for e in mini.entries)))
        for level in Level
        for mini in chance.sample([mini for mini in made if mini.level is level and mini.width == SMALL], EACH)
    ]


def published(clue_table: Path, grid_table: Path, chance: random.Random) -> list[tuple[str, str]]:
    grids = {row["date"]: row["grid"].split("/") for row in read_table(grid_table)}
    small = [mini for mini in read_puzzles(clue_table) if [*map(len, grids.get(mini.title, []))] == [SMALL] * SMALL]
    return [(PUBLISHED, written(grids[mini.title], mini.entries)) for mini in chance.sample(small, EACH)]


def make_sheet(folder: Path, clue_table: Path, grid_table: Path, seed: int) -> None:
    chance = random.Random(seed)
    puzzles = [*published(clue_table, grid_table, chance), *ours(chance)]
    chance.shuffle(puzzles)
    folder.mkdir(parents=True, exist_ok=True)
    texts = (f"Puzzle {number}\n{text}\n" for number, (_, text) in enumerate(puzzles, 1))
    (folder / "puzzles.txt").write_text("\n".join(texts), encoding="utf-8")
    write_table(folder / "fun.tsv", [{"puzzle": str(number), "fun": ""} for number in range(1, len(puzzles) + 1)])
    write_table(folder / "fun-key.tsv", [{"key": source} for source, _ in puzzles])


def score(folder: Path) -> None:
    marks = defaultdict(list)
    for row, secret in zip(read_table(folder / "fun.tsv"), read_table(folder / "fun-key.tsv"), strict=True):
        marks[secret["key"]].append(float(row["fun"]))
    for source in (PUBLISHED, *Level):
        average, error = mean(marks[source]), stdev(marks[source]) / len(marks[source]) ** 0.5
        print(f"{source}: {average:.2f} of 5, with a standard error of {error:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    steps = parser.add_subparsers(dest="step", required=True)
    sheet = steps.add_parser("sheet")
    for name in ("folder", "clues", "grids"):
        sheet.add_argument(name, type=Path)
    sheet.add_argument("--seed", type=int, default=0)
    steps.add_parser("score").add_argument("folder", type=Path)
    args = parser.parse_args()
    if args.step == "score":
        score(args.folder)
    else:
        make_sheet(args.folder, args.clues, args.grids, args.seed)


if __name__ == "__main__":
    main()
