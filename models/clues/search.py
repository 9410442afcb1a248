"""Sampling many different clues at once: beam search with noise, one beam for each prompt and style."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from models.api.clues import Kind, Level
from models.clues.language import LanguageModel, likeliest_tokens
from models.clues.tokens import END, START, style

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


def search(
    model: LanguageModel, prompts: Sequence[str], beams: Sequence[Beam], allowed: Callable[[str], bool], seed: str
) -> list[Sample]:
    """Finished clues. `allowed` sees each as it grows, so no effort goes to one that is already ruled out."""
    chance, allowed = random.Random(seed), cache(allowed)
    decoding = model.read(prompts)
    growing, finished = [Sample(beam) for beam in beams], list[Sample]()
    ancestry = np.zeros((1, 0), bool)
    for position in range(MAX_TOKENS):
        # A token sees what its parent saw, and itself.
        inherited = ancestry[[sample.row for sample in growing]]
        needed = np.asarray(inherited.any(0))
        decoding.keep_only(needed)
        ancestry = np.hstack([inherited[:, needed], np.eye(len(growing), dtype=bool)])
        steps = decoding.next_tokens(
            [sample.ids[-1] if sample.ids else START for sample in growing],
            prompts=[sample.beam.prompt for sample in growing],
            positions=[position] * len(growing),
            visible=ancestry,
            styles=[style(sample.beam.kind, sample.beam.level) for sample in growing],
        )
        options: dict[Beam, list[tuple[float, float, int, int]]] = {beam: [] for beam in beams}
        for row, sample in enumerate(growing):
            for token in likeliest_tokens(steps[row], CHOICES):
                total = sample.log_probability + float(steps[row, token])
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
                if allowed(text := model.tokens.text(ids)):
                    (finished if token == END else growing).append(Sample(beam, ids, total, text, row))
                    room -= 1
        if not growing:
            break
    return finished
