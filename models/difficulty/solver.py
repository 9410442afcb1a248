"""The difficulty model as the rest of the program sees it: judge clues, and solve them."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from models.api import ModelError, OnProgress, Progress, Workspace, ignore_progress
from models.api.difficulty import Candidate, ClueReview, Judgement, Solution
from models.bank import files as bank
from models.difficulty import weights
from models.difficulty.candidates import CandidateSource
from models.difficulty.estimate import Distribution, Estimate, divergence_from_uniform
from models.difficulty.glossary import Glossary
from models.difficulty.guesser import Attempt, Guess, Guesser
from models.difficulty.hardness import Scales, Vector, clue_features, thorough_features, weekday_at
from models.difficulty.networks import Networks, converted
from models.difficulty.old_formats import FirstScales, widened
from models.difficulty.pieces import locate_encoder
from models.difficulty.plausibility import is_plausible
from models.difficulty.reader import Reader, base_fingerprint, load_reader, rescored
from models.difficulty.references import why_unjudgeable
from models.difficulty.scale import MIDWEEK, level_of
from models.difficulty.vocabulary import Vocabulary
from models.lexicon import frequencies
from models.lexicon.answers import UNKNOWN, read_answer, read_pattern
from models.lexicon.clues import read_clue
from models.lexicon.corpus import Corpus
from models.lexicon.documents import Arrays
from models.loading import loaded_once, return_free_memory
from models.runtime.prepared import code, version_of

CANDIDATES, RIVALS = 10, 5
_CURVE_POINTS = 80
_BUILDS_CANDIDATES = ("difficulty.candidates", "difficulty.answer_inputs", "lexicon.documents")
# A clue misleads if it points firmly at another word.
_MISLEADING_CHANCE, _MISLEADING_RATIO = 0.3, 10


@dataclass(frozen=True)
class Rereading:
    """What weights of format 3 add: a second reader, loaded when it is first needed, and fitted weights by name."""

    reader: Callable[[], Reader]
    weights: Arrays


class Solver:
    def __init__(self, guesser: Guesser, scales: Scales, rereading: Rereading | None = None) -> None:
        """Without `rereading`, every reading is a quick one."""
        self.guesser, self.scales, self._rereading = guesser, scales, rereading

    def attempts(
        self, pairs: Sequence[tuple[str, str]], thorough: bool, frugal: bool = False
    ) -> Iterator[tuple[int, Attempt, bool]]:
        """For clues and their answers, in any order: each one's place, its attempt, and whether it is plausible."""
        fitted = self._rereading.weights if self._rereading else {}
        for at, guess in self.guesser.guesses([(clue, len(answer)) for clue, answer in pairs], frugal):
            clue, answer = pairs[at]
            reread, score = self._reread(clue, guess, answer) if thorough else (guess, None)
            attempt = replace(self.guesser.attempt(reread, answer), reader_score=score)
            yield at, attempt, is_plausible(attempt, score, fitted.get("quick" if score is None else "thorough"))

    def _reread(self, clue: str, guess: Guess, answer: str = "") -> tuple[Guess, float | None]:
        """The guess after a thorough reading, and the second reader's score for the answer if that is listed."""
        if not self._rereading or why_unjudgeable(clue):
            return guess, None
        row = guess.candidates.rows.get(answer)
        reading = self._rereading.reader().read(clue, guess, [] if row is None else [guess.candidates.spellings[row]])
        score = None if row is None else float(reading.extra_scores[0])
        return rescored(guess, reading, self._rereading.weights["rescoring"]), score

    def judge(
        self,
        pairs: Sequence[tuple[str, str]],
        patterns: Sequence[str] | None = None,
        on_progress: OnProgress = ignore_progress,
        thorough: bool = False,
        frugal: bool = False,
    ) -> list[Judgement]:
        """A judgement for each clue and answer, in order. Bad input gets one too, with `judged` false."""
        found: dict[int, Judgement] = {}
        asked: list[tuple[int, str, str, str]] = []
        for place, ((clue, answer), pattern) in enumerate(zip(pairs, patterns or [""] * len(pairs), strict=True)):
            try:
                asked.append((place, *_read(clue, answer, pattern)))
            except ModelError as error:
                found[place] = _unjudged(clue, answer, pattern, str(error), fitting=1)
        usable = [(clue, answer) for _, clue, answer, _ in asked]
        for at, attempt, plausible in self.attempts(usable, thorough, frugal):
            place, clue, answer, pattern = asked[at]
            found[place] = self._judge(clue, answer, pattern, attempt, plausible, thorough)
            if len(found) % 256 == 0:
                on_progress(Progress("Judging clues", len(found), len(pairs)))
        return [found[place] for place in range(len(pairs))]

    def review(self, clue: str, answer: str, pattern: str | None = None, thorough: bool = True) -> ClueReview:
        """One clue, with its whole distribution. Bad input is an error."""
        clue, answer, pattern = _read(clue, answer, pattern)
        [(_, attempt, plausible)] = self.attempts([(clue, answer)], thorough)
        judgement = self._judge(clue, answer, pattern, attempt, plausible, thorough)
        chances = np.sort(attempt.guess.narrowed(pattern).probabilities)[::-1]
        ranks = sorted({*np.geomspace(1, len(chances), _CURVE_POINTS).round().astype(int).tolist(), judgement.rank})
        curve = [(rank, float(chances[rank - 1])) for rank in ranks] if judgement.judged else []
        return ClueReview(judgement, curve, self.guesser.corpus_clues)

    def solve(
        self, questions: Sequence[tuple[str, str]], on_progress: OnProgress = ignore_progress, thorough: bool = False
    ) -> list[Solution]:
        """The likeliest answers for each clue and pattern, in order. Bad input gets none, and a reason."""
        found: dict[int, Solution] = {}
        asked: list[tuple[int, str, str]] = []
        for place, (clue, pattern) in enumerate(questions):
            try:
                asked.append((place, read_clue(clue), read_pattern(pattern)))
            except ModelError as error:
                found[place] = Solution(clue, pattern, [], 0, str(error))
        for at, quick in self.guesser.guesses([(clue, len(pattern)) for _, clue, pattern in asked]):
            place, clue, pattern = asked[at]
            guess = self._reread(clue, quick)[0] if thorough else quick
            distribution, reason = guess.narrowed(pattern), why_unjudgeable(clue)
            likeliest = [] if reason else _likeliest(guess, distribution, CANDIDATES)
            found[place] = Solution(clue, pattern, likeliest, len(distribution.rows), reason)
            if len(found) % 256 == 0:
                on_progress(Progress("Solving clues", len(found), len(questions)))
        return [found[place] for place in range(len(questions))]

    def solve_one(self, clue: str, pattern: str) -> Solution:
        return self.solve([(clue, pattern)], thorough=True)[0]

    def features(self, clue: str, answer: str, attempt: Attempt, estimate: Estimate) -> Vector:
        return clue_features(clue, answer, attempt, estimate.surprisal_bits, self.scales.wording, self.guesser.reach)

    def hardness(self, attempt: Attempt, features: Vector) -> float:
        """Each reading has a scale of its own."""
        if attempt.reader_score is None or not self._rereading:
            return self.scales.clue_hardness(features)
        return weekday_at(float(thorough_features(features, attempt.reader_score) @ self._rereading.weights["scale"]))

    def _judge(
        self, clue: str, answer: str, pattern: str, attempt: Attempt, plausible: bool, thorough: bool
    ) -> Judgement:
        guess, distribution = attempt.guess, attempt.guess.narrowed(pattern)
        if reason := why_unjudgeable(clue):
            return _unjudged(clue, answer, pattern, reason, len(distribution.rows))
        estimate, listed = distribution.estimate(attempt.row), answer in guess.candidates.rows
        hardness = self.hardness(attempt, self.features(clue, answer, attempt, estimate))
        rivals = [rival for rival in _likeliest(guess, distribution, RIVALS + 1) if rival.answer != answer][:RIVALS]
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
            plausible=plausible,
            thorough=thorough and self._rereading is not None,
        )


