"""Choosing one of the bank's clues for each word of a fill, so that the puzzle has its level and a mix of voices."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from models.api.clues import Level
from models.api.construction import SMALL, Past
from models.clues.wording import content_words, facts, is_quoted, words
from models.construction.words import ORDINARY, SHORTEST, FillWord, roots_of

_RANKS = {level: rank for rank, level in enumerate(Level)}
# How many clues in ten are easy, medium and hard. Even a hard puzzle needs one easy clue to start from.
_MIXES = {Level.EASY: (7, 2, 1), Level.MEDIUM: (2, 5, 3), Level.HARD: (1, 2, 7)}
# The cheapest clue is chosen. It costs 1 for each level by which it misses the wanted one, and these on top.
_COST_OF_A_REPEAT = 1000  # so that nothing else matters. It doubles from the league's oldest clue to its latest
_COST_OF_AN_ECHO = 1.5  # it shares a word with another clue, as "Capital of Peru" would with "Capital of Chad"
_COST_OF_MORE_TRIVIA = 1.5  # it needs knowledge of a name, and so do _MOST_TRIVIA of the clues already chosen
_COST_OF_THE_SAME_VOICE = 0.7  # for each clue in that voice after the first
_COST_OF_HARD_TRIVIA = 0.6  # a clue should be hard because it is sly, and not because it names something little known
_COST_OF_FLATNESS = 1.1  # it reads like a glossary
_COST_OF_LEAVING_THE_LEVEL = 0.1  # for each level between it and the puzzle's
_COST_OF_A_LONG_READ = 0.2  # on an easy day, for each word past _QUICK_READ
_QUICK_READ = 7
_CHANCE = 0.2  # the most that is added at random, so that leagues get different clues for one answer
_WORTH_OF_A_VOICE = 1.5  # the most that is paid to have one clue in it
_MOST_TRIVIA = 3


class Voice(Enum):
    PUN = auto()
    SPEECH = auto()
    BLANK = auto()


def voices_of(clue: str) -> frozenset[Voice]:
    found = {Voice.PUN: clue.endswith("?"), Voice.SPEECH: is_quoted(clue), Voice.BLANK: "___" in clue}
    return frozenset(voice for voice, has_it in found.items() if has_it)


@dataclass(frozen=True)
class _Option:
    """One clue for one word of the fill."""

    slot: int
    clue: str
    cost: float  # whatever other clues are chosen
    voices: frozenset[Voice]
    says: frozenset[str]
    is_trivia: bool


def choose_clues(fill: Sequence[FillWord], level: Level, past: Past, chance: random.Random) -> list[str] | None:
    """None if each of some word's clues is flagged, or gives away another answer."""
    # The easy clues go to the least familiar words, since a sly clue for one leaves a solver nothing to go on, and a
    # plain clue for DOG or EGG is dull.
    order = sorted(range(len(fill)), key=lambda slot: (not fill[slot].is_obscure, _familiarity(fill[slot], chance)))
    mix = [rank for rank, count in enumerate(_MIXES[level]) for _ in range(count)]
    ranks = {slot: 0 if fill[slot].is_obscure else mix[at * len(mix) // len(fill)] for at, slot in enumerate(order)}
    unclued = {slot: _options(fill, slot, rank, level, past, chance) for slot, rank in ranks.items()}
    if not all(unclued.values()):
        return None
    chosen: list[_Option] = []

    def cost(option: _Option) -> float:
        return option.cost + _cost_beside(option, chosen)

    def choose(option: _Option) -> None:
        chosen.append(option)
        del unclued[option.slot]

    for slot in [slot for slot, options in unclued.items() if len(options) == 1]:
        choose(unclued[slot][0])
    for voice in Voice:
        voiced = [option for options in unclued.values() for option in options if voice in option.voices]
        is_lacking = not any(voice in option.voices for option in chosen)
        if is_lacking and voiced and cost(best := min(voiced, key=cost)) <= _WORTH_OF_A_VOICE:
            choose(best)
    for options in list(unclued.values()):
        choose(min(options, key=cost))
    clues = [option.clue for option in sorted(chosen, key=lambda option: option.slot)]
    return clues if len(set(clues)) == len(clues) else None


def _options(
    fill: Sequence[FillWord], slot: int, wanted_rank: int, level: Level, past: Past, chance: random.Random
) -> list[_Option]:
    word, others = fill[slot], [*fill[:slot], *fill[slot + 1 :]]
    return [
        _Option(
            slot,
            clue,
            abs(_RANKS[written_for] - wanted_rank)
            + _COST_OF_LEAVING_THE_LEVEL * abs(_RANKS[written_for] - _RANKS[level])
            + (_COST_OF_A_REPEAT * (1 + past.last_seen[clue]) if clue in past.last_seen else 0)
            + _COST_OF_FLATNESS * _is_flat(word, clue)
            + _COST_OF_HARD_TRIVIA * (_is_a_stretch(word, written_for) and _names_something(clue))
            + _COST_OF_A_LONG_READ * (level is Level.EASY) * max(0, len(clue.split()) - _QUICK_READ)
            + _CHANCE * chance.random(),
            voices_of(clue),
            frozenset(content_words(clue)),
            is_trivia=word.is_name or _names_something(clue),
        )
        for written_for, clue in word.entry.every_clue
        if clue not in past.flagged and not gives_away(clue, others)
    ]


def _cost_beside(option: _Option, chosen: Sequence[_Option]) -> float:
    heard = Counter(voice for other in chosen for voice in other.voices)
    return (
        _COST_OF_AN_ECHO * any(option.says & other.says for other in chosen)
        + _COST_OF_MORE_TRIVIA * (option.is_trivia and sum(other.is_trivia for other in chosen) >= _MOST_TRIVIA)
        + _COST_OF_THE_SAME_VOICE * max((heard[voice] for voice in option.voices), default=0)
    )


def _familiarity(word: FillWord, chance: random.Random) -> float:
    """Higher for a short word with a good score that is no name. The random part varies which words get which clues."""
    return word.entry.score + (SMALL - len(word.entry.answer)) / 2 - word.is_name + chance.uniform(0, 1.5)


def _is_a_stretch(word: FillWord, written_for: Level) -> bool:
    return written_for is Level.HARD or (written_for is Level.MEDIUM and word.entry.score <= ORDINARY)


def _names_something(clue: str) -> bool:
    return any(map(str.isalpha, facts(clue)))


def _is_flat(word: FillWord, clue: str) -> bool:
    """An entry's first easy clue is a definition, and a very short clue has no room for an image, unless it is sly."""
    clues, length = word.entry.clues, len(clue.split())
    is_bare = length <= (1 if clue == clues.get(Level.HARD) else 3)
    return not voices_of(clue) and (is_bare or clue == clues.get(Level.EASY))


def gives_away(clue: str, answers: Sequence[FillWord]) -> bool:
    """Whether the clue holds one of the answers, whole or as two words, or a word of the same root."""
    parts = words(clue)
    spelled = {part.upper() for part in (*parts, *map("".join, pairwise(parts))) if len(part) >= SHORTEST}
    roots = roots_of(content_words(clue))
    return any(word.entry.answer in spelled or not roots.isdisjoint(word.roots) for word in answers)
