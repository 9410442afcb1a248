import asyncio
import itertools
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.config import Settings
from bot.errors import UserError
from bot.features.importing import service as imports
from bot.games import MINI
from bot.history import Options, Reading, Row, read_history
from bot.services import corrections, leagues, members, name_linking
from bot.services.app import open_app
from storage.errors import StorageError
from tests.services.league import ADA, BO, MONDAY, SERVER, exported, fill, stored


async def test_a_stored_time_beats_an_imported_one_and_the_clash_is_listed(app):
    await fill(app, {"ann": [40, 41]})
    rows = [
        Row(date(2026, 11, 14), "ann", 39, None, False, "mini"),
        Row(date(2026, 11, 15), "ann", 40, None, False, "mini"),
        Row(MONDAY, "ann", None, None, False, "mini"),
    ]
    result = await imports.import_rows(app, SERVER, None, Reading("", rows, []))
    assert (result.added, result.already_stored, result.replaced) == (1, 1, 0)
    assert result.skipped == [("ann, 2026-11-16", "The stored 0:41 stands; the file has dnf.")]


async def test_undo_takes_back_one_import_at_a_time_and_ignores_repeats(app):
    await fill(app, {"ann": [40, 41]})
    before = await stored(app)
    for _ in range(2):
        league = await fill(app, {"ann": [39, 40, 55], "ben": [50]}, replace=True)
    assert await stored(app) == {(14, "ann", "39"), (15, "ann", "40"), (16, "ann", "55"), (16, "ben", "50")}

    assert await imports.undo(app, league, None) == (3, 1)
    assert await stored(app) == before
    assert list((await members.names(app.db, league)).values()) == ["ann"]
    await imports.undo(app, league, None)
    assert await stored(app) == set()
    with pytest.raises(UserError, match="no import"):
        await imports.undo(app, league, None)


async def test_undo_leaves_what_was_corrected_or_removed_since(app):
    await fill(app, {ADA: [40, 41]})
    league = await fill(app, {ADA: [50, 51]}, replace=True)
    await corrections.record(app, league, ADA, "1:00", "2026-11-16", MINI)
    await corrections.remove(app, league, ADA, ADA, "2026-11-15", MINI)
    await imports.undo(app, league, None)
    assert await stored(app) == {(16, "Ada", "60")}


async def test_a_dry_run_stores_nothing_not_even_the_league(app):
    assert (await fill(app, {"ann": [40]}, dry_run=True)).id == 0


async def test_a_full_disk_leaves_no_half_import(app):
    await fill(app, {"ann": [40]})
    async with app.db.exclusive() as writer:
        await writer.rows("PRAGMA max_page_count = 1")  # which SQLite raises to the present size
    with pytest.raises(StorageError, match="full"):
        await fill(app, {f"p{n}": [40] * 300 for n in range(20)})
    assert await stored(app) == {(16, "ann", "40")}
    async with app.db.exclusive() as writer:
        await writer.rows("PRAGMA max_page_count = 100000")
    await fill(app, {"ben": [50]})
    assert len(await stored(app)) == 2


async def test_a_name_is_tied_to_a_member_only_by_a_link(app):
    await fill(app, {ADA: [41], BO: [60]})
    reading = Reading(
        "", [Row(date(2026, 11, 15), "ada", 40, None, False, "mini"), Row(MONDAY, "ada", 99, None, False, "mini")], []
    )
    assert (await imports.import_rows(app, SERVER, None, reading)).namesakes == ["ada"]

    linked = await name_linking.link(app, await leagues.find(app, SERVER), None, "ADA", ADA)
    assert (linked.moved, linked.differing) == (1, 1)
    await fill(app, {"ada": [38, 0, 0]})
    assert await stored(app) == {(14, "Ada", "38"), (15, "Ada", "40"), (16, "Ada", "41"), (16, "Bo", "60")}


async def test_namesakes_are_told_apart(app):
    league = await fill(app, {ADA: [41], "Ada": [50]})
    with pytest.raises(UserError, match=r"`#1` \(on Discord\), `#2` \(imported\)"):
        await members.find(app.db, league, "Ada")
    assert (await members.find(app.db, league, "#2")).discord_id is None
    assert (await members.find(app.db, league, "101")).name == "Ada"


def test_of_two_files_that_differ_the_first_wins_and_says_so(tmp_path):
    for name, player, seconds in (("a.csv", "ann", 40), ("b.csv", "Ann", 50)):
        (tmp_path / name).write_text(f"date,player,seconds\n2026-11-16,{player},{seconds}\n")
    reading = imports.read_files([tmp_path / "a.csv", tmp_path / "b.csv"], Options(game=MINI), lambda _: None)
    assert [row.seconds for row in reading.rows] == [40]
    assert "0:50" in reading.skipped[0].reason


PLAYERS = st.tuples(
    st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1, max_size=32),
    st.none() | st.integers(1, 2**63 - 1),
)
RESULTS = st.tuples(st.none() | st.integers(4, 86400), st.booleans())
LEAGUES = st.lists(
    st.tuples(PLAYERS, st.dictionaries(st.dates(date(2014, 8, 21), MONDAY), RESULTS, min_size=1, max_size=3)),
    min_size=1,
    max_size=4,
    unique_by=lambda entry: entry[0][1] or entry[0][0],
)
servers = itertools.count(1, 2)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(LEAGUES)
def test_export_then_import_gives_back_the_same_league(tmp_path, league):
    rows = [
        Row(puzzle, name, seconds, discord_id, late, "mini")
        for (name, discord_id), results in league
        for puzzle, (seconds, late) in results.items()
    ]

    async def round_trip(first, second):
        async with open_app(Settings(fiveby_home=tmp_path)) as app:
            await imports.import_rows(app, first, None, Reading("", rows, []))
            await imports.import_rows(
                app, second, None, read_history(("a.csv", (await exported(app, first)).encode()), Options(game=MINI))
            )
            return read_history(("b.csv", (await exported(app, second)).encode()), Options(game=MINI)).rows

    server = next(servers)
    assert set(asyncio.run(round_trip(server, server + 1))) == set(rows)
