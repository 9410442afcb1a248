"""Reading an answer as people type it, with spaces, digits and signs, and finding the form that a grid would have."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from models.lexicon.answers import MAX_ANSWER_LETTERS, grid_form, read_answer, without_accents

_SIGNS = {"&": "and", "+": "plus", "%": "percent", "@": "at", "=": "equals"}
_LOST_SIGNS = re.compile(r"[&+%@=#$£€^<>]")  # unlike punctuation, these are part of what is said
_UNITS = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ROUND_NUMBERS = {100: "hundred", 1000: "thousand", 1_000_000: "million"}
_ARTICLE = re.compile(r"^(?:a|an|the) ")


@dataclass(frozen=True)
class TypedAnswer:
    written: str  # in letters, digits and single spaces
    note: str = ""  # how it differs from what was typed. It names no part of the answer, so it spoils nothing

    @property
    def letters(self) -> str:
        return grid_form(self.written)


def read_typed(typed: str, is_listed: Callable[[str], bool]) -> TypedAnswer:
    """The first reading that is on the word list, or else the answer as it was typed."""
    read_answer(typed)  # refuses what no grid can hold
    as_typed = TypedAnswer(
        _plain(typed), "A grid has no signs, so they were left out." if _LOST_SIGNS.search(typed) else ""
    )
    if is_plain(typed):
        return as_typed
    fitting = (each for each in _readings(typed, as_typed) if len(each.letters) <= MAX_ANSWER_LETTERS)
    return next((each for each in fitting if is_listed(each.letters)), as_typed)


def is_plain(typed: str) -> bool:
    """Whether it has only one reading, which can be told without the word list."""
    return len(list(_readings(typed, TypedAnswer(_plain(typed))))) == 1


def _readings(typed: str, as_typed: TypedAnswer) -> Iterator[TypedAnswer]:
    with_words = "".join(f" {_SIGNS[character]} " if character in _SIGNS else character for character in typed)
    in_words = _plain(re.sub(r"[0-9]+(?:,[0-9]{3})*", lambda digits: f" {_number(digits[0])} ", with_words))
    if grid_form(in_words) != as_typed.letters:
        yield TypedAnswer(in_words, "Its digits or signs were spelled out, as a grid would have them.")
    if "&" in typed:
        yield TypedAnswer(_plain(typed.replace("&", " n ")), "Its “&” was read as N, as a grid would have it.")
    yield as_typed
    if _ARTICLE.match(as_typed.written):
        yield TypedAnswer(_ARTICLE.sub("", as_typed.written), "Its opening article was left out.")


def _plain(text: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("[.'’]", "", without_accents(text)))
    return " ".join(filter(None, map(grid_form, words))).lower()


def _number(digits: str) -> str:
    """In words, if it is one that a puzzle would spell out."""
    number = int(digits.replace(",", ""))
    if number >= 100:
        return _ROUND_NUMBERS.get(number, digits)
    units, (tens, rest) = _UNITS.split(), divmod(number, 10)
    return units[number] if number < 20 else f"{_TENS.split()[tens - 2]} {units[rest] if rest else ''}"
