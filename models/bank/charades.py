"""Charades, which clue an answer part by part: CARPET is "Auto (3) + Cat or dog (3)"."""

import math
import re
from collections.abc import Callable, Iterator

from models.bank import material
from models.bank.files import shipped, word_counts
from models.bank.inflected import inflected_clues
from models.bank.material import is_presentable, is_well_known
from models.clues import slurs
from models.clues.wording import content_words
from models.lexicon.answers import grid_form

_SURELY_A_WORD = 4  # letters. A shorter word turns up by chance, as FAT does in FATIMA
_MOST_REAL_PARTS = 6
_EVERYDAY_COUNT = 20  # uses in the bank
_ENDINGS = (
    "S",
    "ES",
    "ED",
    "ING",
    "ER",
    "EST",
    "LY",
    "NESS",
    "LESS",
    "FUL",
    "ISH",
    "MENT",
    "ABLE",
    "INGS",
    "ERS",
    "ALLY",
)
_BEGINNINGS = ("UN", "RE", "MIS", "DIS", "PRE", "NON")
_SMALL = re.compile("I|[AEIOU][A-Z]|[A-Z][AEIOUY]|MRS?|DR|ST|ND|RD|TH")
_NUMBERS = {
    0: "Love, in tennis",
    1: "Wheels on a unicycle",
    2: "Wheels on a bicycle",
    3: "Sides of a triangle",
    4: "Seasons in a year",
    5: "Toes on a foot",
    6: "Faces of a cube",
    7: "Days in a week",
    8: "Legs on a spider",
    9: "Lives of a cat",
    10: "Years in a decade",
    11: "Players on a soccer team",
    12: "Months in a year",
    20: "A score",
    24: "Hours in a day",
    52: "Cards in a deck",
    60: "Minutes in an hour",
    100: "Years in a century",
    360: "Degrees in a circle",
    365: "Days in most years",
    1000: "Years in a millennium",
}
_LONGEST_NUMBER = 4  # digits. A longer one is clued in pieces


def typed_parts(typed: str) -> list[str]:
    """In grid form. Spaces and punctuation divide them, and so does a change between letters and digits."""
    chunks = map(grid_form, re.split(r"[\s\-‐–—_/,:;&+]+|(?<=\d)\.", typed))
    return [part for chunk in chunks for part in re.findall(rf"[A-Z]+|0|[0-9]{{1,{_LONGEST_NUMBER}}}", chunk)]


def of_real_parts(parts: list[str], play_on: Callable[[str], str]) -> str:
    """For a phrase as it was typed, a compound, or a word with an ending. Empty if the answer is none of these.

    `play_on` gives wordplay for a part that the bank lacks.
    """
    if len(parts) == 1 and parts[0].isalpha():
        return _as_a_sum(parts[0], parts)
    phrases = _with_phrases_joined(parts)
    hints = [
        _known(part, parts) or _as_a_sum(part, parts) or _given_away(part, parts) or _counted(play_on(part), part)
        for part in phrases
    ]
    return " + ".join(hints) if all(hints) else ""


def of_chance_parts(answer: str, count: int) -> Iterator[str]:
    """Of words that merely happen to spell the answer."""
    for split in _splits(answer, count, is_presentable):
        if clue := _summed(split, split):
            yield clue


def _with_phrases_joined(parts: list[str]) -> list[str]:
    """ICE CREAM TRUCK has two parts, since the bank has "ice cream"."""
    for end in range(len(parts), 1, -1):
        entry = shipped().get("".join(parts[:end]))
        if entry and typed_parts(entry.spelling) == parts[:end] and _known(entry.answer, parts):
            return [entry.answer, *_with_phrases_joined(parts[end:])]
    return [parts[0], *_with_phrases_joined(parts[1:])] if parts else []


def _known(part: str, secrets: list[str]) -> str:
    if part.isdecimal():
        return _counted(_NUMBERS.get(int(part)) or _as_arithmetic(int(part)), part)
    if _is_small(part):
        return ""
    clues = material.easy_clues(part) if part in shipped() else [c.text for c in inflected_clues(part, shipped())[:1]]
    return _counted(material.hint_among(clues, secrets), part)


