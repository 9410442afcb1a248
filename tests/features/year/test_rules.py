from datetime import date, timedelta

import pytest
from hypothesis import given

from bot.features.year.rules import Rivalry, best_month, closest_rivalry, winners_by_day
from bot.games import MINI
from bot.rules.records import HeadToHead, head_to_head
from tests.rules.test_records import LAST, TIMES, ledger_of


def ledger(by_member):
    """Each member's seconds, from the last day back."""
    return ledger_of({(who, back): (s, False) for who, times in by_member.items() for back, s in enumerate(times)})


def test_a_tie_has_two_winners_and_a_day_of_giving_up_has_none():
    assert winners_by_day(ledger({1: [20, 0, 30], 2: [20, 0, 25]})) == {LAST: [1, 2], LAST - timedelta(2): [2]}


def test_an_even_score_makes_closer_rivals_than_a_long_lopsided_one():
    times = ledger({1: [30] * 100, 2: [20] * 20 + [40] * 80, 3: [25] * 9 + [35] * 8})
    assert closest_rivalry(times) == Rivalry(3, 1, HeadToHead(9, 8, 0))
    assert closest_rivalry(times, 1) == Rivalry(1, 3, HeadToHead(8, 9, 0))
    assert closest_rivalry(times, 2) == Rivalry(2, 1, HeadToHead(20, 80, 0))
    assert closest_rivalry(ledger({1: [30] * 100, 2: [40] * 100})) is None


@given(TIMES)
def test_a_rivalry_has_the_pairs_true_record_with_the_leader_first(times):
    if rivalry := closest_rivalry(ledger_of(times)):
        assert rivalry.record == head_to_head(ledger_of(times), rivalry.member, rivalry.rival)
        assert rivalry.record.wins >= rivalry.record.losses >= 3


def test_the_best_month_allows_for_hard_days_and_needs_another_to_beat():
    november, october, september = [40] * 16, [60] * 31, [10] * 3
    hard_october = {date(2026, 10, day): 2.0 for day in range(1, 32)}
    best = best_month(ledger({1: november + october + september}), hard_october, MINI.unit)
    assert (best.first, best.seconds) == (date(2026, 10, 1), pytest.approx(30))
    assert best_month(ledger({1: november}), {}, MINI.unit) is None
