from datetime import date, timedelta
from itertools import groupby

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.league_records import CloseFinish, Fastest, Streak, league_records
from bot.rules.ledger import Ledger

MONDAY = date(2026, 11, 2)


def day(number):
    return MONDAY + timedelta(number)


def ledger(times, late=()):
    """`times` has the seconds for each (day, member). 0 is giving up."""
    rows = [(who, day(n).toordinal(), seconds, (n, who) in late) for (n, who), seconds in sorted(times.items())]
    members, days, seconds, is_late = np.array(rows, np.int32).reshape(-1, 4).T
    return Ledger(members, days, seconds, is_late.astype(bool))


def test_the_earlier_of_two_equal_times_holds_and_a_member_has_one_place():
    found = league_records(ledger({(0, 1): 20, (1, 2): 9, (2, 2): 10, (7, 1): 9, (7, 3): 0}), day(7))
    assert found.fastest == [Fastest(2, 9, day(1)), Fastest(1, 9, day(7))]
    assert [best.puzzle for best in found.by_weekday] == [day(7), day(1), day(2)]


def test_close_finishes_leave_out_late_times_and_the_open_puzzle():
    times = {(0, 1): 20, (0, 2): 22, (1, 1): 30, (1, 2): 30, (2, 1): 40, (2, 2): 40, (3, 1): 15, (3, 2): 15}
    found = league_records(ledger(times, late=[(2, 2)]), day(3))
    assert found.closest == [CloseFinish(day(1), [1, 2], 30, [], 0), CloseFinish(day(0), [1], 20, [2], 2)]
    assert found.win_streaks == [Streak(1, 3, day(2), is_running=True)]


@given(st.dictionaries(st.tuples(st.integers(0, 12), st.integers(1, 4)), st.integers(0, 6), max_size=45))
def test_the_records_agree_with_counting_by_hand(times):
    found = league_records(ledger(times), day(20))
    members = {member for _, member in times}

    def longest(member):
        runs = groupby((n, member) in times for n in range(13))
        return max(len(list(run)) for played, run in runs if played)

    assert [streak.days for streak in found.streaks] == [n for n in sorted(map(longest, members))[::-1][:3] if n > 1]
    finishes = [(seconds, n, member) for (n, member), seconds in times.items() if seconds]
    bests = sorted(min(each for each in finishes if each[2] == member) for member in {each[2] for each in finishes})
    assert found.fastest == [Fastest(member, seconds, day(n)) for seconds, n, member in bests[:3]]
    races = [sorted(seconds for seconds, on, _ in finishes if on == n) for n in range(13)]
    assert [each.margin for each in found.closest] == sorted(race[1] - race[0] for race in races if race[1:])[:3]