def _is_small(part: str) -> bool:
    """As THE, OF and MY are. No clue for one is worth its length."""
    return not content_words(part) or bool(_SMALL.fullmatch(part))


def _given_away(part: str, parts: list[str]) -> str:
    """A small word stands as it is, if that leaves most of the answer to be found."""
    small = [each for each in parts if _is_small(each)]
    return part if part in small and 2 * len("".join(small)) <= len("".join(parts)) + 1 else _hinted(part, parts)


def _as_a_sum(word: str, secrets: list[str]) -> str:
    """DEADLIFTS is DEAD + LIFT + S."""
    beginnings = [each for each in _BEGINNINGS if word.startswith(each) and len(word) > len(each) + _SURELY_A_WORD]
    roots = [
        (root, f"{beginning} + " if beginning else "", ending)
        for beginning in ("", *beginnings)
        for root, ending in [(word.removeprefix(beginning), ""), *_without_an_ending(word.removeprefix(beginning))]
    ]
    for count in range(1, _MOST_REAL_PARTS + 1):
        found = [
            (split, before, after)
            for root, before, after in roots
            for split in _splits(root, count, _is_surely_a_word if count > 1 else _is_a_root)
            if (count > 1 or before or after) and not _is_unkind(split)
        ]
        for split, before, after in sorted(found, key=lambda each: (bool(each[1]), -_commonness(each[0]))):
            if clue := _summed(split, [*secrets, *split]):
                return before + clue + after
    return ""


def _without_an_ending(word: str) -> Iterator[tuple[str, str]]:
    """Each root that it may have, with the steps from there to the word: STORING is STORE − E + ING."""
    for ending in filter(word.endswith, _ENDINGS):
        rest = word.removesuffix(ending)
        yield rest, f" + {ending}"
        if ending[0] in "EIA":
            yield rest + "E", f" + {ending[1:]}" if ending[0] == "E" else f" − E + {ending}"
            if rest[-1:] == rest[-2:-1]:
                yield rest[:-1], f" + {rest[-1:]}{ending}"
        if rest.endswith("I"):
            yield rest[:-1] + "Y", f" − Y + I{ending}"


def _is_a_root(part: str) -> bool:
    """An unflattering word must be too long to have turned up by chance."""
    return is_well_known(part) if len(part) >= _SURELY_A_WORD else is_presentable(part)


def _is_surely_a_word(part: str) -> bool:
    return _is_a_root(part) and (len(part) >= _SURELY_A_WORD or word_counts()[part] >= _EVERYDAY_COUNT)


def _is_unkind(split: list[str]) -> bool:
    """DEAD + LIFT is a compound, but KILL + IAN is somebody's name."""
    entries = [shipped()[part] for part in split]
    return any(entry.is_name for entry in entries) and any(slurs.is_unseemly(entry.spelling) for entry in entries)


def _commonness(split: list[str]) -> float:
    return math.prod(word_counts()[part] + 1 for part in split)


def _splits(answer: str, count: int, is_a_part: Callable[[str], bool]) -> Iterator[list[str]]:
    if count == 1:
        yield from [[answer]] if is_a_part(answer) else []
        return
    for cut in range(len(answer) - 3, 2, -1):
        if is_a_part(answer[:cut]):
            yield from ([answer[:cut], *rest] for rest in _splits(answer[cut:], count - 1, is_a_part))


def _summed(split: list[str], secrets: list[str]) -> str:
    hints = [_hinted(part, secrets) for part in split]
    return " + ".join(hints) if all(hints) else ""


def _hinted(part: str, secrets: list[str]) -> str:
    return _counted(material.hint_among(material.easy_clues(part), secrets), part)


def _counted(hint: str, part: str) -> str:
    return f"{hint} ({len(part)})" if hint else ""


def _as_arithmetic(number: int) -> str:
    factor = max(each for each in range(1, math.isqrt(number) + 1) if number % each == 0)
    return f"{factor} times {number // factor}" if factor > 1 else f"Half of {2 * number}"
