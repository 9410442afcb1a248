from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.claims import Why, standing
from storage.claims import Claim
from tests.clock import new_york

CLOSE = new_york("2026-11-17 22:00")


def claim(source, seconds, hour, withdrawn=None):
    """`hour` counts from the close."""
    late = False if source in ("admin", "removal", "import") else None
    withdrawn_at = withdrawn and CLOSE + timedelta(hours=withdrawn)
    return Claim(source, seconds, CLOSE + timedelta(hours=hour), late, 100 + hour, withdrawn_at)


def numbered(claims):
    return [replace(each, id=number) for number, each in enumerate(claims)]


@pytest.mark.parametrize(
    ("claims", "seconds", "why", "late"),
    [
        ([], None, Why.NO_CLAIM, False),
        ([claim("typed", 9, -1), claim("typed", 50, -2)], 50, Why.POSTED, False),
        ([claim("typed", 50, -2), claim("share", 48, -1)], 48, Why.POSTED, False),
        ([claim("typed", 50, -2), claim("share", 48, 1)], 48, Why.POSTED, True),
        ([claim("typed", 50, -2, withdrawn=1), claim("typed", 9, -1)], 9, Why.POSTED, True),
        ([claim("typed", 50, -2, withdrawn=1), claim("typed", 55, 1)], 55, Why.POSTED, False),
        ([claim("typed", 50, -3, withdrawn=-2), claim("typed", 55, 1)], 55, Why.POSTED, True),
        ([claim("command", 50, -2), claim("typed", 9, -1)], 50, Why.DECIDED, False),
        ([claim("command", 50, -2), claim("share", 48, -3)], 50, Why.DECIDED, False),
        ([claim("command", 50, -2), claim("share", 48, -1)], 48, Why.POSTED, False),
        ([claim("command", None, -2), claim("command", 300, 1)], 300, Why.DECIDED, True),
        ([claim("admin", 50, 5), claim("share", 9, 6)], 50, Why.DECIDED, False),
        ([claim("import", 50, 5), claim("typed", 9, -1)], 9, Why.POSTED, False),
        ([claim("import", 50, 5), claim("share", 9, 6)], 50, Why.DECIDED, False),
        ([claim("typed", 4, -2), claim("undo", None, -1)], None, Why.UNDONE, False),
        ([claim("removal", None, 1), claim("typed", 4, -1)], None, Why.REMOVED, False),
        ([claim("typed", 4, -2), claim("removal", None, 1), claim("share", 4, 2)], 4, Why.POSTED, True),
    ],
)
def test_which_time_stands(claims, seconds, why, late):
    verdict = standing(numbered(claims), CLOSE)
    assert (verdict.claim and verdict.claim.seconds, verdict.why, verdict.late) == (seconds, why, late)


def claims_of(sources, hours):
    return st.lists(st.builds(claim, st.sampled_from(sources), st.integers(4, 9), hours), max_size=5)


@given(
    claims_of(["typed", "share", "command", "undo", "admin", "import", "removal"], st.integers(-5, -1)),
    claims_of(["typed", "share", "command", "undo"], st.integers(0, 5)),
)
def test_nothing_that_a_member_does_after_the_close_improves_their_place(before, after):
    claims = numbered(before + after)
    at_close, now = standing(claims[: len(before)], CLOSE), standing(claims, CLOSE)
    assert standing(claims[::-1], CLOSE) == now
    if now.claim and not now.late:
        assert now.claim.seconds >= at_close.claim.seconds
