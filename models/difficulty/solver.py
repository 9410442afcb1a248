"""The difficulty model as the rest of the program sees it: judge clues, and solve them."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from models.api import ModelError, OnProgress, Progress, Workspace, ignore_progress
from models.api.difficulty import Candidate, ClueReview, Judgement, Solution
from models.difficulty import weights
from models.difficulty.encoder import Encoder
from models.difficulty.estimate import Distribution, Estimate, divergence_from_uniform
from models.difficulty.format_1 import FirstScales
from models.difficulty.glossary import Glossary
from models.difficulty.guesser import Attempt, Guess, Guesser
from models.difficulty.hardness import Scales, Vector, clue_signs
from models.difficulty.mixer import Mixer
from models.difficulty.network import Network
from models.difficulty.pieces import locate_encoder
from models.difficulty.references import why_unjudgeable
from models.difficulty.scale import MIDWEEK, level_of
from models.difficulty.single import single_clue
from models.difficulty.vocabulary import Vocabulary
from models.lexicon.answers import UNKNOWN, read_answer, read_pattern
from models.lexicon.clues import read_clue
from models.lexicon.corpus import Corpus
from models.lexicon.documents import Arrays
from models.loading import loaded_once

Module = TypeVar("Module", bound=torch.nn.Module)

CANDIDATES, RIVALS = 10, 5
_CURVE_POINTS = 80
# A clue misleads if it points firmly at another word.
_MISLEADING_CHANCE, _MISLEADING_RATIO = 0.3, 10


class Solver:
    def __init__(self, guesser: Guesser, scales: Scales) -> None:
        self.guesser, self.scales = guesser, scales

    def judge(
        self,
        pairs: Sequence[tuple[str, str]],
        patterns: Sequence[str] | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> list[Judgement]:
        """A judgement for each clue and answer, in order. Bad input gets one too, with `judged` false."""
        found: dict[int, Judgement] = {}
        asked: list[tuple[int, str, str, str]] = []
        for place, ((clue, answer), pattern) in enumerate(zip(pairs, patterns or [""] * len(pairs), strict=True)):
            try:
                asked.append((place, *_read(clue, answer, pattern)))
            except ModelError as error:
                found[place] = _unjudged(clue, answer, pattern, str(error), fitting=1)
        for at, guess in self.guesser.guesses([(clue, len(answer)) for _, clue, answer, _ in asked]):
            place, clue, answer, pattern = asked[at]
            found[place] = self._judge(clue, answer, pattern, self.guesser.attempt(guess, answer))
            if len(found) % 256 == 0:
                on_progress(Progress("Judging clues", len(found), len(pairs)))
        return [found[place] for place in range(len(pairs))]

    @single_clue()
    def review(self, clue: str, answer: str, pattern: str | None = None) -> ClueReview:
        """One clue, with its whole distribution. Bad input is an error."""
        clue, answer, pattern = _read(clue, answer, pattern)
        [(_, guess)] = self.guesser.guesses([(clue, len(answer))])
        attempt = self.guesser.attempt(guess, answer)
        judgement = self._judge(clue, answer, pattern, attempt)
        chances = np.sort(attempt.guess.narrowed(pattern).probabilities)[::-1]
        ranks = sorted({*np.geomspace(1, len(chances), _CURVE_POINTS).round().astype(int).tolist(), judgement.rank})
        curve = [(rank, float(chances[rank - 1])) for rank in ranks] if judgement.judged else []
        return ClueReview(judgement, curve, self.guesser.corpus_clues)

    def solve(self, questions: Sequence[tuple[str, str]], on_progress: OnProgress = ignore_progress) -> list[Solution]:
        """The likeliest answers for each clue and pattern, in order. Bad input gets none, and a reason."""
        found: dict[int, Solution] = {}
        asked: list[tuple[int, str, str]] = []
        for place, (clue, pattern) in enumerate(questions):
            try:
                asked.append((place, read_clue(clue), read_pattern(pattern)))
            except ModelError as error:
                found[place] = Solution(clue, pattern, [], 0, str(error))
        for at, guess in self.guesser.guesses([(clue, len(pattern)) for _, clue, pattern in asked]):
            place, clue, pattern = asked[at]
            distribution, reason = guess.narrowed(pattern), why_unjudgeable(clue)
            candidates = [] if reason else _candidates(guess, distribution, CANDIDATES)
            found[place] = Solution(clue, pattern, candidates, len(distribution.rows), reason)
            if len(found) % 256 == 0:
                on_progress(Progress("Solving clues", len(found), len(questions)))
        return [found[place] for place in range(len(questions))]

    @single_clue()
    def solve_one(self, clue: str, pattern: str) -> Solution:
        return self.solve([(clue, pattern)])[0]

    def signs(self, clue: str, answer: str, attempt: Attempt, estimate: Estimate) -> Vector:
        return clue_signs(clue, answer, attempt, estimate.surprisal_bits, self.scales.wording, self.guesser.reach)

    def _judge(self, clue: str, answer: str, pattern: str, attempt: Attempt) -> Judgement:
        guess, distribution = attempt.guess, attempt.guess.narrowed(pattern)
        if reason := why_unjudgeable(clue):
            return _unjudged(clue, answer, pattern, reason, len(distribution.rows))
        estimate, listed = distribution.estimate(attempt.row), answer in guess.shelf.rows
        hardness = self.scales.clue_hardness(self.signs(clue, answer, attempt, estimate))
        rivals = [rival for rival in _candidates(guess, distribution, RIVALS + 1) if rival.answer != answer][:RIVALS]
        lure = rivals[0].probability if rivals else 0
        return Judgement(
            clue=clue,
            answer=answer,
            pattern=pattern,
            judged=True,
            reason="",
            **vars(estimate),
            map=estimate.map,
            ml=estimate.ml,
            structure_bits=math.log2(len(distribution.rows)),
            clue_bits=divergence_from_uniform(distribution.probabilities),
            surprisal_bits=estimate.surprisal_bits,
            hardness=hardness,
            level=level_of(hardness),
            fitting=len(distribution.rows),
            rank=distribution.rank(attempt.row),
            listed=listed,
            misleading=lure >= max(_MISLEADING_CHANCE, _MISLEADING_RATIO * estimate.map),
            published=int(guess.evidence.published[attempt.row]) if listed else 0,
            rivals=rivals,
        )


def _read(clue: str, answer: str, pattern: str | None) -> tuple[str, str, str]:
    letters = read_answer(answer)
    return read_clue(clue), letters, read_pattern(pattern, letters) if pattern else UNKNOWN * len(letters)


def _candidates(guess: Guess, distribution: Distribution, count: int) -> list[Candidate]:
    answers = guess.shelf.answers
    return [Candidate(answers[row], chance) for row, chance in distribution.likeliest(count) if row < len(answers)]


def _unjudged(clue: str, answer: str, pattern: str, reason: str, fitting: int) -> Judgement:
    """With no clue to go by, every word that fits is as likely as any other."""
    estimate = Estimate.with_prior(0, 0, 1 / fitting, strength=1)
    return Judgement(
        clue=clue,
        answer=answer,
        pattern=pattern,
        judged=False,
        reason=reason,
        **vars(estimate),
        map=estimate.map,
        ml=estimate.ml,
        structure_bits=math.log2(fitting),
        clue_bits=0.0,
        surprisal_bits=estimate.surprisal_bits,
        hardness=MIDWEEK,
        level=level_of(MIDWEEK),
        fitting=fitting,
        rank=1,
        listed=False,
        misleading=False,
        published=0,
        rivals=[],
    )


def load(workspace: Workspace) -> Solver:
    """The solver, kept for the life of the process, or until its corpus or weights change."""
    path = weights.locate(workspace)
    return _load(workspace, path, path.exists() and path.stat().st_mtime_ns, Corpus(workspace.home).edition())


@loaded_once
def _load(workspace: Workspace, path: Path, modified: int, _edition: tuple[int, int]) -> Solver:
    encoder, network, mixer, vocabulary, scales = _load_weights(locate_encoder(workspace), path, modified)
    return Solver(Guesser(encoder, network, mixer, vocabulary, Glossary(workspace), Corpus(workspace.home)), scales)


@loaded_once
def _load_weights(folder: Path, path: Path, _modified: int) -> tuple[Encoder, Network, Mixer, Vocabulary, Scales]:
    stored = weights.read(path)
    stored.require_encoder(folder)
    encoder, memories = Encoder(folder), len(stored.network["memories"])
    network = filled(Network(encoder.vocabulary, encoder.width, memories), stored.network)
    encoder.absorb(network.adapters)
    encoder.pack()
    scales = (FirstScales if stored.format == 1 else Scales).from_arrays(stored.scales)
    return encoder, network, filled(Mixer(), stored.mixer), Vocabulary.from_arrays(stored.vocabulary, memories), scales


def filled(module: Module, arrays: Arrays) -> Module:
    module.load_state_dict({name: torch.from_numpy(values) for name, values in arrays.items()}, assign=True)
    return module
