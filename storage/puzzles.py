"""Each league's own puzzles: the daily ones, which are kept for good, and one-offs."""

import sqlite3
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from storage.database import Reader, Transaction
from storage.leagues import moment

PuzzleKey = int | date  # finds a puzzle within its league: a daily one's date, or a one-off's number
_DAILY = "puzzle > 0"
_UNOPENED = "league_id = ? AND puzzle >= ? AND instr(clues, ?) AND NOT announced AND way IS NULL"


class Kind(StrEnum):
    DAILY = "daily"
    REPLAY = "replay"  # one member's copy of an earlier daily puzzle
    PRACTICE = "practice"
    CHALLENGE = "challenge"


class Packed(NamedTuple):
    """A crossword as the table's columns hold it. Only the bot knows both these and the models' Crossword type."""

    width: int
    grid: str  # the solution, row after row, with # for a black square
    entries: str  # JSON: the number, direction, row, column and answer of each
    answers: str  # one a line
    clues: str
    level: str  # empty for a member's file
    chosen_word: str | None
    title: str
    circled: str  # JSON
    notes: str


@dataclass(frozen=True)
class OneOff:
    kind: Kind
    number: int
    owner_id: int  # the member who asked for it
    made_at: datetime
    channel_id: int | None = None  # of a challenge's message, once it has been posted
    message_id: int | None = None


@dataclass(frozen=True)
class Puzzle:
    """A crossword that a league has been given, and how it is played there."""

    league_id: int
    day: date  # for a one-off, that of the puzzle it replays, or else the one on which it was made
    packed: Packed
    one_off: OneOff | None = None
    way: str | None = None  # None until somebody comes to play it
    announced: bool = False  # for a challenge: its message has its final board
    id: int = 0

    @property
    def kind(self) -> Kind:
        return self.one_off.kind if self.one_off else Kind.DAILY

    @property
    def key(self) -> PuzzleKey:
        return self.one_off.number if self.one_off else self.day

    @property
    def author_id(self) -> int | None:
        """The member whose file a challenge was made from."""
        return self.one_off.owner_id if self.one_off and self.kind is Kind.CHALLENGE and not self.packed.level else None


def as_number(key: PuzzleKey) -> int:
    """A key as the `puzzle` column holds it."""
    return key.toordinal() if isinstance(key, date) else -key


def as_key(number: int) -> PuzzleKey:
    return date.fromordinal(number) if number > 0 else -number


def _puzzle(row: sqlite3.Row) -> Puzzle:
    packed, one_off = Packed._make(row[name] for name in Packed._fields), None
    if row["kind"] != Kind.DAILY:
        posted = row["channel_id"], row["message_id"]
        one_off = OneOff(Kind(row["kind"]), -row["puzzle"], row["owner_id"], moment(row["made_at"]), *posted)
    day = date.fromordinal(row["day"] or row["puzzle"])
    return Puzzle(row["league_id"], day, packed, one_off, row["way"], bool(row["announced"]), row["id"])


async def get(db: Reader, league_id: int, key: PuzzleKey) -> Puzzle | None:
    row = await db.row("SELECT * FROM puzzles WHERE league_id = ? AND puzzle = ?", league_id, as_number(key))
    return _puzzle(row) if row else None


async def by_id(db: Reader, puzzle_id: int) -> Puzzle | None:
    row = await db.row("SELECT * FROM puzzles WHERE id = ?", puzzle_id)
    return _puzzle(row) if row else None


async def add(tx: Transaction, puzzle: Puzzle) -> None:
    """Does nothing if the league has a puzzle with that key already, or has been deleted."""
    columns: dict[str, object] = {"puzzle": as_number(puzzle.key), "kind": puzzle.kind, **puzzle.packed._asdict()}
    if one_off := puzzle.one_off:
        columns |= {"day": puzzle.day.toordinal(), "owner_id": one_off.owner_id, "made_at": one_off.made_at.timestamp()}
    await tx.execute(
        f"""INSERT OR IGNORE INTO puzzles (league_id, {", ".join(columns)})
            SELECT id{", ?" * len(columns)} FROM leagues WHERE id = ?""",
        *columns.values(),
        puzzle.league_id,
    )


async def answers_near(db: Reader, league_id: int, day: date, days: int) -> frozenset[str]:
    """Those of the daily puzzles up to `days` before or after."""
    joined = await db.value(
        f"""SELECT group_concat(answers, char(10)) FROM puzzles
            WHERE league_id = ?1 AND puzzle BETWEEN ?2 - ?3 AND ?2 + ?3 AND {_DAILY}""",
        league_id,
        day.toordinal(),
        days,
    )
    return frozenset(joined.split("\n") if joined else ())


async def past(db: Reader, league_id: int) -> tuple[str, str]:
    """Every answer and every clue of a league's daily puzzles, one a line."""
    ((answers, clues),) = await db.rows(
        f"""SELECT group_concat(answers, char(10)), group_concat(clues, char(10)) FROM puzzles INDEXED BY puzzles_had
            WHERE league_id = ? AND {_DAILY}""",
        league_id,
    )
    return answers or "", clues or ""


async def first_day(db: Reader, league_id: int) -> date | None:
    found = await db.value(f"SELECT min(puzzle) FROM puzzles WHERE league_id = ? AND {_DAILY}", league_id)
    return date.fromordinal(found) if found else None


