"""Fitting the small networks that `Rereading.output` runs."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from models.difficulty.hardness import Vector
from models.lexicon.documents import Arrays

_FOLDS, _HIDDEN, _STEPS, _RATE = 5, 12, 300, 0.02
_LINEAR_PENALTY = 3e-4


def fit(
    features: Vector, targets: Vector, clues: NDArray[np.int64], *, penalty: float, logistic: bool
) -> tuple[Arrays, Vector]:
    """The mean of several networks, each fitted without some of the clues, and each row's score from the one that
    went without it. `clues` numbers each row's clue.
    """
    centre, spread = features.mean(0), features.std(0)
    centre[0], spread[spread < 1e-9] = 0, 1
    standardise = np.diag(1 / spread)
    standardise[0] -= centre / spread  # the first feature is 1, so a matrix can subtract the centre too
    x, y = (torch.tensor(each, dtype=torch.float32) for each in (features @ standardise, targets))
    held_out = torch.tensor(clues % _FOLDS == np.arange(_FOLDS)[:, None])

    torch.manual_seed(0)
    linear = torch.zeros(_FOLDS, x.shape[1], requires_grad=True)
    hidden = (0.1 * torch.randn(x.shape[1], _FOLDS * _HIDDEN)).requires_grad_()
    output = (0.1 * torch.randn(_FOLDS, _HIDDEN)).requires_grad_()

    def scores() -> torch.Tensor:
        """[folds, rows]"""
        return linear @ x.T + ((x @ hidden).tanh().view(-1, _FOLDS, _HIDDEN) * output).sum(2).T

    miss = functional.binary_cross_entropy_with_logits if logistic else functional.huber_loss
    optimiser = torch.optim.Adam([linear, hidden, output], _RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for _ in range(_STEPS):
        loss = miss(scores(), y.expand(_FOLDS, -1), reduction="none")[~held_out].mean() * _FOLDS
        loss += penalty * (hidden.square().sum() + output.square().sum())
        optimiser.zero_grad()
        torch.autograd.backward(loss + _LINEAR_PENALTY * linear[:, 1:].square().sum())
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        layers: Arrays = {
            "linear": standardise @ linear.mean(0).numpy(),
            "hidden": standardise @ hidden.detach().numpy(),
            "output": output.detach().flatten().numpy() / _FOLDS,
        }
        return layers, (scores() * held_out).sum(0).numpy().astype(float)
