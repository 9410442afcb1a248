"""Fitting the mixer, by the likelihood of held-out answers."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from models.difficulty.evidence import SHORTLIST
from models.difficulty.guesser import Guesser
from models.difficulty.mixer import Mixer
from models.lexicon.clues import CluedAnswer

_SIFTING_CLUES = 1200
_PASSES, _BATCH = 10, 256


@dataclass(frozen=True)
class Cases:
    """Held-out clues as the mixer sees them, a row for each."""

    features: Tensor
    context: Tensor
    outcome: Tensor  # the answer's place among the mixer's outputs
    log_share: Tensor  # of the answer in that place's probability, which for "all other words" is less than all of it
    i: Tensor
    n: Tensor


def fit_sifting(mixer: Mixer, guesser: Guesser, entries: list[CluedAnswer]) -> None:
    """The linear model has a dozen weights, so a few clues are enough, and each can be set against every word."""
    by_length = defaultdict(list)
    for entry in entries[:_SIFTING_CLUES]:
        if entry.answer in guesser.candidates(len(entry.answer)).rows:
            by_length[len(entry.answer)].append(entry)
    groups = []
    for length, group in by_length.items():
        candidates, (_, readings) = guesser.candidates(length), guesser.networks.read([entry.clue for entry in group])
        right = torch.tensor([candidates.rows[entry.answer] for entry in group])
        groups.append(
            (*map(torch.from_numpy, (readings, candidates.vectors.astype(np.float32), candidates.traits)), right)
        )
    optimiser = torch.optim.LBFGS(
        [mixer.reading_weights, mixer.trait_weights], max_iter=25, line_search_fn="strong_wolfe"
    )

    def loss() -> float:
        optimiser.zero_grad()
        total = 0.0
        for *inputs, right in groups:
            miss = functional.cross_entropy(mixer.sift(*inputs), right, reduction="sum") / _SIFTING_CLUES
            torch.autograd.backward(miss)
            total += miss.item()
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]


def collect(guesser: Guesser, entries: list[CluedAnswer]) -> list[tuple[object, ...]]:
    """The fields of `Cases`, for each entry."""
    rows: list[tuple[object, ...]] = []
    for at, guess in guesser.guesses([(entry.clue, len(entry.answer)) for entry in entries]):
        found, row = guess.evidence, guess.candidates.rows.get(entries[at].answer)
        if row is None:
            outcome, log_share = SHORTLIST + 1, 0.0
        elif row in found.shortlist:
            outcome, log_share = found.shortlist.tolist().index(row), 0.0
        else:
            outcome, log_share = SHORTLIST, found.sifted[row] - found.context[0]
        i = 0 if row is None else found.counts[row]
        rows.append((found.features, found.context, outcome, log_share, i, found.counts.sum()))
    return rows


def fit_reweighing(mixer: Mixer, rows: list[tuple[object, ...]]) -> None:
    """The likelihood is that of the MAP estimate, so the prior's strength is fitted with the rest."""
    cases = Cases(*(torch.from_numpy(np.array(column, np.float32)) for column in zip(*rows, strict=True)))
    groups = [
        {"params": [*mixer.reweigh.parameters(), *mixer.remainder.parameters()]},
        {"params": [mixer.log_strength]},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.0)
    steps = _PASSES * math.ceil(len(rows) / _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [6e-3, 2e-2], total_steps=steps)
    for batch in (batch for _ in range(_PASSES) for batch in torch.split(torch.randperm(len(rows)), _BATCH)):
        log_q = mixer(cases.features[batch], cases.context[batch]).gather(1, cases.outcome[batch, None].long())
        log_prior = mixer.log_strength + log_q.squeeze(1) + cases.log_share[batch]
        log_map = torch.logaddexp(cases.i[batch].log(), log_prior) - (cases.n[batch] + mixer.log_strength.exp()).log()
        optimiser.zero_grad()
        torch.autograd.backward(-log_map.mean())
        optimiser.step()
        schedule.step()
