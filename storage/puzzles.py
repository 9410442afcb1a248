"""Each league's own daily puzzles."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from storage.database import Reader, Transaction


class Word(NamedTuple):
    number: int
    direction: str
    row: int
    column: int
    answer: str
    clue: str


@dataclass(frozen=True)
class Puzzle:
    league_id: int
    day: date
    level: str
    grid: str  # the solution, row after row, with # for a black square
    words: tuple[Word, ...]
    way: str | None = None  # how it is played; None until somebody comes to play it
    announced: bool = False
    id: int = 0
    chosen_word: str | None = None  # the answer that an admin had it built around
    width: int = 5


def _puzzle(row: sqlite3.Row) -> Puzzle:
    clued = zip(json.loads(row["entries"]), row["clues"].split("\n"), strict=True)
    words = tuple(Word._make([*entry, clue]) for entry, clue in clued)
    day, announced = date.fromordinal(row["puzzle"]), bool(row["announced"])
    plain = {name: row[name] for name in ("league_id", "level", "grid", "way", "id", "chosen_word", "width")}
    return Puzzle(day=day, words=words, announced=announced, **plain)


async def get(db: Reader, league_id: int, day: date) -> Puzzle | None:
    row = await db.row("SELECT * FROM puzzles WHERE league_id = ? AND puzzle = ?", league_id, day.toordinal())
    return _puzzle(row) if row else None


async def by_id(db: Reader, puzzle_id: int) -> Puzzle | None:
    row = await db.row("SELECT * FROM puzzles WHERE id = ?", puzzle_id)
    return _puzzle(row) if row else None


async def add(tx: Transaction, puzzle: Puzzle) -> None:
    """Does nothing if the league has a puzzle for that day already, or has been deleted."""
    await tx.execute(
        """INSERT OR IGNORE INTO puzzles (league_id, puzzle, level, grid, entries, clues, chosen_word, width)
           SELECT id, ?, ?, ?, ?, ?, ?, ? FROM leagues WHERE id = ?""",
        puzzle.day.toordinal(),
        puzzle.level,
        puzzle.grid,
        json.dumps([word[:-1] for word in puzzle.words], separators=(",", ":")),
        "\n".join(word.clue.replace("\n", " ") for word in puzzle.words),
        puzzle.chosen_word,
        puzzle.width,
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


async def clues_since(db: Reader, league_id: int, day: date) -> frozenset[str]:
    sql = "SELECT group_concat(clues, char(10)) FROM puzzles WHERE league_id = ? AND puzzle >= ?"
    joined = await db.value(sql, league_id, day.toordinal())
    return frozenset(joined.split("\n") if joined else ())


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


async def delete_before(tx: Transaction, day: date) -> None:
    await tx.execute("DELETE FROM puzzles WHERE puzzle < ?", day.toordinal())
