"""Rating a whole puzzle, and counting the bits that it holds once its answers cross."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from models.api.difficulty import PuzzleRating, RatedEntry
from models.difficulty.estimate import Estimate
from models.difficulty.guesser import Attempt
from models.difficulty.hardness import Vector
from models.difficulty.references import why_unjudgeable
from models.difficulty.scale import MIDWEEK, is_mini, level_of, mini_hardness
from models.difficulty.solver import Solver
from models.lexicon.answers import MAX_ANSWER_LETTERS
from models.lexicon.clues import MAX_CLUE_LENGTH, Entry, Puzzle, Square
from models.lexicon.layout import with_squares
from models.lexicon.puzzle_files import MAX_ENTRIES

_SHOWN = 3


@dataclass(frozen=True)
class Tried:
    """One entry of a puzzle, tried with no letters known."""

    entry: Entry
    attempt: Attempt
    estimate: Estimate
    signs: Vector | None  # None if the clue cannot be judged


def try_entries(solver: Solver, puzzle: Puzzle) -> list[Tried]:
    """Every entry that has an answer, in the puzzle's order."""
    entries = [entry for entry in puzzle.entries if 0 < len(entry.answer) <= MAX_ANSWER_LETTERS]
    clues = [entry.clue[:MAX_CLUE_LENGTH] for entry in entries]
    tried = {}
    for at, guess in solver.guesser.guesses([(clue, len(e.answer)) for clue, e in zip(clues, entries, strict=True)]):
        clue, answer = clues[at], entries[at].answer
        attempt = solver.guesser.attempt(guess, answer)
        estimate = attempt.guess.distribution.estimate(attempt.row)
        signs = None if why_unjudgeable(clue) else solver.signs(clue, answer, attempt, estimate)
        tried[at] = Tried(entries[at], attempt, estimate, signs)
    return [tried[at] for at in range(len(entries))]


def rate(solver: Solver, puzzle: Puzzle) -> PuzzleRating:
    if len(puzzle.entries) > MAX_ENTRIES:
        return _unrated(puzzle, f"It has over {MAX_ENTRIES:,} clues. In a table, name each in a `puzzle` column.")
    puzzle = with_squares(puzzle)
    tried = try_entries(solver, puzzle)
    judged = [(one, one.signs) for one in tried if one.signs is not None]
    if not judged:
        return _unrated(puzzle, "None of its clues can be judged.")
    signs = np.array([signs for _, signs in judged])
    factor = solver.scales.time_factor(puzzle, signs) if is_mini(puzzle) else None
    hardness = mini_hardness(factor) if factor else solver.scales.puzzle_hardness(puzzle, signs)
    rated = [
        RatedEntry(
            one.entry.label, one.entry.clue, one.entry.answer, solver.scales.clue_hardness(its), one.estimate.map
        )
        for one, its in judged
    ]
    rated.sort(key=lambda entry: entry.hardness)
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
    )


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
                    distributions[at] = distributions[at].given(attempt.guess.shelf.letters[place], letter)
                unknown[at] -= len(letters)
                bits[at] = distributions[at].estimate(attempt.row).surprisal_bits if unknown[at] else 0.0
    return total


def _unrated(puzzle: Puzzle, reason: str) -> PuzzleRating:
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
