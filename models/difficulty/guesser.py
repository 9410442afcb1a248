"""Turning a clue and a length into a probability for every word, using the network, dictionary, bank and corpus."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from threading import Lock

import numpy as np
from boltons.iterutils import chunked

from models.difficulty.candidates import ANY_LENGTH, CandidateSet, CandidateSource
from models.difficulty.estimate import Distribution
from models.difficulty.evidence import SHORTLIST, Evidence, gather, search
from models.difficulty.networks import Halves
from models.lexicon.answers import UNKNOWN, grid_form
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

    clue: str
    candidates: CandidateSet
    encoded: Floats  # [encoder width]
    readings: Floats  # [2, WIDTH]
    evidence: Evidence
    log_shift: float  # for a word that is not on the shortlist, log q is its linear score plus this
    distribution: Distribution
    unseen: bool = False  # whether the documents that are this very clue were left out

    def support(self, rows: Sequence[int]) -> Floats:
        """[rows, 9]: how near each word's documents come to the clue, in the corpus, the dictionary and the bank."""
        found = search(self.clue, self.candidates, unseen=self.unseen)
        columns = [each for matches in found for each in (matches.nearest, matches.covered, matches.spread)]
        return np.array(
            [[each[row] if row < len(each) else 0 for each in columns] for row in rows], np.float32
        ).reshape(-1, 9)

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
    answer: str
    row: int
    vector: Halves
    traits: Floats
    lateness: float
    spelling: str  # with its spaces
    listed: bool

    @property
    def bits(self) -> float:
        return self.guess.distribution.estimate(self.row).surprisal_bits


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
        self._latest = length or self._latest
        with self._locks.setdefault(length, Lock()):
            if length not in self._candidates:
                self._candidates[length] = self.source.load(length)
            return self._candidates[length]

    def forget_other_lengths(self) -> None:
        """Each length takes up to 40 MB, and is quick to map again. Every thorough reading needs `ANY_LENGTH`."""
        for length in set(self._candidates) - {self._latest, ANY_LENGTH}:
            with self._locks[length]:
                self._candidates.pop(length, None)

    def guesses(self, questions: Sequence[tuple[str, int]], frugal: bool = False) -> Iterator[tuple[int, Guess]]:
        """For clues and lengths. They come in order of length, each with its place among the questions."""
        order = sorted(range(len(questions)), key=lambda at: questions[at][1])
        for batch in chunked(order, _FRUGAL_BATCH if frugal else _BATCH):
            yield from zip(batch, self._guess_batch([questions[at] for at in batch]), strict=True)

    def of_length(self, guess: Guess, length: int) -> Guess:
        """The same clue, set against other words."""
        return self._guess(length, [guess.clue], guess.encoded[None], guess.readings[None])[0]

    def unseen(self, guess: Guess) -> Guess:
        """What the guess would be if neither the corpus nor the bank had this very clue."""
        if not guess.evidence.is_repeat:
            return replace(guess, unseen=True)
        scores = guess.evidence.sifted + np.float32(guess.evidence.log_total)
        return self._mixed(
            guess.candidates, [guess.clue], guess.encoded[None], guess.readings[None], scores[None], True
        )[0]

    def unseen_attempt(self, attempt: Attempt) -> Attempt:
        if not (attempt.listed and attempt.guess.evidence.is_repeat):
            return attempt
        return replace(attempt, guess=self.unseen(attempt.guess))

    def spelling(self, written: str) -> str:
        """If the answer is on no list, any spaces that it is `written` with tell what its words are."""
        candidates = self.candidates(len(answer := grid_form(written)))
        if answer in candidates.rows:
            return candidates.spellings[candidates.rows[answer]]
        return written.lower() if " " in written else self.source.spell(answer)

    def attempt(self, guess: Guess, written: str) -> Attempt:
        candidates, answer = guess.candidates, grid_form(written)
        if (row := candidates.rows.get(answer)) is not None:
            vector, traits = candidates.vectors[row].copy(), candidates.traits[row].copy()
            spelling = candidates.spellings[row]
        else:
            spelling = self.spelling(written)
            row, (vector, traits) = len(candidates.answers), self.source.unlisted(spelling)
            score = self.networks.sift(guess.readings[None], vector[None], traits[None]).item()
            prior = math.exp(min(0.0, score + guess.log_shift))
            guess = replace(guess, distribution=guess.distribution.with_unlisted(row, prior))
        lateness = self.networks.lateness(guess.encoded, vector)
        return Attempt(guess, answer, row, vector, traits, lateness, spelling, answer in candidates.rows)

    def _guess_batch(self, questions: list[tuple[str, int]]) -> list[Guess]:
        encoded, readings = self.networks.read([clue for clue, _ in questions])
        guesses: list[Guess] = []
        for length, group in groupby(questions, lambda question: question[1]):
            clues = [clue for clue, _ in group]
            theirs = slice(len(guesses), len(guesses) + len(clues))
            guesses += self._guess(length, clues, encoded[theirs], readings[theirs])
        return guesses

    def _guess(self, length: int, clues: list[str], encoded: Floats, readings: Floats) -> list[Guess]:
        candidates = self.candidates(length)
        scores = self.networks.sift(readings, candidates.vectors, candidates.traits)
        return self._mixed(candidates, clues, encoded, readings, scores, False)

    def _mixed(
        self,
        candidates: CandidateSet,
        clues: list[str],
        encoded: Floats,
        readings: Floats,
        scores: Floats,
        unseen: bool,
    ) -> list[Guess]:
        reach = 0.0 if len(candidates.letters) == ANY_LENGTH else self.reach
        evidence = [gather(*each, candidates, reach, unseen) for each in zip(clues, readings, scores, strict=True)]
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
            log_shift = shift - found.log_total
            guesses.append(Guess(clues[at], candidates, encoded[at], readings[at], found, log_shift, spread, unseen))
        return guesses
