import contextlib
from datetime import date

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.games import MINI
from bot.render.boards import period_name
from bot.rules.periods import Period, parse_period, span

TUESDAY = date(2026, 11, 17)


def title(text, **options):
    period, puzzle = parse_period(text, TUESDAY, MINI, **options)
    return period_name(period, span(period, puzzle, MINI)[0])


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["2025", "last year", "1 year ago"], "2025"),
        (["November", "nov.", "this month", "2026-11", "11/2026"], "November 2026"),
        (["Nov 2025", "last November", "November, 2025", "12 months ago"], "November 2025"),
        (["December", "Dezember"], "December 2025"),
        (["last week", " Last  Week ", "week of Nov 11"], "week of 9 Nov 2026"),
        (["this week", "week"], "week of 16 Nov 2026"),
        (["2014"], "2014"),
        (["all time"], "all time"),
        (["Nov 16", "yesterday"], "Mon 16 Nov 2026"),
    ],
)
def test_periods_as_people_name_them(texts, expected):
    assert {title(text) for text in texts} == {expected}


def test_of_two_periods_the_longer_is_shown():
    assert title("Nov 4", asked=Period.MONTH) == title("November", asked=Period.WEEK) == "November 2026"
    assert parse_period("2025", TUESDAY, MINI, asked=Period.ALL) == (Period.ALL, date(2025, 12, 31))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("2027", "not begun"), ("Dec 2026", "not begun"), ("2013", "first Mini"), ("2025 2025", "not a date")],
)
def test_a_period_with_no_puzzles_gets_its_reason(text, reason):
    with pytest.raises(UserError, match=reason):
        parse_period(text, TUESDAY, MINI)


@given(st.sampled_from(Period), st.dates(date(2014, 9, 1), TUESDAY))
def test_a_boards_title_reads_back(period, puzzle):
    name = period_name(period, span(period, puzzle, MINI)[0])
    assert title(name) == name


WORDS = ["last", "week", "of", "year", "years", "ago", "999", "0", "2025", "02025", "13", "may", "²", "٢٠٢٥"]


@example(["2025", "٢٠٢٥"])
@given(st.lists(st.sampled_from(WORDS), max_size=3))
def test_any_words_give_a_released_puzzle_or_a_reason(words):
    with contextlib.suppress(UserError):
        assert MINI.first <= parse_period(" ".join(words), TUESDAY, MINI)[1] <= TUESDAY
