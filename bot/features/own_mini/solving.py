"""Solving a league's own Mini, in Discord or in a browser. The rules are in `rules.play`.

`join` gives a member their solve, and the rest take its id and return the Sheet as it then stands. They trust that
id, so a front end must know whose it is. Each is one short transaction, which shares its commit with others.
"""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.errors import UserError
from bot.features.own_mini import rules, service
from bot.features.own_mini.fills import Fill
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.rules import Arrival, Move
from bot.features.own_mini.sheets import RACES, Sheet, Stage, Way, sheet_of
from bot.games import FIVEBY
from bot.rules.calendar import in_play_until
from bot.services import games, members, results
from bot.services.app import App, Memo
from bot.services.members import Person
from storage import leagues, register, solves, tries
from storage import puzzles as stored_puzzles
from storage.claims import Claim
from storage.database import Reader, Transaction
from storage.errors import StorageError
from storage.leagues import League
from storage.puzzles import Kind, Puzzle, PuzzleKey
from storage.solves import Solve
from storage.times import Key, Mark, Source

_GONE = "That puzzle is not one that you are playing. `/play` has today's."
log = logging.getLogger(__name__)


@dataclass
class _Copying:
    """Lets a rush of a league's solvers share each update of the register."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    begun: int = 0


_COPYING = Memo[_Copying]("copying tries")
_FINISHED = Memo[asyncio.Queue[int]]("challenges with a new finish")


def finished_challenges(app: App) -> asyncio.Queue[int]:
    """It gets a challenge's puzzle id whenever a solve of it ends, in any league, for whatever shows its board."""
    return _FINISHED.get_or_make(app, 0, asyncio.Queue)


async def join(app: App, league: League, person: Person, way: Way) -> Sheet:
    """As `enter`, for the day's puzzle. A league that does not follow the game begins to."""
    league = await games.take_up(app, league, person, FIVEBY)
    return await enter(app, league, person, await service.of_today(app, league), way)


async def enter(app: App, league: League, person: Person, puzzle: Puzzle, way: Way) -> Sheet:
    """The member's solve of a puzzle, added if it is new. Their clock does not start.

    `way` holds only until someone has seen the clues: the sheet says how this puzzle is played.
    """

    async def store(tx: Transaction) -> Sheet:
        if await stored_puzzles.settle_way(tx, puzzle.id, way) is None:
            raise UserError("That puzzle has just been replaced or taken down. Try again.")
        member = await members.enrol(tx, league, person)
        solve_id = await solves.id_of(tx, league.id, puzzle.key, person.discord_id)
        if solve_id is None:
            blank = Fill.blank(puzzle.packed.grid)
            solve_id = await solves.add(tx, puzzle.id, member.id, blank.letters, blank.marks)
        current, settled, solve = await load(tx, solve_id)
        next_step: tries.Step = "ended" if solve.started_at else "begun"
        if puzzle.kind in RACES and not solve.ended_at and await tries.has(tx, puzzle, solve.discord_id, next_step):
            await solves.put(tx, solve := rules.marked(solve, Mark.REPEAT))  # so that they know before they play
        return await sheet_of(tx, current, settled, solve, app.clock())

    return await app.db.batched(store)


async def find(app: App, league: League, person: Person, key: PuzzleKey) -> Sheet:
    """A solve that the member has joined."""
    solve_id = await solves.id_of(app.db, league.id, key, person.discord_id)
    if solve_id is None:
        raise UserError(_GONE)
    return await look(app, solve_id)


async def in_overtime(app: App, league: League, person: Person) -> Sheet | None:
    """The member's solve of a puzzle that has just closed, if they may still finish it."""
    game = service.game_of(league)
    day = app.today_in(game) - timedelta(days=1)
    if app.clock() >= in_play_until(day, game):
        return None
    solve_id = await solves.id_of(app.db, league.id, day, person.discord_id)
    sheet = None if solve_id is None else await look(app, solve_id)
    return sheet if sheet and sheet.stage in (Stage.SOLVING, Stage.PAUSED) else None


async def look(app: App, solve_id: int) -> Sheet:
    """The solve as it is now. This changes nothing, so it never waits for the database's writer."""
    return await sheet_of(app.db, *await load(app.db, solve_id), app.clock())


