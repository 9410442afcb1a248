"""Each member's progress on a league's own puzzle, and their clock."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from storage.database import Reader, Transaction
from storage.leagues import moment


@dataclass(frozen=True)
class Solve:
    id: int
    puzzle_id: int
    member_id: int
    letters: str
    marks: str
    helped: bool
    started_at: datetime | None  # None until they have seen the clues
    seconds: float  # on their clock at `counted_to`
    counted_to: datetime | None  # None unless their clock is running
    ended_at: datetime | None
    gave_up: bool
    unannounced: bool


def _solve(row: sqlite3.Row) -> Solve:
    flags = {name: bool(row[name]) for name in ("helped", "gave_up", "unannounced")}
    moments = {name: row[name] and moment(row[name]) for name in ("started_at", "counted_to", "ended_at")}
    fields: dict[str, Any] = dict(row) | flags | moments
    return Solve(**fields)


async def get(db: Reader, solve_id: int) -> Solve | None:
    row = await db.row("SELECT * FROM solves WHERE id = ?", solve_id)
    return _solve(row) if row else None


async def id_of(db: Reader, league_id: int, day: date, discord_id: int, way: str | None = None) -> int | None:
    """With `way`, only if the puzzle is played that way."""
    found: int | None = await db.value(
        """SELECT id FROM solves
           WHERE puzzle_id = (SELECT id FROM puzzles WHERE league_id = ?1 AND puzzle = ?2 AND way = coalesce(?4, way))
           AND member_id = (SELECT id FROM members WHERE league_id = ?1 AND discord_id = ?3)""",
        league_id,
        day.toordinal(),
        discord_id,
        way,
    )
    return found


async def add(tx: Transaction, puzzle_id: int, member_id: int, letters: str, marks: str, helped: bool) -> int:
    sql = "INSERT INTO solves (puzzle_id, member_id, letters, marks, helped) VALUES (?, ?, ?, ?, ?) RETURNING id"
    return int(await tx.value(sql, puzzle_id, member_id, letters, marks, helped))


async def put(tx: Transaction, solve: Solve) -> None:
    await tx.execute(
        """UPDATE solves SET letters = ?, marks = ?, helped = ?, seconds = ?, gave_up = ?, unannounced = ?,
           started_at = ?, counted_to = ?, ended_at = ? WHERE id = ?""",
        solve.letters,
        solve.marks,
        solve.helped,
        solve.seconds,
        solve.gave_up,
        solve.unannounced,
        *(at and at.timestamp() for at in (solve.started_at, solve.counted_to, solve.ended_at)),
        solve.id,
    )


_PLAYED_BY = "(SELECT way FROM puzzles WHERE id = puzzle_id) = ?2"


async def count_time(tx: Transaction, now: datetime, way: str, brisk: float, lag: float, longest: float) -> None:
    """Add the time up to `now` to each running clock, and stop any that reaches `longest` seconds.

    To save writes, a clock that is past `brisk` seconds is updated only every `lag` seconds.
    """
    await tx.execute(
        f"""UPDATE solves SET seconds = min(?5, seconds + max(0, ?1 - counted_to)),
                              counted_to = iif(seconds + ?1 - counted_to < ?5, ?1, NULL)
            WHERE counted_to IS NOT NULL AND (seconds < ?3 OR counted_to < ?1 - ?4) AND {_PLAYED_BY}""",
        now.timestamp(),
        way,
        brisk,
        lag,
        longest,
    )


async def skip_time(tx: Transaction, now: datetime, way: str) -> None:
    """Bring the running clocks up to `now`, and add nothing to them."""
    sql = f"UPDATE solves SET counted_to = ?1 WHERE counted_to IS NOT NULL AND {_PLAYED_BY}"
    await tx.execute(sql, now.timestamp(), way)


async def unannounced(db: Reader) -> list[Solve]:
    return [_solve(row) for row in await db.rows("SELECT * FROM solves WHERE unannounced ORDER BY ended_at")]


async def set_announced(tx: Transaction, solve_ids: Iterable[int]) -> None:
    await tx.execute_many("UPDATE solves SET unannounced = 0 WHERE id = ?", ((each,) for each in solve_ids))


async def of_member(db: Reader, member_id: int) -> list[dict[str, Any]]:
    """For their data export. It holds only letters that they have seen on their own grid."""
    rows = await db.rows(
        """SELECT puzzle, letters, marks, helped, gave_up, seconds, started_at, ended_at
           FROM solves JOIN puzzles ON puzzles.id = puzzle_id WHERE member_id = ? ORDER BY puzzle""",
        member_id,
    )
    return [
        dict(row)
        | {"puzzle": date.fromordinal(row["puzzle"])}
        | {name: bool(row[name]) for name in ("helped", "gave_up")}
        | {name: row[name] and moment(row[name]) for name in ("started_at", "ended_at")}
        for row in rows
    ]


async def delete_before(tx: Transaction, day: date) -> None:
    await tx.execute("DELETE FROM solves WHERE puzzle_id IN (SELECT id FROM puzzles WHERE puzzle < ?)", day.toordinal())
