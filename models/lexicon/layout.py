"""Rebuilding a grid from its numbered answers alone, for tables that list clues and no squares."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from models.lexicon.clues import ClueSet, Square

_STEPS_FOR_A_NUMBER = 50  # of the search, at each width; the right width needs about five
_UNCROSSED_SQUARES = (0, 6)  # first none is allowed, then six. With more, almost any layout would fit
_LABEL = re.compile(r"([0-9]{1,4})-(Across|Down)")
_BLOCK = "#"
_EMPTY = (_BLOCK, ())
_MOVES = {"Across": (0, 1), "Down": (1, 0)}

Start = dict[str, str]  # the answers that begin at one number, by direction
Cells = dict[Square, tuple[str, tuple[str, ...]]]  # each square's letter or block, and the directions that cover it


def with_squares(puzzle: ClueSet) -> ClueSet:
    """The puzzle with its entries placed, or unchanged if they make no grid with standard numbering, as in a rebus."""
    labels = [_LABEL.fullmatch(entry.label) for entry in puzzle.entries]
    named = [(int(label[1]), label[2]) for label in labels if label]
    if len(set(named)) < len(labels) or not all(entry.answer and not entry.squares for entry in puzzle.entries):
        return puzzle
    starts: dict[int, Start] = {number: {} for number, _ in sorted(named)}
    for (number, direction), entry in zip(named, puzzle.entries, strict=True):
        starts[number][direction] = entry.answer
    if len({direction for _, direction in named}) < 2 or not (places := _search(list(starts.values()))):
        return puzzle
    first = dict(zip(starts, places, strict=True))
    entries = [
        replace(entry, squares=tuple(_spelled(first[number], direction, entry.answer)))
        for (number, direction), entry in zip(named, puzzle.entries, strict=True)
    ]
    return replace(puzzle, entries=entries)


def _search(starts: list[Start]) -> list[Square] | None:
    across, down = (sum(len(start.get(way, "")) for start in starts) for way in _MOVES)
    narrowest = max(len(start.get("Across", "")) for start in starts)
    likely = math.sqrt(across / 0.84)  # about a sixth of the squares are blocks
    widths = sorted(range(narrowest, max(narrowest, int(likely)) + 4), key=lambda width: abs(width - likely))
    allowances = [spare for spare in _UNCROSSED_SQUARES if spare >= abs(across - down)]
    return next(filter(None, (_walk(starts, width, spare) for spare in allowances for width in widths)), None)


def _walk(starts: list[Start], width: int, spare: int) -> list[Square] | None:
    """Go through the squares in reading order. Each begins the next number, or does not; wrong turns soon clash."""
    trail: list[tuple[int, Cells, list[Square], int]] = [(0, {}, [], spare)]
    for _ in range(_STEPS_FOR_A_NUMBER * len(starts)):
        if not trail:
            break
        at, cells, places, spare = trail.pop()
        square, finished = divmod(at, width), len(places) == len(starts)
        if square[1] == 0 and square[0] > max(cells, default=(0, 0))[0]:  # past the last row
            if finished:
                return places
            continue
        options = [(cells, places)]
        if not finished and (placed := _placed(cells, square, starts[len(places)], width)):
            options.append((placed, [*places, square]))
        for option, option_places in options:
            left = spare - (len(option.get(square, _EMPTY)[1]) == 1)
            if left >= 0 and (settled := _settled(option, square)) is not None:
                trail.append((at + 1, settled, option_places, left))
    return None


def _spelled(start: Square, direction: str, text: str) -> Iterator[tuple[Square, str]]:
    down, right = _MOVES[direction]
    return (((start[0] + at * down, start[1] + at * right), letter) for at, letter in enumerate(text))


def _placed(cells: Cells, start: Square, answers: Start, width: int) -> Cells | None:
    if start[1] + len(answers.get("Across", "")) > width:
        return None
    written: Cells = {}
    for direction, answer in answers.items():
        for square, letter in _spelled(start, direction, answer + _BLOCK):
            there, ways = written.get(square) or cells.get(square, (letter, ()))
            if there != letter or direction in ways:
                return None
            written[square] = (letter, () if letter == _BLOCK else (*ways, direction))
    return cells | written


def _settled(cells: Cells, square: Square) -> Cells | None:
    """Close a square to further answers. In a direction that no answer takes through it, both neighbours are blocks."""
    letter, ways = cells.get(square, _EMPTY)
    for direction, (down, right) in _MOVES.items():
        if letter != _BLOCK and direction not in ways:
            before, after = (square[0] - down, square[1] - right), (square[0] + down, square[1] + right)
            if cells.get(before, _EMPTY) != _EMPTY or cells.get(after, _EMPTY) != _EMPTY:
                return None
            cells = cells | {after: _EMPTY}
    return cells
