"""Puzzle files as crosswords that can be played."""

import json
import random

import puz
import pytest

from bot.features.own_mini.files import as_ipuz, as_puz
from models.api import ModelError, ignore_progress
from models.api.crossword import Direction
from models.api.lexicon import ReadCrossword
from models.lexicon.jobs import handle
from tests.features.own_mini.known_puzzle import crossword, lettered
from tests.lexicon import puzzle_samples as samples
from tests.lexicon.test_puzzle_files import FILES

CLUES = {way: [[number, clue] for number, (_, clue) in found.items()] for way, found in samples.LISTS.items()}


def read(data):
    return handle(ReadCrossword("mine", data), None, ignore_progress)


def with_across(*clues):
    """The sample, with these in place of its first two clues."""
    return samples.as_ipuz(clues=CLUES | {"Across": [*clues, *CLUES["Across"][2:]]})


def diagramless():
    puzzle = puz.load(samples.as_puz())
    puzzle.puzzletype, puzzle.solution = puz.PuzzleType.Diagramless, puzzle.solution.replace(".", ":")
    return puzzle.tobytes()


def xd_with_a_design():
    design = b"<style>O { background: circle }</style>\n\n#...\n..O.\n....\n...#"
    sections = zip(
        (b"Metadata", b"Grid", b"Clues", b"Design"), [*samples.as_xd().split(b"\n\n\n"), design], strict=True
    )
    return b"".join(b"## %s\n\n%s\n\n" % section for section in sections)


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_crossword(kind):
    found, expected = read(FILES[kind]), crossword(samples.ROWS, [clue for *_, clue in samples.ENTRIES])
    assert (found.rows, found.entries, found.circled) == (expected.rows, expected.entries, ())
    assert [found.bars(direction) for direction in Direction] == [[], []]


@pytest.mark.parametrize("seed", range(20))
def test_a_grid_of_any_shape_comes_back_from_a_file(seed):
    chance = random.Random(seed)
    width, height = chance.randint(2, 21), chance.randint(2, 21)
    rows = [
        "." + "".join(chance.choices(".#", (4, 1), k=width - 1)) if row % 2 else "." * width for row in range(height)
    ]
    made = lettered(" ".join(rows))
    for write in (as_ipuz, as_puz):
        found = read(write(made, "Title"))
        assert (found.rows, found.entries, found.title) == (made.rows, made.entries, "Title")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (samples.as_ipuz().replace(b'"W"', b'"WW"'), "is a rebus"),
        (samples.as_ipuz().replace(b'"W"', b'"7"'), "has a digit"),
        (samples.as_ipuz().replace(b'"W"', b'""'), "no solution in the letters A to Z for 1-Across"),
        (samples.as_ipuz(solution=None), "no solution"),
        (samples.as_ipuz(kind=["http://ipuz.org/crossword/diagramless#1"]), "diagramless"),
        (diagramless(), "diagramless"),
        (samples.as_puz(key=1234), "is locked"),
        (as_puz(lettered("." * 22), ""), "is 22x1, and the limit is 21x21"),
        (with_across([1, "x" * 1001]), "over 1,000 characters"),
        (with_across([1, "One"], [1, "Again"]), "two clues for one answer"),
        (with_across({"number": 1, "clue": "Back", "cells": [[4, 1], [3, 1], [2, 1]]}), "does not run across or down"),
        (with_across([4, "All"], {"number": 7, "clue": "Part", "cells": [[2, 2], [3, 2]]}), "overlap"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_played_is_refused_with_its_cause(data, cause):
    with pytest.raises(ModelError, match=cause):
        read(data)


def test_an_answer_in_two_places_is_two_entries_and_keeps_its_words_lengths():
    first, second, *_ = read(with_across({"number": "1/4", "clue": "Pet's seat", "enumeration": "3,4"})).entries
    assert (first.clue, second.name, second.clue) == ("Pet's seat (3,4)", "4 Across", "See 1 Across")


def test_bars_and_circles_are_kept():
    grid = json.loads(samples.as_ipuz())["puzzle"]
    grid[1][2] = {"cell": 0, "style": {"barred": "R", "shapebg": "circle"}}
    barred = read(samples.as_ipuz(puzzle=grid))
    assert (barred.entries[1].answer, barred.bars(Direction.ACROSS), barred.circled) == ("SOF", [6], (6,))
    binary = puz.load(samples.as_puz())
    binary.markup().set_markup_squares([6], puz.GridMarkup.Circled)
    for data in (
        binary.tobytes(),
        samples.as_xd().replace(b"\nSOFA", b"\nSOfA"),
        xd_with_a_design(),
        samples.as_jpz().replace(b'solution="F"', b'solution="F" background-shape="circle"'),
        samples.as_nyt_site().replace(b'"answer": "F"', b'"answer": "F", "type": 2'),
        samples.as_crossfire().replace(b"<WORDS>", b"<CIRCLES>6</CIRCLES><WORDS>"),
    ):
        assert read(data).circled == (6,)


def test_notes_are_kept_as_plain_text_of_a_bounded_length():
    binary = puz.load(samples.as_puz())
    binary.notes = "Skip vowels\r\n"
    for data in (
        binary.tobytes(),
        samples.as_across_lite_text() + b"<NOTEPAD>\nSkip vowels",
        samples.as_ipuz(intro="Skip <i>vowels</i>", notes="Skip vowels", explanation="It was cats all along"),
        samples.as_ipuz(intro="Skip vowels", notes=["Not text"]),
        b"Notes: Skip vowels\n" + samples.as_xd(),
        samples.as_jpz().replace(b"</metadata>", b"<description>Skip vowels</description></metadata>"),
        samples.as_jpz().replace(b"</metadata>", b"</metadata><instructions>Skip vowels</instructions>"),
        samples.as_crossfire().replace(b"<WORDS>", b"<NOTES>Skip vowels</NOTES><WORDS>"),
        samples.as_nyt_site().replace(b"{", b'{"notes": [{"text": "Skip vowels"}], ', 1),
        samples.as_nyt_archive().replace(b"{", b'{"notepad": "Skip vowels", "jnotes": "Spoilers", ', 1),
    ):
        assert read(data).notes == "Skip vowels"
    assert read(samples.as_ipuz(intro="<p>One</p><p>Two</p>", notes="Three\n\nFour")).notes == "One\nTwo\nThree\nFour"
    assert read(samples.as_ipuz(notes="x" * 50_000)).notes == "x" * 999 + "…"
