"""Turning a clue and a length into a probability for every word, using the network, dictionary, bank and corpus."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from threading import Lock

import numpy as np
from boltons.iterutils import chunked

from models.difficulty.candidates import CandidateSet, CandidateSource
from models.difficulty.estimate import Distribution
from models.difficulty.evidence import SHORTLIST, Evidence, gather
from models.lexicon.answers import UNKNOWN
from models.lexicon.documents import Floats

_BATCH, _FRUGAL_BATCH = 64, 8  # each guess holds a megabyte of arrays
# The least prior shared by the answers that this exact clue is known to have. The mixer would give them too little,
# since in its training the network had already learnt every such clue.
_LEAST_PRIOR_OF_A_REPEAT = 0.7
_LEAST_PRIOR_OF_A_DEFINITION = 1.0  # of the one word that the dictionary gives for a clue, which so comes first
_NEARLY_ALL = 0.95  # the rest may be a rare spelling, such as TOKIO
_LEAST_PRIOR = np.float32(1e-14)  # no word is ruled out, so that any known letters leave a distribution


@dataclass(frozen=True)
class Guess:
    """What the model makes of a clue, knowing the answer's length alone."""

    candidates: CandidateSet
    encoded: Floats  # [encoder width]
    readings: Floats  # [2, WIDTH]
    evidence: Evidence
    log_shift: float  # for a word that is not on the shortlist, log q is its linear score plus this
    distribution: Distribution

    def narrowed(self, pattern: str) -> Distribution:
        distribution = self.distribution
        for letters, letter in zip(self.candidates.letters, pattern, strict=True):
            if letter != UNKNOWN:
                distribution = distribution.given(letters, letter)
        return distribution if UNKNOWN in pattern else distribution.complete()


@dataclass(frozen=True)
class Attempt:
    """A guess, with the real answer: its row among the candidates, its traits, and how late in the week it sounds."""

    guess: Guess
    row: int
    traits: Floats
    lateness: float
    spelling: str = ""  # with its spaces, if it is on the word list
    reader_score: float | None = None  # after a thorough reading, the second reader's log probability of the answer


class Guesser:
    def __init__(self, source: CandidateSource) -> None:
        self.networks, self.source = source.networks, source
        self._candidates: dict[int, CandidateSet] = {}
        self._locks: dict[int, Lock] = {}  # by length, so that a thread waits only for the length that it needs
        self._latest = 0
        self.corpus_clues = source.corpus.status().clues
        # The corpus's size on a log scale from 0 to 1. It stops at a million clues, the most that the mixer has seen.
        self.reach = min(1.0, math.log1p(self.corpus_clues / 20_000) / math.log1p(50))

    def candidates(self, length: int) -> CandidateSet:
        self._latest = length
        with self._locks.setdefault(length, Lock()):
            if length not in self._candidates:
                self._candidates[length] = self.source.load(length)
            return self._candidates[length]

    def forget_other_lengths(self) -> None:
        """Keep only the latest length's candidates. Each length takes up to 40 MB, and is quick to map again."""
        for length in set(self._candidates) - {self._latest}:
            with self._locks[length]:
                self._candidates.pop(length, None)

    def guesses(self, questions: Sequence[tuple[str, int]], frugal: bool = False) -> Iterator[tuple[int, Guess]]:
        """For clues and lengths. They come in order of length, each with its place among the questions."""
        order = sorted(range(len(questions)), key=lambda at: questions[at][1])
        for batch in chunked(order, _FRUGAL_BATCH if frugal else _BATCH):
            yield from zip(batch, self._guess_batch([questions[at] for at in batch]), strict=True)

    def attempt(self, guess: Guess, answer: str) -> Attempt:
        candidates = guess.candidates
        if (row := candidates.rows.get(answer)) is not None:
            vector, traits, spelling = candidates.vectors[row], candidates.traits[row].copy(), candidates.spellings[row]
        else:
            row, (vector, traits), spelling = len(candidates.answers), self.source.unlisted(answer), ""
            score = self.networks.sift(guess.readings[None], vector[None], traits[None]).item()
            prior = math.exp(min(0.0, score + guess.log_shift))
            guess = replace(guess, distribution=guess.distribution.with_unlisted(row, prior))
        lateness = self.networks.lateness(guess.encoded, vector)
        return Attempt(guess, row, traits, lateness, spelling)

    def _guess_batch(self, questions: list[tuple[str, int]]) -> list[Guess]:
        encoded, readings = self.networks.read([clue for clue, _ in questions])
        evidence: list[Evidence] = []
        for length, group in groupby(questions, lambda question: question[1]):
            candidates, clues = self.candidates(length), [clue for clue, _ in group]
            theirs = readings[len(evidence) : len(evidence) + len(clues)]
            scores = self.networks.sift(theirs, candidates.vectors, candidates.traits)
            evidence += [gather(*each, candidates, self.reach) for each in zip(clues, theirs, scores, strict=True)]
        features, context = np.stack([e.features for e in evidence]), np.stack([e.context for e in evidence])
        log_q = self.networks.mix(features, context)
        strength = self.networks.prior_strength

        guesses = []
        for at, found in enumerate(evidence):
            shift = float(log_q[at, SHORTLIST] - found.context[0])
            logs = found.sifted + shift
            logs[found.shortlist] = log_q[at, : len(found.shortlist)]
            prior, outside = np.maximum(np.exp(logs), _LEAST_PRIOR), math.exp(log_q[at, -1])
            if found.exact.any():
                shares = found.exact / found.exact.sum()
                defines_one = not found.published.any() and shares.max() > _NEARLY_ALL
                least = _LEAST_PRIOR_OF_A_DEFINITION if defines_one else _LEAST_PRIOR_OF_A_REPEAT
                prior = np.maximum(prior, least * shares)
            spread = Distribution(np.arange(len(prior)), prior, found.counts, outside, strength)
            candidates = self.candidates(questions[at][1])
            guesses.append(Guess(candidates, encoded[at], readings[at], found, shift - found.log_total, spread))
        return guesses
