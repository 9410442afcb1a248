"""Solving our own Mini, apart from any front end."""

import asyncio
from dataclasses import asdict
from datetime import date

import pytest

from bot.errors import UserError
from bot.features.importing import service as imports
from bot.features.own_mini import service as puzzles
from bot.features.own_mini import solving
from bot.features.own_mini.report import solution_section
from bot.features.own_mini.rules import Action, Arrival, Move, typing
from bot.features.own_mini.sheets import Stage, Way
from bot.features.reports import service as reports
from bot.games import FIVEBY
from bot.history import Options
from bot.rules import records
from bot.rules.periods import Period
from bot.rules.posts import Message
from bot.services import boards, corrections, data_folder, games, leagues, members, privacy, ratings, recording
from bot.services import records as record_book
from bot.services.app import open_app
from bot.services.league_times import ledger_of
from bot.services.members import Person
from storage.files import database_path
from storage.times import Key, Mark
from tests.features.own_mini.known_puzzle import ANSWERS, GRID, give_puzzle, save
from tests.services.league import ADA, BO, CY, SERVER, exported, stored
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


async def do(app, solve_id, action, *squares):
    return await solving.play(app, solve_id, [Move(action, squares or None)])


async def solve(app, league, person, seconds):
    solve_id = await begin(app, league, person)
    app.clock.advance(seconds=seconds)
    return await save(app, solve_id, GRID)


async def test_clues_come_with_the_clock_and_answers_with_the_finish(app, league, clock):
    waiting = await solving.join(app, league, ADA, Way.BROWSER)
    assert (waiting.stage, waiting.crossword.entries) == (Stage.WAITING, ())
    with pytest.raises(UserError, match="not started"):
        await save(app, waiting.id, GRID)
    clock.advance(minutes=5)
    started = await solving.start(app, waiting.id)
    assert started.crossword.entries[6].squares == (1, 6, 11, 16, 21)
    assert not any(answer in str(asdict(started)) for answer in ANSWERS)

    clock.advance(seconds=30)
    await solving.start(app, waiting.id)  # from a second device
    wrong = await save(app, waiting.id, NEARLY)
    assert (wrong.stage, wrong.fill.is_full, wrong.fill.wrong, wrong.solution) == (Stage.SOLVING, True, [], None)
    clock.advance(seconds=12)
    done = await save(app, waiting.id, GRID)
    assert (done.stage, done.seconds, done.solution, done.place) == (Stage.SOLVED, 42, GRID, 1)
    assert await do(app, waiting.id, Action.GIVE_UP) == await save(app, waiting.id, NEARLY) == done
    assert await stored(app) == {(17, "Ada", "42")}


async def test_places_are_shared_on_a_tie_and_leave_out_the_excluded(app, league):
    await members.exclude(app, league, None, Person(9, "Cheat"), True)
    racers = [(ADA, 40), (Person(9, "Cheat"), 5), (BO, 40), (CY, 50)]
    sheets = [await solve(app, league, person, seconds) for person, seconds in racers]
    assert [(sheet.place, sheet.racers) for sheet in sheets] == [(1, 1), (None, 1), (1, 2), (3, 3)]


async def test_a_helped_solve_is_marked_and_is_no_win_and_no_best(app, league, clock):
    await solve(app, league, ADA, 40)
    bo, cy = await begin(app, league, BO), await begin(app, league, CY)
    assert not (await do(app, bo, Action.CHECK)).helped  # there was nothing to check
    await save(app, bo, NEARLY)
    assert (await do(app, bo, Action.CHECK)).fill.wrong == [24]
    clock.advance(seconds=9)
    helped = await do(app, bo, Action.REVEAL, 24)
    assert (helped.stage, helped.helped, helped.place) == (Stage.SOLVED, True, None)
    assert (await do(app, cy, Action.GIVE_UP)).solution == GRID

    await corrections.remove(app, league, None, BO, None, FIVEBY)
    await corrections.restore(app, league, None, BO, None)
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
    unfinished, game, day = await begin(app, league, Person(9, "Di")), puzzles.game_of(league), date(2026, 11, 18)
    clock.advance(seconds=20)
    assert (await solving.start(app, waiting.id)).stage is Stage.CLOSED
    assert (await save(app, solve_id, GRID)).place == 2
    assert (await solving.look(app, waiting.id)).crossword.entries == ()

    clock.set("2026-11-18 10:09:59")
    assert await solution_section(app, league, game, day) is (await solving.look(app, waiting.id)).solution is None
    assert (await boards.board(app, league, Period.DAY, day, game)).is_open
    clock.advance(seconds=1)
    too_late = await save(app, unfinished, GRID)
    assert (too_late.stage, too_late.solution) == (Stage.CLOSED, GRID)
    assert "`H E A R T`" in (await solution_section(app, league, game, day)).text
    assert not (await boards.board(app, league, Period.DAY, day, game)).is_open
    assert await stored(app) == {(18, "Cy", "50"), (18, "Ada", "70")}


