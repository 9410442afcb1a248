"""Combining the network's scores and the search's matches into q, the probability of each word of one length.

First a linear model scores every word ("sifting"). A small network then rescores the best 64 with the search's
matches, and sets how much probability is left for the other words and for answers outside the word list. All of it is
fitted by likelihood on clues that the network never saw, which is what calibrates q.
"""

import torch
from torch import Tensor, nn

from models.difficulty.candidates import TRAITS
from models.difficulty.evidence import CONTEXT, COSINE_SCALE, FEATURES, SHORTLIST

_HIDDEN = 48


class Mixer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.reading_weights = nn.Parameter(torch.ones(2))
        self.trait_weights = nn.Parameter(torch.zeros(TRAITS))
        self.reweigh = nn.Sequential(
            nn.Linear(FEATURES + CONTEXT, _HIDDEN),
            nn.GELU(),
            nn.Linear(_HIDDEN, _HIDDEN),
            nn.GELU(),
            nn.Linear(_HIDDEN, 1),
        )
        self.remainder = nn.Sequential(nn.Linear(CONTEXT, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 2))
        self.log_strength = nn.Parameter(torch.tensor(4.0))  # of the Beta prior: the s in (i + s*q) / (n + s)

    def sift(self, readings: Tensor, vectors: Tensor, traits: Tensor) -> Tensor:
        """[clues, 2, WIDTH], [words, WIDTH] and [words, TRAITS] to scores, [clues, words]."""
        blend = (readings * self.reading_weights[:, None]).sum(1) * COSINE_SCALE
        return blend @ vectors.float().t() + traits @ self.trait_weights

    def forward(self, features: Tensor, context: Tensor) -> Tensor:
        """Log probabilities of the shortlist, of all other words, and of no listed word: [clues, SHORTLIST + 2]."""
        inputs = torch.cat([features, context[:, None].expand(-1, SHORTLIST, -1)], 2)
        listed = features[..., 0] + self.reweigh(inputs.clamp(-20, 20) / 3)[..., 0] * 3
        others, outside = self.remainder(context.clamp(-20, 20) / 3).unbind(1)
        return torch.cat([listed, (context[:, 0] + others)[:, None], outside[:, None] - 4], 1).log_softmax(1)
