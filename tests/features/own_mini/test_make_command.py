"""`fiveby make`, and its files in other people's readers."""

import html
import json

import ipuz
import puz
import pytest

from bot.features.own_mini.files import as_ipuz, as_puz
from models.api import ignore_progress
from models.api.clues import Level
from models.api.construction import MakeMini
from models.construction.jobs import handle
from models.lexicon.puzzle_files import read_puzzle


def test_the_files_hold_the_puzzles_that_are_printed(fiveby, tmp_path):
    printed = fiveby("make", "--count", 2, "--level", "hard", "--word", "Priya", "--out", tmp_path / "new", "--json")
    minis = [json.loads(line) for line in printed.splitlines()]
    assert [mini["level"] for mini in minis] == ["hard", "hard"]
    for number, mini in enumerate(minis, 1):
        clues = {(c["number"], c["direction"].title()): (c["clue"], c["answer"]) for c in mini["clues"]}
        assert "PRIYA" in [answer for _, answer in clues.values()]
        binary = puz.read(str(tmp_path / f"new/mini-{number}.puz"))  # which verifies the checksums
        assert binary.solution == "".join(mini["grid"]).replace("#", ".")
        numbering = binary.clue_numbering()
        read = {(c["num"], way): c["clue"] for way in ("Across", "Down") for c in getattr(numbering, way.lower())}
        assert read == {key: clue for key, (clue, _) in clues.items()}
        document = ipuz.read((tmp_path / f"new/mini-{number}.ipuz").read_text())  # which validates it
        assert [*map("".join, document["solution"])] == mini["grid"]
        assert {(n, way): html.unescape(text) for way, each in document["clues"].items() for n, text in each} == read


@pytest.mark.parametrize(
    ("clue", "in_latin_1"),
    [("Café regular", "Café regular"), ("Says “<b>AT&T</b>” in Łódź…", 'Says "<b>AT&T</b>" in Lódz...')],
)
@pytest.mark.parametrize(("suffix", "write"), [("ipuz", as_ipuz), ("puz", as_puz)])
def test_any_clue_comes_back_from_a_file_as_its_format_allows(workspace, tmp_path, clue, in_latin_1, suffix, write):
    mini = handle(MakeMini(1, Level.EASY, word="Priya", clue=clue), workspace, ignore_progress)
    data = write(mini, "A title")
    texts = (
        puz.load(data).clues
        if suffix == "puz"
        else [html.unescape(text) for each in json.loads(data)["clues"].values() for _, text in each]
    )
    assert (in_latin_1 if suffix == "puz" else clue) in texts
    assert suffix != "puz" or in_latin_1.encode("latin-1") in data
    (path := tmp_path / f"mini.{suffix}").write_bytes(data)
    assert sorted(entry.answer for entry in read_puzzle(path).entries) == sorted(e.answer for e in mini.entries)
