"""A request to read a puzzle file so that it can be played. It needs no model."""

from dataclasses import dataclass

from models.api import Request
from models.api.crossword import Crossword

LONGEST_SIDE = 21
MOST_CLUE_CHARACTERS = 30_000  # of all the clues together. A Sunday puzzle has about 4,000
LONGEST_NOTES = 1000  # characters. Escaped, they still fit in one of Discord's messages


@dataclass(frozen=True)
class ReadCrossword(Request[Crossword]):
    name: str  # of the file, for errors
    data: bytes
    encoding: str | None = None
