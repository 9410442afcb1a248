"""Choosing one of the bank's clues for each word of a fill."""

import random
from collections.abc import Sequence
from itertools import pairwise

from models.api.clues import Level
from models.api.construction import SIZE, Past
from models.clues.wording import content_words, facts, words
from models.construction.words import SHORTEST, FillWord, roots_of

_RANKS = {level: rank for rank, level in enumerate(Level)}
# How many of a puzzle's ten clues are easy, medium and hard. Even a hard puzzle needs one easy clue to start from.
_MIXES = {Level.EASY: (8, 2, 0), Level.MEDIUM: (3, 5, 2), Level.HARD: (1, 3, 6)}
# The cheapest clue is chosen. It costs 1 for each level by which it misses the wanted one, and these on top.
_COST_OF_A_REPEAT = 4
_COST_OF_AN_ECHO = 1.5  # it shares a word with another clue, as "Capital of Peru" would with "Capital of Chad"
_COST_OF_MORE_TRIVIA = 1.5  # it needs knowledge of a name, and so do _MOST_TRIVIA of the clues already chosen
_COST_OF_LEAVING_THE_LEVEL = 0.1  # for each level between it and the puzzle's, which settles ties
_MOST_TRIVIA = 3


def choose_clues(fill: Sequence[FillWord], level: Level, past: Past, chance: random.Random) -> list[str] | None:
    """None if each of some word's clues is flagged, or gives away another answer."""
    ranks = [rank for rank, count in enumerate(_MIXES[level]) for _ in range(count)]
    # The easy clues go to the least familiar words, since a sly clue for one leaves a solver nothing to go on, and a
    # plain clue for DOG or EGG is dull.
    order = sorted(range(len(fill)), key=lambda at: (not fill[at].is_obscure, _familiarity(fill[at], chance)))
    chosen: dict[int, str] = {}
    said: set[str] = set()
    trivia = 0
    for at, wanted in zip(order, ranks, strict=True):
        others = [word for word in fill if word is not fill[at]]
        costs = {
            clue: abs(_RANKS[written_for] - wanted)
            + _COST_OF_LEAVING_THE_LEVEL * abs(_RANKS[written_for] - _RANKS[level])
            + _COST_OF_A_REPEAT * (clue in past.clues_had)
            + _COST_OF_AN_ECHO * (not said.isdisjoint(content_words(clue)))
            + _COST_OF_MORE_TRIVIA * (trivia >= _MOST_TRIVIA and _is_trivia(fill[at], clue))
            for written_for, clue in fill[at].entry.clues.items()
            if clue not in chosen.values() and clue not in past.flagged and not gives_away(clue, others)
        }
        if not costs:
            return None
        chosen[at] = min(costs, key=costs.__getitem__)
        said.update(content_words(chosen[at]))
        trivia += _is_trivia(fill[at], chosen[at])
    return [chosen[at] for at in range(len(fill))]


def _familiarity(word: FillWord, chance: random.Random) -> float:
    """Higher for a short word with a good score that is no name. The random part varies which words get which clues."""
    return word.entry.score + (SIZE - len(word.entry.answer)) / 2 - word.is_name + chance.uniform(0, 1.5)


def _is_trivia(word: FillWord, clue: str) -> bool:
    return word.is_name or any(map(str.isalpha, facts(clue)))


def gives_away(clue: str, answers: Sequence[FillWord]) -> bool:
    """Whether the clue holds one of the answers, whole or as two words, or a word of the same root."""
    parts = words(clue)
    spelled = {part.upper() for part in (*parts, *map("".join, pairwise(parts))) if len(part) >= SHORTEST}
    roots = roots_of(content_words(clue))
    return any(word.entry.answer in spelled or not roots.isdisjoint(word.roots) for word in answers)
