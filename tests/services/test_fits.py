import asyncio
import math
import random
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.features.importing import service as imports
from bot.features.reports import service as reports
from bot.games import GAMES, MINI
from bot.history import Reading, Row
from bot.render.admin import status_page
from bot.render.ratings import ratings_table
from bot.scheduler import Scheduler
from bot.services import corrections, fits, games, leagues, privacy, ratings, status
from storage import fits as stored_fits
from tests.services.league import ADA, BO, MONDAY, SERVER, fill


async def test_the_nightly_fit_and_what_happens_when_one_hangs(app, clock):
    league = await fill(app, {ADA: [30, 35, 31, 60, 33, 29] * 5, BO: [50, 44, 57, 99, 68, 41] * 5})
    scheduler = Scheduler(app, {}, lambda: True)
    await scheduler.duties["Fitting"]()
    good = await stored_fits.last_good(app.db, league.id, "mini")
    assert good.times == 60

    for seconds in range(fits.CHANGES_WORTH_A_FIT):
        await corrections.record(app, league, ADA, f"0:3{seconds}", None, MINI)
    assert await fits.due(app) == []  # not before the night
    clock.set("2026-11-18 03:00")
    assert await fits.due(app) == [(SERVER, MINI)]

    app.workers.fits.deadline = 0.05
    fitting = asyncio.create_task(scheduler.duties["Fitting"]())
    assert (await reports.daily(app, league, MONDAY, MINI)).review
    await fitting
    assert await fits.due(app) == []
    assert await stored_fits.last_good(app.db, league.id, "mini") == good
    footer = ratings_table(await ratings.table(app, league, MINI)).card.footer
    assert "fine-tuned 13 hours ago" in footer
    assert "was stopped" in status_page(await status.status(app, league)).as_text()
    clock.advance(days=1)
    assert await fits.due(app) == [(SERVER, MINI)]

    assert set((await stored_fits.parameters(app.db, league.id, "mini"))[2]) == {1, 2}
    await privacy.forget(app, await leagues.find(app, SERVER), ADA)
    assert set((await stored_fits.parameters(app.db, league.id, "mini"))[2]) == {2}


async def test_a_fit_that_does_not_converge_never_displaces_a_good_one(app):
    league = await fill(app, {ADA: [30]})
    good = stored_fits.FitRecord(app.clock(), True, 1, 1.0, 1.0, 900.0, 0, None)
    async with app.db.transaction() as tx:
        fit_id = await stored_fits.add(tx, league.id, 1, good, "mini")
        await stored_fits.set_parameters(tx, league.id, fit_id, 1, {"drift": 0.1}, {1: {"noise": 0.3}, 99: {}})
        for _ in range(stored_fits.KEPT + 5):
            await stored_fits.add(tx, league.id, 2, replace(good, published=False, max_rhat=1.3, fault="R-hat"), "mini")
    assert await stored_fits.parameters(app.db, league.id, "mini") == (1, {"drift": 0.1}, {1: {"noise": 0.3}})
    assert await app.db.value("SELECT count(*) FROM fits") == stored_fits.KEPT + 1


async def test_each_followed_game_is_due_its_own_fit_but_not_nightly_for_a_few_new_times(app, clock):
    await fill(app, {ADA: [30]})
    league = await games.change(app, SERVER, None, "zip", True, None)
    await corrections.record(app, league, ADA, "0:30", None, GAMES["zip"])
    assert {game.id for _, game in await fits.due(app)} == {"mini", "zip"}
    async with app.db.transaction() as tx:
        good = stored_fits.FitRecord(app.clock(), True, 1, 1.0, 1.0, 900.0, 0, None)
        await stored_fits.add(tx, league.id, 1, good, "zip")
    await corrections.record(app, league, BO, "0:31", None, GAMES["zip"])
    clock.advance(days=6)
    assert [game.id for _, game in await fits.due(app)] == ["mini"]
    clock.advance(days=1)
    assert [game.id for _, game in await fits.due(app)] == ["mini", "zip"]
    await games.change(app, SERVER, None, "zip", False, None)
    assert [game.id for _, game in await fits.due(app)] == ["mini"]


async def test_the_daily_crosswords_fit_learns_each_weekday_and_leaves_the_minis_alone(app):
    daily, rng = GAMES["daily"], random.Random(1)
    lengths = (-0.9, -0.3, 0, 0.35, 0.4, 0.6, 0.8)  # its Mondays are far easier than the prior has them
    rows = [
        Row(day, name, round(usual * math.exp(lengths[day.weekday()] + rng.gauss(0, 0.2))), None, False, "daily")
        for day in (MONDAY - timedelta(back) for back in range(56))
        for name, usual in (("ann", 600), ("ben", 900), ("cat", 1400))
    ]
    league = await fill(app, {ADA: [30]})
    await imports.import_rows(app, SERVER, None, Reading("", rows, []))
    assert (await fits.refit(app, league, game=daily)).published
    _, learnt, _ = await stored_fits.parameters(app.db, league.id, "daily")
    assert learnt[f"class_{daily.class_of_weekday[0]}"] < -0.65
    assert (await ratings.table(app, league, daily)).active[0].typical.median == pytest.approx(600, rel=0.15)
    assert await stored_fits.parameters(app.db, league.id, "mini") is None
