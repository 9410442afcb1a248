"""The words that wordplay is made of: the bank's well-known ones, and short clues for them."""

import re
from functools import cache

from models.api.clues import Level
from models.bank.files import shipped
from models.clues import slurs
from models.clues.wording import content_words, stem, words

_LEAST_SCORE = 3


@cache
def answers() -> list[str]:
    return [answer for answer in shipped() if answer.isalpha()]


def is_well_known(answer: str) -> bool:
    entry = shipped().get(answer)
    return entry is not None and entry.score >= _LEAST_SCORE and not (entry.is_abbreviation or entry.is_affix)


@cache
def is_presentable(answer: str) -> bool:
    """A well-known single word, which nobody would mind finding in their name."""
    if not is_well_known(answer) or not (entry := shipped()[answer]).spelling.isalpha():
        return False
    return not slurs.is_unseemly(f"{entry.spelling}, {entry.clues[Level.EASY]}")


def easy_clues(answer: str) -> list[str]:
    """Those that are unflattering are left out if there are others: JOHN is not to be "Toilet"."""
    if not (entry := shipped().get(answer)):
        return []
    easy = [clue for level, clue in entry.every_clue if level is Level.EASY]
    return [clue for clue in easy if not slurs.is_unseemly(clue)] or easy


def hint_among(clues: list[str], secrets: list[str]) -> str:
    """The shortest that reads well in a sum and names none of `secrets`. Empty if there is none."""
    roots = {stem(word) for word in content_words(" ".join(secrets))}
    fit = (clue for clue in clues if not re.search(r"[(+]|\?$", clue) and roots.isdisjoint(map(stem, words(clue))))
    return min(fit, key=len, default="")
