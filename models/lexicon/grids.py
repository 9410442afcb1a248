"""What the readers of puzzle formats share: finding a grid's entries, and the limits on a puzzle's size."""

import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from models.lexicon.answers import grid_form
from models.lexicon.clues import CluedAnswer, Square, plain_text, without_enumeration

MAX_SQUARES = 2500  # 50 by 50; a Sunday puzzle has 441
MAX_ENTRIES = 1000
MAX_NESTING = 40
TOO_DEEP = f"is nested over {MAX_NESTING} levels deep"

Grid = Mapping[Square, str]  # each white square's letters
Runs = dict[tuple[str, str], list[Square]]  # each entry's squares, by its number and direction

# For each direction: the step to the next square, and the sides of this square and the next where a bar ends an entry.
_DIRECTIONS = {"Across": ((0, 1), "R", "L"), "Down": ((1, 0), "B", "T")}
_SEVERAL_LENGTHS = re.compile(r"[0-9]{1,2}(?:[-, ]{1,2}[0-9]{1,2}){1,9}")


class UnusableError(Exception):
    """Why a file cannot be used, in words that follow its name."""


def make_entry(
    number: object,
    direction: str,
    clue: str | None,
    squares: Iterable[Square],
    grid: Grid,
    answer: str = "",
    lengths: object = "",
) -> CluedAnswer:
    """`answer` is what the file writes beside the clue, if anything. Where the grid differs, that is believed.

    `lengths` are those of the answer's words, such as "4,3", in a format that keeps them apart from the clue.
    """
    filled = tuple((square, grid_form(grid.get(square, ""))) for square in squares)
    label, printed = plain_text(f"{number}-{direction}".strip("-"))[:40], plain_text(clue or "")
    text = without_enumeration(printed)
    several = _SEVERAL_LENGTHS.search(f"{printed[len(text) :]} {lengths}")
    in_grid = "".join(letters for _, letters in filled) if all(letters for _, letters in filled) else ""
    if in_grid and grid_form(answer) in ("", in_grid):
        return CluedAnswer(label, text, in_grid, filled, f"({several[0]})" if several else "")
    return CluedAnswer(label, text, grid_form(answer))


def grid_of(rows: Iterable[Iterable[str]], blocks: Iterable[str], rebus: Mapping[str, str] | None = None) -> Grid:
    """`rebus` gives the letters for each symbol that stands for several."""
    black, rebus = set(blocks), rebus or {}
    return {
        (row, column): rebus.get(letter, letter)
        for row, line in enumerate(rows)
        for column, letter in enumerate(line)
        if letter not in black
    }


def run_from(grid: Grid, start: Square | None, direction: str, bars: Grid | None = None) -> list[Square]:
    """The squares from `start` to the next block, bar or edge. There are none in a direction that is not known."""
    if start is None or direction not in _DIRECTIONS:
        return []
    (down, right), near, far = _DIRECTIONS[direction]
    bars, squares, square = bars or {}, [], start
    while square in grid:
        squares.append(square)
        square = (square[0] + down, square[1] + right)
        if near in bars.get(squares[-1], "") or far in bars.get(square, ""):
            break
    return squares


def numbered(grid: Grid) -> Runs:
    """The entries of a grid that is numbered in the usual way."""
    runs: Runs = {}
    number = 1
    for row, column in sorted(grid):
        before = {"Across": (row, column - 1), "Down": (row - 1, column)}
        starting = {way: run_from(grid, (row, column), way) for way, square in before.items() if square not in grid}
        entries = {(str(number), way): squares for way, squares in starting.items() if len(squares) > 1}
        runs |= entries
        number += bool(entries)
    return runs


def check_squares(count: int) -> None:
    if count > MAX_SQUARES:
        raise UnusableError(f"has over {MAX_SQUARES:,} squares, the limit for a puzzle")


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise UnusableError(f"has over {MAX_ENTRIES:,} clues, the limit for a puzzle")


def check_nesting(root: object) -> None:
    """For a JSON document or an XML element."""
    level = [root]
    for _ in range(MAX_NESTING):
        nodes = (
            node.values() if isinstance(node, dict) else node
            for node in level
            if isinstance(node, dict | list | Element)
        )
        level = [child for node in nodes for child in node]
    if level:
        raise UnusableError(TOO_DEEP)