async def start(app: App, solve_id: int, mark: Mark | None = None) -> Sheet:
    """Give out the clues and start the clock, unless it has started or the puzzle has closed."""

    async def store(tx: Transaction) -> tuple[Sheet, int]:
        (league, puzzle, solve), now = await load(tx, solve_id), app.clock()
        if solve.started_at is None and now < service.hours_of(league, puzzle).closes_at:
            solve = replace(rules.marked(solve, mark) if mark else solve, started_at=now, moved_at=now)
            await solves.put(tx, solve := await _tried(tx, puzzle, solve, "begun"))
        return await sheet_of(tx, league, puzzle, solve, now), league.id

    sheet, league_id = await app.db.batched(store)
    if sheet.crossword.entries and sheet.kind in RACES:
        await _copy_tries(app, league_id)
    return sheet


async def take_back_start(app: App, solve_id: int) -> None:
    """Reset the clock after the clues were refused by Discord, unless a move shows that another copy arrived."""

    async def store(tx: Transaction) -> None:
        _, puzzle, solve = await load(tx, solve_id)
        if solve.is_fresh:
            await solves.put(tx, replace(solve, started_at=None, moved_at=None))
            if solve.mark is not Mark.REPEAT:
                await tries.delete(tx, puzzle, solve.discord_id, "begun")

    await app.db.batched(store)


async def play(app: App, solve_id: int, moves: Sequence[Move], arrival: Arrival | None = None) -> Sheet:
    """Make some moves. The wait for the database comes after their arrival, so it is not the member's time."""
    arrived = arrival or Arrival(app.clock())

    async def store(tx: Transaction) -> tuple[Sheet, Puzzle]:
        league, puzzle, before = await load(tx, solve_id)
        solve = rules.play(before, moves, arrived, crossword_of(puzzle), service.hours_of(league, puzzle).deadline)
        if solve.ended_at and not before.ended_at:
            solve = await _record(app, tx, league, puzzle, await _tried(tx, puzzle, solve, "ended"), arrived.at)
        if solve != before:
            await solves.put(tx, solve)
        return await sheet_of(tx, league, puzzle, solve, app.clock()), puzzle

    sheet, puzzle = await app.db.batched(store)
    if sheet.stage in (Stage.SOLVED, Stage.GAVE_UP) and sheet.kind in RACES:
        if sheet.kind is Kind.CHALLENGE:
            finished_challenges(app).put_nowait(puzzle.id)
        await _copy_tries(app, puzzle.league_id)
    return sheet


async def _record(app: App, tx: Transaction, league: League, puzzle: Puzzle, solve: Solve, at: datetime) -> Solve:
    """Store the time of a solve that has just ended, as a claim. Only the day's puzzle makes one."""
    seconds, key = max(FIVEBY.min_seconds, int(solve.seconds)), Key(solve.member_id, FIVEBY.id, puzzle.day)
    if puzzle.one_off:
        return replace(solve, seconds=seconds)
    if solve.gave_up:
        claim = Claim("solve", None, at, late=False)
    else:
        source: Source = solve.mark.value if solve.mark else "solve"
        claim = Claim(source, seconds, at, late=not rules.is_racing(solve.mark))
    await results.change(app, tx, league, key, claim)
    return replace(solve, seconds=seconds)


async def _tried(tx: Transaction, puzzle: Puzzle, solve: Solve, step: tries.Step) -> Solve:
    """Note a step of a member's try. If they have taken it before, their first solve was lost, and this is a repeat."""
    is_first = puzzle.kind not in RACES or await tries.add(tx, puzzle, solve.discord_id, step)
    return solve if is_first else rules.marked(solve, Mark.REPEAT)


async def _copy_tries(app: App, league_id: int) -> None:
    """Copy them to the register. A failure is only logged: the solve is stored, and its member must get the reply."""
    copying = _COPYING.get_or_make(app, league_id, _Copying)
    begun_before = copying.begun
    async with copying.turn:
        if copying.begun == begun_before:  # or else a copy that began after this caller's commit has done it
            copying.begun += 1
            try:
                await asyncio.to_thread(register.update, app.settings.fiveby_home, league_id)
            except (StorageError, OSError) as error:
                log.warning("A try could not be copied to the register: %s", error)


async def load(db: Reader, solve_id: int) -> tuple[League, Puzzle, Solve]:
    solve = await solves.get(db, solve_id)
    puzzle = solve and await stored_puzzles.by_id(db, solve.puzzle_id)
    league = puzzle and await leagues.by_id(db, puzzle.league_id)
    if not (solve and puzzle and league):
        raise UserError(_GONE)
    return league, puzzle, solve
