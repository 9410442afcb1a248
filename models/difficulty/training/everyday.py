"""Everyday clues, such as "Baby dog" for PUPPY. New users try these first, and puzzles hardly ever print them."""

import zlib
from pathlib import Path

from models.lexicon.clues import CluedAnswer

_FILE = Path(__file__).with_suffix(".txt")
_HELD_OUT_ONE_IN = 3


def split() -> tuple[list[CluedAnswer], list[CluedAnswer]]:
    """The clues to teach the second reader, and those to hold out. No answer is in both."""
    lines = (line.split(" | ") for line in _FILE.read_text("utf-8").splitlines() if not line.startswith("#"))
    taught, held_out = list[CluedAnswer](), list[CluedAnswer]()
    for answer, clue in lines:
        (taught if zlib.crc32(answer.encode()) % _HELD_OUT_ONE_IN else held_out).append(CluedAnswer("", clue, answer))
    return taught, held_out
