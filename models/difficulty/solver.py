"""The difficulty model as the rest of the program sees it: judge clues, and solve them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from models.api import ModelError, OnProgress, Progress, Workspace, ignore_progress
from models.api.difficulty import Candidate, ClueReview, Judgement, Solution
from models.bank import files as bank
from models.difficulty import weights
from models.difficulty.candidates import ANY_LENGTH, CandidateSource
from models.difficulty.crossings import chances_with_crossings
from models.difficulty.estimate import Distribution, Estimate, divergence_from_uniform
from models.difficulty.glossary import Glossary
from models.difficulty.guesser import Attempt, Guess, Guesser
from models.difficulty.hardness import Scales, Vector, clue_features, thorough_features
from models.difficulty.networks import Networks, converted
from models.difficulty.old_formats import FirstScales, widened
from models.difficulty.pieces import locate_encoder
from models.difficulty.plausibility import is_plausible
from models.difficulty.reader import base_fingerprint, load_reader, rescored
from models.difficulty.references import why_unjudgeable
from models.difficulty.scale import MIDWEEK, level_of
from models.difficulty.thorough import Rereading, contests
from models.difficulty.typed_answers import TypedAnswer, is_plain, read_typed
from models.difficulty.vocabulary import Vocabulary
from models.lexicon import frequencies
from models.lexicon.answers import UNKNOWN, grid_form, read_answer, read_pattern
from models.lexicon.clues import read_clue
from models.lexicon.corpus import Corpus
from models.loading import frugally, loaded_once
from models.runtime.prepared import code, version_of

CANDIDATES, RIVALS = 10, 5
_BUILDS_CANDIDATES = ("difficulty.candidates", "difficulty.answer_inputs", "difficulty.glossary", "lexicon.documents")
# A clue misleads if it points firmly at another word.
_MISLEADING_CHANCE, _MISLEADING_RATIO = 0.3, 10


@dataclass(frozen=True)
class Assessment:
    """One clue and its answer, with no letters known."""

    attempt: Attempt
    unseen: Attempt  # as if the clue were in neither the corpus nor the bank. Hardness rests on this one
    features: Vector
    plausible: bool
    thorough_score: float | None = None  # on the scale of the thorough reading
    meant: str = ""


class Solver:
    def __init__(
        self, guesser: Guesser, scales: Scales, rereading: Rereading | None = None, format: int = weights.FORMAT
    ) -> None:
        """Without `rereading`, every reading is a quick one. `format` is that of the weights."""
        self.guesser, self.scales, self._rereading, self._format = guesser, scales, rereading, format

    def assess(
        self, pairs: Sequence[tuple[str, str]], thorough: bool, frugal: bool = False
    ) -> Iterator[tuple[int, Assessment]]:
        """For clues and their answers, which may have spaces. They come in any order, each with its place."""
        for at, guess in self.guesser.guesses([(clue, len(grid_form(answer))) for clue, answer in pairs], frugal):
            rereading, answer = self._rereading_for(guess, thorough), pairs[at][1]
            if rereading is None:
                yield at, self._quickly(guess, answer)
            elif self._format < 4:
                yield at, self._without_rivals(guess, answer, rereading)
            else:
                yield at, self._thoroughly(guess, answer, rereading)

    def _rereading_for(self, guess: Guess, thorough: bool) -> Rereading | None:
        return self._rereading if thorough and not why_unjudgeable(guess.clue) else None

    def _quickly(self, guess: Guess, answer: str) -> Assessment:
        attempt = self.guesser.attempt(guess, answer)
        # Earlier formats' scales were fitted with the repeats left in.
        unseen = self.guesser.unseen_attempt(attempt) if self._format >= 4 else attempt
        plausible = is_plausible(attempt, None, self._rereading.weights["quick"] if self._rereading else None)
        return Assessment(attempt, unseen, self._features(unseen), plausible)

    def _thoroughly(self, guess: Guess, answer: str, rereading: Rereading) -> Assessment:
        guesser, fitted = self.guesser, rereading.weights
        quick, any_length = guesser.attempt(guess, answer), guesser.of_length(guess, ANY_LENGTH)
        reading = rereading.reader().read([any_length, guess], [quick.spelling])
        attempt = guesser.attempt(rescored(guess, reading.shortlists[1], reading.scores, fitted["rescoring"]), answer)
        seen, unseen = contests(guesser, quick, any_length, reading, fitted["any_length"])
        features = self._features(unseen.answer)
        plausible, meant = rereading.doubt(seen, features)
        return Assessment(attempt, unseen.answer, features, plausible, rereading.hardness(unseen, features), meant)

    def _without_rivals(self, guess: Guess, answer: str, rereading: Rereading) -> Assessment:
        """The thorough reading of weights in format 3, which look at words of the answer's length alone."""
        fitted, reading = rereading.weights, rereading.reader().read([guess], [self.guesser.spelling(answer)])
        attempt = self.guesser.attempt(
            rescored(guess, reading.shortlists[0], reading.scores, fitted["rescoring"]), answer
        )
        features, read = self._features(attempt), reading.scores[attempt.spelling]
        score = float(thorough_features(features, read) @ fitted["scale"]) if attempt.listed else None
        return Assessment(attempt, attempt, features, is_plausible(attempt, read, fitted["thorough"]), score)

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
        asked: list[tuple[int, str, TypedAnswer, str]] = []
        for place, ((clue, answer), pattern) in enumerate(zip(pairs, patterns or [""] * len(pairs), strict=True)):
            try:
                asked.append((place, *self._read(clue, answer, pattern)))
            except ModelError as error:
                found[place] = _unjudged(clue, answer, pattern, str(error), fitting=1)
        for at, assessment in self.assess([(clue, typed.written) for _, clue, typed, _ in asked], thorough, frugal):
            place, _, typed, pattern = asked[at]
            found[place] = self._judge(assessment, pattern, typed.note, thorough)
            if len(found) % 256 == 0:
                on_progress(Progress("Judging clues", len(found), len(pairs)))
        return [found[place] for place in range(len(pairs))]

    def review(self, clue: str, answer: str, pattern: str | None = None, thorough: bool = True) -> ClueReview:
        """One clue, with what its chart shows. Bad input is an error."""
        clue, typed, pattern = self._read(clue, answer, pattern)
        [(_, assessment)] = self.assess([(clue, typed.written)], thorough)
        judgement = self._judge(assessment, pattern, typed.note, thorough)
        crossings = chances_with_crossings(assessment.attempt, pattern) if judgement.judged else []
        return ClueReview(judgement, crossings, self.guesser.corpus_clues, assessment.unseen.bits)

    def _read(self, clue: str, answer: str, pattern: str | None) -> tuple[str, TypedAnswer, str]:
        squares = pattern and len(read_pattern(pattern, read_answer(answer) if is_plain(answer) else None))

        def is_listed(letters: str) -> bool:
            return (not squares or squares == len(letters)) and letters in self.guesser.candidates(len(letters)).rows

        typed = read_typed(answer, is_listed)
        return read_clue(clue), typed, read_pattern(pattern, typed.letters) if pattern else UNKNOWN * len(typed.letters)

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
            (place, clue, pattern), guess = asked[at], quick
            if rereading := self._rereading_for(quick, thorough):
                reading = rereading.reader().read([quick])
                guess = rescored(quick, reading.shortlists[0], reading.scores, rereading.weights["rescoring"])
            distribution, reason = guess.narrowed(pattern), why_unjudgeable(clue)
            likeliest = [] if reason else _likeliest(guess, distribution, CANDIDATES)
            found[place] = Solution(clue, pattern, likeliest, len(distribution.rows), reason)
            if len(found) % 256 == 0:
                on_progress(Progress("Solving clues", len(found), len(questions)))
        return [found[place] for place in range(len(questions))]

    def solve_one(self, clue: str, pattern: str) -> Solution:
        return self.solve([(clue, pattern)], thorough=True)[0]

    def _features(self, attempt: Attempt) -> Vector:
        return clue_features(attempt, self.scales.wording, self.guesser.reach)

    def _hardness(self, assessment: Assessment, pattern: str) -> float:
        """Known letters take off as much after either reading."""
        unseen, bare = assessment.unseen, assessment.features
        if set(pattern) == {UNKNOWN}:
            return self.scales.clue_hardness(bare, assessment.thorough_score)
        helped = self._features(
            replace(unseen, guess=replace(unseen.guess, distribution=unseen.guess.narrowed(pattern)))
        )
        return self.scales.clue_hardness(bare, assessment.thorough_score, float((helped - bare) @ self.scales.clue))

    def _judge(self, assessment: Assessment, pattern: str, note: str, thorough: bool) -> Judgement:
        attempt, guess = assessment.attempt, assessment.attempt.guess
        clue, answer, listed, distribution = guess.clue, attempt.answer, attempt.listed, guess.narrowed(pattern)
        if reason := why_unjudgeable(clue):
            return _unjudged(clue, answer, pattern, reason, len(distribution.rows))
        estimate, hardness = distribution.estimate(attempt.row), self._hardness(assessment, pattern)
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
            plausible=assessment.plausible,
            meant=assessment.meant,
            answer_note=note,
            spelling=attempt.spelling,
            thorough=thorough and self._rereading is not None,
        )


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
    with frugally():
        try:
            yield solver
        finally:
            solver.guesser.forget_other_lengths()


@loaded_once
def _load(workspace: Workspace, path: Path, modified: int, edition: tuple[int, int]) -> Solver:
    stored, networks, scales, rereading = _load_weights(replace(workspace, home=Path()), path, modified)
    glossary, corpus = Glossary(workspace), Corpus(workspace.home)
    vocabulary = cache(partial(Vocabulary.from_arrays, stored.vocabulary, networks.memories))
    sources = path, glossary.folder.name, converted(workspace).folder.name, *sorted(bank.SHIPPED.glob("*.txt"))
    version = version_of(*sources, *code(*_BUILDS_CANDIDATES))

    def folder_for(edition: tuple[int, int]) -> Path:
        """What is made from the user's own weights or corpus is kept with them, and so is deleted with them."""
        parent = workspace.cache if path == weights.SHIPPED and not any(edition) else workspace.home / "cache"
        return parent / "candidates" / version_of(version, edition)

    def spell(answer: str) -> str:
        return frequencies.load(workspace).spell(answer)

    folders = folder_for(edition), folder_for((0, 0))
    source = CandidateSource(networks, vocabulary, glossary, corpus, bank.shipped(), spell, *folders)
    return Solver(Guesser(source), scales, rereading, stored.format)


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
