"""Linked pairs: two answers for one puzzle, with a clue that names the other's place, as "Opposite of 5-Across" does.

A line of pairs.txt holds one: `first | second | clue for first | clue for second`.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from models.api.crossword import Entry
from models.lexicon.answers import grid_form

SHIPPED = Path(__file__).with_name("pairs.txt")
LINK = "@"  # stands for the other answer's place
_LINK = re.compile(rf"(?:\b([Aa])n? )?(?:{LINK}|\d+-(?:Across|Down))")
_SAID_WITH_A_VOWEL_FIRST = (8, 11, 18)


@dataclass(frozen=True)
class Pair:
    answers: tuple[str, str]
    clues: tuple[str, str]


@cache
def shipped() -> tuple[Pair, ...]:
    rows = (map(str.strip, line.split("|")) for line in SHIPPED.read_text(encoding="utf-8").splitlines())
    return tuple(Pair((grid_form(first), grid_form(second)), (one, other)) for first, second, one, other in rows)


def pointing_at(clue: str, entry: Entry) -> str:
    """An "a" or "an" is made to suit the number, since it would otherwise tell how the answer begins."""

    def place(link: re.Match[str]) -> str:
        article = f"{link[1]}{'n' * (entry.number in _SAID_WITH_A_VOWEL_FIRST)} " if link[1] else ""
        return f"{article}{entry.number}-{entry.direction.title()}"

    return _LINK.sub(place, clue)


def is_pointing(clue: str) -> bool:
    return "-Across" in clue or "-Down" in clue


def without_place(clue: str) -> str:
    """The same text for a clue, whichever entry it points at."""
    return _LINK.sub(LINK, clue) if LINK in clue or is_pointing(clue) else clue
