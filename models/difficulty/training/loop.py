"""The network's training loop: a sampled softmax over answers of the same length as the right one."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.difficulty.answer_inputs import NO_MEMORY, WIDTH, AnswerInputs
from models.difficulty.encoder import Encoder
from models.difficulty.network import Network
from models.difficulty.pieces import PAD
from models.precision import fastest_dtype

_LONG = 9  # answers from this length on are few, and share their batches
_RIVALS = 3000  # wrong answers sampled for each batch's softmax
_PIECE_DROPOUT = 0.1
_SQUARED_GRADIENT = 1e-6  # roughly what one example adds to Adagrad's sum for a row of a table


@dataclass(frozen=True)
class Examples:
    """Distinct clue-answer pairs, a row for each."""

    clues: Tensor  # [pairs, pieces]
    answer: Tensor  # [pairs]: a row of `answers`
    lateness: Tensor  # [pairs]: -1 for Monday to 1 for Saturday, or NaN
    answers: AnswerInputs[Tensor]
    lengths: Tensor  # [answers]


@dataclass(frozen=True)
class Stage:
    rows: Tensor  # of the examples, in the rough order of teaching; a row may come more than once
    deep: bool
    batch: int
    rate: float  # of the dense layers
    table_rate: float  # of the pieces and memories
    tunes_encoder: bool = True


@torch.no_grad()
def initialise(network: Network, encoder: Encoder, examples: Examples) -> None:
    """Start both readings in the encoder's own space, so that words that no example holds keep a meaning."""
    every_piece = torch.arange(encoder.vocabulary)[:, None]
    alone = torch.cat([encoder.encode(batch) for batch in torch.split(every_piece, 2048)])
    centre = alone.mean(0)
    axes = torch.linalg.eigh(torch.cov(alone.T)).eigenvectors[:, -WIDTH:]
    seen = torch.cat([examples.clues.flatten(), examples.answers.gloss.flatten()])
    share = torch.bincount(seen[seen != PAD], minlength=encoder.vocabulary) / (seen != PAD).sum()
    network.pieces.copy_(functional.normalize((alone - centre) @ axes) * (1e-3 / (1e-3 + share))[:, None].sqrt())
    network.from_encoder.weight.copy_(axes.T)
    network.from_encoder.bias.zero_()
    nn.init.eye_(network.from_spelling.weight)
    nn.init.eye_(network.from_gloss.weight)
    for parameter in network.refine_bag[-1].parameters():
        parameter.zero_()


def _batches(examples: Examples, stage: Stage) -> list[Tensor]:
    """Each batch holds answers of one length, since only those are ever rivals."""
    groups = examples.lengths[examples.answer[stage.rows]].clamp(3, _LONG)
    places = [batch for group in torch.unique(groups) for batch in (groups == group).nonzero()[:, 0].split(stage.batch)]
    return [stage.rows[batch] for batch in sorted(places, key=lambda batch: int(batch[len(batch) // 2]))]


def _rival_sampler(examples: Examples, batch: int) -> Callable[[Tensor], tuple[Tensor, Tensor, Tensor]]:
    groups = examples.lengths.clamp(3, _LONG)
    counts = torch.bincount(examples.answer, minlength=len(groups)).float()

    def shares(weights: Tensor) -> Tensor:
        return weights / torch.zeros(_LONG + 1).index_add(0, groups, weights)[groups]

    drawn = (_RIVALS * shares(counts.sqrt())).clamp(max=1)
    present = 1 - (1 - drawn) * (1 - shares(counts)) ** batch
    # Added to the logits. The first term supplies each answer's frequency, so that the cosine learns only what the clue
    # adds. The second corrects for how often the answer is sampled.
    offsets = 0.8 * counts.log() - present.log()

    def sample(right: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The answers to choose among, the right ones' places among them, and each one's offset."""
        chosen = (groups == groups[right[0]]) & (torch.rand(len(groups)) < drawn)
        chosen[right] = True
        rivals = chosen.nonzero()[:, 0]
        return rivals, torch.searchsorted(rivals, right), offsets[rivals]

    return sample


def teach(network: Network, encode: Callable[[Tensor], Tensor], examples: Examples, stage: Stage) -> Iterator[int]:
    """Train for one stage, yielding the size of each batch. `encode` runs the encoder on rows of examples."""
    tables = [network.pieces, network.memories]
    dense = [parameter for parameter in network.parameters() if all(parameter is not table for table in tables)]
    optimisers = [
        torch.optim.AdamW(dense, stage.rate, betas=(0.9, 0.98), weight_decay=0, fused=True),
        torch.optim.Adagrad(tables, stage.table_rate, initial_accumulator_value=1e-7),
    ]
    if not stage.tunes_encoder:
        _steady(optimisers[1], network, examples)
    batches = _batches(examples, stage)
    warm_up = math.ceil(len(batches) / 40)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / warm_up, 1 - step / len(batches)))
        for each in optimisers
    ]
    sample_rivals = _rival_sampler(examples, stage.batch)
    dtype = fastest_dtype()
    for rows in batches:
        clues = examples.clues[rows]
        rivals, right, offsets = sample_rivals(examples.answer[rows])
        answers = network.answers(AnswerInputs(*(each[rivals] for each in examples.answers)))
        readings = [network.bag_reading(_thinned(clues))]
        loss = torch.zeros(())
        if stage.deep:
            encoded = encode(rows)
            readings.append(network.deep_reading(encoded))
            dated = ~examples.lateness[rows].isnan()
            errors = network.lateness(encoded, answers[right].detach())[dated] - examples.lateness[rows][dated]
            loss = 2 * errors.square().sum() / len(rows)
        for reading, sharpness in zip(readings, network.log_sharpness.exp(), strict=False):
            logits = ((reading * sharpness).to(dtype) @ answers.to(dtype).T).float() + offsets
            loss = loss + functional.cross_entropy(logits, right)
        torch.autograd.backward(loss)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        yield len(rows)


def _steady(optimiser: torch.optim.Optimizer, network: Network, examples: Examples) -> None:
    """Start Adagrad as if it had just taught every example, so that a row moves less the more it has learnt from."""
    pieces, memories = examples.clues.flatten(), examples.answers.memory[examples.answer]
    for table, uses in ((network.pieces, pieces), (network.memories, memories[memories != NO_MEMORY])):
        optimiser.state[table]["sum"] += _SQUARED_GRADIENT * torch.bincount(uses, minlength=len(table))[:, None]


def _thinned(clues: Tensor) -> Tensor:
    """Token dropout, so that the bag reading learns words and not whole clues. Short clues are left whole."""
    dropped = (torch.rand(clues.shape) < _PIECE_DROPOUT) & ((clues != PAD).sum(1, keepdim=True) > 3)
    kept = clues.masked_fill(dropped, PAD)
    return kept.gather(1, (kept == PAD).argsort(dim=1, stable=True))
