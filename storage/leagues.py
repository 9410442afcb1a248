"""Leagues and their settings."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any

from storage.database import Reader, Transaction

LOCAL = 0  # the server id of a league that lives on the command line alone
# The game that a new league follows. It was the first release's only one, so old buttons that name no game mean it.
FIRST_GAME = "mini"


@dataclass(frozen=True)
class League:
    id: int
    server_id: int
    channel_id: int | None = None
    timezone: str = "America/New_York"
    report_time: time | None = None
    recaps: bool = True
    daily_clue: bool = False
    set_up_at: datetime | None = None
    removed_at: datetime | None = None
    read_up_to: int | None = None
    fault: str | None = None
    main_game: str = FIRST_GAME
    games: tuple[str, ...] = (FIRST_GAME,)  # those followed, the main one among them
    reads_from: datetime | None = None  # when its channel was set. Only a scan reads earlier messages
    joined: bool = False  # whether the bot has been in its server
    puzzle_level: str | None = None  # of its own Mini; None runs from easy to hard through the week
    screenshots: bool = True
    welcomed_in: int | None = None  # the channel that was last given the welcome
    reminder_time: time | None = None  # None is off
    winner_role: int | None = None  # None is off
    role_fault: str | None = None  # why that role could not be moved
    # The own Mini that was open at the last change of zone, with when it opens and closes.
    kept_hours: tuple[date, datetime, datetime] | None = None


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _league(row: sqlite3.Row) -> League:
    converted: dict[str, Any] = {
        "report_time": row["report_time"] and time.fromisoformat(row["report_time"]),
        "reminder_time": row["reminder_time"] and time.fromisoformat(row["reminder_time"]),
        "recaps": bool(row["recaps"]),
        "daily_clue": bool(row["daily_clue"]),
        "set_up_at": row["set_up_at"] and moment(row["set_up_at"]),
        "removed_at": row["removed_at"] and moment(row["removed_at"]),
        "games": tuple(row["games"].split()),
        "reads_from": row["reads_from"] and moment(row["reads_from"]),
        "joined": bool(row["joined"]),
        "screenshots": bool(row["screenshots"]),
    }
    fields = dict(row)
    del fields["revision"], fields["past_revision"]  # unused since each game has had its own, in `revisions`
    day, opens_at, closes_at = (fields.pop(f"kept_{name}") for name in ("puzzle", "opens_at", "closes_at"))
    kept_hours = day and (date.fromordinal(day), moment(opens_at), moment(closes_at))
    return League(**fields | converted, kept_hours=kept_hours)


async def every(db: Reader) -> list[League]:
    return [_league(row) for row in await db.rows("SELECT * FROM leagues ORDER BY id")]


async def on_discord(db: Reader) -> list[League]:
    rows = await db.rows(
        """SELECT * FROM leagues
           WHERE joined OR channel_id OR removed_at OR id IN (SELECT league_id FROM quizzes) ORDER BY id"""
    )
    return [_league(row) for row in rows]


async def of_server(db: Reader, server_id: int) -> League | None:
    row = await db.row("SELECT * FROM leagues WHERE server_id = ?", server_id)
    return _league(row) if row else None


async def by_id(db: Reader, league_id: int) -> League | None:
    row = await db.row("SELECT * FROM leagues WHERE id = ?", league_id)
    return _league(row) if row else None


async def ensure(tx: Transaction, server_id: int) -> League:
    if league := await of_server(tx, server_id):
        return league
    return _league((await tx.rows("INSERT INTO leagues (server_id) VALUES (?) RETURNING *", server_id))[0])


async def save_settings(tx: Transaction, league: League) -> None:
    await tx.execute(
        """UPDATE leagues SET channel_id = ?, timezone = ?, report_time = ?, recaps = ?, daily_clue = ?,
           set_up_at = ?, read_up_to = ?, fault = ?, main_game = ?, games = ?, reads_from = ?,
           puzzle_level = ?, screenshots = ?, reminder_time = ?, winner_role = ? WHERE id = ?""",
        league.channel_id,
        league.timezone,
        league.report_time and f"{league.report_time:%H:%M}",
        league.recaps,
        league.daily_clue,
        league.set_up_at and league.set_up_at.timestamp(),
        league.read_up_to,
        league.fault,
        league.main_game,
        " ".join(league.games),
        league.reads_from and league.reads_from.timestamp(),
        league.puzzle_level,
        league.screenshots,
        league.reminder_time and f"{league.reminder_time:%H:%M}",
        league.winner_role,
        league.id,
    )


async def keep_hours(tx: Transaction, league_id: int, day: date, opens_at: datetime, closes_at: datetime) -> None:
    sql = "UPDATE leagues SET kept_puzzle = ?, kept_opens_at = ?, kept_closes_at = ? WHERE id = ?"
    await tx.execute(sql, day.toordinal(), opens_at.timestamp(), closes_at.timestamp(), league_id)


async def revise(tx: Transaction, league_id: int, game: str | None, changes: int, *, past: bool) -> None:
    """Note a change to one game's times, or to all. `past` is false if it touched the open puzzle alone."""
    step = "revision = revision + ?2, past_revision = past_revision + ?3"
    if game is None:
        await tx.execute(f"UPDATE revisions SET {step} WHERE league_id = ?1", league_id, changes, past)
    else:
        sql = f"INSERT INTO revisions VALUES (?1, ?4, ?2, ?3) ON CONFLICT DO UPDATE SET {step}"
        await tx.execute(sql, league_id, changes, past, game)


async def revisions(db: Reader, league_id: int, game: str) -> tuple[int, int]:
    """Two counters that grow as a game's times change: for all its puzzles, and for the closed ones."""
    row = await db.row(
        "SELECT revision, past_revision FROM revisions WHERE league_id = ? AND game = ?", league_id, game
    )
    return (row[0], row[1]) if row else (0, 0)


async def note_hint(tx: Transaction, league_id: int, game: str) -> bool:
    """Whether this is the first time that the league hears of the game."""
    return bool(await tx.execute("INSERT OR IGNORE INTO hints SELECT id, ? FROM leagues WHERE id = ?", game, league_id))


async def set_joined(tx: Transaction, league_id: int) -> None:
    await tx.execute("UPDATE leagues SET joined = 1 WHERE id = ? AND NOT joined", league_id)


async def mark_read(tx: Transaction, newest_message_by_league: Mapping[int, int]) -> None:
    await tx.execute_many(
        "UPDATE leagues SET read_up_to = max(coalesce(read_up_to, 0), ?2) WHERE id = ?1",
        newest_message_by_league.items(),
    )


async def set_fault(tx: Transaction, league_id: int, fault: str | None) -> None:
    await tx.execute("UPDATE leagues SET fault = ? WHERE id = ?", fault, league_id)


async def set_welcomed(tx: Transaction, league_id: int, channel_id: int) -> None:
    await tx.execute("UPDATE leagues SET welcomed_in = ? WHERE id = ?", channel_id, league_id)


async def set_removed(tx: Transaction, server_id: int, at: datetime | None) -> None:
    await tx.execute("UPDATE leagues SET removed_at = ? WHERE server_id = ?", at and at.timestamp(), server_id)


async def delete(tx: Transaction, league_id: int) -> None:
    await tx.execute("DELETE FROM leagues WHERE id = ?", league_id)
