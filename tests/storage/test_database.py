"""The file: its format, migrations, backups and restoring."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path

import pytest

from bot.config import Settings
from bot.errors import UserError
from bot.features.own_mini import solving
from bot.games import MINI
from bot.rules.posts import Message
from bot.services import data_folder, leagues, privacy, ratings, recording, status
from bot.services.app import open_app
from storage import backups, puzzles, schema, times
from storage import leagues as stored_leagues
from storage import posts as stored_posts
from storage.errors import StorageError
from storage.files import database_path
from tests.services.league import ADA, SERVER, exported, fill
from tests.services.test_history import assert_times_follow_from_claims

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture
def settings(workspace):
    return Settings(fiveby_home=workspace.home, fiveby_cache=workspace.cache)


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("fixture", sorted(FORMATS.glob("*.db")), ids=lambda path: path.stem)
async def test_every_released_format_opens_whole(settings, clock, fixture):
    """These files are never regenerated. A new format adds one of its own."""
    settings.fiveby_home.mkdir()
    shutil.copy(fixture, database_path(settings.fiveby_home))
    async with open_app(settings, clock) as app:
        expected = fixture.with_suffix(".csv").read_bytes().decode()
        if fixture.stem == "format-2":  # its export had no column for the game
            expected = expected.replace("\n", ",mini\n").replace(",mini", ",game", 1)
        if ",game,score" not in expected:  # nor had any before scored games one for the score
            expected = expected.replace("\n", ",\n").replace(",game,", ",game,score", 1)
        found = await exported(app)
        if ",mark\n" not in expected:  # nor had the earlier ones a last column for the mark
            found = re.sub(r",\w*\n", "\n", found)
        assert found == expected
        league = await leagues.find(app, SERVER)
        assert (league.timezone, str(league.report_time)) == ("Europe/London", "08:30:00")
        assert (await ratings.table(app, league, MINI)).basis.fit.published
        assert await status.recent_actions(app, league)
        held = await privacy.export(app, league, ADA)
        assert all(held[part] for part in ("fitted_parameters", "messages_read", "quizzes"))
        await assert_times_follow_from_claims(app, league)


async def test_an_edit_to_a_message_that_format_2_stored_is_followed(settings, clock):
    settings.fiveby_home.mkdir()
    shutil.copy(FORMATS / "format-2.db", database_path(settings.fiveby_home))
    async with open_app(settings, clock) as app:
        league = await leagues.find(app, SERVER)
        post = (await stored_posts.of_member(app.db, 1))[0]
        clock.advance(hours=1)
        await recording.record_message(
            app, league, ADA, Message(post.message_id, post.channel_id, "1:39", post.written_at, clock())
        )
        assert (await times.get(app.db, league.id, post.key)).seconds == 99


async def test_solves_from_before_pauses_keep_their_times_and_letters(settings, clock):
    settings.fiveby_home.mkdir()
    shutil.copy(FORMATS / "format-8.db", database_path(settings.fiveby_home))
    clock.advance(minutes=1)
    async with open_app(settings, clock) as app:
        done, begun = await solving.look(app, 1), await solving.look(app, 2)
        answers, _ = await puzzles.past(app.db, 1)
    assert answers.split("\n")[:2] == [done.solution[:5], done.solution[5:10]]
    assert (done.stage, done.seconds, done.mark, done.place) == ("solved", 42, None, 1)
    assert (begun.stage, round(begun.seconds), begun.helped, begun.fill.revealed) == ("solving", 18, True, [0])


def test_the_present_format_has_its_fixture():
    assert schema.version_of(max(FORMATS.glob("*.db"), key=schema.version_of)) == len(schema.migrations())


@pytest.mark.parametrize(
    ("script", "message"), [("PRAGMA user_version = 99", "newer fiveby"), ("PRAGMA application_id = 7", "not a fiveby")]
)
def test_a_database_that_is_not_for_this_release_is_refused_untouched(tmp_path, script, message):
    schema.prepare(tmp_path)
    run_sql(database_path(tmp_path), script)
    before = database_path(tmp_path).read_bytes()
    with pytest.raises(StorageError, match=message):
        schema.prepare(tmp_path)
    assert database_path(tmp_path).read_bytes() == before


def test_a_migration_is_atomic_and_comes_after_a_backup(tmp_path, monkeypatch):
    home, known = tmp_path / "home", len(schema.migrations())
    schema.prepare(home)
    monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
    (schema.MIGRATIONS / "9999_new.sql").write_text("CREATE TABLE new (a); INSERT INTO missing VALUES (1);")
    with pytest.raises(sqlite3.OperationalError):
        schema.prepare(home)
    (schema.MIGRATIONS / "9999_new.sql").write_text("CREATE TABLE new (a);")
    schema.prepare(home)
    assert schema.version_of(database_path(home)) == known + 1
    assert {schema.version_of(path) for _, path in backups.listing(home)} == {known}


def test_a_database_is_not_upgraded_under_a_running_bot(tmp_path):
    shutil.copy(FORMATS / "format-2.db", database_path(tmp_path))
    with data_folder.sole_use(tmp_path), pytest.raises(StorageError, match="Stop that bot first"):
        schema.prepare(tmp_path)
    assert schema.version_of(database_path(tmp_path)) == 2


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "SQLite 3.35" in data_folder.check_data(tmp_path).detail
    with pytest.raises(StorageError, match=r"SQLite 3\.35"):
        schema.prepare(tmp_path)


async def test_packed_columns_hold_the_extremes(app):
    league = await fill(app, {ADA: [86_400, None, 4]}, last=date(2100, 12, 31))
    columns = await times.columns(app.db, league.id, "mini")
    assert columns.seconds.tolist() == [86_400, 0, 4]
    assert (columns.days.max(), columns.members.tolist()) == (date(2100, 12, 31).toordinal(), [1, 1, 1])


async def test_batched_transactions_share_a_commit_but_fail_alone(app):
    async def add(server, tx):
        await stored_leagues.ensure(tx, server)
        if server == 2:
            raise UserError("no")
        return server

    outcomes = await asyncio.gather(*(app.db.batched(partial(add, n)) for n in range(1, 121)), return_exceptions=True)
    assert isinstance(outcomes.pop(1), UserError)
    assert outcomes == [league.server_id for league in await stored_leagues.every(app.db)] == [1, *range(3, 121)]


async def test_a_full_disk_fails_a_whole_batch_and_the_next_goes_on(app):
    async def add(size, tx):
        return await tx.execute("INSERT INTO leagues (server_id, fault) VALUES (?, ?)", size, "x" * size)

    async with app.db.exclusive() as tx:
        await tx.rows(f"PRAGMA max_page_count = {await tx.value('PRAGMA page_count')}")
    outcomes = await asyncio.gather(*(app.db.batched(partial(add, n)) for n in (1, 10**6, 2)), return_exceptions=True)
    assert all(isinstance(outcome, StorageError) and "full" in str(outcome) for outcome in outcomes)
    assert await stored_leagues.every(app.db) == []
    assert await app.db.batched(partial(add, 3)) == 1
