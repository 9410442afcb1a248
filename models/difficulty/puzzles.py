"""Rating a whole puzzle, and counting the bits that it holds once its answers cross."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from models.api.difficulty import PuzzleRating, RatedEntry
from models.difficulty.candidates import CandidateSet
from models.difficulty.estimate import Estimate
from models.difficulty.guesser import Attempt
from models.difficulty.hardness import Vector
from models.difficulty.references import why_unjudgeable
from models.difficulty.remarks import giveaways, weak_fill
from models.difficulty.scale import MIDWEEK, is_mini, level_of, mini_hardness
from models.difficulty.solver import Solver
from models.lexicon.answers import MAX_ANSWER_LETTERS
from models.lexicon.clues import MAX_CLUE_LENGTH, CluedAnswer, ClueSet, Square
from models.lexicon.documents import Documents
from models.lexicon.grids import MAX_ENTRIES
from models.lexicon.layout import with_squares

_SHOWN = 3
_NO_VECTORS, _NO_DOCUMENTS = np.empty(0, np.float16), Documents.index([])


@dataclass(frozen=True)
class Tried:
    """One entry of a puzzle, tried with no letters known."""

    entry: CluedAnswer
    attempt: Attempt
    estimate: Estimate
    features: Vector | None  # None if the clue cannot be judged
    plausible: bool
    thorough_score: float | None


def try_entries(solver: Solver, puzzle: ClueSet, thorough: bool = False, frugal: bool = False) -> list[Tried]:
    """Every entry that has an answer, in the puzzle's order.

    They are tried shortest first. If `frugal`, the words of each length are let go once it is done.
    """
    entries = [entry for entry in puzzle.entries if 0 < len(entry.answer) <= MAX_ANSWER_LETTERS]
    clues = [entry.clue[:MAX_CLUE_LENGTH] for entry in entries]
    tried = {}
    pairs = [(clue, entry.answer) for clue, entry in zip(clues, entries, strict=True)]
    for at, found in solver.assess(pairs, thorough, frugal):
        clue, entry, attempt = clues[at], entries[at], found.attempt
        estimate = attempt.guess.distribution.estimate(attempt.row)
        features = None if why_unjudgeable(clue) else found.features
        tried[at] = Tried(entry, _for_crossings(attempt), estimate, features, found.plausible, found.thorough_score)
        if frugal:
            solver.guesser.forget_other_lengths()
    return [tried[at] for at in range(len(entries))]


def _for_crossings(attempt: Attempt) -> Attempt:
    """Keep only what `crossing_bits` needs. Every word for every entry of the largest puzzle would take gigabytes."""
    guess, nothing = attempt.guess, np.empty(0, np.float32)
    few = guess.distribution.merged(guess.candidates.letters, attempt.answer)
    evidence = replace(
        guess.evidence,
        sifted=nothing,
        counts=nothing,
        published=nothing,
        exact=nothing,
        features=nothing,
        shortlist=guess.evidence.shortlist.copy(),  # it is a view of an array of every word
    )
    candidates = CandidateSet(
        [], [], guess.candidates.letters, _NO_VECTORS, nothing, _NO_DOCUMENTS, _NO_DOCUMENTS, _NO_DOCUMENTS
    )
    return replace(attempt, guess=replace(guess, candidates=candidates, distribution=few, evidence=evidence))


def rate(solver: Solver, puzzle: ClueSet, thorough: bool = False, frugal: bool = False) -> PuzzleRating:
    if len(puzzle.entries) > MAX_ENTRIES:
        return _unrated(puzzle, f"It has over {MAX_ENTRIES:,} clues. In a table, name each in a `puzzle` column.")
    puzzle = with_squares(puzzle)
    tried = try_entries(solver, puzzle, thorough, frugal)
    judged = [(one, one.features) for one in tried if one.features is not None]
    if not judged:
        return _unrated(puzzle, "None of its clues can be judged.")
    features = np.array([features for _, features in judged])
    factor = solver.scales.time_factor(puzzle, features) if is_mini(puzzle) else None
    hardness = mini_hardness(factor) if factor else solver.scales.puzzle_hardness(puzzle, features)
    entries = [_rated(one, solver.scales.clue_hardness(its, one.thorough_score)) for one, its in judged]
    rated = sorted(entries, key=lambda entry: entry.hardness)
    shown = min(_SHOWN, len(rated) // 2)
    return PuzzleRating(
        puzzle=puzzle.title,
        judged=True,
        reason="",
        hardness=hardness,
        level=level_of(hardness),
        time_factor=factor,
        map=float(np.exp(np.mean(np.log([one.estimate.map for one, _ in judged])))),
        ml=float(np.exp(np.mean(np.log([one.estimate.ml for one, _ in judged])))),
        clues=len(puzzle.entries),
        judged_clues=len(judged),
        independent_bits=sum(one.estimate.surprisal_bits for one in tried),
        crossing_bits=crossing_bits(tried) if any(one.entry.squares for one in tried) else None,
        hardest=rated[::-1][:shown],
        easiest=rated[:shown],
        entries=entries,
        weak_fill=weak_fill([(one.entry, one.attempt) for one in tried]),
        giveaways=giveaways([one.entry for one in tried]),
    )


def _rated(one: Tried, hardness: float) -> RatedEntry:
    return RatedEntry(one.entry.label, one.entry.clue, one.entry.answer, hardness, one.estimate.map, one.plausible)


def crossing_bits(tried: list[Tried]) -> float:
    """The chain rule, in a solver's order: take the least surprising answer, write it in, and look again.

    Each answer costs its surprisal given the letters known by then. One that its crossings spell out costs nothing.
    """
    sharing: dict[Square, list[tuple[int, int, str]]] = defaultdict(list)  # entry, place in its answer, letters
    for at, one in enumerate(tried):
        place = 0
        for square, letters in one.entry.squares:
            sharing[square].append((at, place, letters))
            place += len(letters)
    distributions = [one.attempt.guess.distribution for one in tried]
    unknown = [len(one.entry.answer) for one in tried]
    bits = {at: one.estimate.surprisal_bits for at, one in enumerate(tried)}  # of the answers not yet written
    total = 0.0
    while bits:
        total += bits.pop(solved := min(bits, key=bits.__getitem__))
        revealed = (crossing for square, _ in tried[solved].entry.squares for crossing in sharing.pop(square, ()))
        for at, first, letters in revealed:
            if at in bits:
                attempt = tried[at].attempt
                for place, letter in enumerate(letters, first):
                    distributions[at] = distributions[at].given(attempt.guess.candidates.letters[place], letter)
                unknown[at] -= len(letters)
                bits[at] = distributions[at].estimate(attempt.row).surprisal_bits if unknown[at] else 0.0
    return total


def _unrated(puzzle: ClueSet, reason: str) -> PuzzleRating:
    return PuzzleRating(
        puzzle=puzzle.title,
        judged=False,
        reason=reason,
        hardness=MIDWEEK,
        level=level_of(MIDWEEK),
        time_factor=None,
        map=1.0,
        ml=1.0,
        clues=len(puzzle.entries),
        judged_clues=0,
        independent_bits=0.0,
        crossing_bits=None,
        hardest=[],
        easiest=[],
    )
