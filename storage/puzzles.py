"""Each league's own daily puzzles."""

import sqlite3
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from storage.database import Reader, Transaction


class Packed(NamedTuple):
    """A crossword as the table's columns hold it. Only the bot knows both these and the models' Crossword type."""

    width: int
    grid: str  # the solution, row after row, with # for a black square
    entries: str  # JSON: the number, direction, row, column and answer of each
    clues: str  # one a line
    level: str
    chosen_word: str | None


@dataclass(frozen=True)
class Puzzle:
    """A crossword that a league has been given, and how it is played there."""

    league_id: int
    day: date
    packed: Packed
    way: str | None = None  # None until somebody comes to play it
    announced: bool = False
    id: int = 0


def _puzzle(row: sqlite3.Row) -> Puzzle:
    packed = Packed._make(row[name] for name in Packed._fields)
    day = date.fromordinal(row["puzzle"])
    return Puzzle(row["league_id"], day, packed, row["way"], bool(row["announced"]), row["id"])


async def get(db: Reader, league_id: int, day: date) -> Puzzle | None:
    row = await db.row("SELECT * FROM puzzles WHERE league_id = ? AND puzzle = ?", league_id, day.toordinal())
    return _puzzle(row) if row else None


async def by_id(db: Reader, puzzle_id: int) -> Puzzle | None:
    row = await db.row("SELECT * FROM puzzles WHERE id = ?", puzzle_id)
    return _puzzle(row) if row else None


async def add(tx: Transaction, puzzle: Puzzle) -> None:
    """Does nothing if the league has a puzzle for that day already, or has been deleted."""
    await tx.execute(
        f"""INSERT OR IGNORE INTO puzzles (league_id, puzzle, {", ".join(Packed._fields)})
            SELECT id, ?{", ?" * len(Packed._fields)} FROM leagues WHERE id = ?""",
        puzzle.day.toordinal(),
        *puzzle.packed,
        puzzle.league_id,
    )


async def answers_near(db: Reader, league_id: int, day: date, days: int) -> frozenset[str]:
    """Those of the puzzles up to `days` before or after."""
    joined = await db.value(
        """SELECT group_concat(json_extract(value, '$[4]'), char(10)) FROM puzzles, json_each(entries)
           WHERE league_id = ?1 AND puzzle BETWEEN ?2 - ?3 AND ?2 + ?3""",
        league_id,
        day.toordinal(),
        days,
    )
    return frozenset(joined.split("\n") if joined else ())


async def past(db: Reader, league_id: int) -> tuple[str, str]:
    """Every answer and every clue that a league has had, one a line."""
    sql = "SELECT group_concat(clues, char(10)) FROM puzzles WHERE league_id = ?"
    answers = await answers_near(db, league_id, date.min, date.max.toordinal())
    return "\n".join(answers), await db.value(sql, league_id) or ""


async def first_day(db: Reader, league_id: int) -> date | None:
    found = await db.value("SELECT min(puzzle) FROM puzzles WHERE league_id = ? AND puzzle > 0", league_id)
    return date.fromordinal(found) if found else None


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


async def delete_unopened(tx: Transaction, league_id: int) -> None:
    """But not those with a chosen word."""
    sql = "DELETE FROM puzzles WHERE league_id = ? AND NOT announced AND way IS NULL AND chosen_word IS NULL"
    await tx.execute(sql, league_id)


async def delete(tx: Transaction, puzzle_id: int) -> None:
    await tx.execute("DELETE FROM puzzles WHERE id = ?", puzzle_id)
