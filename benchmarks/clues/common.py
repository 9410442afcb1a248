"""What the clue benchmarks share."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from models.api import Workspace
from models.api.clues import EVERY_SOURCE, Level, Network, Source
from models.clues import deepdown_training, writer
from models.clues.triples import Triple, first_definition
from models.lexicon import dictionary
from models.lexicon.clue_files import read_clues

Row = dict[str, str]
NEW = frozenset({Source.MODEL})
STRAIGHT_QUOTES = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'"})  # curly ones would tell a clue's source


def clues_by_answer(files: Iterable[Path]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for file in files:
        for row in read_clues(file):
            found[row.answer].append(row.clue)
    return dict(found)


def our_clues(
    workspace: Workspace, answers: Sequence[str], level: Level | None = None, sources: frozenset[Source] = EVERY_SOURCE
) -> list[str]:
    """The first clue for each answer, or nothing."""
    written = (writer.load(workspace).write(answer, 1, level, seed=0, sources=sources) for answer in answers)
    return [each.clues[0].text if each.clues else "" for each in written]


def deepdown_clues(
    workspace: Workspace, folder: Path, network: Network, answers: Sequence[str], seed: int | None = None
) -> list[str]:
    words = dictionary.load(workspace)
    prompts = [Triple(answer.lower(), first_definition(answer, words)) for answer in answers]
    return deepdown_training.write(folder / f"{network}.safetensors", prompts, seed)


def write_table(path: Path, rows: Sequence[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
        table.writeheader()
        table.writerows(rows)


def read_table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