@pytest.mark.parametrize(("is_main", "report_time"), [(True, None), (True, "00:05"), (False, "00:00")])
async def test_the_report_waits_for_the_overtime(app, league, clock, is_main, report_time):
    await games.change(app, SERVER, None, "fiveby", None, is_main or None)
    await leagues.set_up(app, SERVER, None, 1, None, report_time)
    for moment, is_due in (("00:09", False), ("00:10", True)):
        clock.set(f"2026-11-18 {moment}")
        due = [each for _, owed in await reports.due(app) for report in owed for each in (report, *report.others)]
        assert any((each.game.id, each.puzzle) == ("fiveby", TODAY) for each in due) == is_due


async def test_a_last_letter_that_waits_for_the_database_is_on_time(app, league, clock):
    clock.set("2026-11-17 23:59:30.5")
    solve_id = await begin(app, league, ADA)
    clock.set("2026-11-18 00:09:57")
    async with app.db.transaction():
        saving = asyncio.create_task(save(app, solve_id, GRID))
        await asyncio.sleep(0)
        clock.advance(seconds=20)
    assert ((await saving).seconds, (await saving).place) == (626, 1)


@pytest.mark.parametrize(
    ("zone", "next_close"), [("America/Los_Angeles", "2026-11-19 03:00"), ("Asia/Tokyo", "2026-11-18 10:00")]
)
async def test_a_puzzle_keeps_its_hours_when_the_league_changes_zone(app, league, clock, zone, next_close):
    await begin(app, league, ADA)
    await give_puzzle(app, league, date(2026, 11, 18))
    for each in ("Europe/London", zone):
        await leagues.set_up(app, SERVER, None, 1, each, None)
    league = await leagues.find(app, SERVER)
    for moment, day in (("2026-11-17 23:59", 17), ("2026-11-18 00:00", 18)):
        clock.set(moment)
        sheet = await solving.join(app, league, BO, Way.BROWSER)
        assert sheet.day.day == app.today_in(games.chosen(league, "fiveby")).day == day
    clock.set(next_close)
    assert sheet.closes_at == clock.now


async def test_how_marked_solves_count(app, league, clock):
    """Each member has six plain solves, and then a faster one that is marked."""
    for _ in range(6):
        for person in (ADA, BO, CY):
            await solve(app, league, person, 60)
        clock.advance(days=7)
        await give_puzzle(app, league)
    game, today = puzzles.game_of(league), app.today_in(FIVEBY)
    ada, bo, cy, di = [await begin(app, league, person) for person in (ADA, BO, CY, Person(9, "Di"))]
    clock.advance(seconds=10)
    await do(app, ada, Action.PAUSE)
    for solve_id in (bo, di):
        await solving.play(app, solve_id, typing(enumerate(GRID)), Arrival(clock(), present_since=clock()))
    assert (await reports.daily(app, league, today, game)).review is None  # nothing is rated yet
    clock.advance(minutes=5)
    await save(app, ada, GRID)
    await solving.play(app, cy, [Move(Action.TYPE, (at,), letter, clock=50) for at, letter in enumerate(GRID)])
    await corrections.remove(app, league, None, ADA, None, FIVEBY)
    await corrections.restore(app, league, None, ADA, None)

    report = await reports.daily(app, league, today, game)
    assert [(each.seconds, each.rank, each.mark) for each in report.standings] == [
        (50, 1, "page"),
        (10, None, "paused"),
        (10, None, "interrupted"),
        (10, None, "interrupted"),
    ]
    assert ([best.seconds for best in report.bests], len(report.streaks), len(report.expectations)) == ([50], 4, 2)
    assert [each.seconds for each in (await record_book.book(app, league, game)).records.fastest] == [50, 60, 60]
    assert [await record_book.feat_of(app.db, Key(member, "fiveby", today)) for member in (1, 2)] == [None, None]
    assert await record_book.feat_of(app.db, Key(3, "fiveby", today)) is record_book.Feat.LEAGUE_RECORD
    week = await boards.board(app, league, Period.WEEK, today, game)
    assert [week.names[each.member] for each in week.standings] == ["Ada", "Cy"]
    for person, average in ((ADA, 370 / 7), (BO, 60)):
        record = (await ratings.stats(app, league, person, game)).record
        assert (record.average, record.bests["Monday and Tuesday"].seconds) == (pytest.approx(average), 60)
        assert (record.streak, record.gave_up) == (1, 0)
    with pytest.raises(UserError, match="not rated"):
        await ratings.stats(app, league, Person(9, "Di"), game)
    assert (await exported(app)).count(str(today)) == 2
    await assert_times_follow_from_claims(app, league)