async def of_owner(db: Reader, member_id: int, since: datetime | None = None) -> list[Puzzle]:
    """The one-offs that a member asked for, the latest first."""
    sql = "SELECT * FROM puzzles WHERE owner_id = ? AND made_at > ? ORDER BY id DESC"
    return [_puzzle(row) for row in await db.rows(sql, member_id, since.timestamp() if since else 0)]


async def challenges(db: Reader, league_id: int, since: datetime) -> list[Puzzle]:
    sql = "SELECT * FROM puzzles WHERE league_id = ? AND puzzle < 0 AND kind = 'challenge' AND made_at > ?"
    return [_puzzle(row) for row in await db.rows(sql, league_id, since.timestamp())]


async def unsettled_challenges(db: Reader) -> list[int]:
    """The ids of those whose message does not have its final board."""
    sql = "SELECT id FROM puzzles WHERE kind = 'challenge' AND made_at > 0 AND message_id NOTNULL AND NOT announced"
    return [puzzle_id for (puzzle_id,) in await db.rows(sql)]


async def set_message(tx: Transaction, puzzle_id: int, channel_id: int, message_id: int) -> None:
    sql = "UPDATE puzzles SET channel_id = ?, message_id = ? WHERE id = ?"
    await tx.execute(sql, channel_id, message_id, puzzle_id)


async def unsettle_solved_by(tx: Transaction, member_id: int) -> None:
    """Have the messages of the challenges that a member played brought up to date again."""
    await tx.execute(
        """UPDATE puzzles SET announced = 0
           WHERE kind = 'challenge' AND id IN (SELECT puzzle_id FROM solves WHERE member_id = ?)""",
        member_id,
    )


async def orphan_messages(tx: Transaction, owner_id: int) -> None:
    """Keep where a member's challenges are posted, since the challenges themselves go with the member."""
    await tx.execute(
        """INSERT OR IGNORE INTO orphaned_messages (message_id, channel_id, league_id)
           SELECT message_id, channel_id, league_id FROM puzzles WHERE owner_id = ? AND message_id NOTNULL""",
        owner_id,
    )


async def orphaned_messages(db: Reader) -> list[tuple[int, int]]:
    """The ids of each one's channel and of the message."""
    rows = await db.rows("SELECT channel_id, message_id FROM orphaned_messages")
    return [(channel_id, message_id) for channel_id, message_id in rows]


async def drop_orphaned_message(tx: Transaction, message_id: int) -> None:
    await tx.execute("DELETE FROM orphaned_messages WHERE message_id = ?", message_id)


async def announced_since(db: Reader, day: date) -> dict[tuple[int, date], bool]:
    """For each league and date that has a puzzle, whether it has been announced."""
    rows = await db.rows("SELECT league_id, puzzle, announced FROM puzzles WHERE puzzle >= ?", day.toordinal())
    return {(league_id, date.fromordinal(puzzle)): bool(announced) for league_id, puzzle, announced in rows}


async def last_opened(db: Reader, league_id: int, first: date, last: date) -> date | None:
    """The latest of these days whose puzzle has been announced or played."""
    found = await db.value(
        "SELECT max(puzzle) FROM puzzles WHERE league_id = ? AND puzzle BETWEEN ? AND ? AND (announced OR way NOTNULL)",
        league_id,
        first.toordinal(),
        last.toordinal(),
    )
    return date.fromordinal(found) if found else None


async def settle_way(tx: Transaction, puzzle_id: int, way: str) -> str | None:
    """Set how a puzzle is played, unless someone has begun it. Returns the way that holds, or None if it is gone."""
    begun = "EXISTS (SELECT 1 FROM solves WHERE puzzle_id = ?2 AND started_at NOTNULL)"
    sql = f"UPDATE puzzles SET way = iif({begun}, way, ?1) WHERE id = ?2 RETURNING way"
    held: str | None = await tx.value(sql, way, puzzle_id)
    return held


async def set_announced(tx: Transaction, puzzle_id: int) -> None:
    await tx.execute("UPDATE puzzles SET announced = 1 WHERE id = ?", puzzle_id)


async def delete_unopened(tx: Transaction, league_id: int, since: date, holding: str = "") -> None:
    """Delete the daily puzzles that nobody has seen, or those `holding` a clue. But not those with a chosen word."""
    sql = f"DELETE FROM puzzles WHERE {_UNOPENED} AND chosen_word IS NULL"
    await tx.execute(sql, league_id, since.toordinal(), holding)


async def unopened_with_chosen_word(db: Reader, league_id: int, since: date, holding: str) -> list[Puzzle]:
    """Those that `delete_unopened` spares."""
    sql = f"SELECT * FROM puzzles WHERE {_UNOPENED} AND chosen_word NOTNULL"
    return [_puzzle(row) for row in await db.rows(sql, league_id, since.toordinal(), holding)]


async def delete_one_offs_before(tx: Transaction, moment: datetime) -> None:
    await tx.execute("DELETE FROM puzzles WHERE puzzle < 0 AND made_at < ?", moment.timestamp())


async def delete(tx: Transaction, puzzle_id: int) -> None:
    await tx.execute("DELETE FROM puzzles WHERE id = ?", puzzle_id)
