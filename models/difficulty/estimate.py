"""The chance of an answer given its clue, by the maximum-likelihood (ML) and MAP estimates of Efron's paper.

Both count the documents that hold the clue's words. The MAP estimate adds a Beta prior, whose mode is q: the
probability that the learned model gives the answer.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from models.lexicon.documents import Floats

_LEAST_Q = 1e-12


@dataclass(frozen=True)
class Estimate:
    """For one answer, `i` of the `n` documents that hold the clue's words have it."""

    i: int
    n: int
    alpha: float
    beta: float

    @classmethod
    def with_prior(cls, i: int, n: int, q: float, strength: float) -> "Estimate":
        """The prior whose mode is `q`, and which weighs as much as `strength` documents."""
        return cls(i, n, 1 + strength * q, 1 + strength * (1 - q))

    @property
    def ml(self) -> float:
        return (self.i + 1) / (self.n + 1)

    @property
    def map(self) -> float:
        return min(1.0, (self.alpha + self.i - 1) / (self.alpha + self.beta + self.n - 2))

    @property
    def surprisal_bits(self) -> float:
        return abs(math.log2(self.map))


def divergence_from_uniform(weights: Floats) -> float:
    """In bits: log2 of the number of words, less the entropy of their normalised weights."""
    shares = weights / weights.sum()
    return max(0.0, math.log2(len(shares)) + float(shares @ np.log2(np.maximum(shares, np.float32(1e-30)))))


@dataclass(frozen=True)
class Distribution:
    """One clue's distribution over the words that fit. With `outside`, the MAP estimates sum to one."""

    rows: NDArray[np.intp]  # in the CandidateSet. One past its end stands for an answer that is on no list
    prior: Floats  # in proportion to q
    counts: Floats
    outside_prior: float  # for all other answers that are on no list
    strength: float

    @cached_property
    def n(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def _total(self) -> float:
        return float(self.prior.sum()) + self.outside_prior or 1.0

    @cached_property
    def probabilities(self) -> Floats:
        """The MAP estimate of each word."""
        weighted = self.counts + self.prior * (self.strength / self._total)
        return np.asarray(weighted / (self.n + self.strength), np.float32)

    @property
    def outside(self) -> float:
        return self.strength * self.outside_prior / self._total / (self.n + self.strength)

    def estimate(self, row: int) -> Estimate:
        at = self.rows.searchsorted(row)
        q = min(1.0, max(float(self.prior[at]) / self._total, _LEAST_Q))
        return Estimate.with_prior(int(self.counts[at]), self.n, q, self.strength)

    def likeliest(self, count: int) -> list[tuple[int, float]]:
        chances = self.probabilities
        best = np.argpartition(-chances, count)[:count] if len(chances) > count else np.arange(len(chances))
        return [
            (int(self.rows[at]), min(1.0, float(chances[at]))) for at in best[np.argsort(-chances[best], kind="stable")]
        ]

    def rank(self, row: int) -> int:
        return 1 + int(np.count_nonzero(self.probabilities > self.probabilities[self.rows.searchsorted(row)]))

    def with_unlisted(self, row: int, prior: float) -> "Distribution":
        """Add one answer that is on no list. It takes about `prior` from `outside_prior`, never all."""
        taken = self.outside_prior * prior / (prior + self.outside_prior)
        return Distribution(
            np.append(self.rows, row),
            np.append(self.prior, np.float32(max(taken, _LEAST_Q))),
            np.append(self.counts, np.float32(0)),
            self.outside_prior - taken,
            self.strength,
        )

    def given(self, letters: NDArray[np.uint8], letter: str) -> "Distribution":
        """After learning one square, whose letter in each candidate is `letters`.

        An answer added by `with_unlisted` is always kept: it is the real answer, so every revealed letter is its own.
        """
        holds = np.append(letters == ord(letter), True)
        kept = np.flatnonzero(holds[self.rows])
        outside = self.outside_prior * np.count_nonzero(holds) / len(holds)  # they are spelled much as listed words are
        return Distribution(self.rows[kept], self.prior[kept], self.counts[kept], outside, self.strength)

    def merged(self, letters: NDArray[np.uint8], answer: str) -> "Distribution":
        """Words that share the same squares with the answer become one, which has their counts and priors summed.

        The answer's letters keep or rule out such words together. So the answer's estimate is the same as before, given
        any of its letters, but far fewer words are held. `letters` is [length, candidates].
        """
        every_square = (1 << len(answer)) - 1
        shared = np.zeros(letters.shape[1] + 1, np.min_scalar_type(every_square))  # small integers sort fastest
        for square, letter in zip(letters, answer, strict=True):
            shared[:-1] = shared[:-1] << 1 | (square == ord(letter))
        shared[-1] = every_square  # an answer that is on no list
        _, firsts, groups = np.unique(shared[self.rows], return_index=True, return_inverse=True)
        order = firsts.argsort()
        prior, counts = (np.bincount(groups, each)[order].astype(np.float32) for each in (self.prior, self.counts))
        return replace(self, rows=self.rows[firsts[order]], prior=prior, counts=counts)

    def complete(self) -> "Distribution":
        """After learning every square, when no other answer is left."""
        return replace(self, outside_prior=0.0)