def _read(clue: str, answer: str, pattern: str | None) -> tuple[str, str, str]:
    letters = read_answer(answer)
    return read_clue(clue), letters, read_pattern(pattern, letters) if pattern else UNKNOWN * len(letters)


def _likeliest(guess: Guess, distribution: Distribution, count: int) -> list[Candidate]:
    answers = guess.candidates.answers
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


@contextmanager
def borrowed(workspace: Workspace) -> Iterator[Solver]:
    """The solver, for a request to the bot's long-lived process, which must then give back the memory that it took."""
    solver = load(workspace)
    try:
        yield solver
    finally:
        solver.guesser.forget_other_lengths()
        return_free_memory()


@loaded_once
def _load(workspace: Workspace, path: Path, modified: int, edition: tuple[int, int]) -> Solver:
    stored, networks, scales, rereading = _load_weights(replace(workspace, home=Path()), path, modified)
    glossary, corpus = Glossary(workspace), Corpus(workspace.home)
    vocabulary = cache(partial(Vocabulary.from_arrays, stored.vocabulary, networks.memories))
    sources = path, edition, glossary.folder.name, converted(workspace).folder.name, *sorted(bank.SHIPPED.glob("*.txt"))
    # What is made from the user's own weights or corpus is kept with them, and so is deleted with them.
    cache_folder = workspace.cache if path == weights.SHIPPED and not any(edition) else workspace.home / "cache"
    folder = cache_folder / "candidates" / version_of(*sources, *code(*_BUILDS_CANDIDATES))

    def spell(answer: str) -> str:
        return frequencies.load(workspace).spell(answer)

    source = CandidateSource(networks, vocabulary, glossary, corpus, bank.shipped(), spell, folder)
    return Solver(Guesser(source), scales, rereading)


@loaded_once
def _load_weights(
    workspace: Workspace, path: Path, _modified: int
) -> tuple[weights.Weights, Networks, Scales, Rereading | None]:
    """Cached apart from the corpus, so that adding clues does not reload them. `workspace.home` is not used."""
    stored = weights.read(path)
    stored.require_encoder(locate_encoder(workspace))
    networks = Networks(workspace, stored.network, stored.mixer if stored.format >= 3 else widened(stored.mixer))
    scales = (FirstScales if stored.format == 1 else Scales).from_arrays(stored.scales)
    rereading = None
    # An operator who has tuned the writer on another base model keeps the quick reading until they train this too.
    if stored.reader and stored.rereading["base"][0] == base_fingerprint(workspace):
        rereading = Rereading(loaded_once(partial(load_reader, workspace, stored.reader)), stored.rereading)
    return stored, networks, scales, rereading
