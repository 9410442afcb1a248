from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games import MINI
from bot.rules.calendar import closes_at, open_puzzle, opens_at


@pytest.mark.parametrize(
    ("puzzle", "opening"),
    [
        ("2026-11-17", "2026-11-16T22:00-05:00"),
        ("2026-11-14", "2026-11-13T22:00-05:00"),
        ("2026-11-15", "2026-11-14T18:00-05:00"),
        ("2026-11-16", "2026-11-15T18:00-05:00"),
        ("2026-07-15", "2026-07-14T22:00-04:00"),
    ],
)
def test_a_puzzle_opens_on_the_evening_before(puzzle, opening):
    puzzle, opening = date.fromisoformat(puzzle), datetime.fromisoformat(opening)
    assert opens_at(puzzle, MINI) == opening
    assert open_puzzle(opening, MINI) == puzzle
    assert open_puzzle(opening - timedelta(seconds=1), MINI) == puzzle - timedelta(days=1)


@pytest.mark.parametrize(("sunday", "hours"), [(date(2027, 3, 14), 23), (date(2027, 11, 7), 25)])
def test_a_clock_change_alters_how_long_sunday_is_open(sunday, hours):
    assert closes_at(sunday, MINI) - opens_at(sunday, MINI) == timedelta(hours=hours)


@given(st.dates(MINI.first, date(2100, 1, 1)), st.times(), st.timezones())
def test_the_open_puzzle_has_opened_and_not_closed(day, time, zone):
    at = datetime.combine(day, time, UTC).astimezone(zone)
    assert opens_at(open_puzzle(at, MINI), MINI) <= at < closes_at(open_puzzle(at, MINI), MINI)


def test_a_moment_without_a_zone_is_refused():
    with pytest.raises(ValueError, match="time zone"):
        open_puzzle(datetime.fromisoformat("2026-11-17T12:00"), MINI)
