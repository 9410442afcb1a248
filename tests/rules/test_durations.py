import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.games import MINI
from bot.games.units import format_seconds
from bot.rules.durations import parse_time, read_duration


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(42, "0:42"), (59.6, "1:00"), (745, "12:25"), (4225, "1:10:25"), (-5, "-0:05"), (-0.2, "0:00"), (None, "dnf")],
)
def test_times_are_written_as_a_clock_shows_them(seconds, text):
    assert format_seconds(seconds) == text


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("42", 42),
        ("130", 130),
        (" 0:42 ", 42),
        (":42", 42),
        ("00:00:42", 42),
        ("0:42.9", 42),
        ("75:30", 4530),
        ("1:10:25", 4225),
        ("1m12s", 72),
        ("1M 12", 72),
        ("2 min", 120),
        ("1'05\"", 65),
        ("1h 10m 25s", 4225),
        ("1 minute and 13 seconds", 73),
        ("||0:42||", 42),
        ("DNF", None),
        ("gave up", None),
    ],
)
def test_the_time_option_takes_every_usual_form(text, seconds):
    assert parse_time(text, MINI) == seconds


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "not a time") for text in ["", "fast", "0:75", "1:5", "1.05", "-42", "1:75:00", "1h30", "9" * 5000]),
        ("3", "under 4 seconds"),
        ("24:00:01", "over 24 hours"),
    ],
)
def test_a_bad_time_gets_its_reason(text, reason):
    with pytest.raises(UserError, match=reason):
        parse_time(text, MINI)


def test_a_bare_number_is_left_to_the_caller():
    assert read_duration("42") is None


@given(st.integers(MINI.min_seconds, MINI.max_seconds))
def test_a_written_time_reads_back(seconds):
    assert parse_time(format_seconds(seconds), MINI) == seconds


@given(st.text("0123456789:.,hms '²٣", max_size=12) | st.text())
def test_any_text_gives_a_possible_time_or_a_reason(text):
    with contextlib.suppress(UserError):
        seconds = parse_time(text, MINI)
        assert seconds is None or MINI.min_seconds <= seconds <= MINI.max_seconds
