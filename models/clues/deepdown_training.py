"""Training DeepDowNN's networks, and writing clues with one."""

import json
import random
import zlib
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch.nn import functional

from models.api import ModelError, OnProgress, Progress
from models.api.clues import Network, Trained
from models.clues.checkpoints import Checkpoint, replacing, token_scores, training_device
from models.clues.deepdown import DeepDown
from models.clues.pairs import is_held_out
from models.clues.triples import CLUE_WORDS, Triple, Vocabulary, clue_words_of
from models.precision import fastest_dtype

FORMAT = "1"
BATCH = 128
LEARNING_RATE = 4e-3


def train(network: Network, data: Sequence[Triple], epochs: int, folder: Path, on_progress: OnProgress) -> Trained:
    training = [triple for triple in data if not is_held_out(triple.word)]
    held_out = [triple for triple in data if is_held_out(triple.word)]
    if not training or not held_out:
        raise ModelError("These files have too few clues for dictionary words to train on. It takes some thousands.")
    torch.manual_seed(0)
    device, clue_words = training_device(), clue_words_of(data)
    vocabulary = Vocabulary(clue_words, data)
    model = DeepDown(network, vocabulary.vectors(), vocabulary.clue_words).to(device)
    # Starting from the words' frequencies saves the first epoch, which would otherwise go on learning them.
    counts = vocabulary.clues(training)[:, 1:].flatten().bincount(minlength=vocabulary.clue_words)
    model.scores.bias.data[2:] = (counts[2:] + 0.5).log()
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    path = folder / f"{network}.safetensors"
    checkpoint = Checkpoint(path.with_suffix(".checkpoint"), f"{epochs} {zlib.crc32(repr(data).encode())}", optimiser)

    shuffles = (random.Random(epoch).sample(training, len(training)) for epoch in range(epochs))
    batches = [order[at : at + BATCH] for order in shuffles for at in range(0, len(order), BATCH)]
    for step in range(checkpoint.resume(), len(batches)):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / len(batches))
        torch.autograd.backward(functional.cross_entropy(*_predict(model, vocabulary, batches[step])))
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        checkpoint.save_if_due(step + 1)
        on_progress(Progress(f"Training {network.upper()}", step + 1, len(batches)))

    with replacing(path) as partial:
        metadata = {"format": FORMAT, "network": network, "clue_words": json.dumps(clue_words)}
        save_file({name: tensor.cpu().clone() for name, tensor in model.state_dict().items()}, partial, metadata)
    checkpoint.discard()
    return Trained(path, len(training), *_evaluate(model.eval(), vocabulary, held_out))


def write(path: Path, prompts: Sequence[Triple], seed: int | None) -> list[str]:
    """A trained network's clue for each word and definition. Without a seed, each word is the likeliest."""
    with safe_open(path, "pt") as file:
        metadata = file.metadata()
    if metadata.get("format") != FORMAT:
        raise ModelError(f"{path} is not a network of this release. Run `fiveby train deepdown` again.")
    vocabulary = Vocabulary(json.loads(metadata["clue_words"]), prompts)
    model = DeepDown(Network(metadata["network"]), vocabulary.vectors(), vocabulary.clue_words).eval()
    model.load_state_dict(load_file(path))
    chance = None if seed is None else torch.Generator().manual_seed(seed)
    written = model.write(vocabulary.sources(prompts), CLUE_WORDS, chance)
    return [" ".join(vocabulary.words[number] for number in clue) for clue in written]


def _predict(model: DeepDown, vocabulary: Vocabulary, batch: Sequence[Triple]) -> tuple[torch.Tensor, torch.Tensor]:
    device = model.vectors.device
    with torch.autocast(device.type, torch.bfloat16, enabled=fastest_dtype(device) is torch.bfloat16):
        logits, wanted = model(vocabulary.sources(batch).to(device), vocabulary.clues(batch).to(device))
    return logits, wanted


@torch.no_grad()
def _evaluate(model: DeepDown, vocabulary: Vocabulary, data: Sequence[Triple]) -> tuple[float, float]:
    return token_scores(_predict(model, vocabulary, data[at : at + BATCH]) for at in range(0, len(data), BATCH))
