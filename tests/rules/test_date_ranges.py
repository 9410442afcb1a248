import contextlib
import random
from datetime import date, timedelta

import pytest

from bot.errors import UserError
from bot.games import MINI
from bot.render.boards import period_name
from bot.rules.date_ranges import parse_range
from bot.rules.periods import DateRange, minimum_games

TUESDAY = date(2026, 11, 17)


def title(text, **options):
    dates = parse_range(text, TUESDAY, MINI, **options)
    return period_name(dates, dates.first)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Jan 4 to Jan 8", "jan 4 - jan 8", "Jan 4-8", "4–8 January", "from Jan 4 until 8"], "4 Jan to 8 Jan 2026"),
        (["1/4-1/8", "2026-01-04..2026-01-08", "between 4th and 8th of January"], "4 Jan to 8 Jan 2026"),
        (["Jan 4 to Jan 8, 2024", "Jan 4 2024 to Jan 8", "Jan 4-8, 2024"], "4 Jan to 8 Jan 2024"),
        (["Jan 4-18", "4/1 to 18/1"], "4 Jan to 18 Jan 2026"),
        (["Dec 28 to Jan 3", "Dec 28 to Jan 3 2026"], "28 Dec 2025 to 3 Jan 2026"),
        (["Nov 1 to Nov 30", "since November", "Nov 1 to today", "Nov 1 to tomorrow"], "1 Nov to 17 Nov 2026"),
        (["Wednesday to Friday", "wed-fri", "6 days ago to 4 days ago"], "11 Nov to 13 Nov 2026"),
        (["Monday to Friday", "since yesterday"], "16 Nov to 17 Nov 2026"),
        (["March to May", "mar-may", "March to May 2026"], "1 Mar to 31 May 2026"),
        (["2024-2025", "2024 to last year"], "1 Jan 2024 to 31 Dec 2025"),
        (["2001-01-01 to 2014-09-01"], "21 Aug to 1 Sep 2014"),
    ],
)
def test_ranges_as_people_write_them(texts, expected):
    assert {text: title(text) for text in texts} == dict.fromkeys(texts, expected)


def test_a_league_that_writes_the_day_first_does_so_at_both_ends():
    assert title("4/1 to 8/2", day_first=True) == "4 Jan to 8 Feb 2026"


@pytest.mark.parametrize(
    "text", ["", "Nov 4", "2026-11-04", "11-4", "4-Jan-18", "2026-11", "nov-2025", "all-time", "Tue - Nov 17"]
)
def test_one_date_or_period_is_no_range(text):
    assert parse_range(text, TUESDAY, MINI) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Jan 8 to Jan 4", "ends before it begins"),
        ("2026-03-01 to 2026-02-01", "ends before it begins"),
        ("today to yesterday", "ends before it begins"),
        ("Nov 19 to Nov 21", "not begun"),
        ("2027-01-04 to 2027-01-08", "not begun"),
        ("2012 to 2013", "first Mini"),
        ("Feb 1 to Feb 30", "not a range"),
        ("Jan 4 to soon", "not a range"),
    ],
)
def test_a_bad_range_gets_its_reason(text, reason):
    with pytest.raises(UserError, match=reason):
        title(text)


def test_any_range_reads_back_however_it_is_written():
    chance = random.Random(1)
    with_year, without = ["%Y-%m-%d", "%d %b %Y", "%B %d, %Y", "%m/%d/%Y"], ["%b %d", "%d %B", "%m/%d", "%a %d %b"]
    for _ in range(500):
        is_recent = chance.random() < 0.5
        first = TUESDAY - timedelta(chance.randint(0, 350 if is_recent else 4000))
        last = min(first + timedelta(chance.randint(0, 290)), TUESDAY)
        dated = chance.choice([(0, 1), (1, 0), (1, 1), *[(0, 0)] * 3 * is_recent])
        ends = (
            f"{day:{chance.choice(with_year if y else without)}}" for day, y in zip((first, last), dated, strict=True)
        )
        text = chance.choice([" to ", " - ", "–", " through ", ".."]).join(ends)
        assert parse_range(text, TUESDAY, MINI) == DateRange(first, last), text
        assert title(title(text)) == title(text)


def test_any_words_give_released_puzzles_or_a_reason():
    chance = random.Random(2)
    words = ["jan", "feb 29", "4", "31", "0", "2025", "9999-12-31", "0001-01-01", "1/1/0000", "fri", "today", "all"]
    words += ["999 years ago", "last week", "²", "٢", "since", ""]
    for _ in range(1000):
        ends = (" ".join(chance.sample(words, chance.randint(1, 2))) for _ in range(2))
        with contextlib.suppress(UserError):
            dates = parse_range(chance.choice([" to ", "-", " "]).join(ends), TUESDAY, MINI)
            assert dates is None or MINI.first <= dates.first <= dates.last <= TUESDAY


@pytest.mark.parametrize(("days", "needed"), [(2, 1), (5, 3), (30, 10), (400, 30)])
def test_a_longer_range_needs_more_games(days, needed):
    assert minimum_games(DateRange(TUESDAY - timedelta(days - 1), TUESDAY), days) == needed
