"""Quizzes, and each member's attempt at one."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from storage.database import Reader, Transaction
from storage.leagues import moment

KEPT = 1000  # quizzes for each league


@dataclass(frozen=True)
class Quiz:
    id: int
    league_id: int
    channel_id: int
    answer: str
    clue: str
    source: str
    level: str
    posted_at: datetime
    number: int = 1  # its place in its round
    round_length: int = 1
    ended: bool = False


@dataclass(frozen=True)
class Attempt:
    guesses: int = 0
    revealed: int = 0
    gave_up: bool = False
    solved_at: datetime | None = None
    place: int | None = None


def _quiz(row: sqlite3.Row) -> Quiz:
    fields: dict[str, Any] = dict(row) | {"posted_at": moment(row["posted_at"]), "ended": bool(row["ended"])}
    return Quiz(**fields)


def _attempt(row: sqlite3.Row) -> Attempt:
    solved_at = row["solved_at"] and moment(row["solved_at"])
    return Attempt(row["guesses"], row["revealed"], bool(row["gave_up"]), solved_at, row["place"])


async def add(
    tx: Transaction,
    league_id: int,
    channel_id: int,
    *,
    answer: str,
    clue: str,
    source: str,
    level: str,
    at: datetime,
    number: int = 1,
    round_length: int = 1,
) -> Quiz:
    """Open a quiz, and drop the league's oldest past the limit."""
    (row,) = await tx.rows(
        "INSERT INTO quizzes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING *",
        *(league_id, channel_id, answer, clue, source, level, at.timestamp(), number, round_length),
    )
    await tx.execute(
        """DELETE FROM quizzes WHERE id IN
           (SELECT id FROM quizzes WHERE league_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        league_id,
        KEPT,
    )
    return _quiz(row)


async def end(tx: Transaction, quiz_id: int) -> None:
    await tx.execute("UPDATE quizzes SET ended = 1 WHERE id = ?", quiz_id)


async def by_id(db: Reader, league_id: int, quiz_id: int) -> Quiz | None:
    row = await db.row("SELECT * FROM quizzes WHERE league_id = ? AND id = ?", league_id, quiz_id)
    return _quiz(row) if row else None


async def newest(db: Reader, league_id: int, channel_id: int) -> Quiz | None:
    row = await db.row(
        "SELECT * FROM quizzes WHERE league_id = ? AND channel_id = ? ORDER BY id DESC LIMIT 1", league_id, channel_id
    )
    return _quiz(row) if row else None


async def answers(db: Reader, league_id: int) -> frozenset[str]:
    return frozenset(row[0] for row in await db.rows("SELECT answer FROM quizzes WHERE league_id = ?", league_id))


async def attempt(db: Reader, quiz_id: int, member_id: int) -> Attempt:
    row = await db.row("SELECT * FROM quiz_attempts WHERE quiz_id = ? AND member_id = ?", quiz_id, member_id)
    return _attempt(row) if row else Attempt()


async def save_attempt(tx: Transaction, quiz_id: int, member_id: int, attempt: Attempt) -> None:
    solved_at = attempt.solved_at and attempt.solved_at.timestamp()
    await tx.execute(
        "INSERT OR REPLACE INTO quiz_attempts VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(quiz_id, member_id, attempt.guesses, attempt.revealed, attempt.gave_up, solved_at, attempt.place),
    )


async def next_place(db: Reader, quiz_id: int) -> int:
    return int(await db.value("SELECT coalesce(max(place), 0) + 1 FROM quiz_attempts WHERE quiz_id = ?", quiz_id))


async def solvers(db: Reader, quiz_id: int) -> list[tuple[str, Attempt]]:
    """Those who got it, by name, the first first."""
    rows = await db.rows(
        """SELECT name, quiz_attempts.* FROM quiz_attempts JOIN members ON members.id = member_id
           WHERE quiz_id = ? AND place IS NOT NULL ORDER BY place""",
        quiz_id,
    )
    return [(row["name"], _attempt(row)) for row in rows]


async def has_stumped_everyone(db: Reader, quiz_id: int) -> bool:
    """Someone has tried it, and all who have tried it have given up."""
    return bool(await db.value("SELECT min(gave_up) FROM quiz_attempts WHERE quiz_id = ?", quiz_id))


async def scores(db: Reader, league_id: int, round_of: Quiz | None = None) -> list[tuple[str, int]]:
    """Names and points, the most first: over all the kept quizzes, or over one round up to the given quiz.

    A solve is worth two points, one more for being first, and one less if letters were revealed.
    """
    rows = await db.rows(
        """SELECT name, sum(2 + (place = 1) - (revealed > 0)) AS points
           FROM quiz_attempts JOIN members ON members.id = member_id
           WHERE place IS NOT NULL AND quiz_id IN (
               SELECT id FROM quizzes WHERE league_id = ?1 AND (?2 IS NULL OR (channel_id = ?2 AND id <= ?3))
               ORDER BY id DESC LIMIT ?4)
           GROUP BY member_id ORDER BY points DESC, name""",
        league_id,
        *((round_of.channel_id, round_of.id, round_of.number) if round_of else (None, None, -1)),
    )
    return [(row["name"], row["points"]) for row in rows]


async def of_member(db: Reader, member_id: int) -> list[dict[str, Any]]:
    """Everything kept about a member's quizzes, ready for JSON. Answers stay out: a quiz may still be open."""
    rows = await db.rows(
        "SELECT * FROM quiz_attempts JOIN quizzes ON id = quiz_id WHERE member_id = ? ORDER BY id", member_id
    )
    return [
        {
            "clue": row["clue"],
            "posted_at": moment(row["posted_at"]).isoformat(),
            "guesses": row["guesses"],
            "letters_revealed": row["revealed"],
            "gave_up": bool(row["gave_up"]),
            "solved_at": row["solved_at"] and moment(row["solved_at"]).isoformat(),
            "place": row["place"],
        }
        for row in rows
    ]
