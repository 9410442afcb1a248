import codecs
import random
import re
import string
from collections import defaultdict
from functools import cache

import pytest

from models.api import Workspace, ignore_progress
from models.api.clues import Kind, Source, WriteClues
from models.bank.charades import typed_parts
from models.bank.files import shipped
from models.bank.wordplay import wordplay_clues
from models.clues import jobs, slurs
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


def clued(hint, length):
    return [answer for answer in answers_by_clue().get(hint, ()) if len(answer) == int(length)]


@cache
def answers_by_clue():
    found = defaultdict(list)
    for answer, entry in shipped().items():
        for _, clue in entry.every_clue:
            found[clue].append(answer)
    return found


def summed(text):
    """Every word that a sum such as "UN + Place to shop (5) − E + ING" can make."""
    made = {""}
    for sign, term in re.findall(r"(?:^| ([+−]) )(.+?)(?= [+−] |$)", text):
        hinted = re.fullmatch(r"(.+) \((\d+)\)", term)
        parts = clued(*hinted.groups()) if hinted else [term]
        made = {"".join(word.rsplit(part, 1)) if sign == "−" else word + part for word in made for part in parts}
    return made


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
    if change := re.fullmatch(r"(.+), with (.) changed to (.)", text):
        return answer in {word.replace(change[2], change[3]) for word in summed(change[1])}
    return answer in summed(text)


def first(typed):
    return next(wordplay_clues(typed, seed=0))


def lengths(clue):
    return [int(length) for length in re.findall(r"\((\d+)\)", clue.text)]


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


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("carpetbag", [6, 3]),
        ("deadlift", [4, 4]),
        ("deadlifts", [4, 4]),
        ("goat milk", [4, 4]),
        ("cart rack", [4, 4]),
        ("car track", [3, 5]),
        ("ice cream sandwich", [8, 8]),
        ("fear of geese", [4, 5]),
        ("raining", [4]),
        ("storing", [5]),
        ("logging", [3]),
        ("salaries", [6]),
        ("misunderstandings", [13]),
    ],
)
def test_real_parts_come_first_as_a_charade(typed, parts):
    clue = first(typed)
    assert (clue.kind, lengths(clue)) == (Kind.CHARADE, parts)
    assert works(clue, grid_form(typed))


def test_an_unkind_word_is_not_found_in_a_name():
    assert not any(clue.kind is Kind.CHARADE for clue in wordplay_clues("Killian", seed=0))


@pytest.mark.parametrize("halves", [("dead", "lift"), ("dog", "park"), ("cat", "lady")])
def test_a_hidden_answer_is_not_left_in_plain_sight(halves):
    hosts = [clue.text for clue in wordplay_clues("".join(halves), seed=0) if clue.kind is Kind.HIDDEN]
    assert not any(" ".join(halves) in text for text in hosts)


def test_a_letter_change_clues_the_word_that_it_starts_from():
    (clue,) = (clue for clue in wordplay_clues("PRIYA", seed=0) if clue.kind is Kind.LETTER_CHANGE)
    assert clue.text.endswith("(5), with M changed to Y")
    assert "PRIMA" not in clue.text.upper()


@pytest.mark.parametrize(
    ("typed", "pattern"),
    [
        ("24/7", r"Hours in a day \(2\) \+ Days in a week \(1\)"),
        ("7UP", r"Days in a week \(1\) \+ UP"),
        ("PS5", r"Initials of [Pp]\w+, [Ss]\w+ \(2\) \+ Toes on a foot \(1\)"),
        ("R2D2", r"Initial of [Rr]\w+ \(1\) \+ (Wheels on a bicycle \(1\)) \+ Initial of [Dd]\w+ \(1\) \+ \1"),
        ("1989", r"39 times 51 \(4\)"),
        ("97", r"Half of 194 \(2\)"),
    ],
)
def test_digits_are_clued_as_numbers(typed, pattern):
    assert re.fullmatch(pattern, first(typed).text)


def test_a_long_answer_gets_wordplay_that_works():
    chance = random.Random(0)
    for length in (13, 25, 40):
        answer = "".join(chance.choices(string.ascii_uppercase, k=length))
        assert {works(clue, answer) for clue in wordplay_clues(answer, seed=0)} == {True}


def test_the_parts_of_anything_typed_make_up_its_grid_form():
    chance = random.Random(0)
    for _ in range(500):
        typed = "".join(chance.choices("abéß0019½ -/.,'&!", k=12))
        assert "".join(typed_parts(typed)) == grid_form(typed)


@pytest.mark.parametrize(
    ("typed", "answer", "source"),
    [
        ("9 to 5", "NINETOFIVE", Source.BANK),
        ("rock & roll", "ROCKANDROLL", Source.BANK),
        ("007", "007", Source.DICTIONARY),
        ("the salaries", "THESALARIES", Source.DICTIONARY),
    ],
)
def test_digits_and_signs_are_spelled_out_if_the_bank_has_that(typed, answer, source, tmp_path):
    workspace = Workspace(tmp_path, tmp_path, clue_models=False)
    (written,) = jobs.handle(WriteClues((typed,), count=1), workspace, ignore_progress)
    assert (written.answer, written.clues[0].source) == (answer, source)


@pytest.mark.parametrize("answer", ["X", codecs.decode("XVXR", "rot13"), codecs.decode("LBHNFFUBYR 2", "rot13")])
def test_one_letter_and_slurs_get_none(answer):
    assert not list(wordplay_clues(answer, seed=0))
