"""A challenge once it is made: what its message shows, and taking it down."""

from dataclasses import dataclass
from datetime import datetime

from bot.errors import UserError
from bot.features.own_mini import service
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.sheets import challenge_board
from bot.rules.standings import Standing
from bot.services import members
from bot.services.app import App
from bot.services.members import Person
from models.api.crossword import Crossword
from storage import leagues, puzzles
from storage.leagues import League
from storage.puzzles import Kind, OneOff, Puzzle


@dataclass(frozen=True)
class Challenge:
    """What anyone in its channel may see."""

    puzzle_id: int
    one_off: OneOff
    crossword: Crossword  # without its answers
    has_author: bool
    closes_at: datetime
    is_open: bool
    is_final: bool  # nobody can finish any more
    standings: list[Standing]
    names: dict[int, str]


async def find(app: App, league: League, number: int) -> Puzzle:
    puzzle = await puzzles.get(app.db, league.id, number)
    if puzzle is None or puzzle.kind is not Kind.CHALLENGE:
        raise UserError("That challenge has been taken down, or is too old. `/challenge` posts a new one.")
    return puzzle


async def look(app: App, puzzle_id: int) -> Challenge | None:
    puzzle = await puzzles.by_id(app.db, puzzle_id)
    league = puzzle and await leagues.by_id(app.db, puzzle.league_id)
    if not (puzzle and puzzle.one_off and league):
        return None
    hours, now = service.hours_of(league, puzzle), app.clock()
    return Challenge(
        puzzle_id=puzzle.id,
        one_off=puzzle.one_off,
        crossword=crossword_of(puzzle).unsolved(),
        has_author=puzzle.author_id is not None,
        closes_at=hours.closes_at,
        is_open=now < hours.closes_at,
        is_final=now >= hours.deadline,
        standings=await challenge_board(app.db, puzzle),
        names=await members.names(app.db, league),
    )


async def unsettled(app: App) -> list[int]:
    """The ids of those whose message may yet change."""
    return await puzzles.unsettled_challenges(app.db)


async def note_posted(app: App, puzzle_id: int, channel_id: int, message_id: int) -> None:
    await app.db.batched(lambda tx: puzzles.set_message(tx, puzzle_id, channel_id, message_id))


async def settle(app: App, puzzle_id: int) -> None:
    """Its message has its final board, or is gone."""
    await app.db.batched(lambda tx: puzzles.set_announced(tx, puzzle_id))


async def orphaned_messages(app: App) -> list[tuple[int, int]]:
    """The channel and message ids of challenges that went when their owner was forgotten."""
    return await puzzles.orphaned_messages(app.db)


async def drop_orphaned_message(app: App, message_id: int) -> None:
    await app.db.batched(lambda tx: puzzles.drop_orphaned_message(tx, message_id))


async def discard(app: App, puzzle_id: int) -> None:
    """For one that could not be posted."""
    await app.db.batched(lambda tx: puzzles.delete(tx, puzzle_id))


async def to_take_down(app: App, league: League, person: Person, number: int, *, is_admin: bool) -> Challenge:
    challenge = await look(app, (await find(app, league, number)).id)
    if challenge and (is_admin or challenge.one_off.owner_id == await members.id_of(app.db, league, person)):
        return challenge
    raise UserError("Only the member who posted a challenge, or an admin, can take it down.")


async def take_down(app: App, league: League, person: Person, number: int, *, is_admin: bool) -> OneOff:
    """Delete the puzzle and every solve of it. Returns where its message is."""
    challenge = await to_take_down(app, league, person, number, is_admin=is_admin)
    async with app.db.transaction() as tx:
        await puzzles.delete(tx, challenge.puzzle_id)
        await members.log_action(app, tx, league, person, "took down a challenge")
    return challenge.one_off
