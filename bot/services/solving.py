"""Solving a league's own Mini, in Discord or in a browser.

`join` gives a member their solve, and the rest take its id and return the Sheet as it then stands. They trust that
id, so a front end must know whose it is. Each is one short transaction, which shares its commit with others. A change
to a solve that has ended does nothing. While a front end is serving, it keeps a `timekeeping.Timekeeper` running.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from datetime import date, datetime

from bot.errors import UserError
from bot.games import FIVEBY
from bot.rules.calendar import opens_at
from bot.rules.fills import Fill
from bot.services import games, members, puzzles
from bot.services.app import App
from bot.services.claims import derive
from bot.services.members import Person
from bot.services.sheets import Sheet, Stage, Way, seconds_at, sheet_of, stage_of
from storage import claims, forgotten, leagues, solves
from storage import puzzles as stored_puzzles
from storage.claims import Claim, Key
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.puzzles import Puzzle
from storage.solves import Solve

_GONE = "That puzzle is not one that you are playing. `/play` has today's."


async def join(app: App, league: League, person: Person, way: Way) -> Sheet:
    """The member's solve of the open puzzle, added if it is new. Their clock does not start.

    `way` holds only until someone has seen the clues: the sheet says how this puzzle is played.
    """
    league = await games.take_up(app, league, person, FIVEBY)
    puzzle = await puzzles.of_today(app, league)

    async def store(tx: Transaction) -> Sheet:
        if await stored_puzzles.settle_way(tx, puzzle.id, way) is None:
            raise UserError("An admin has just changed the puzzle's level. Try again.")
        member = await members.enrol(tx, league, person)
        solve_id = await solves.id_of(tx, league.id, puzzle.day, person.discord_id)
        if solve_id is None:
            # Being forgotten deletes a solve, and must not be a way to race again with the answers known.
            forgotten_at = await forgotten.when(tx, league.id, person.discord_id)
            may_have_seen = bool(forgotten_at and forgotten_at >= opens_at(puzzle.day, puzzles.game_of(league)))
            blank = Fill.blank(puzzle.grid)
            solve_id = await solves.add(tx, puzzle.id, member.id, blank.letters, blank.marks, may_have_seen)
        return await sheet_of(tx, *await _load(tx, solve_id), app.clock())

    return await app.db.batched(store)


async def find(app: App, league: League, person: Person, day: date) -> int:
    """The id of a solve that the member has joined."""
    solve_id = await solves.id_of(app.db, league.id, day, person.discord_id)
    if solve_id is None:
        raise UserError(_GONE)
    return solve_id


async def look(app: App, solve_id: int) -> Sheet:
    """The solve as it is now. This changes nothing, so it never waits for the database's writer."""
    return await sheet_of(app.db, *await _load(app.db, solve_id), app.clock())


async def start(app: App, solve_id: int) -> Sheet:
    """Give out the clues and start the clock, unless it has started. A puzzle that has closed cannot be started."""

    async def store(tx: Transaction) -> Sheet:
        (puzzle, solve), now = await _load(tx, solve_id), app.clock()
        if stage_of(solve) is Stage.WAITING:
            if await _has_closed(app, tx, await _league(tx, puzzle), puzzle):
                raise UserError("That puzzle has closed. `/play` has today's.")
            await solves.put(tx, solve := replace(solve, started_at=now, counted_to=now))
        return await sheet_of(tx, puzzle, solve, now)

    return await app.db.batched(store)


async def take_back_start(app: App, solve_id: int) -> None:
    """Reset the clock after the clues could not be delivered, unless typed letters show that they were."""

    async def store(tx: Transaction) -> None:
        _, solve = await _load(tx, solve_id)
        if stage_of(solve) is Stage.SOLVING and not Fill(solve.letters, solve.marks).filled():
            await solves.put(tx, replace(solve, started_at=None, counted_to=None, seconds=0))

    await app.db.batched(store)


async def enter(app: App, solve_id: int, letters: Mapping[int, str]) -> Sheet:
    """Put letters in some squares. Completing the grid correctly ends the solve."""
    return await _play(app, solve_id, lambda fill, _: (fill.typed(letters), False))


async def check(app: App, solve_id: int, squares: Collection[int] | None = None) -> Sheet:
    """Mark the wrong letters in these squares, or in all. It counts as help unless they are empty."""
    return await _play(app, solve_id, lambda fill, key: (fill.checked(key, squares), bool(fill.filled(squares))))


async def reveal(app: App, solve_id: int, squares: Collection[int] | None = None) -> Sheet:
    """Fill in these squares, or all. It counts as help."""
    return await _play(app, solve_id, lambda fill, key: (fill.showing(key, squares), squares is None or bool(squares)))


async def give_up(app: App, solve_id: int) -> Sheet:
    return await _play(app, solve_id, lambda fill, _: (fill, False), giving_up=True)


async def _play(
    app: App, solve_id: int, move: Callable[[Fill, str], tuple[Fill, bool]], *, giving_up: bool = False
) -> Sheet:
    """`move` takes the member's grid and the solution, and returns their new grid and whether it was help."""
    now = app.clock()  # before the wait for the database, which is not the member's time

    async def store(tx: Transaction) -> Sheet:
        puzzle, before = await _load(tx, solve_id)
        if stage_of(before) is Stage.WAITING:
            raise UserError("You have not started this puzzle. `/play` starts it.")
        if before.ended_at:
            return await sheet_of(tx, puzzle, before, now)
        fill, helped = move(Fill(before.letters, before.marks), puzzle.grid)
        solve = replace(before, letters=fill.letters, marks=fill.marks, helped=before.helped or helped)
        if giving_up or fill.letters == puzzle.grid:
            solve = await _end(app, tx, puzzle, replace(solve, gave_up=giving_up), now)
        if solve != before:
            await solves.put(tx, solve)
        return await sheet_of(tx, puzzle, solve, now)

    sheet = await app.db.batched(store)
    if sheet.stage is Stage.SOLVED:
        app.solved.set()
    return sheet


async def _end(app: App, tx: Transaction, puzzle: Puzzle, solve: Solve, now: datetime) -> Solve:
    """Stop the clock, and record the time as a claim."""
    league, seconds = await _league(tx, puzzle), max(FIVEBY.min_seconds, int(seconds_at(solve, now)))
    closed, key = await _has_closed(app, tx, league, puzzle), Key(solve.member_id, FIVEBY.id, puzzle.day)
    if solve.gave_up:
        claim = Claim("solve", None, now, late=closed)
    else:
        claim = Claim("helped" if solve.helped else "solve", seconds, now, late=closed or solve.helped)
    await claims.add(tx, key, claim)
    await derive(tx, league, key)
    await leagues.revise(tx, league.id, past=closed, game=FIVEBY.id, changes=1)
    return replace(solve, seconds=seconds, counted_to=None, ended_at=now, unannounced=not (solve.gave_up or closed))


async def _has_closed(app: App, db: Reader, league: League, puzzle: Puzzle) -> bool:
    return puzzle.day < await puzzles.open_day(app, db, league)


async def _load(db: Reader, solve_id: int) -> tuple[Puzzle, Solve]:
    solve = await solves.get(db, solve_id)
    puzzle = solve and await stored_puzzles.by_id(db, solve.puzzle_id)
    if not (solve and puzzle):
        raise UserError(_GONE)
    return puzzle, solve


async def _league(db: Reader, puzzle: Puzzle) -> League:
    league = await leagues.by_id(db, puzzle.league_id)
    if league is None:
        raise UserError(_GONE)
    return league
