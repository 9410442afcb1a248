"""Saturday's 7x7, and the 5x5 Saturdays that a league played before there was one."""

import shutil
from datetime import date, timedelta

import numpy as np
import pytest

from bot.config import Settings
from bot.features.importing import service as imports
from bot.features.own_mini import service as puzzles
from bot.history import Reading, Row
from bot.services import leagues, ratings, records
from bot.services.app import open_app
from bot.services.league_times import priors_of
from models.api import ModelError
from models.skill.parameters import Model
from storage.files import database_path
from storage.times import Key
from tests.features.own_mini.test_making import follower
from tests.services.league import ADA, SERVER
from tests.storage.test_database import FORMATS, run_sql

SATURDAY, WEEK = date(2026, 11, 21), timedelta(days=7)  # the first after the tests' today


async def test_saturday_is_large_and_takes_a_long_word(app):
    league = await follower(app, SERVER)
    assert (await puzzles.choose(app, league, None, "Jessica", None, str(SATURDAY))).answer == "JESSICA"
    with pytest.raises(ModelError, match="needs a 7x7"):
        await puzzles.choose(app, league, None, "Jessica", None, "2026-11-22")


async def test_an_upgrade_finds_the_last_small_saturday_and_later_ones_are_large(workspace, clock):
    workspace.home.mkdir()
    shutil.copy(FORMATS / "format-8.db", database_path(workspace.home))
    run_sql(database_path(workspace.home), f"UPDATE puzzles SET puzzle = {SATURDAY.toordinal()}")
    async with open_app(Settings(fiveby_home=workspace.home, fiveby_cache=workspace.cache), clock) as app:
        league = await leagues.find(app, SERVER)
        assert league.last_small_saturday == SATURDAY
        assert [(await puzzles.construct(app, league, day)).width for day in (SATURDAY, SATURDAY + WEEK)] == [5, 7]


async def test_small_saturdays_are_compared_with_sundays_and_never_with_large_ones(app):
    await follower(app, SERVER)
    saturdays = [SATURDAY - back * WEEK for back in range(40, 0, -1)]
    small, large, sunday = saturdays[:20], saturdays[20:], saturdays[-1] + timedelta(days=1)
    times = dict.fromkeys(small, 60) | dict.fromkeys(large, 200) | {small[0]: 20, large[-1]: 150, sunday: 40}
    rows = [Row(day, ADA.name, seconds, ADA.discord_id, False, "fiveby") for day, seconds in times.items()]
    await imports.import_rows(app, SERVER, None, Reading("", rows, []))
    async with app.db.transaction() as tx:
        await tx.execute("UPDATE leagues SET last_small_saturday = ?", small[-1].toordinal())
    league = await leagues.find(app, SERVER)
    game = puzzles.game_of(league)

    bests = (await ratings.stats(app, league, ADA, game)).record.bests
    assert {name: best.seconds for name, best in bests.items()} == {"Sunday": 20, "Saturday": 150}
    assert [best.seconds for best in (await records.book(app, league, game)).records.by_weekday] == [150, 40]
    assert await records.feat_of(app.db, Key(1, game.id, large[-1])) is records.Feat.WEEKDAY_RECORD
    assert await records.feat_of(app.db, Key(1, game.id, sunday)) is None
    days = np.array([day.toordinal() for day in (small[-1], sunday, large[0])])
    assert Model.load(None, priors_of(game)).usual_difficulty(days).tolist() == [0.3, 0.3, 1.0]
