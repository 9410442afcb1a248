"""Making the puzzles that touch no rating, record or streak: replays, practice puzzles and challenges."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date, timedelta

from bot.errors import UserError
from bot.features.own_mini import forms, service
from bot.features.own_mini.packing import crossword_of, pack
from bot.games import FIVEBY
from bot.services import games, members
from bot.services.app import App
from bot.services.members import Person
from models.api.clues import Level
from models.api.construction import ANSWER_REST_DAYS, MakeMini, level_of
from models.api.crossword import Crossword
from models.api.difficulty import MAX_PUZZLE_BYTES
from models.api.lexicon import ReadCrossword
from storage import puzzles
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.puzzles import Kind, OneOff, Puzzle

# Each is for any 24 hours.
MOST_PLAYED_ALONE = 100  # practice puzzles and replays, for each member
MOST_CHALLENGES, MOST_CHALLENGES_IN_A_LEAGUE = 3, 20
_DAY = timedelta(days=1)
_LARGEST_NUMBER = 2**31 - 1  # what a link to the page holds
_ONE_OFFS_AVOIDED = 30  # a fresh puzzle has none of the answers of this many of its member's latest


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


async def replay(app: App, league: League, person: Person, day: date) -> Puzzle:
    """The member's own copy of a daily puzzle. The caller must know that nobody can still be solving that."""
    if (earlier := await puzzles.get(app.db, league.id, day)) is None:
        first = await puzzles.first_day(app.db, league.id)
        raise UserError(f"This league has no puzzle of {day}." + (f" Its first was of {first}." if first else ""))
    return await add(app, league, person, Kind.REPLAY, crossword_of(earlier), day)


async def practice(app: App, league: League, person: Person, level: Level | None) -> Puzzle:
    await _require_room(app, app.db, league, person, Kind.PRACTICE)
    return await add(app, league, person, Kind.PRACTICE, await _fresh(app, league, person, level))


async def challenge(app: App, league: League, person: Person, level: Level | None, file: Upload | None) -> Puzzle:
    if level and file:
        raise UserError("Give `level` for a fresh puzzle, or `file` for your own, but not both.")
    await _require_room(app, app.db, league, person, Kind.CHALLENGE)
    crossword = await read(app, file) if file else await _fresh(app, league, person, level)
    if not app.settings.fiveby_public_url:
        forms.require_bearable(crossword)
    return await add(app, league, person, Kind.CHALLENGE, crossword)


async def read(app: App, file: Upload, encoding: str | None = None) -> Crossword:
    """A file that is too large is refused before it is downloaded."""
    if file.size > MAX_PUZZLE_BYTES:
        raise UserError(f"That file is over the limit of {MAX_PUZZLE_BYTES // 1_000_000} MB for a puzzle.")
    return await app.workers.puzzle_files.ask(ReadCrossword(file.name, await file.read(), encoding))


async def add(
    app: App, league: League, person: Person, kind: Kind, crossword: Crossword, day: date | None = None
) -> Puzzle:
    """Its number is random, so that after a restore an old button or link cannot lead to another puzzle."""
    number = 1 + secrets.randbelow(_LARGEST_NUMBER)

    async def store(tx: Transaction) -> Puzzle:
        await _require_room(app, tx, league, person, kind)
        one_off = OneOff(kind, number, (await members.enrol(tx, league, person)).id, app.clock())
        await puzzles.add(tx, Puzzle(league.id, day or app.today_in(service.game_of(league)), pack(crossword), one_off))
        stored = await puzzles.get(tx, league.id, number)
        if stored is None or stored.packed.grid != crossword.grid:
            raise UserError("That puzzle could not be stored. Try again.")
        return stored

    return await app.db.batched(store)


async def of_member(app: App, db: Reader, league: League, person: Person) -> list[Puzzle]:
    """Those that they have asked for in the last 24 hours, the latest first."""
    member_id = await members.id_of(db, league, person)
    return await puzzles.of_owner(db, member_id, app.clock() - _DAY) if member_id else []


async def _fresh(app: App, league: League, person: Person, level: Level | None) -> Crossword:
    """It avoids the answers of the league's daily puzzles around today, and so hints at none of them."""
    today = app.today_in(service.game_of(league))
    recent = await puzzles.answers_near(app.db, league.id, today, ANSWER_REST_DAYS)
    for puzzle in (await of_member(app, app.db, league, person))[:_ONE_OFFS_AVOIDED]:
        recent = recent.union(puzzle.packed.answers.split() if puzzle.packed.level else ())
    level = level or Level(league.puzzle_level or level_of(today))
    request = MakeMini(secrets.randbits(128), level, recent, await service.past_of(app, league))
    return await app.workers.constructor.ask(request)


async def _require_room(app: App, db: Reader, league: League, person: Person, kind: Kind) -> None:
    await games.require_not_dropped(db, league, FIVEBY)
    theirs = await of_member(app, db, league, person)
    challenges = sum(puzzle.kind is Kind.CHALLENGE for puzzle in theirs)
    if kind is not Kind.CHALLENGE:
        if len(theirs) - challenges >= MOST_PLAYED_ALONE:
            raise UserError(f"You may have {MOST_PLAYED_ALONE} practice puzzles and replays in 24 hours.")
    elif challenges >= MOST_CHALLENGES:
        raise UserError(f"You may have {MOST_CHALLENGES} challenges open at once. Take one down, or let it close.")
    elif len(await puzzles.challenges(db, league.id, app.clock() - _DAY)) >= MOST_CHALLENGES_IN_A_LEAGUE:
        raise UserError(f"This league has {MOST_CHALLENGES_IN_A_LEAGUE} challenges open, which is the limit.")
