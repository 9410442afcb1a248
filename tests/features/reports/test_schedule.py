from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.features.reports.rules import DueReport, Kind, due_reports
from bot.games import GAMES, MINI
from bot.games.game import NEW_YORK
from bot.rules.calendar import closes_at
from bot.rules.schedule import Timetable, last_fit_slot
from tests.clock import new_york


def run(timetable, start, days, step=timedelta(minutes=30)):
    """Each report with the moment it went out."""
    settled, posted, now = {}, [], start
    while now < start + timedelta(days):
        now += step
        for owed in due_reports(timetable, start, settled, now, recaps=True):
            settled[owed.kind] = owed.puzzle
            posted.append((owed, now))
    return posted


@pytest.mark.parametrize(
    ("zone", "at"),
    [
        *(("America/New_York", at) for at in (None, "00:30", "01:30", "02:30", "08:30", "18:00", "20:00", "22:00")),
        ("Europe/London", "01:30"),
        ("Australia/Lord_Howe", "10:00"),
    ],
)
def test_a_year_has_one_report_for_each_puzzle_soon_after_its_close(zone, at):
    posted = run(Timetable(ZoneInfo(zone), MINI, at and time.fromisoformat(at)), new_york("2027-01-01 12:00"), 365)
    daily = [(owed.puzzle, when) for owed, when in posted if owed.kind is Kind.DAILY]
    first = daily[0][0]
    assert [puzzle for puzzle, _ in daily] == [first + timedelta(n) for n in range(len(daily))]
    assert len(daily) >= 364
    assert all(timedelta(0) <= when - closes_at(puzzle, MINI) < timedelta(hours=25) for puzzle, when in daily[1:])
    assert [owed.puzzle.weekday() for owed, _ in posted if owed.kind is Kind.WEEKLY] == [6] * 52
    assert [owed.puzzle.month for owed, _ in posted if owed.kind is Kind.MONTHLY][:11] == [*range(1, 12)]


@pytest.mark.parametrize("at", [None, time(8), time(23)])
@pytest.mark.parametrize("zone", ["America/New_York", "Pacific/Auckland", "Pacific/Honolulu"])
def test_with_several_games_a_recap_waits_for_them_all_and_a_report_at_the_close_is_of_one_date(zone, at):
    main, *others = every = [GAMES[name].in_zone(zone) for name in ("mini", "wordle", "queens", "fiveby")]
    timetable = Timetable(ZoneInfo(zone), main, at, tuple(others))
    posted = run(timetable, new_york("2027-01-20 12:00"), 15, timedelta(hours=1))
    recaps = [(owed.puzzle, when) for owed, when in posted if owed.kind is not Kind.DAILY]
    assert [puzzle.day for puzzle, _ in recaps] == [24, 31, 31]
    assert all(when >= closes_at(puzzle, game) for puzzle, when in recaps for game in every)
    assert at or all(other.puzzle == owed.puzzle for owed, _ in posted for other in owed.others)


@pytest.mark.parametrize("at", ["00:30", "01:30", "02:30"])
@pytest.mark.parametrize("change", [date(2027, 3, 14), date(2027, 11, 7)])
def test_the_clock_changes_have_one_report_a_day(at, change):
    posted = run(Timetable(NEW_YORK, MINI, time.fromisoformat(at)), new_york(f"{change - timedelta(3)} 12:00"), 5)
    days = [when.astimezone(NEW_YORK).date() for owed, when in posted if owed.kind is Kind.DAILY]
    assert days == [change + timedelta(n) for n in range(-2, 3)]


def test_nothing_is_owed_at_set_up_and_the_morning_report_covers_the_closed_puzzle():
    posted = run(Timetable(NEW_YORK, MINI, time(8, 30)), new_york("2026-11-17 09:00"), 1)
    assert posted == [(DueReport(Kind.DAILY, date(2026, 11, 17), MINI), new_york("2026-11-18 08:30"))]


@pytest.mark.parametrize("now", ["2026-11-21 20:01", "2026-11-22 09:00"])
def test_after_downtime_only_the_latest_is_owed_even_where_two_share_a_slot(now):
    settled = {Kind.DAILY: date(2026, 11, 12)}
    owed = due_reports(Timetable(NEW_YORK, MINI, time(20)), new_york("2026-01-01"), settled, new_york(now), recaps=True)
    assert owed == [DueReport(Kind.DAILY, date(2026, 11, 21), MINI)]


def test_recaps_follow_their_last_puzzle_unless_they_are_off():
    arguments = Timetable(NEW_YORK, MINI), new_york("2027-01-01"), {}, new_york("2027-12-31 22:00")
    assert [owed.kind for owed in due_reports(*arguments, recaps=True)] == [Kind.DAILY, Kind.MONTHLY, Kind.YEARLY]
    assert [owed.kind for owed in due_reports(*arguments, recaps=False)] == [Kind.DAILY]


@pytest.mark.parametrize(
    ("set_up", "now", "settled", "is_owed"),
    [
        ("2026-06-01", "2026-12-31 21:59", {}, False),
        ("2026-06-01", "2027-01-05 12:00", {Kind.YEARLY: date(2025, 12, 31)}, True),
        ("2026-06-01", "2027-01-05 12:00", {Kind.YEARLY: date(2026, 12, 31)}, False),
        ("2026-06-01", "2027-01-09 12:00", {}, False),
        ("2027-01-01", "2027-01-05 12:00", {}, False),
    ],
)
def test_the_year_in_review_outlasts_a_few_days_of_downtime(set_up, now, settled, is_owed):
    owed = due_reports(Timetable(NEW_YORK, MINI), new_york(set_up), settled, new_york(now), recaps=True)
    assert [each.puzzle for each in owed if each.kind is Kind.YEARLY] == [date(2026, 12, 31)] * is_owed


def test_the_night_begins_at_three_in_new_york():
    assert last_fit_slot(new_york("2027-07-01 02:59")) == new_york("2027-06-30 03:00")
