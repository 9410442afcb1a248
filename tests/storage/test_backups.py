"""Backups, and what a restore keeps and does not undo."""

from unittest.mock import Mock

import pytest

from bot.config import Settings
from bot.errors import UserError
from bot.features.winner_role import service as winners
from bot.services import data_folder, leagues, privacy
from bot.services.app import open_app
from storage import backups, forgotten, register, schema
from storage import winners as stored_winners
from storage.errors import StorageError
from storage.files import database_path, own_words_path, register_path
from storage.winners import Holding
from tests.services.league import ADA, BO, SERVER, fill, stored


@pytest.fixture
def settings(workspace):
    return Settings(fiveby_home=workspace.home, fiveby_cache=workspace.cache)


def test_daily_backups_rotate_and_spare_the_operators_files(tmp_path, clock):
    schema.prepare(tmp_path)
    backups.back_up_daily(tmp_path, clock())
    (own := tmp_path / "backups/keep-this.db").touch()
    for _ in range(40):
        clock.advance(hours=12)
        backups.back_up_daily(tmp_path, clock())
    assert len(backups.listing(tmp_path)) == backups.KEPT_FOR.days
    assert own.exists()


async def test_restoring_brings_back_times_but_not_the_forgotten(settings, clock):
    home = settings.fiveby_home
    async with open_app(settings, clock) as app:
        league = await fill(app, {ADA: [40], BO: [50]})
        backup = data_folder.back_up(home, None)
        await fill(app, {"later": [60]})
        await privacy.forget(app, league, BO)
    with data_folder.sole_use(home), pytest.raises(UserError, match="already running"):
        data_folder.restore(home, backup)

    restored = data_folder.restore(home, backup)
    async with open_app(settings, clock) as app:
        assert await stored(app) == {(16, "Ada", "40")}
    assert backups.verify(restored.replaced)


async def test_restoring_keeps_a_member_forgotten_in_every_server(settings, clock):
    async with open_app(settings, clock) as app:
        await fill(app, {ADA: [40], BO: [50]})
        backup = data_folder.back_up(settings.fiveby_home, None)
        await privacy.forget_everywhere(app, BO.discord_id)
    data_folder.restore(settings.fiveby_home, backup)
    async with open_app(settings, clock) as app:
        await fill(app, {ADA: [40], BO: [50]}, server=2)
        assert await stored(app) == await stored(app, 2) == {(16, "Ada", "40")}


async def test_a_damaged_database_says_so_and_can_be_restored(settings):
    home = settings.fiveby_home
    async with open_app(settings) as app:
        await fill(app, {ADA: [40]})
    backup = data_folder.back_up(home, None)
    database_path(home).write_bytes(b"rubbish" * 1000)
    with pytest.raises(StorageError, match="fiveby restore"):
        schema.prepare(home)
    assert not data_folder.check_data(home).ok

    assert data_folder.restore(home, backup).replaced.read_bytes().startswith(b"rubbish")
    async with open_app(settings) as app:
        assert await stored(app) == {(16, "Ada", "40")}


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: b"date,player"])
def test_a_bad_backup_changes_nothing(tmp_path, damage):
    schema.prepare(tmp_path)
    backup, before = data_folder.back_up(tmp_path, None), database_path(tmp_path).read_bytes()
    backup.write_bytes(damage(backup.read_bytes()))
    with pytest.raises(StorageError):
        data_folder.restore(tmp_path, backup)
    assert database_path(tmp_path).read_bytes() == before


@pytest.mark.parametrize("lost", ["damaged", "deleted", "replaced by an empty one", "register"])
async def test_the_forgotten_stay_so_whichever_file_is_lost(settings, clock, lost):
    home = settings.fiveby_home
    async with open_app(settings, clock) as app:
        league = await fill(app, {ADA: [40], BO: [50], "Cy": [60]})
        backup = data_folder.back_up(home, None)
        await privacy.forget(app, league, BO)
        await privacy.forget(app, league, "Cy")
    if lost in ("damaged", "register"):
        (register_path if lost == "register" else database_path)(home).write_bytes(b"rubbish" * 1000)
    else:
        database_path(home).unlink()
    if lost == "replaced by an empty one":
        async with open_app(settings, clock) as app:
            await privacy.delete_expired(app)

    assert data_folder.restore(home, backup).forgotten == 2
    async with open_app(settings, clock) as app:
        assert await stored(app) == {(16, "Ada", "40")}


