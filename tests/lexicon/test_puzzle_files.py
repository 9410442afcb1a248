import datetime
import json
from contextlib import suppress
from dataclasses import replace

import puz
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.api import ModelError
from models.lexicon.clues import CluedAnswer, ClueSet
from models.lexicon.layout import with_squares
from models.lexicon.puzzle_files import parse_puzzle
from tests.lexicon import puzzle_samples as samples

EXPECTED = [
    CluedAnswer(f"{number}-{way}", clue, answer, tuple(zip(samples.squares(number, way), answer, strict=True)))
    for number, way, answer, clue in samples.ENTRIES
]
FILES = {
    "puz": samples.as_puz(),
    "ipuz": samples.as_ipuz(),
    "ipuz as JSONP": b"ipuz(" + samples.as_ipuz() + b")\n",
    "ipuz in UTF-16": samples.as_ipuz().decode().encode("utf-16"),
    "jpz": samples.as_jpz(),
    "jpz zipped": samples.zipped(puzzle=samples.as_jpz()),
    "xd": samples.as_xd(),
    "xd from Windows": samples.as_xd().decode().replace("\n", "\r\n").encode("cp1252"),
    "xd with links and colours": samples.as_xd()
    .replace(b"room", b"{@{/room/}|https://example.com@}")
    .replace(b"skin", b"{#skin|#f00|#800#}"),
    "xd with bare carriage returns": samples.as_xd().decode().replace("\n", "\r").encode("cp1252"),
    "jpz with HTML's entities": samples.as_jpz().replace("é".encode(), b"&eacute;"),
    "zipped after a README": samples.zipped(**{"README.txt": "Enjoy", "meta.json": "{}", "a/b.puz": samples.as_puz()}),
    "zipped text": samples.zipped(**{"README.txt": "Enjoy", "b.txt": samples.as_across_lite_text()}),
    "ipuz with its size as text": samples.as_ipuz(dimensions={"width": "4", "height": "4"}),
    "ipuz with other symbols": samples.as_ipuz(block="*").replace(b'"#"', b'"*"'),
    "ipuz without numbers": samples.as_ipuz(
        puzzle=None, clues={way: [clue for _, clue in found.values()] for way, found in samples.LISTS.items()}
    ),
    "Across Lite text": samples.as_across_lite_text(),
    "CrossFire": samples.as_crossfire(),
    "Uclick": samples.as_uclick(),
    "NYT site with a choice of letters": samples.as_nyt_site().replace(
        b'"answer": "W"', b'"moreAnswers": {"valid": ["W"]}'
    ),
    "NYT archive without numbers": samples.as_nyt_archive().replace(b"gridnums", b"x").replace(b"answers", b"y"),
    "NYT site": samples.as_nyt_site(),
    "NYT archive with a BOM": b"\xef\xbb\xbf" + samples.as_nyt_archive(),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_entries_whatever_the_name(kind):
    assert parse_puzzle(FILES[kind], "upload.bin").entries == EXPECTED


@pytest.mark.parametrize("kind", ["xd", "NYT site", "NYT archive with a BOM"])
def test_the_date_is_read(kind):
    assert parse_puzzle(FILES[kind], "x").date == datetime.date(2024, 3, 5)


def test_an_ipuz_that_lists_down_first_is_not_crossed_over():
    clues = json.loads(samples.as_ipuz())["clues"]
    puzzle = parse_puzzle(samples.as_ipuz(clues={"Down:Vertical": clues["Down"], "Across": clues["Across"]}), "x")
    assert set(puzzle.entries) == set(EXPECTED)


def test_a_rebus_square_puts_all_its_letters_in_both_answers():
    puzzle = parse_puzzle(samples.as_ipuz(solution=[["#", "SP", "A", "W"], *map(list, samples.ROWS[1:])]), "x")
    assert [entry.answer for entry in puzzle.entries if entry.label[0] == "1"] == ["SPAW", "SPORE"]


@pytest.mark.parametrize(
    "link", [{"number": 1, "continued": [{"direction": "Down", "number": 3}]}, {"numbers": [1, 3]}, {"number": "1/3"}]
)
def test_a_linked_answer_is_read_whole(link):
    (entry,) = parse_puzzle(samples.as_ipuz(clues={"Across": [{"clue": "Foot, once", **link}]}), "x").entries
    assert entry.answer == "PAWWAS"


def test_a_jpz_word_may_be_a_range_and_a_clue_may_have_a_bare_ampersand():
    cells = b'><cells x="2" y="1"/><cells x="3" y="1"/><cells x="4" y="1"/>'
    data = samples.as_jpz().replace(cells, b' x="4-2" y="1">').replace(b"foot", b"R&B &amp; <![CDATA[Q&A]]>")
    entry = parse_puzzle(data, "x").entries[0]
    assert (entry.answer, entry.clue) == ("WAP", "Cat's R&B & Q&A")


def test_a_puz_from_windows_keeps_its_curly_quotes():
    puzzle = puz.load(samples.as_puz())
    puzzle.clues[0] = "Cat\x92s foot"
    assert parse_puzzle(puzzle.tobytes(), "x").entries[0].clue == "Cat’s foot"


def test_an_encoding_can_be_given_and_has_to_fit():
    data = samples.as_xd().decode().encode("cp850")
    assert parse_puzzle(data, "x", "cp850").entries == EXPECTED
    with pytest.raises(ModelError, match=r"not text in utf-8.*--encoding"):
        parse_puzzle(data, "x", "utf-8")


REFUSALS = {
    "has no solution": samples.as_ipuz(solution=samples.NUMBERS),
    "3 Across clues for the 4": samples.as_across_lite_text().replace(b"\tThrice\n", b""),
    "does not match its <SIZE>": samples.as_across_lite_text().replace(b"4x4", b"5x4"),
    "damaged JSON": samples.as_ipuz()[:-9],
    "damaged XML": samples.as_jpz()[:-9],
    "XML, but not": b"<feed/>",
    "no puzzle in it": samples.zipped(a="", b=""),
    "several puzzles": samples.zipped(**{"a.puz": "", "b.jpz": ""}),
    "is locked": samples.as_puz(key=1234),
    "damaged .puz": samples.as_puz().replace(b"couch", b"coach"),
    "has no clues": samples.as_ipuz(clues={}),
    "has no solution in it": samples.as_ipuz(solution=None),
    "no solution in the letters": samples.as_ipuz(solution=[["X"] * 4] * 4),
    "over 2,500 squares": samples.as_ipuz(dimensions={"width": 10**5, "height": 10**5}),
    "over 1,000 clues": samples.as_ipuz(clues={"Across": [[1, "Foot"]] * 1001}),
    "squares, the limit": samples.as_jpz().replace(b'<cells x="2"', b'<cells x="1-999999999"', 1),
    "nested over": b'{"a":' * 100_000 + b"1" + b"}" * 100_000,
    "40 levels": b"<a>" * 100 + b"</a>" * 100,
    "XML entities": b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
    "limit of 2 MB": samples.zipped(puzzle=b" " * 20_000_000),
    "is empty": b"\n",
    "neither an ipuz nor": b'{"name": "Ada"}',
    "is not a .puz": b"\x89PNG\r\n",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(cause):
    with pytest.raises(ModelError, match=f"^given.puz .*{cause}"):
        parse_puzzle(REFUSALS[cause], "given.puz")


@given(st.sampled_from(sorted(FILES)), st.floats(0, 1), st.binary(max_size=4), st.integers(0, 30))
def test_a_mangled_file_is_refused_or_gives_answers_in_grid_form(kind, place, noise, lost):
    at = int(place * len(FILES[kind]))
    with suppress(ModelError):
        puzzle = parse_puzzle(FILES[kind][:at] + noise + FILES[kind][at + lost :], "x")
        assert all(set(entry.answer) <= set("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") for entry in puzzle.entries)


def test_a_grid_is_rebuilt_from_numbered_answers_in_any_order():
    bare = ClueSet("", [replace(entry, squares=()) for entry in reversed(EXPECTED)])
    assert with_squares(bare).entries == EXPECTED[::-1]


def test_a_grid_with_uncrossed_squares_is_rebuilt():
    answers = {"1-Across": "CAT", "3-Across": "BEN", "1-Down": "CAB", "2-Down": "TAN"}
    ring = with_squares(ClueSet("", [CluedAnswer(label, "", answer) for label, answer in answers.items()]))
    assert [entry.squares[0][0] for entry in ring.entries] == [(0, 0), (2, 0), (0, 0), (0, 2)]


def test_answers_that_do_not_cross_get_no_grid():
    bare = ClueSet("", [replace(entry, squares=(), answer=entry.answer.replace("SOFA", "SEAT")) for entry in EXPECTED])
    assert with_squares(bare) == bare
