"""Making a Crossword of what a puzzle file holds, or saying why it cannot be played."""

import re
from itertools import pairwise

from models.api.crossword import BLACK, Crossword, Direction, Entry
from models.api.lexicon import LONGEST_NOTES, LONGEST_SIDE, MOST_CLUE_CHARACTERS
from models.lexicon.clues import MAX_CLUE_LENGTH, CluedAnswer, ClueSet, Square
from models.lexicon.grids import Grid, UnusableError, numbered

_LONGEST_TITLE = 100
_DIRECTIONS = {(0, 1): Direction.ACROSS, (1, 0): Direction.DOWN}  # by the step from one square to the next

Run = tuple[Square, ...]  # squares in a straight line, across or down


def as_crossword(puzzle: ClueSet) -> Crossword:
    """The grid is cut down to the squares that have a clue."""
    grid = _grid(puzzle)
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*grid, strict=True))
    if max(len(rows), len(columns)) > LONGEST_SIDE:
        raise UnusableError(f"is {len(columns)}x{len(rows)}, and the limit is {LONGEST_SIDE}x{LONGEST_SIDE}")
    indexes = {(row, column): rows.index(row) * len(columns) + columns.index(column) for row, column in grid}
    entries = [
        Entry(number, _direction(run), tuple(map(indexes.__getitem__, run)), "".join(map(grid.__getitem__, run)), clue)
        for run, (number, clue) in _numbered_clues(puzzle, grid).items()
    ]
    if len({(entry.direction, square) for entry in entries for square in entry.squares}) < sum(
        len(entry.squares) for entry in entries
    ):
        raise UnusableError("has answers that overlap in one direction")
    circled = sorted(indexes[square] for square in puzzle.circled if square in grid)
    return Crossword(
        width=len(columns),
        grid="".join(grid.get((row, column), BLACK) for row in rows for column in columns),
        entries=tuple(sorted(entries, key=lambda entry: (entry.direction, entry.number))),
        title=puzzle.title[:_LONGEST_TITLE],
        circled=tuple(circled) if 2 * len(circled) < len(grid) else (),  # colour on most squares is a picture
        notes=puzzle.notes if len(puzzle.notes) <= LONGEST_NOTES else f"{puzzle.notes[: LONGEST_NOTES - 1]}…",
    )


def _grid(puzzle: ClueSet) -> Grid:
    if puzzle.is_diagramless:
        raise UnusableError("is diagramless, and fiveby always shows the black squares")
    lengths = [len(entry.clue) for entry in puzzle.entries]
    if max(lengths) > MAX_CLUE_LENGTH or sum(lengths) > MOST_CLUE_CHARACTERS:
        raise UnusableError(f"has over {MAX_CLUE_LENGTH:,} characters in a clue, or {MOST_CLUE_CHARACTERS:,} in all")
    for entry in puzzle.entries:
        if not entry.squares:
            raise UnusableError(f"has no solution in the letters A to Z for {entry.label}, or none that fits its grid")
        if any(len(letters) > 1 for _, letters in entry.squares):
            raise UnusableError(f"is a rebus, with several letters in one square of {entry.label}")
        if not entry.answer.isalpha():
            raise UnusableError(f"has a digit in {entry.label}, and a square takes only the letters A to Z")
    return {square: letter for entry in puzzle.entries for square, letter in entry.squares}


def _numbered_clues(puzzle: ClueSet, grid: Grid) -> dict[Run, tuple[int, str]]:
    """An answer that goes on elsewhere in the grid is several entries, of which the later ones point to the first."""
    parts = [(entry, _number(entry), _runs(entry)) for entry in puzzle.entries]
    clues = {runs[0]: (number, f"{entry.clue} {entry.enumeration}".strip()) for entry, number, runs in parts}
    if len(clues) < len(parts):
        raise UnusableError("has two clues for one answer")
    numbers = {squares[0]: int(number) for (number, _), squares in numbered(grid).items()}
    numbers |= {runs[0][0]: number for _, number, runs in parts}
    for entry, number, (first, *others) in parts:
        for run in others:
            if run[0] not in numbers:
                raise UnusableError(f"has no number where {entry.label} goes on")
            clues.setdefault(run, (numbers[run[0]], f"See {number} {_direction(first).title()}"))
    return clues


def _number(entry: CluedAnswer) -> int:
    if found := re.search(r"(?<![0-9])[0-9]{1,3}(?![0-9])", entry.label):
        return int(found[0])
    raise UnusableError("has a clue with no number")


def _runs(entry: CluedAnswer) -> list[Run]:
    runs: list[list[Square]] = []
    for square, _ in entry.squares:
        if runs and _is_straight([*runs[-1], square]):
            runs[-1].append(square)
        else:
            runs.append([square])
    if min(map(len, runs)) < 2:
        raise UnusableError(f"has an answer that does not run across or down: {entry.label}")
    return [tuple(run) for run in runs]


def _steps(squares: list[Square] | Run) -> set[Square]:
    return {(after[0] - before[0], after[1] - before[1]) for before, after in pairwise(squares)}


def _is_straight(squares: list[Square]) -> bool:
    return any(_steps(squares) == {step} for step in _DIRECTIONS)


def _direction(run: Run) -> Direction:
    return _DIRECTIONS[_steps(run).pop()]
