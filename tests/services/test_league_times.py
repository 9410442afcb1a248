import asyncio

import pytest

from bot.games import MINI
from bot.services import corrections, league_times
from bot.workers import BusyError
from tests.services.league import ADA, BO, fill


async def test_a_rush_shares_one_reading_that_is_no_older_than_any_request(app):
    league = await fill(app, {ADA: [40]})

    async def look():
        async with league_times.studying(app, league, MINI) as (ledger, _):
            return ledger

    async with league_times.studying(app, league, MINI) as (before, _):
        await corrections.record(app, league, BO, "0:50", None, MINI)
        rush = asyncio.gather(*(look() for _ in range(league_times.WAITING_IN_A_LEAGUE - 1)))
        await asyncio.sleep(0)
        with pytest.raises(BusyError):
            await look()
    first, *others = await rush
    assert (len(before), len(first)) == (1, 2)
    assert all(other is first for other in others)
    assert app.memo == {}
