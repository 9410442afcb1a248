"""The form of the shipped bank. A contributor's edit that breaks a rule of the card fails here, by name."""

import re
from collections import Counter
from itertools import accumulate

from models.api.clues import Level
from models.bank import files
from models.bank.entries import parse_entries
from models.clues import slurs
from models.clues.wording import content_words, words
from models.lexicon import dictionary

BANK = files.shipped()
# Names and plain words in the bank, though each can be a slur elsewhere.
INNOCENT_HERE = {"dyke", "hillbillies", "homo", "jerry", "kraut", "mickey", "pom", "poms", "poof", "runt", "wop"}
INNOCENT_HERE |= {"greaser", "mick", "poofs", "ragtag", "spick"}
CLUES = [(entry, clue) for entry in BANK.values() for _, clue in entry.every_clue]


def test_each_file_holds_its_letter_in_order():
    assert len(BANK) >= 24_000
    for path in files.SHIPPED.glob("*.txt"):
        answers = [entry.answer for entry in parse_entries(path.read_text("utf-8").splitlines(), path.name)]
        assert answers == sorted(answers), path.name
        assert [answer for answer in answers if not re.fullmatch(f"{path.stem.upper()}[A-Z]{{2,}}", answer)] == []


def test_entries_read_on_demand_are_those_that_parsing_the_files_gives():
    lines = [line for path in sorted(files.SHIPPED.glob("*.txt")) for line in path.read_text("utf-8").splitlines()]
    assert list(BANK.items()) == [(entry.answer, entry) for entry in parse_entries(lines, "")]
    assert [answer for answer in ("", "7UP", "QQQQ") if answer in BANK] == []


def test_every_answer_has_three_different_clues():
    assert [entry.answer for entry in BANK.values() if len(set(entry.clues.values())) != len(Level)] == []


def test_clues_are_short_and_well_punctuated():
    def is_faulty(clue):
        unbalanced = clue.count('"') % 2 or clue.count("(") != clue.count(")")
        return len(clue) > 80 or unbalanced or re.search("[“”‘’]|(?<!_)(?:_{1,2}|_{4,})(?!_)", clue)

    assert [clue for _, clue in CLUES if is_faulty(clue)] == []


def test_no_clue_holds_its_answer_or_a_word_of_it():
    def gives_away(entry, clue):
        parts, own = words(clue), {word for word in content_words(entry.spelling) if len(word) > 2}
        spelled_out = any(entry.answer.lower() in accumulate(parts[start:]) for start in range(len(parts)))
        return spelled_out or any(word in own or word.removesuffix("s") in own for word in parts)

    assert [(entry.answer, clue) for entry, clue in CLUES if gives_away(entry, clue)] == []


def test_no_opening_is_overused():
    ((opening, uses),) = Counter(tuple(clue.lower().split()[:2]) for _, clue in CLUES).most_common(1)
    assert uses < 0.02 * len(CLUES), opening


def test_no_answer_or_clue_holds_a_slur(workspace):
    known = dictionary.load(workspace)
    every_word = {*map(str.lower, BANK), *(word for _, clue in CLUES for word in words(clue))}
    assert {word for word in every_word if slurs.is_slur(word, known)} <= INNOCENT_HERE
