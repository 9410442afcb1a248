import datetime
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.api import ModelError, ignore_progress
from models.lexicon.answers import grid_form, read_pattern
from models.lexicon.clue_files import Skipped, read_all_clues, read_clues, read_puzzles
from models.lexicon.clues import plain_text, read_clue
from models.lexicon.spelling import spell
from models.lexicon.tables import read_rows
from tests.lexicon import puzzle_samples as samples

TABLE = 'date\tanswer\tclue\n2024-01-02\tHELLO\t"Hi, there"\n2024-01-03\tLatté\t"Grande" café order\n'
PAIRS = [("HELLO", '"Hi, there"'), ("LATTE", '"Grande" café order')]
SAVED = {
    "plain": TABLE.encode(),
    "BOM, CRLF and blank lines": (TABLE + "\t\t\n\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": TABLE.encode("utf-16"),
    "Windows": TABLE.encode("cp1252"),
    "a title and other names": ("My clues\n\n" + TABLE.replace("answer\tclue", " Word\tCLUE")).encode(),
    "gzip": gzip.compress(TABLE.encode()),
    "xd's zip": samples.zipped(**{"xd/README.tsv": "", "xd/clues.tsv": TABLE}),
    "Excel's TSV": 'answer\tclue\nHELLO\t"""Hi, there"""\nLATTE\t"""Grande"" café order"\n'.encode(),
    "a line break in a cell": TABLE.replace('"Grande" café order', '"""Grande"" café\norder"').encode(),
    "a tab in a cell": TABLE.replace('"Grande" café order', '"""Grande""\tcafé order"').encode(),
    "Windows with bare carriage returns": TABLE.replace("\n", "\r").encode("cp1252"),
    "accents apart from their letters": TABLE.replace("é", "e\u0301").encode(),
    "a terminal's colours": TABLE.replace("café", "\x1b[32mcafé\x1b[0m").encode(),
    "CSV": 'clue;answer\n"""Hi, there""";hello\n"""Grande"" café order";latte'.encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(data, name="clues.tsv"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(saved, form):
    assert [(clue.answer, clue.clue) for clue in read_clues(saved(SAVED[form]))] == PAIRS


def test_a_quotation_that_runs_over_several_clues_stays_apart(saved):
    clues = read_clues(saved(b'clue\tanswer\n"Start of a quip\tONE\nits end"\tTWO\n'))
    assert [clue.clue for clue in clues] == ['"Start of a quip', 'its end"']


def test_dates_that_are_not_read_are_mentioned_once(saved):
    heard = []
    list(read_clues(saved(b"date\tanswer\tclue\n01/02/2024\tONE\tA\n01/03/2024\tTWO\tB\n"), heard.append))
    assert ["Dates like 01/02/2024" in progress.task for progress in heard] == [True]


def test_only_an_unambiguous_date_is_a_date(saved):
    clues = list(read_clues(saved(b"date\tanswer\tclue\n2024-01-02\tONE\tA\n01/02/2024\tTWO\tB\n")))
    assert [(clue.date, clue.issue) for clue in clues] == [
        (datetime.date(2024, 1, 2), "2024-01-02"),
        (None, "01/02/2024"),
    ]


def test_unusable_rows_are_counted(saved):
    rows = ["answer\tclue", "ONE", "\tNo answer", "TWO\tToo\tmany", f"{'A' * 41}\tLong", "МИР\tPeace", "SIX\tFine"]
    skipped = Skipped()
    assert [clue.answer for clue in read_clues(saved("\n".join(rows).encode()), skipped=skipped)] == ["SIX"]
    assert skipped.clues == 5


REFUSALS = {
    "needs a header": b"ONE\tSingle\n",
    "no `answer` column. Its columns are: clue, reply": b"clue,reply\nSingle,ONE\n",
    "Excel workbook": samples.zipped(**{"xl/workbook.xml": ""}),
    "not text in utf-8.*--encoding": b"clue\tanswer\n" + b"Single, and only\tONE\n" * 50_000 + b"Caf\xe9\tTWO\n",
    "two columns for clue": b"clue\tanswer\tclue\n",
    "cut short": gzip.compress(TABLE.encode() * 50)[:-20],
    "should hold clues.tsv": samples.zipped(**{"a.tsv": TABLE, "b.tsv": TABLE}),
    "Line 2 .* over the limit": b"clue\tanswer\n" + b"x" * 60_000,
    "unpacks to over": gzip.compress(b"clue\tanswer\n" + (b" " * 40_000 + b"\n") * 300),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_table_is_refused_with_its_cause(saved, cause):
    with pytest.raises(ModelError, match=cause):
        list(read_clues(saved(REFUSALS[cause])))


def test_a_quoted_tab_stays_in_its_cell(saved):
    clues = read_clues(saved(b'clue\tanswer\n"Up\tand away"\tOFF\n"Go"\tAWAY\t"now"\n'))
    assert [(clue.clue, clue.answer) for clue in clues] == [("Up and away", "OFF")]


@pytest.mark.parametrize(("written", "given"), [("cp850", "cp850"), ("utf-8-sig", "utf-8")])
def test_an_encoding_can_be_given(saved, written, given):
    path = saved("clue,answer\nCafé order,LATTE".encode(written))
    assert [clue.clue for clue in read_clues(path, encoding=given)] == ["Café order"]
    with pytest.raises(ModelError, match="not an encoding"):
        list(read_clues(path, encoding="rot13"))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", samples.as_across_lite_text()),
        ("a.txt", samples.as_xd()),
        ("a.zip", samples.zipped(**{"README.txt": "Enjoy", "a.ipuz": samples.as_ipuz()})),
    ],
    ids=["Across Lite", "xd", "zip"],
)
def test_a_puzzle_that_is_named_like_a_table_is_a_puzzle(saved, name, data):
    path = saved(data, name)
    assert len(list(read_clues(path))) == len(read_puzzles(path)[0].entries) == len(samples.ENTRIES)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"clue,answer\n", "no rows below"), (b"clue,answer\nSingle,\n", "without a usable"), (b"clue,x", "no `answer`")],
)
def test_files_without_a_clue_are_a_failure_that_names_its_cause(saved, data, cause):
    with pytest.raises(ModelError, match=f"no clues to add.*{cause}"):
        list(read_all_clues([saved(data).parent], ignore_progress, Skipped(), None))


