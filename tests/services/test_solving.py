"""Solving our own Mini, apart from any front end."""

import asyncio
from dataclasses import asdict
from datetime import date

import pytest

from bot.errors import UserError
from bot.games import FIVEBY
from bot.rules import records
from bot.rules.periods import Period
from bot.services import boards, games, imports, leagues, members, posts, privacy, puzzles, solving, timekeeping, times
from bot.services.evidence import ledger_of
from bot.services.members import Person
from bot.services.posts import Message
from bot.services.sheets import Stage, Way
from bot.services.timekeeping import Timekeeper
from tests.services.league import ADA, BO, CY, SERVER, stored
from tests.services.own_puzzle import ANSWERS, GRID, give_puzzle
from tests.services.test_history import assert_times_follow_from_claims

TODAY = date(2026, 11, 17)
NEARLY = GRID[:-1] + "X"


@pytest.fixture
async def league(app):
    await leagues.set_up(app, SERVER, None, 1, None, None)
    league = await games.change(app, SERVER, None, "fiveby", True, None)
    await give_puzzle(app, league)
    return league


async def begin(app, league, person, way=Way.BROWSER):
    return (await solving.start(app, (await solving.join(app, league, person, way)).id)).id


async def save(app, solve_id, grid):
    return await solving.enter(app, solve_id, {square: letter for square, letter in enumerate(grid) if letter != "#"})


async def solve(app, league, person, seconds):
    solve_id = await begin(app, league, person)
    app.clock.advance(seconds=seconds)
    return await save(app, solve_id, GRID)


async def test_clues_come_with_the_clock_and_answers_with_the_finish(app, league, clock):
    waiting = await solving.join(app, league, ADA, Way.BROWSER)
    assert (waiting.stage, waiting.slots) == (Stage.WAITING, ())
    with pytest.raises(UserError, match="not started"):
        await save(app, waiting.id, GRID)
    clock.advance(minutes=5)
    started = await solving.start(app, waiting.id)
    assert started.slots[6].squares == (1, 6, 11, 16, 21)
    assert not any(answer in str(asdict(started)) for answer in ANSWERS)

    clock.advance(seconds=30)
    await solving.start(app, waiting.id)  # from a second device
    wrong = await save(app, waiting.id, NEARLY)
    assert (wrong.stage, wrong.fill.is_full, wrong.fill.wrong, wrong.solution) == (Stage.SOLVING, True, [], None)
    clock.advance(seconds=12)
    done = await solving.enter(app, waiting.id, {24: "D"})
    assert (done.stage, done.seconds, done.solution, done.place) == (Stage.SOLVED, 42, GRID, 1)
    assert await solving.give_up(app, waiting.id) == await save(app, waiting.id, NEARLY) == done
    assert await stored(app) == {(17, "Ada", "42")}


async def test_places_are_shared_on_a_tie_and_leave_out_the_excluded(app, league):
    await members.exclude(app, league, None, Person(9, "Cheat"), True)
    racers = [(ADA, 40), (Person(9, "Cheat"), 5), (BO, 40), (CY, 50)]
    sheets = [await solve(app, league, person, seconds) for person, seconds in racers]
    assert [(sheet.place, sheet.racers) for sheet in sheets] == [(1, 1), (None, 1), (1, 2), (3, 3)]


async def test_a_helped_solve_is_marked_and_is_no_win_and_no_best(app, league, clock):
    await solve(app, league, ADA, 40)
    bo, cy = await begin(app, league, BO), await begin(app, league, CY)
    assert not (await solving.check(app, bo)).helped  # there was nothing to check
    await save(app, bo, NEARLY)
    assert (await solving.check(app, bo)).fill.wrong == [24]
    clock.advance(seconds=9)
    helped = await solving.reveal(app, bo, [24])
    assert (helped.stage, helped.helped, helped.late, helped.place) == (Stage.SOLVED, True, False, None)
    assert (await solving.give_up(app, cy)).solution == GRID

    await times.remove(app, league, None, BO, None, FIVEBY)
    await times.restore(app, league, None, BO, None)
    ledger = await ledger_of(app, league, game=FIVEBY)
    shown = boards.standings.on_one_puzzle(ledger)
    assert [(each.seconds, each.rank, each.helped) for each in shown] == [(40, 1, 0), (9, None, 1), (None, None, 0)]
    record = records.record_of(ledger, shown[1].member, date(2026, 11, 18), FIVEBY)
    assert (record.games, record.streak, record.wins, record.gave_up, record.bests) == (1, 1, 0, 0, {})
    await assert_times_follow_from_claims(app, league)


async def test_the_day_runs_from_midnight_in_the_leagues_zone(app, league, clock):
    league = await leagues.set_up(app, SERVER, None, 1, "Asia/Tokyo", None)  # where it is 04:00 on the 18th
    await give_puzzle(app, league)
    clock.set("2026-11-18 09:59")
    waiting, solve_id = await solving.join(app, league, BO, Way.BROWSER), await begin(app, league, ADA)
    assert (await solve(app, league, CY, 50)).place == 1
    clock.advance(seconds=20)
    late = await save(app, solve_id, GRID)
    assert (late.day.day, late.late, late.place) == (18, True, None)
    assert not (await boards.board(app, league, Period.DAY, late.day, games.chosen(league, "fiveby"))).is_open
    with pytest.raises(UserError, match="closed"):
        await solving.start(app, waiting.id)


