"""Each member's progress on a league's own puzzle, and their clock."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from storage.database import Reader, Transaction
from storage.leagues import moment
from storage.puzzles import PuzzleKey, as_number
from storage.times import Mark

_SELECT = "SELECT solves.*, discord_id FROM solves JOIN members ON members.id = member_id"


@dataclass(frozen=True)
class Solve:
    id: int
    puzzle_id: int
    member_id: int
    discord_id: int
    letters: str
    marks: str  # of its squares
    typed_at: Mapping[int, int] = field(default_factory=dict)  # by square, in milliseconds after the start
    spent: Mapping[int, float] = field(default_factory=dict)  # seconds, by the entry's place in the puzzle
    mark: Mark | None = None  # of its time
    started_at: datetime | None = None  # None until they have seen the clues
    moved_at: datetime | None = None  # when the latest move was made, or else the start
    seconds: float = 0  # on their clock then
    is_fresh: bool = True  # no move has arrived
    is_paused: bool = False
    stopped_seconds: float = 0  # how long the clock had stood still by the latest move
    seen_seconds: float = 0  # the bot saw the grid unfinished after this long,
    seen_on: str = ""  # on this device
    ended_at: datetime | None = None
    gave_up: bool = False


def _solve(row: sqlite3.Row) -> Solve:
    fields: dict[str, Any] = dict(row)
    fields |= {name: bool(row[name]) for name in ("is_fresh", "is_paused", "gave_up")}
    fields |= {name: row[name] and moment(row[name]) for name in ("started_at", "moved_at", "ended_at")}
    fields["mark"] = row["mark"] and Mark(row["mark"])
    fields["typed_at"] = {int(square): stamp for square, stamp in json.loads(row["typed_at"]).items()}
    fields["spent"] = {int(entry): seconds for entry, seconds in json.loads(row["spent"]).items()}
    return Solve(**fields)


async def get(db: Reader, solve_id: int) -> Solve | None:
    row = await db.row(f"{_SELECT} WHERE solves.id = ?", solve_id)
    return _solve(row) if row else None


async def id_of(db: Reader, league_id: int, key: PuzzleKey, discord_id: int, way: str | None = None) -> int | None:
    """With `way`, only if the puzzle is played that way."""
    found: int | None = await db.value(
        """SELECT id FROM solves
           WHERE puzzle_id = (SELECT id FROM puzzles WHERE league_id = ?1 AND puzzle = ?2 AND way = coalesce(?4, way))
           AND member_id = (SELECT id FROM members WHERE league_id = ?1 AND discord_id = ?3)""",
        league_id,
        as_number(key),
        discord_id,
        way,
    )
    return found


async def add(tx: Transaction, puzzle_id: int, member_id: int, letters: str, marks: str) -> int:
    sql = "INSERT INTO solves (puzzle_id, member_id, letters, marks) VALUES (?, ?, ?, ?) RETURNING id"
    return int(await tx.value(sql, puzzle_id, member_id, letters, marks))


async def put(tx: Transaction, solve: Solve) -> None:
    await tx.execute(
        """UPDATE solves SET letters = ?, marks = ?, typed_at = ?, spent = ?, mark = ?, seconds = ?, is_fresh = ?,
           is_paused = ?, stopped_seconds = ?, seen_seconds = ?, seen_on = ?, gave_up = ?,
           started_at = ?, moved_at = ?, ended_at = ? WHERE id = ?""",
        solve.letters,
        solve.marks,
        json.dumps(solve.typed_at, separators=(",", ":")),
        json.dumps(solve.spent, separators=(",", ":")),
        solve.mark,
        solve.seconds,
        solve.is_fresh,
        solve.is_paused,
        solve.stopped_seconds,
        solve.seen_seconds,
        solve.seen_on,
        solve.gave_up,
        *(at and at.timestamp() for at in (solve.started_at, solve.moved_at, solve.ended_at)),
        solve.id,
    )


async def ended(db: Reader, puzzle_id: int) -> list[Solve]:
    """But not those of members whom an admin has excluded."""
    sql = f"{_SELECT} WHERE puzzle_id = ? AND ended_at NOTNULL AND NOT excluded ORDER BY ended_at"
    return [_solve(row) for row in await db.rows(sql, puzzle_id)]


async def ended_by(db: Reader, league_id: int, discord_id: int) -> set[int]:
    """The ids of the puzzles that a member has finished or given up."""
    sql = """SELECT puzzle_id FROM members JOIN solves ON member_id = members.id
             WHERE league_id = ? AND discord_id = ? AND ended_at NOTNULL"""
    return {puzzle_id for (puzzle_id,) in await db.rows(sql, league_id, discord_id)}


async def under_way(db: Reader, discord_id: int, since: datetime) -> list[Solve]:
    """A user's solves of recent daily puzzles and challenges, in any server, that are begun and not ended."""
    rows = await db.rows(
        """SELECT solves.*, discord_id FROM (
               SELECT id, league_id FROM puzzles WHERE puzzle >= ?2
               UNION ALL SELECT id, league_id FROM puzzles WHERE kind = 'challenge' AND made_at >= ?3
           ) AS recent
           CROSS JOIN members ON members.league_id = recent.league_id AND discord_id = ?1
           CROSS JOIN solves ON puzzle_id = recent.id AND member_id = members.id
           WHERE started_at IS NOT NULL AND ended_at IS NULL""",
        discord_id,
        since.toordinal(),
        since.timestamp(),
    )
    return [_solve(row) for row in rows]


async def of_member(db: Reader, member_id: int) -> list[dict[str, Any]]:
    """For their data export. It holds only letters that they have seen on their own grid."""
    rows = await db.rows(
        """SELECT coalesce(day, puzzle) AS puzzle, kind, letters, marks, mark IS 'helped' AS helped, mark, gave_up,
                  seconds, started_at, ended_at, typed_at, spent, stopped_seconds, seen_on AS device
           FROM solves JOIN puzzles ON puzzles.id = puzzle_id WHERE member_id = ? ORDER BY 1""",
        member_id,
    )
    return [
        dict(row)
        | {"puzzle": date.fromordinal(row["puzzle"])}
        | {name: json.loads(row[name]) for name in ("typed_at", "spent")}
        | {name: bool(row[name]) for name in ("helped", "gave_up")}
        | {name: row[name] and moment(row[name]) for name in ("started_at", "ended_at")}
        for row in rows
    ]


async def delete_before(tx: Transaction, day: date) -> None:
    """Those of daily puzzles. A one-off's go with it."""
    sql = "DELETE FROM solves WHERE (SELECT puzzle FROM puzzles WHERE id = puzzle_id) BETWEEN 1 AND ? - 1"
    await tx.execute(sql, day.toordinal())