def test_the_row_limit(saved):
    assert len(list(read_rows(saved(TABLE.encode()), ["clue"], limit=2))) == 2
    with pytest.raises(ModelError, match="over 1 rows"):
        list(read_rows(saved(TABLE.encode()), ["clue"], limit=1))


def test_a_folder_is_read_past_a_bad_file(saved, tmp_path):
    files = {"a.puz": samples.as_puz(key=1234), "b.XD": samples.as_xd(), "c.tsv": TABLE.encode(), "d.png": b"?"}
    for name, data in files.items():
        saved(data, name)
    skipped = Skipped()
    assert len(list(read_clues(tmp_path, skipped=skipped))) == 10
    assert [reason[:15] for reason in skipped.files] == ["a.puz is locked"]


def test_a_tables_puzzles_keep_the_order_of_their_first_rows(saved):
    table = "puzzle\tnumber\tdirection\tanswer\tclue\nb\t1\tacross\tONE\tA\na\t1\tD\tTWO\tB\nb\t2\tDown\tSIX\tC\n"
    found = [(p.title, [entry.label for entry in p.entries]) for p in read_puzzles(saved(table.encode()))]
    assert found == [("b", ["1-Across", "2-Down"]), ("a", ["1-Down"])]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("Café au lait", "CAFEAULAIT"), ("I’m out!", "IMOUT"), ("r2-d2", "R2D2"), ("Œuvre", "OEUVRE"), ("Tσar", "")],
)
def test_grid_form(typed, answer):
    assert grid_form(typed) == answer


@given(st.text())
def test_grid_form_is_plain_and_stable(text):
    letters = grid_form(text)
    assert letters.isascii()
    assert grid_form(letters) == letters


@pytest.mark.parametrize(
    ("typed", "pattern"), [("f _ _ _ l", "F???L"), ("f…l", "F???L"), ("(3)", "???"), ("é*a", "E?A")]
)
def test_patterns(typed, pattern):
    assert read_pattern(typed) == pattern


@pytest.mark.parametrize(
    ("typed", "cause"), [("F??L", "4 squares"), ("M????", "not the answer's"), ("F%", "Write"), ("99", "at most")]
)
def test_bad_patterns(typed, cause):
    with pytest.raises(ModelError, match=cause):
        read_pattern(typed, "FERAL")


def test_clues_lose_markup_and_letter_counts_but_not_their_own_signs():
    assert read_clue(" <i>Jaws</i>&nbsp;town\n(5)") == "Jaws town"
    assert plain_text("R&B, where a <b or b> c &notin") == "R&B, where a <b or b> c &notin"


@pytest.mark.parametrize("spelling", ["add to", "sees red", "stay of execution", "gandalf", "r2d2"])
def test_spaces_are_put_back(spelling):
    assert spell(grid_form(spelling)) == spelling
