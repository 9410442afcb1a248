"""Which linked pairs a puzzle may be built around, and their clues once both answers have a place."""

import random
from collections.abc import Iterator
from dataclasses import replace

from models.api.clues import Level
from models.api.construction import MakeMini
from models.bank import pairs
from models.bank.entries import BankEntry
from models.construction.fills import Fill
from models.construction.words import ORDINARY, Choices, FillWord


def pairs_to_try(request: MakeMini, choices: Choices, chance: random.Random) -> Iterator[tuple[FillWord, ...]]:
    """Those that the league has not had come first, and then the longest unseen."""
    bank, past = choices.vocabulary.bank, request.past
    flagged = set(map(pairs.without_place, past.flagged))
    last_seen = past.last_seen | {
        pairs.without_place(clue): when for clue, when in past.last_seen.items() if pairs.is_pointing(clue)
    }

    def when_had(pair: pairs.Pair) -> float:
        return max(last_seen.get(pairs.without_place(clue), 0) for clue in pair.clues) or -chance.random()

    def is_free(answer: str, clue: str) -> bool:
        is_welcome = len(answer) <= request.size and bank[answer].score >= ORDINARY
        return is_welcome and not choices.is_resting(answer) and pairs.without_place(clue) not in flagged

    for pair in sorted(pairs.shipped(), key=when_had):
        clued = list(zip(pair.answers, pair.clues, strict=True))
        if all(is_free(answer, clue) for answer, clue in clued):
            yield tuple(_in_pair(bank[answer], clue) for answer, clue in clued)


def _in_pair(entry: BankEntry, clue: str) -> FillWord:
    """The answer that is pointed at must be easy to get, but any of its easy clues will do."""
    if pairs.LINK in clue:
        return FillWord.of(entry).clued(clue)
    return FillWord.of(replace(entry, clues={Level.EASY: clue}))


def with_places(fill: Fill, pair: tuple[FillWord, ...]) -> Fill:
    """The fill, with the pair's clues naming each other's entries."""
    slots, words = [fill.words.index(word) for word in pair], list(fill.words)
    for slot, other in (slots, slots[::-1]):
        if pairs.LINK in (clue := words[slot].entry.clues[Level.EASY]):
            words[slot] = words[slot].clued(pairs.pointing_at(clue, fill.shape.slots[other]))
    return replace(fill, words=tuple(words))
