"""Writing one of the bot's own Minis for other programs: as .ipuz, .puz or plain JSON."""

import json
import unicodedata
from html import escape
from typing import Any

import puz
from anyascii import anyascii

from models.api.crossword import BLACK, Crossword, Direction

AUTHOR = "fiveby"
NOTE = "The clues are model-written."


def as_fields(mini: Crossword) -> dict[str, Any]:
    clues = [
        {"number": entry.number, "direction": entry.direction, "answer": entry.answer, "clue": entry.clue}
        for entry in mini.entries
    ]
    return {"grid": mini.rows, "level": mini.level, "clues": clues}


def as_ipuz(mini: Crossword, title: str) -> bytes:
    """The format's texts are HTML, so a clue's & and < are escaped."""
    numbers = {divmod(entry.squares[0], mini.width): entry.number for entry in mini.entries}
    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": escape(title, quote=False),
        "author": AUTHOR,
        "notes": NOTE,
        "difficulty": (mini.level or "").title(),
        "dimensions": {"width": mini.width, "height": mini.height},
        "puzzle": [
            [BLACK if letter == BLACK else numbers.get((row, column), 0) for column, letter in enumerate(letters)]
            for row, letters in enumerate(mini.rows)
        ],
        "solution": [list(letters) for letters in mini.rows],
        "clues": {
            way.title(): [[each.number, escape(each.clue, quote=False)] for each in mini.going(way)]
            for way in Direction
        },
    }
    return json.dumps(document).encode()


def as_puz(mini: Crossword, title: str) -> bytes:
    """Version 1.3, in Latin-1. Some readers take every .puz for that, and would garble version 2's UTF-8."""
    clues = [_in_latin_1(entry.clue) for entry in sorted(mini.entries, key=lambda each: (each.number, each.direction))]
    puzzle = puz.Puzzle("1.3")
    puzzle.title, puzzle.author, puzzle.notes, puzzle.clues = _in_latin_1(title), AUTHOR, NOTE, clues
    puzzle.width, puzzle.height = mini.width, mini.height
    puzzle.solution = mini.grid.replace(BLACK, ".")
    puzzle.fill = "".join("." if letter == "." else "-" for letter in puzzle.solution)
    return bytes(puzzle.tobytes())


def _in_latin_1(text: str) -> str:
    """With the nearest ASCII for each character that Latin-1 lacks, such as a curly quote."""
    return "".join(each if ord(each) < 256 else anyascii(each) for each in unicodedata.normalize("NFC", text))
