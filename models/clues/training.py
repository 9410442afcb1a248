"""`fiveby train clues` and `fiveby train deepdown`, from files to saved weights."""

from collections.abc import Iterator
from pathlib import Path

import torch

from models.api import ModelError, OnProgress, Workspace
from models.api.clues import TrainDeepDown, Trained, TrainWriter
from models.bank import files as bank
from models.clues import deepdown_training, installation, pairs
from models.clues.checkpoints import replacing, token_scores, training_device
from models.clues.language import LanguageModel
from models.clues.triples import triples
from models.clues.tuning import TunableModel, passes_of, tune
from models.lexicon import dictionary
from models.lexicon.clue_files import read_clues
from models.lexicon.clues import Clue

MEANINGS_IN_A_PASS = 16  # most of the bank's have one clue, and a step on fewer would be noisy


def train_writer(request: TrainWriter, workspace: Workspace, on_progress: OnProgress) -> Trained:
    if request.decoder_only and not request.further:
        raise ModelError("`--decoder-only` keeps the encoder of the weights in use, so it needs `--further`.")
    folder = installation.base_model(workspace).locate()
    path = request.out or installation.own_folder(workspace) / installation.SHIPPED.name
    path.parent.mkdir(parents=True, exist_ok=True)
    start = installation.read_adapters(workspace) if request.further else {}
    published = _read(request.files, on_progress)
    words, whole_bank = dictionary.load(workspace), not request.files
    examples = list(pairs.examples(published, words, on_progress, bank.shipped(), request.least_clues, whole_bank))
    training = [example for example in examples if not pairs.is_held_out(example.answer)]
    held_out = [example for example in examples if pairs.is_held_out(example.answer)]
    if not training or not held_out:
        raise ModelError("These files have too few plain clues for dictionary words to train on. It takes thousands.")

    fixed_encoder = LanguageModel(workspace, start) if request.decoder_only else None
    model = TunableModel(folder, training_device(), fixed_encoder=fixed_encoder)
    tensors = {name: torch.from_numpy(array) for name, array in start.items()}
    checkpoint = path.with_suffix(".checkpoint")
    adapters = tune(
        model, training, request.epochs, checkpoint, on_progress, examples_in_a_pass=MEANINGS_IN_A_PASS, start=tensors
    )
    with replacing(path) as partial:
        partial.write_bytes(installation.pack_adapters({name: a.numpy() for name, a in adapters.items()}, folder))
    with torch.no_grad():
        scores = token_scores(map(model.predict, passes_of(held_out)))
    return Trained(path, sum(len(example.targets) for example in training), *scores)


def train_deepdown(request: TrainDeepDown, workspace: Workspace, on_progress: OnProgress) -> list[Trained]:
    data = triples(_read(request.files, on_progress), dictionary.load(workspace))
    folder = request.out or installation.own_folder(workspace)
    return [deepdown_training.train(network, data, request.epochs, folder, on_progress) for network in request.networks]


def _read(files: tuple[Path, ...], on_progress: OnProgress) -> Iterator[Clue]:
    for file in files:
        yield from read_clues(file, on_progress)
