import codecs
import random
import re
import string

import pytest

from models.api.clues import Kind
from models.bank.files import shipped
from models.bank.wordplay import wordplay_clues
from models.clues import slurs
from models.lexicon.answers import grid_form

NAMES = [
    "PRIYA",
    "SIOBHAN",
    "TOMASZ",
    "NGUYEN",
    "RAJ",
    "BO",
    "KRZYSZTOF",
    "MRWHISKERS",
    "GRANDMAJOSEPHINE",
    "CARPETBAG",
]
PLACES = {place: at for at, place in enumerate(["first", "second", "third", "fourth", "fifth", "sixth"])} | {"last": -1}


def works(clue, answer):
    """Solves the clue as a person would."""
    text, capitals = clue.text, "".join(re.findall(r"\b[A-Z]+\b", clue.text))
    match clue.kind:
        case Kind.ANAGRAM:
            return capitals == answer[::-1] if "backward" in text else sorted(capitals) == sorted(answer)
        case Kind.HIDDEN:
            return answer in grid_form(text.removeprefix("Hidden in"))[1:-1]
        case Kind.ACROSTIC:
            return "".join(word[0] for word in text.removeprefix("Initials of ").upper().split(", ")) == answer
        case Kind.LETTER_CHANGE:
            at = PLACES[re.search(r"its (\w+) letter", text)[1]] % len(capitals)
            rest = capitals[:at] + capitals[at + 1 :]
            return (
                rest == answer if "without" in text else capitals != answer and rest == answer[:at] + answer[at + 1 :]
            )
    for hint, length in re.findall(r"(?:^| \+ )(.+?) \((\d+)\)", text):
        part, answer = answer[: int(length)], answer[int(length) :]
        if hint not in [each for _, each in shipped()[part].every_clue]:
            return False
    return not answer


@pytest.mark.parametrize("name", NAMES)
def test_a_name_gets_wordplay_that_works_and_is_kind(name):
    clues = list(wordplay_clues(name, seed=0))
    assert clues == list(wordplay_clues(name, seed=0)) != []
    assert all(works(clue, name) and not slurs.is_unseemly(clue.text) for clue in clues)


def test_any_letters_get_wordplay_that_works():
    chance = random.Random(0)
    for length in [*range(2, 7)] * 4:
        answer = "".join(chance.choices(string.ascii_uppercase, k=length))
        assert {works(clue, answer) for clue in wordplay_clues(answer, seed=length)} == {True}


def test_a_compound_is_a_charade_of_its_parts():
    assert next(wordplay_clues("CARPETBAG", seed=0)).kind is Kind.CHARADE


@pytest.mark.parametrize("answer", ["R2D2", "X", codecs.decode("XVXR", "rot13"), codecs.decode("LBHNFFUBYR", "rot13")])
def test_digits_one_letter_and_slurs_get_none(answer):
    assert not list(wordplay_clues(answer, seed=0))
