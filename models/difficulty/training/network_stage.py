"""Training the network, which is the long part. Each finished stage is saved, so an interrupted run resumes from it."""

import warnings
import zlib
from pathlib import Path

import torch

from models.api import OnProgress, Progress
from models.difficulty.encoder import Encoder
from models.difficulty.network import Network
from models.difficulty.training import loop
from models.difficulty.training.examples import TrainingSet, final_stage, stages
from models.difficulty.training.loop import Stage
from models.lexicon import checked_arrays


def train_network(
    training_set: TrainingSet, encoder: Encoder, effort: float, scratch: Path, on_progress: OnProgress
) -> Network:
    torch.manual_seed(0)
    network = Network(encoder.vocabulary, encoder.width, training_set.vocabulary.memories)
    for number, (task, stage) in enumerate(stages(training_set.eras, effort).items()):
        _teach(network, encoder, training_set, stage, scratch / f"stage-{number}-{effort:g}", task, on_progress)
    return network


def finish_network(
    network: Network, training_set: TrainingSet, encoder: Encoder, effort: float, scratch: Path, on_progress: OnProgress
) -> None:
    """The last stage, on a training set that has the clue bank too."""
    torch.manual_seed(0)
    stage = final_stage(training_set.eras, effort)
    _teach(network, encoder, training_set, stage, scratch / f"stage-bank-{effort:g}", "Teaching the bank", on_progress)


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
    done = 0
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse invariant checks")  # from inside torch's Adagrad
        for taught in loop.teach(network, encoder, examples, stage):
            on_progress(Progress(task, done := done + taught, len(stage.rows)))
    checked_arrays.write(checkpoint, {name: values.numpy() for name, values in network.state_dict().items()})


def _restore(network: Network, checkpoint: Path) -> bool:
    try:
        arrays = checked_arrays.loads(checkpoint.read_bytes())
    except (FileNotFoundError, checked_arrays.ChecksumError):
        return False
    network.load_state_dict({name: torch.tensor(values) for name, values in arrays.items()})
    return True