async def test_the_first_to_come_settles_how_a_puzzle_is_played(app, league):
    await begin(app, league, ADA, Way.DISCORD)
    assert (await solving.join(app, league, BO, Way.BROWSER)).way is Way.DISCORD


async def test_only_the_clock_makes_its_times(app, league, clock):
    league = await games.change(app, SERVER, None, "fiveby", None, True)
    (bare,) = await recording.record_message(app, league, ADA, Message(1, 1, "0:05", clock()))
    assert (type(bare), bare.post.game) == (recording.Doubted, "mini")  # the only game that it can be for
    (outcome,) = await recording.record_message(app, league, ADA, Message(2, 1, "fiveby 0:05", clock()))
    assert "own clock" in outcome.reason
    with pytest.raises(UserError, match="own clock"):
        await corrections.record(app, league, ADA, "0:05", None, FIVEBY)
    with pytest.raises(UserError, match="own clock"):
        await corrections.set_for(app, league, None, ADA, "0:05", None, FIVEBY)
    with pytest.raises(UserError, match="own clock"):
        imports.for_game(app, league, "fiveby", Options())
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
    await save(app, solve_id, "H")
    (held,) = (await privacy.export(app, league, ADA))["solves"]
    assert (held["puzzle"], held["letters"]) == (TODAY, "H" + "." * 24)
    await privacy.forget(app, league, ADA)
    assert await app.db.value("SELECT count(*) FROM solves") == 0
    with pytest.raises(UserError, match="not one that you are playing"):
        await solving.look(app, solve_id)
    league = await leagues.set_up(app, SERVER, None, 1, "Pacific/Honolulu", None)
    again = await solve(app, league, ADA, 5)
    assert (again.mark, again.place) == (Mark.REPEAT, None)

    await solving.join(app, league, BO, Way.BROWSER)  # but he never sees the clues
    await privacy.forget(app, league, BO)
    assert (await solve(app, league, BO, 9)).place == 1


@pytest.mark.parametrize("had_begun", [False, True])
async def test_a_restore_gives_no_ranked_second_try(app, league, clock, tmp_path, had_begun):
    settings = app.settings.model_copy(update={"fiveby_home": tmp_path / "other"})
    async with open_app(settings, clock) as first:
        league = await leagues.set_up(first, SERVER, None, 1, None, None)
        await give_puzzle(first, league)
        if had_begun:
            await begin(first, league, ADA)
        data_folder.back_up(settings.fiveby_home, tmp_path / "backup.db")
        await do(first, await begin(first, league, ADA), Action.GIVE_UP)
    database_path(settings.fiveby_home).write_bytes(b"damaged")
    data_folder.restore(settings.fiveby_home, tmp_path / "backup.db")
    async with open_app(settings, clock) as restored:
        assert (await solving.join(restored, league, ADA, Way.BROWSER)).mark is Mark.REPEAT
        assert (await solve(restored, league, ADA, 5)).place is None
        assert (await solve(restored, league, BO, 50)).place == 1


async def test_a_member_cannot_undo_a_time_that_the_bot_kept(app, league):
    await solve(app, league, ADA, 400)
    with pytest.raises(UserError, match="only an admin"):
        await corrections.undo(app, league, ADA, None, FIVEBY)
    assert await stored(app) == {(17, "Ada", "400")}


async def test_old_progress_goes_and_its_time_stays(app, league, clock):
    await solve(app, league, ADA, 40)
    for days, left in ((29, (1, 1)), (3, (0, 1)), (4000, (0, 1))):
        clock.advance(days=days)
        await privacy.delete_expired(app)
        assert tuple(await app.db.row("SELECT count(*), (SELECT count(*) FROM puzzles) FROM solves")) == left
    assert await stored(app) == {(17, "Ada", "40")}
    assert await app.db.value("SELECT count(*) FROM tries") == 0


async def test_many_finish_at_once_and_each_once(app, league):
    ids = await asyncio.gather(*(begin(app, league, Person(number, f"m{number}")) for number in range(1, 201)))
    sheets = await asyncio.gather(*(save(app, solve_id, GRID) for solve_id in [*ids, *ids]))
    assert {sheet.stage for sheet in sheets} == {Stage.SOLVED}
    assert await app.db.value("SELECT count(*) FROM claims") == sheets[-1].racers == 200
