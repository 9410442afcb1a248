"""Taking clues from the bank: those of one answer, or one at random for a quiz."""

import random

from models.api.clues import Clue, Level, Source, Written
from models.bank.entries import BankEntry
from models.bank.files import Bank
from models.bank.inflected import inflected_clues
from models.clues.wording import kind_of

_LEAST_QUIZ_SCORE = 4
_LEAST_QUIZ_LETTERS = 4
_NEAREST_FIRST = {
    None: (Level.EASY, Level.MEDIUM, Level.HARD),
    Level.EASY: (Level.EASY, Level.MEDIUM, Level.HARD),
    Level.MEDIUM: (Level.MEDIUM, Level.EASY, Level.HARD),
    Level.HARD: (Level.HARD, Level.MEDIUM, Level.EASY),
}


def clues_of(entry: BankEntry | None, level: Level | None) -> list[Clue]:
    """Those of that level come first. Each carries the level that it was written for."""
    if entry is None:
        return []
    first = [(each, entry.clues[each]) for each in _NEAREST_FIRST[level] if each in entry.clues]
    more = [(Level.EASY, text) for text in entry.more_easy]
    ordered = [*first[:1], *more, *first[1:]] if level is Level.EASY else [*first, *more]
    return [Clue(text, Source.BANK, each, kind_of(text)) for each, text in ordered]


def clues_for(answer: str, bank: Bank, level: Level | None, sources: frozenset[Source]) -> list[Clue]:
    """The answer's own, or else its base's in the right number or tense."""
    if answer in bank:
        return clues_of(bank[answer], level) if Source.BANK in sources else []
    inflected = inflected_clues(answer, bank) if Source.INFLECTED in sources else []
    return sorted(inflected, key=lambda clue: _NEAREST_FIRST[level].index(clue.level))


def pick(bank: Bank, seed: int, level: Level | None, avoid: frozenset[str]) -> Written | None:
    """A clue for a word that everyone knows. With no level it is a medium one, which is fair without crossings."""
    wanted = level or Level.MEDIUM
    answers = [answer for answer in bank if len(answer) >= _LEAST_QUIZ_LETTERS and answer not in avoid]
    random.Random(seed).shuffle(answers)
    for entry in map(bank.__getitem__, answers):  # only those that are looked at are parsed
        if entry.score >= _LEAST_QUIZ_SCORE and wanted in entry.clues:
            return Written(entry.answer, clues_of(entry, wanted)[:1])
    return None