async def test_a_backup_from_before_the_league_began_keeps_its_forgotten(settings, clock):
    async with open_app(settings, clock) as app:
        backup = data_folder.back_up(settings.fiveby_home, None)
        await privacy.forget(app, await fill(app, {ADA: [40], BO: [50]}), BO)
    data_folder.restore(settings.fiveby_home, backup)
    async with open_app(settings, clock) as app:
        await fill(app, {ADA: [40], BO: [50]})
        assert await stored(app) == {(16, "Ada", "40")}


async def test_a_member_who_came_back_before_the_backup_is_kept(settings, clock):
    async with open_app(settings, clock) as app:
        await privacy.forget(app, await fill(app, {BO: [50]}), BO)
        clock.advance(days=3)
        league = await fill(app, {BO: [45]}, last=clock().date())
        before, backup = await stored(app), data_folder.back_up(settings.fiveby_home, None)
    assert data_folder.restore(settings.fiveby_home, backup).forgotten == 0
    async with open_app(settings, clock) as app:
        assert await stored(app) == before != set()
        assert await forgotten.when(app.db, league.id, BO.discord_id)


async def test_a_role_that_was_given_after_the_backup_is_taken_back(settings, clock):
    async with open_app(settings, clock) as app:
        league = await fill(app, {ADA: [40]})
        await winners.note_given(app, league, old := Holding(ADA.discord_id, 7))
        backup = data_folder.back_up(settings.fiveby_home, None)
        await winners.note_taken(app, league, old)
        await winners.note_attempt(app, league, new := Holding(BO.discord_id, 7))
    database_path(settings.fiveby_home).write_bytes(b"rubbish" * 1000)
    data_folder.restore(settings.fiveby_home, backup)
    async with open_app(settings, clock) as app:
        assert await stored_winners.holdings(app.db, league.id) == {old: False, new: False}
        assert new in (await winners.handover(app, await leagues.find(app, SERVER))).take


async def test_the_register_lets_go_of_a_server_that_removed_the_bot(settings, clock):
    async with open_app(settings, clock) as app:
        await privacy.forget(app, league := await fill(app, {BO: [50]}), BO)
        await privacy.note_presence(app, league, present=False)
        clock.advance(days=31)
        await privacy.delete_expired(app)
    assert register.is_sound(settings.fiveby_home)
    assert forgotten.digest(BO.discord_id).encode() not in register_path(settings.fiveby_home).read_bytes()


def test_own_words_are_in_each_backup_and_newer_ones_are_not_overwritten(tmp_path, clock):
    schema.prepare(tmp_path)
    (words := own_words_path(tmp_path)).write_bytes(saved := "Zoë | 5 | Our captain".encode("utf-16"))
    for backup in (backups.back_up_daily(tmp_path, clock()), data_folder.back_up(tmp_path, tmp_path / "copy.db")):
        words.unlink()
        assert data_folder.restore(tmp_path, backup).own_words.read_bytes() == words.read_bytes() == saved
    words.write_text("newer")
    assert data_folder.restore(tmp_path, backup).own_words.read_bytes() == saved
    assert words.read_text() == "newer"


def test_a_backup_with_no_name_has_a_day_on_which_it_goes(tmp_path):
    schema.prepare(tmp_path)
    assert backups.expiry_of(tmp_path, data_folder.back_up(tmp_path, None))
    assert backups.expiry_of(tmp_path, data_folder.back_up(tmp_path, tmp_path / "mine.db")) is None


async def test_forgetting_a_player_named_none_leaves_the_other_imported_ones(settings, clock):
    async with open_app(settings, clock) as app:
        league = await fill(app, {"None": [40], "Cy": [60]})
        backup = data_folder.back_up(settings.fiveby_home, None)
        await privacy.forget(app, league, "None")
    assert data_folder.restore(settings.fiveby_home, backup).forgotten == 1


def test_a_restore_that_finds_the_disk_full_leaves_the_database_in_place(tmp_path, monkeypatch):
    schema.prepare(tmp_path)
    backup, before = data_folder.back_up(tmp_path, None), database_path(tmp_path).read_bytes()
    monkeypatch.setattr(backups, "write_backup", Mock(side_effect=StorageError("The disk is full.")))
    with pytest.raises(StorageError, match="full"):
        data_folder.restore(tmp_path, backup)
    assert database_path(tmp_path).read_bytes() == before