async def test_moving_west_does_not_reopen_a_puzzle(app, league, clock):
    clock.set("2026-11-18 00:30")
    await give_puzzle(app, league)
    await begin(app, league, ADA)
    league = await leagues.set_up(app, SERVER, None, 1, "America/Los_Angeles", None)
    assert (await solving.join(app, league, BO, Way.BROWSER)).day == date(2026, 11, 18)
    assert await puzzles.solution(app, league, FIVEBY, date(2026, 11, 18)) is None


async def test_the_first_to_come_settles_how_a_puzzle_is_played(app, league):
    await begin(app, league, ADA, Way.DISCORD)
    assert (await solving.join(app, league, BO, Way.BROWSER)).way is Way.DISCORD


async def test_downtime_is_not_counted_however_the_bot_stopped(app, league, clock, monkeypatch):
    monkeypatch.setattr(timekeeping, "TICK_SECONDS", 0.01)
    async with Timekeeper(app, Way.BROWSER) as keeper:
        solve_id = await begin(app, league, ADA)
        clock.advance(seconds=10)
        await keeper.set_reachable(False)
        clock.advance(hours=1)
        await keeper.set_reachable(True)
        clock.advance(seconds=10)
    clock.advance(hours=1)

    killed = await Timekeeper(app, Way.BROWSER).__aenter__()
    clock.advance(seconds=10)
    await asyncio.sleep(0.1)
    killed._ticking.cancel()
    await app.db.drain()
    clock.advance(hours=1)
    async with Timekeeper(app, Way.BROWSER), Timekeeper(app, Way.DISCORD, reachable=False) as other:
        clock.advance(seconds=12)
        await other.set_reachable(True)
        assert (await save(app, solve_id, GRID)).seconds == 42


async def test_a_clock_left_running_stops_at_a_day(app, league, clock):
    async with Timekeeper(app, Way.BROWSER):
        solve_id = await begin(app, league, ADA)
        clock.advance(days=2)
    assert await app.db.value("SELECT count(*) FROM solves WHERE counted_to IS NOT NULL") == 0
    assert (await save(app, solve_id, GRID)).seconds == FIVEBY.max_seconds


async def test_only_the_clock_makes_its_times(app, league, clock):
    league = await games.change(app, SERVER, None, "fiveby", None, True)
    for text in ("0:05", "fiveby 0:05"):
        outcome = await posts.see(app, league, Message(len(text), 1, ADA, text, clock()))
        assert "own clock" in outcome.rejected
    with pytest.raises(UserError, match="own clock"):
        await times.record(app, league, ADA, "0:05", None, FIVEBY)
    with pytest.raises(UserError, match="own clock"):
        await times.set_for(app, league, None, ADA, "0:05", None, FIVEBY)
    with pytest.raises(UserError, match="own clock"):
        imports.for_game(app, league, "fiveby")
    assert await stored(app) == set()


async def test_playing_follows_the_game_unless_an_admin_has_dropped_it(app):
    league = await leagues.set_up(app, SERVER, None, 1, None, None)
    await give_puzzle(app, league)
    await solving.join(app, league, ADA, Way.DISCORD)
    assert (await leagues.find(app, SERVER)).games == ("fiveby", "mini")
    await leagues.set_up(app, 2, None, 1, None, None)
    for server in (SERVER, 2):
        with pytest.raises(UserError, match="does not follow"):
            await solving.join(app, await games.change(app, server, None, "fiveby", False, None), BO, Way.DISCORD)


async def test_progress_is_exported_and_forgotten_and_forgetting_is_no_second_try(app, league):
    solve_id = await begin(app, league, ADA)
    await solving.enter(app, solve_id, {0: "H"})
    (held,) = (await privacy.export(app, league, ADA))["solves"]
    assert (held["puzzle"], held["letters"]) == (TODAY, "H" + "." * 24)
    await privacy.forget(app, league, ADA)
    assert await app.db.value("SELECT count(*) FROM solves") == 0
    with pytest.raises(UserError, match="not one that you are playing"):
        await solving.look(app, solve_id)
    assert (await solve(app, league, ADA, 5)).helped


async def test_old_progress_goes_and_its_time_stays(app, league, clock):
    await solve(app, league, ADA, 40)
    for days, left in ((29, (1, 1)), (3, (0, 1)), (340, (0, 0))):
        clock.advance(days=days)
        await privacy.delete_expired(app)
        assert tuple(await app.db.row("SELECT count(*), (SELECT count(*) FROM puzzles) FROM solves")) == left
    assert await stored(app) == {(17, "Ada", "40")}


async def test_many_finish_at_once_and_each_once(app, league):
    ids = await asyncio.gather(*(begin(app, league, Person(number, f"m{number}")) for number in range(1, 201)))
    sheets = await asyncio.gather(*(save(app, solve_id, GRID) for solve_id in [*ids, *ids]))
    assert {sheet.stage for sheet in sheets} == {Stage.SOLVED}
    assert await app.db.value("SELECT count(*) FROM claims") == sheets[-1].racers == 200
