"""Sampling many different clues at once: beam search with noise, one beam for each prompt and style."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import torch

from models.api.clues import Kind, Level
from models.clues.language import END, START, LanguageModel, style

MAX_TOKENS = 12
CHOICES = 10  # next tokens considered for each unfinished clue
NOISE = 0.4  # at 1, choices would follow the model's own probabilities; at 0, every seed would give the same
GIVE_UP_BELOW = -13.0  # log probability


@dataclass(frozen=True)
class Beam:
    prompt: int  # an index into the prompts
    kind: Kind
    level: Level
    width: int


@dataclass(frozen=True)
class Sample:
    beam: Beam
    ids: tuple[int, ...] = ()
    log_probability: float = 0.0
    text: str = ""
    row: int = 0  # of its parent, in the step before


@torch.inference_mode()
def search(
    model: LanguageModel, prompts: Sequence[str], beams: Sequence[Beam], allowed: Callable[[str], bool], seed: str
) -> list[Sample]:
    """Finished clues. `allowed` sees each as it grows, so no effort goes to one that is already ruled out."""
    chance, allowed = random.Random(seed), cache(allowed)
    memory = model.read(prompts)
    growing, finished = [Sample(beam) for beam in beams], list[Sample]()
    ancestry = torch.zeros(1, 0, dtype=torch.bool)
    for position in range(MAX_TOKENS):
        # A token sees what its parent saw, and itself.
        inherited = ancestry[[sample.row for sample in growing]]
        ancestry = torch.cat([inherited, torch.eye(len(growing), dtype=torch.bool)], dim=1)
        logits = model.network.decode(
            memory,
            torch.tensor([sample.ids[-1] if sample.ids else START for sample in growing]),
            owners=torch.tensor([sample.beam.prompt for sample in growing]),
            positions=torch.full((len(growing),), position),
            visible=ancestry,
            styles=torch.tensor([style(sample.beam.kind, sample.beam.level) for sample in growing]),
        )
        best = logits.log_softmax(-1).topk(CHOICES)
        options: dict[Beam, list[tuple[float, float, int, int]]] = {beam: [] for beam in beams}
        for row, sample in enumerate(growing):
            for step, token in zip(best.values[row].tolist(), best.indices[row].tolist(), strict=True):
                total = sample.log_probability + step
                if total > GIVE_UP_BELOW and (token == END or token > END + 1):  # 0 is padding, 2 unknown
                    options[sample.beam].append((total - NOISE * math.log(chance.expovariate(1)), total, row, token))

        parents, growing = growing, []
        for beam, ranked in options.items():
            # Every two finished clues narrow their beam by one. That leaves room for longer clues to finish.
            room = beam.width - sum(sample.beam is beam for sample in finished) // 2
            for _, total, row, token in sorted(ranked, reverse=True):
                if room <= 0:
                    break
                ids = (*parents[row].ids, token)
                if allowed(text := model.tokenizer.decode(list(ids))):
                    (finished if token == END else growing).append(Sample(beam, ids, total, text, row))
                    room -= 1
        if not growing:
            break
    return finished
