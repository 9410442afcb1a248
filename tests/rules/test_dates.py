import contextlib
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.games import GAMES, MINI
from bot.rules.dates import parse_coming_date, parse_puzzle_date

TUESDAY = date(2026, 11, 17)


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        (" Today ", "2026-11-17"),
        ("yesterday", "2026-11-16"),
        ("3 days ago", "2026-11-14"),
        ("Tue 17 Nov 2026 (open now)", "2026-11-17"),
        ("tuesday", "2026-11-17"),
        ("last Tuesday", "2026-11-10"),
        ("Wed", "2026-11-11"),
        ("thurs", "2026-11-12"),
        ("2024-3-7", "2024-03-07"),
        ("20240307", "2024-03-07"),
        ("3/7/24", "2024-03-07"),
        ("11/3", "2026-11-03"),
        ("13/11", "2026-11-13"),
        ("12/25", "2025-12-25"),
        ("2/29", "2024-02-29"),
        ("Nov 4th", "2026-11-04"),
        ("the 1st of March", "2026-03-01"),
        ("Thursday, March 7, 2024", "2024-03-07"),
        ("Thu Mar 7", "2024-03-07"),
        ("7. März 2024", "2024-03-07"),
    ],
)
def test_the_date_option_takes_every_usual_form(text, puzzle):
    assert parse_puzzle_date(text, TUESDAY, MINI) == date.fromisoformat(puzzle)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "not a date") for text in ["", "soon", "42", "2/30", "13/13/2024", "March", "0000-01-01", "0:42"]),
        *((text, "not out yet") for text in ["tomorrow", "2026-11-18", "11/18", "9999-12-31"]),
        ("2014-08-20", "first Mini"),
    ],
)
def test_a_bad_date_gets_its_reason(text, reason):
    with pytest.raises(UserError, match=reason):
        parse_puzzle_date(text, TUESDAY, MINI)


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [("3/11", "2026-11-03"), ("11/13", "2026-11-13"), ("4/3/2025", "2025-03-04"), ("2026-11-03", "2026-11-03")],
)
def test_a_league_that_writes_the_day_first(text, puzzle):
    assert parse_puzzle_date(text, TUESDAY, MINI, day_first=True) == date.fromisoformat(puzzle)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("10/12", "10 Dec 2025.*12 Oct 2026"), ("11/3/2026", "11 Mar 2026.*3 Nov 2026"), ("18/11", "not out yet")],
)
def test_such_a_league_is_asked_if_month_first_is_more_recent(text, reason):
    with pytest.raises(UserError, match=reason):
        parse_puzzle_date(text, TUESDAY, MINI, day_first=True)


@given(
    st.dates(MINI.first, TUESDAY),
    st.sampled_from(["%Y-%m-%d", "%m/%d/%Y", "%m/%d/%y", "%B %d, %Y", "%d-%b-%y", "%a %d %B %Y", "%Y%m%d"]),
)
def test_a_written_date_reads_back(puzzle, spelling):
    assert parse_puzzle_date(puzzle.strftime(spelling), TUESDAY, MINI) == puzzle


@given(st.text("0123456789/-. mar²", max_size=12) | st.text())
def test_any_text_gives_a_released_puzzle_or_a_reason(text):
    with contextlib.suppress(UserError):
        assert MINI.first <= parse_puzzle_date(text, TUESDAY, MINI) <= TUESDAY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tomorrow", "2026-11-18"),
        ("tuesday", "2026-11-24"),
        ("next Fri", "2026-11-20"),
        ("Nov 17", "2026-11-17"),
        ("1/2", "2027-01-02"),
        ("25/12", "2026-12-25"),
        ("2026-01-02", "2026-01-02"),
    ],
)
def test_a_coming_date_is_the_next_such_day(text, expected):
    assert str(parse_coming_date(text, date(2026, 11, 17))) == expected


def test_a_coming_date_in_a_league_that_writes_the_day_first():
    assert parse_coming_date("10/12", TUESDAY, day_first=True) == date(2026, 12, 10)


@pytest.mark.parametrize(
    ("text", "year"), [("3/29/99", 1999), ("29 March 42", 1942), ("3/29/00", 2000), ("3/29/26", 2026)]
)
def test_a_year_of_two_digits_may_be_in_the_last_century(text, year):
    assert parse_puzzle_date(text, TUESDAY, GAMES["daily"]) == date(year, 3, 29)
