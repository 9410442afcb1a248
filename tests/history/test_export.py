import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import GAMES, MINI
from bot.history import Row, write_history
from storage.times import SET_NO_RECORD, Mark
from tests.history.samples import TODAY, read

AWKWARD = [
    *["=1+1", "+1", "-", "@all", "'Ada", "''", '"Ada"', " Ada ", "\t=1", "a;=1", "a,b", "a\nb", "a\rb", "a\r\n=b"],
    *["Average", "dnf", "42", "0:42", "2024-03-07", "N/A", "player", "", "Ada", "ADA", "ada", "Zoë", "Zoe\u0308"],
    *["\n3/14/24, 9:00 AM - Ada: 0:42", "March 7, 2024", "\0" * 30, "\1" * 99, "PK\1\2", "\ufeff"],
]
NAMES = st.sampled_from(AWKWARD) | st.text(max_size=100) | st.text("=-'\" ,;\t\r\na", max_size=6)
ROWS = st.builds(
    Row,
    st.dates(MINI.first, TODAY) | st.just(TODAY),
    NAMES,
    st.none() | st.integers(GAMES["daily"].min_seconds, MINI.max_seconds),
    st.none() | st.integers(1, 2**63 - 1),
    st.booleans(),
    st.sampled_from(["mini", "daily"]),
    st.none() | st.sampled_from(Mark),
).map(lambda row: row._replace(late=row.late or row.mark in SET_NO_RECORD))


def exported(rows):
    write_history(rows, out := io.StringIO(newline=""))
    return out.getvalue()


def test_the_format():
    rows = [
        Row(date(2024, 3, 7), "Bo Chen", 65, None, False, "mini"),
        Row(date(2024, 3, 8), "=1+1", None, 123456789012345678, True, "mini"),
    ]
    header = "date,player,seconds,discord_id,late,game,score,mark\n"
    assert exported([rows[0], rows[1]._replace(game="daily", mark=Mark.PAUSED)]) == (
        f"{header}2024-03-07,Bo Chen,65,,,mini,,\n2024-03-08,'=1+1,dnf,id:123456789012345678,yes,daily,,paused\n"
    )
    assert exported([]) == header


@settings(max_examples=150)
@given(
    st.lists(ROWS, min_size=1, max_size=12, unique_by=lambda row: (row.game, row.puzzle, row.discord_id or row.player))
)
def test_an_export_imports_back_whole(rows):
    text = exported(rows)
    # A short file that is full of NULs looks like UTF-16, and is refused unless its encoding is given.
    reading = read(text, encoding="utf-8" if "\0" in text else None)
    assert (reading.rows, reading.skipped) == (rows, [])


def test_an_export_keeps_its_games_under_a_title_and_tidied_headings():
    text = exported(rows := [Row(TODAY, "Ada", 42, None, False, "mini"), Row(TODAY, "Ada", 56, None, False, "queens")])
    header, _, body = text.partition("\n")
    assert read(f"Our league\n{header.replace('_', ' ').title()}\n{body}").rows == rows


def test_a_mark_that_was_typed_in_is_late_if_known_and_is_not_passed_over_if_unknown():
    reading = read(exported([]) + "2024-03-07,Ada,42,,,mini,, Paused\n2024-03-07,Bo,42,,,mini,,lucky\n")
    assert reading.rows == [Row(date(2024, 3, 7), "Ada", 42, None, True, "mini", Mark.PAUSED)]
    assert [each.reason for each in reading.skipped] == ["“lucky” is not a mark that this fiveby knows."]


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_imports_back(name):
    assert read(exported(rows := [Row(TODAY, name, 42, None, False, "mini")])).rows == rows


@given(NAMES, st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_a_spreadsheet_expects(name, separator):
    rows = csv.reader(
        io.StringIO(exported([Row(TODAY, name, 42, None, False, "mini")]), newline=""), delimiter=separator
    )
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)


def test_an_export_that_a_spreadsheet_saved_again_imports_back():
    text = "\ufeffdate;player;seconds;discord_id;late\r\n13.03.2024;'=1+1;dnf;id:123456789012345678;yes\r\n"
    assert read(text).rows == [Row(date(2024, 3, 13), "=1+1", None, 123456789012345678, True, "mini")]
