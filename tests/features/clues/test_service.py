import asyncio
from datetime import date

from bot.config import Settings
from bot.features.clues import service as clues
from bot.services.app import open_app
from storage.leagues import League


async def test_a_report_goes_without_its_clue_when_the_bank_fails_and_tries_again_later(tmp_path, clock, caplog):
    async with open_app(Settings(fiveby_home=tmp_path), clock) as app:
        app.workers.bank.deadline = 0
        puzzle = date(2026, 11, 17)
        assert (
            await asyncio.gather(*(clues.clue_of_the_day(app, League(0, 0), puzzle) for _ in range(50))) == [None] * 50
        )
        assert await clues.clue_of_the_day(app, League(0, 0), puzzle) is None
        assert caplog.text.count("no clue of the day") == 1
        clock.advance(seconds=clues.RETRY_AFTER.seconds)
        await clues.clue_of_the_day(app, League(0, 0), puzzle)
        assert caplog.text.count("no clue of the day") == 2
