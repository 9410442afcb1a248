"""Turning a Crossword into the columns that store it, and back."""

import json
from functools import lru_cache

from models.api.clues import Level
from models.api.crossword import Crossword, Direction, Entry, squares_from
from storage.puzzles import Packed, Puzzle


def pack(crossword: Crossword) -> Packed:
    places = [
        (entry.number, entry.direction, *divmod(entry.squares[0], crossword.width), entry.answer)
        for entry in crossword.entries
    ]
    return Packed(
        width=crossword.width,
        grid=crossword.grid,
        entries=json.dumps(places, separators=(",", ":")),
        answers="\n".join(entry.answer for entry in crossword.entries),
        clues="\n".join(entry.clue.replace("\n", " ") for entry in crossword.entries),
        level=crossword.level or "",
        chosen_word=crossword.chosen_word,
        title=crossword.title,
        circled=json.dumps(crossword.circled),
        notes=crossword.notes,
    )


def crossword_of(puzzle: Puzzle) -> Crossword:
    return _unpack(puzzle.packed)


@lru_cache(maxsize=64)  # each solver's every request needs it
def _unpack(packed: Packed) -> Crossword:
    entries = []
    places = json.loads(packed.entries)
    for (number, way, row, column, answer), clue in zip(places, packed.clues.split("\n"), strict=True):
        squares = squares_from(row * packed.width + column, Direction(way), len(answer), packed.width)
        entries.append(Entry(number, Direction(way), squares, answer, clue))
    level, circled = Level(packed.level) if packed.level else None, tuple(json.loads(packed.circled))
    return Crossword(
        packed.width, packed.grid, tuple(entries), level, packed.chosen_word, packed.title, circled, packed.notes
    )
