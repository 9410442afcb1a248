import re
import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.api import ModelError, ignore_progress
from models.api.clues import Level, PickClue, Source, WriteClues
from models.bank import files, installation
from models.bank.entries import parse_entries
from models.clues import jobs

OWN = "# Our jokes\n\nZoë's van | 5 | Ride to every quiz night | | Rolling pub?\ntowel|4|What Bo always forgets\n"
BANK_ONLY = frozenset({Source.BANK})


def save(workspace, data):
    workspace.home.mkdir(exist_ok=True)
    (workspace.home / files.OWN_FILE).write_bytes(data)


def clues(workspace, answer, level=None):
    (written,) = jobs.handle(WriteClues((answer,), 10, level, sources=BANK_ONLY), workspace, ignore_progress)
    return [(clue.level, clue.text) for clue in written.clues]


UNICODE = list(product(["utf-8", "utf-8-sig", "utf-16"], ["\n", "\r\n", "\r"]))
# As Windows and the Mac save them. With one accent in a file, its line ends are all that tells the two apart.
OLDER = [("cp1252", "\n"), ("cp1252", "\r\n"), ("mac-roman", "\r")]


@pytest.mark.parametrize(("encoding", "line_end"), UNICODE + OLDER)
def test_own_words_are_added_and_replace_the_shipped_ones(workspace, encoding, line_end):
    assert len(clues(workspace, "towel")) >= 3
    save(workspace, OWN.replace("\n", line_end).encode(encoding))
    assert clues(workspace, "zoes van", Level.HARD) == [("hard", "Rolling pub?"), ("easy", "Ride to every quiz night")]
    assert clues(workspace, "towel") == [("easy", "What Bo always forgets")]


@pytest.mark.parametrize(("encoding", "line_end"), [*OLDER, ("cp1252", "\r"), ("utf-8", "\n")])
def test_a_guessed_encoding_is_stated(workspace, caplog, encoding, line_end):
    save(workspace, OWN.replace("\n", line_end).encode(encoding))
    files.load(workspace.home)
    assert ("save it as UTF-8" in caplog.text) == (encoding != "utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("van\t5\tRide", "Write it as"),
        ("van | Ride | Wheels", "Write it as"),
        ("van | 50 | Ride", "from 1 to 5"),
        ("van | 4,5 | Ride", "from 1 to 5"),
        ("van | 5 | |", "an easy, a medium or a hard clue"),
        ("van | 5 | " + "x" * 201, "at most 200"),
        ('"van | 5 | Ride, ""mostly"""', "stray quotation mark"),
        ("van | 5 | Ride\0", "control character"),
        ("?! | 5 | Ride", "letters A to Z"),
        ("B.U.S. | 5 | Ride", "on line 1 too"),
    ],
)
def test_a_faulty_line_is_named_and_the_others_are_used(workspace, caplog, line, cause):
    save(workspace, f"bus | 4 | Coach\n{line}\ntram | 4 | Streetcar".encode())
    assert [clues(workspace, answer) for answer in ("bus", "tram")] == [[("easy", "Coach")], [("easy", "Streetcar")]]
    (fault,) = (finding.detail for finding in installation.check(workspace) if not finding.ok)
    assert re.match(f"Line 2 of own-words.txt .*{cause}", fault)
    assert fault in caplog.text


def test_a_file_over_the_limit_leaves_the_shipped_words(workspace):
    save(workspace, b"#" * (files.MAX_OWN_BYTES + 1))
    assert len(clues(workspace, "towel")) >= 3
    assert "over the limit" in files.faults(workspace.home)[0]


def test_further_cells_are_more_easy_clues(workspace):
    save(workspace, b"van | 5 | a | b | c | d | e")
    assert [text for _, text in clues(workspace, "van")] == list("abcde")
    assert [text for _, text in clues(workspace, "van", Level.EASY)] == list("adebc")


@given(st.lists(st.text("aé1 5|#\t.-²", max_size=20), max_size=4))
def test_any_text_gives_whole_entries_or_a_message(lines):
    try:
        entries = list(parse_entries(lines, "words.txt"))
    except ModelError:
        return
    assert len(entries) == sum(1 for line in lines if line.strip() and not line.strip().startswith("#"))
    assert all(entry.answer and entry.clues and 1 <= entry.score <= 5 for entry in entries)


@pytest.mark.parametrize("level", Level)
def test_a_pick_has_the_level_asked_for_and_avoids_used_answers(workspace, level):
    def pick(avoid=()):
        return jobs.handle(PickClue(1, level, frozenset(avoid)), workspace, ignore_progress)

    first = pick()
    assert [(clue.text, clue.level) for clue in first.clues] == [(files.shipped()[first.answer].clues[level], level)]
    assert pick() == first != pick([first.answer])
    assert pick(files.shipped()) is None


def test_the_bank_alone_needs_no_model(tmp_path):
    program = """
import sys
from pathlib import Path
from models.api import Workspace, clues
from models.worker import answer
request = clues.WriteClues(("towel",), sources=frozenset({clues.Source.BANK}))
assert answer(request, Workspace(Path(), Path()), lambda _: None)[0].clues
sys.exit("torch" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0
