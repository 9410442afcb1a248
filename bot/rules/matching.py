"""Guessing which Discord member an imported name belongs to. An admin confirms each guess."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from enum import IntEnum
from typing import NamedTuple

_SHORTEST_STEM = 3  # "Sam" may be "Samantha", but "Jo" could be too many people
_TYPO_SIMILARITY = 0.85
_PUZZLES_TO_MATCH, _PUZZLES_TO_RULE_OUT = 5, 3


class Likeness(IntEnum):
    """How strongly an imported name matches a member, from weakest to strongest."""

    NONE = 0
    SIMILAR_NAME = 1
    PART_OF_NAME = 2
    SAME_NAME = 3
    SAME_TIMES = 4


class Overlap(NamedTuple):
    """The puzzles that both a name and a member finished, and on how many of them their times are equal."""

    puzzles: int = 0
    equal: int = 0


class Match(NamedTuple):
    discord_id: int
    likeness: Likeness


class _Name(NamedTuple):
    words: tuple[str, ...]
    digits: str


def suggest(
    imported: Mapping[int, str], people: Mapping[int, Iterable[str]], overlaps: Mapping[tuple[int, int], Overlap]
) -> dict[int, Match]:
    """Match an imported name with a person when each is the other's single best fit.

    `imported` has the names by their ids, and `people` has all the names of each Discord id. `overlaps` is keyed by the
    imported name's id and a Discord id.
    """
    names_of = {person: set(map(_parse, names)) for person, names in people.items()}
    best: dict[int, Match] = {}
    for name_id, text in imported.items():
        name = _parse(text)
        fits = {
            person: _likeness(name, names, overlaps.get((name_id, person), Overlap()))
            for person, names in names_of.items()
        }
        top = max(fits.values(), default=Likeness.NONE)
        leaders = [person for person, likeness in fits.items() if likeness == top]
        if top and len(leaders) == 1:
            best[name_id] = Match(leaders[0], top)
    claims = Counter(best.values())
    return {
        name_id: match
        for name_id, match in best.items()
        if claims[match] == 1 and match == max(each for each in claims if each.discord_id == match.discord_id)
    }


def stem(name: str, letters: int) -> str:
    """A name's first few letters, to search for similar names with."""
    return re.sub(r"^[\W_]+", "", name).lower()[:letters].strip()


def _parse(text: str) -> _Name:
    """The name "ZoëSmith_92" has the words zoe and smith, and the digits 92."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text))
    plain = "".join(c for c in unicodedata.normalize("NFD", spaced.casefold()) if not unicodedata.combining(c))
    return _Name(tuple(re.findall(r"[^\W\d_]+", plain)), "".join(re.findall(r"\d", plain)))


def _likeness(name: _Name, others: Iterable[_Name], overlap: Overlap) -> Likeness:
    if overlap.puzzles >= _PUZZLES_TO_MATCH and overlap.equal >= 0.8 * overlap.puzzles:
        return Likeness.SAME_TIMES
    if overlap.puzzles >= _PUZZLES_TO_RULE_OUT and overlap.equal < 0.5 * overlap.puzzles:
        return Likeness.NONE  # they raced each other, so they are two people whatever their names
    return max((_compare(name, other) for other in others), default=Likeness.NONE)


def _compare(one: _Name, other: _Name) -> Likeness:
    shorter, longer = sorted(("".join(one.words), "".join(other.words)), key=len)
    if not shorter or shorter[0] != longer[0] or (one.digits and other.digits and one.digits != other.digits):
        return Likeness.NONE
    if shorter == longer:
        return Likeness.SAME_NAME if one.digits == other.digits else Likeness.PART_OF_NAME
    surnames_agree = all(map(_abbreviates, one.words[:0:-1], other.words[:0:-1]))
    if surnames_agree and one.words[0] == other.words[0] and len(one.words[0]) > 1:
        return Likeness.PART_OF_NAME
    first, other_first = sorted((one.words[0], other.words[0]), key=len)
    is_nickname = surnames_agree and len(first) >= _SHORTEST_STEM and other_first.startswith(first)
    is_typo = surnames_agree and SequenceMatcher(None, shorter, longer).ratio() >= _TYPO_SIMILARITY
    return Likeness.SIMILAR_NAME if is_nickname or is_typo else Likeness.NONE


def _abbreviates(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)
