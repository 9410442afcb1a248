from datetime import date

import pytest

from bot.games import MINI
from bot.rules.habits import fits_member

TUESDAY, SATURDAY = date(2026, 11, 17), date(2026, 11, 21)
EARLIER = [(date(2026, 11, day), 60) for day in range(9, 14)]


@pytest.mark.parametrize(
    ("puzzle", "fastest", "slowest"), [(TUESDAY, 24, 150), (SATURDAY, 24, 302)], ids=["weekday", "saturday"]
)
def test_a_members_range_is_longer_on_a_saturday(puzzle, fastest, slowest):
    fitting = [seconds for seconds in range(600) if fits_member(seconds, puzzle, EARLIER, MINI, is_wild=False)]
    assert fitting == list(range(fastest, slowest + 1))


def test_with_few_finishes_any_time_fits_but_a_wild_one():
    assert [fits_member(400, TUESDAY, EARLIER[:4], MINI, is_wild=wild) for wild in (False, True)] == [True, False]
