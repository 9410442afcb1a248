"""Tuning the language model to answer clues, for the thorough reading."""

import math
import random
import zlib
from pathlib import Path

import numpy as np

from models.api import OnProgress, Workspace
from models.clues import installation
from models.clues.checkpoints import training_device
from models.clues.pairs import Target, TrainingExample
from models.clues.tuning import TunableModel, tune
from models.difficulty.reader import STYLE, lead_in, prompt_for
from models.difficulty.references import refers_elsewhere
from models.difficulty.scale import is_mini
from models.difficulty.training import written
from models.difficulty.vocabulary import Vocabulary
from models.lexicon import checked_arrays
from models.lexicon.clues import CluedAnswer, ClueSet
from models.lexicon.documents import Arrays

# Few clues are needed: the pretrained model has the knowledge, and only has to learn the task.
_CLUES_OF_EACH_KIND = 2500  # from Minis, and from dailies
_EVERYDAY_PASSES = 2
_LATEST_DAILIES = 1500
_EXAMPLES_IN_A_PASS = 20


def train_reader(
    puzzles: list[ClueSet],
    vocabulary: Vocabulary,
    workspace: Workspace,
    effort: float,
    scratch: Path,
    on_progress: OnProgress,
) -> Arrays:
    """The adapters. They are kept in `scratch` too, so that a rerun after an interruption does not tune them again."""
    count = math.ceil(_CLUES_OF_EACH_KIND * effort)
    entries = _choose(puzzles, count) + written.everyday()[0][:count] * _EVERYDAY_PASSES
    kept = scratch / f"reader-{zlib.crc32(repr([(e.clue, e.answer) for e in entries]).encode()):08x}"
    if kept.exists():
        return checked_arrays.loads(kept.read_bytes())
    model = TunableModel(installation.base_model(workspace).locate(), training_device())

    def example(entry: CluedAnswer) -> TrainingExample:
        row = vocabulary.rows_by_length[len(entry.answer)].get(entry.answer)
        spelling = model.tokens.cased(entry.answer if row is None else vocabulary.spellings[row])
        target = f"{lead_in(entry.clue)} {spelling}".strip()
        return TrainingExample(entry.answer, prompt_for(entry.clue), [Target(target, *STYLE)])

    examples, checkpoint = [*map(example, entries)], kept.with_suffix(".checkpoint")
    task = "Tuning the language model to read clues"
    tuned = tune(model, examples, 1, checkpoint, on_progress, task=task, examples_in_a_pass=_EXAMPLES_IN_A_PASS)
    adapters: Arrays = {name: values.numpy().astype(np.float16) for name, values in tuned.items()}
    checked_arrays.write(kept, adapters)
    return adapters


def _choose(puzzles: list[ClueSet], count: int) -> list[CluedAnswer]:
    chance, chosen = random.Random(0), []
    for kind in ([*filter(is_mini, puzzles)], [p for p in puzzles if not is_mini(p)][-_LATEST_DAILIES:]):
        usable = (e for puzzle in kind for e in puzzle.entries if e.usable and not refers_elsewhere(e.clue))
        distinct = list({(entry.clue, entry.answer): entry for entry in usable}.values())
        chosen += chance.sample(distinct, min(count, len(distinct)))
    return chosen
