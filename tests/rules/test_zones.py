import contextlib
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.rules.zones import every_zone, parse_zone, writes_day_first

NAMES = {
    "America/New_York": ["america/new york", "New York", "Eastern", "US Eastern Standard Time", "EST", "E.T."],
    "America/Los_Angeles": ["Pacific time", "PST", "los angeles"],
    "America/Sao_Paulo": ["São Paulo"],
    "Europe/London": ["London", " UK ", "British Summer Time"],
    "Europe/Oslo": ["Oslo", "Norway"],
    "Asia/Kolkata": ["India", "Calcutta", "India Standard Time"],
    "Pacific/Honolulu": ["Hawaii"],
    "UTC": ["utc"],
}


@pytest.mark.parametrize(("zone", "names"), NAMES.items())
def test_a_zone_by_its_city_country_or_common_name(zone, names):
    assert {parse_zone(name) for name in names} == {zone}


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Australia", "several time zones.*Australia/"),
        ("Londn", "Did you mean `Europe/London`"),
        *((text, "not a time zone") for text in ["", "Mars/Olympus", "../etc", "IST"]),
        *((text, "is not a time zone. Give") for text in ["GMT+2", "UTC-5"]),
    ],
)
def test_a_name_in_doubt_is_refused_with_advice(text, advice):
    with pytest.raises(UserError, match=advice):
        parse_zone(text)


def test_every_name_that_is_suggested_is_taken():
    assert {name for name in every_zone() if parse_zone(name) != name} == {"EST", "MST"}


@settings(max_examples=30)
@given(st.text(max_size=20))
def test_any_text_gives_a_zone_or_a_reason(text):
    with contextlib.suppress(UserError):
        assert ZoneInfo(parse_zone(text))


def test_the_order_of_day_and_month_is_the_countrys():
    assert all(map(writes_day_first, ["Europe/London", "GB", "Asia/Calcutta", "Australia/Sydney", "America/Lima"]))
    assert not any(map(writes_day_first, ["America/Chicago", "US/Eastern", "Asia/Tokyo", "UTC", "EST", "MST"]))
