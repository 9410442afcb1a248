"""Training the network, which is the long part. Each finished stage is saved, so an interrupted run resumes from it."""

import math
import warnings
import zlib
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.api import ModelError, OnProgress, Progress
from models.difficulty import weights
from models.difficulty.encoder import Encoder
from models.difficulty.network import Network
from models.difficulty.training import loop
from models.difficulty.training.encodings import encode_all
from models.difficulty.training.examples import TrainingSet, bank_stage, memory_stage, stages
from models.difficulty.training.loop import Stage
from models.difficulty.vocabulary import Vocabulary
from models.lexicon import checked_arrays
from models.lexicon.answers import grid_form

_KEPT_OF_MEMORIES, _KEPT_OF_THE_REST = 0.75, 0.5
_SAME_PUZZLES_WITHIN = 0.002  # of the count of distinct clues, since a later release may read a few of them differently


def train_network(
    training_set: TrainingSet, encoder: Encoder, effort: float, scratch: Path, on_progress: OnProgress
) -> Network:
    torch.manual_seed(0)
    network = Network(encoder.vocabulary, encoder.width, training_set.vocabulary.memories)
    for number, (task, stage) in enumerate(stages(training_set.eras, effort).items()):
        _teach(network, encoder, training_set, stage, scratch / f"stage-{number}-{effort:g}", task, on_progress)
    return network


def stored_network(stored: weights.Weights, vocabulary: Vocabulary, encoder: Encoder) -> Network:
    """With its memories in the rows of `vocabulary`, which must come from the same puzzles."""
    before = Vocabulary.from_arrays(stored.vocabulary, len(stored.network["memories"]))
    if not math.isclose(before.uses[:, 0].sum(), vocabulary.uses[:, 0].sum(), rel_tol=_SAME_PUZZLES_WITHIN):
        raise ModelError("To train further, give the files and years that the weights in use were trained on.")
    network = Network(encoder.vocabulary, encoder.width, before.memories)
    network.load_state_dict({name: torch.tensor(values) for name, values in weights.expand(stored.network).items()})
    move_memories(network, before, vocabulary)
    return network


def move_memories(network: Network, before: Vocabulary, after: Vocabulary) -> None:
    """Each answer keeps its memory, in its new row. One that had none starts with zeros, which change nothing."""
    rows = {grid_form(spelling): row for row, spelling in enumerate(before.spellings[: before.memories])}
    taken = [rows.get(grid_form(spelling), before.memories) for spelling in after.spellings[: after.memories]]
    network.memories = nn.Parameter(functional.pad(network.memories.detach(), (0, 0, 0, 1))[taken])


def teach_bank(
    network: Network, training_set: TrainingSet, encoder: Encoder, effort: float, scratch: Path, on_progress: OnProgress
) -> None:
    """For a training set that has the clue bank too."""
    torch.manual_seed(0)
    stage = bank_stage(training_set.eras, effort)
    _teach(network, encoder, training_set, stage, scratch / f"stage-bank-{effort:g}", "Teaching the bank", on_progress)


def memorise_bank(
    network: Network, training_set: TrainingSet, encoder: Encoder, effort: float, scratch: Path, on_progress: OnProgress
) -> None:
    """Only part of the change is kept. On held-out clues that keeps most of the gain, and forgets far less."""
    torch.manual_seed(0)
    before = {name: values.clone() for name, values in network.state_dict().items()}
    stage, start = memory_stage(training_set.eras, effort), zlib.crc32(network.memories.detach().numpy().data)
    stem = scratch / f"stage-memories-{effort:g}-{start:08x}"
    _teach(network, encoder, training_set, stage, stem, "Memorising the bank's answers", on_progress)
    for name, values in network.state_dict().items():
        values.lerp_(before[name], 1 - (_KEPT_OF_MEMORIES if name == "memories" else _KEPT_OF_THE_REST))


def _teach(
    network: Network,
    encoder: Encoder,
    training_set: TrainingSet,
    stage: Stage,
    stem: Path,
    task: str,
    on_progress: OnProgress,
) -> None:
    examples = training_set.examples
    key = zlib.crc32(examples.clues.numpy().data, zlib.crc32(examples.answer.numpy().data))
    checkpoint = stem.with_name(f"{stem.name}-{key:08x}")
    if _restore(network, checkpoint):
        return
    on_progress(Progress(task))
    torch.manual_seed(0)  # for each stage, so that a resumed run ends as an unbroken one does
    if not stage.deep:
        loop.initialise(network, encoder, examples)
    lessons = torch.unique(stage.rows)
    fixed = None
    if not stage.tunes_encoder:
        fixed = encode_all(examples.clues[lessons], network, encoder, stem.parent, on_progress)

    def encode(rows: Tensor) -> Tensor:
        if fixed is None:
            return encoder.encode(examples.clues[rows], network.adapters)
        return fixed[torch.searchsorted(lessons, rows)].float()

    done = 0
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse invariant checks")  # from inside torch's Adagrad
        for taught in loop.teach(network, encode, examples, stage):
            on_progress(Progress(task, done := done + taught, len(stage.rows)))
    checked_arrays.write(checkpoint, {name: values.numpy() for name, values in network.state_dict().items()})


def _restore(network: Network, checkpoint: Path) -> bool:
    try:
        arrays = checked_arrays.loads(checkpoint.read_bytes())
    except (FileNotFoundError, checked_arrays.ChecksumError):
        return False
    network.load_state_dict({name: torch.tensor(values) for name, values in arrays.items()})
    return True
