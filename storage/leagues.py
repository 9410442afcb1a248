"""Leagues and their settings."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cached_property
from typing import Any, NamedTuple

from storage.database import Reader, Transaction

LOCAL = 0  # the server id of a league that lives on the command line alone
# The game that a new league follows. It was the first release's only one, so old buttons that name no game mean it.
FIRST_GAME = "mini"
_SELECT = """SELECT *, (SELECT json_group_array(json_array(o.channel_id, o.reads_from, o.read_up_to))
                        FROM other_channels AS o WHERE league_id = id) AS other_channels FROM leagues"""


class Channel(NamedTuple):
    """A channel that a league reads, with its threads."""

    id: int
    reads_from: datetime | None  # only a scan reads earlier messages
    read_up_to: int | None  # the newest message before which nothing was missed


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
    last_small_saturday: date | None = None  # of its own Mini, if it played before Saturday's was a 7x7
    other_channels: tuple[Channel, ...] = ()  # it reads these too, but posts in none of them unprompted

    @property
    def channels(self) -> tuple[Channel, ...]:
        """All that it reads, starting with the one that it was set up in."""
        if self.channel_id is None:
            return ()
        return Channel(self.channel_id, self.reads_from, self.read_up_to), *self.other_channels

    @cached_property
    def channel_ids(self) -> frozenset[int]:
        return frozenset(channel.id for channel in self.channels)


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
        "last_small_saturday": row["last_small_saturday"] and date.fromordinal(row["last_small_saturday"]),
        "joined": bool(row["joined"]),
        "screenshots": bool(row["screenshots"]),
        "other_channels": tuple(
            Channel(id_, moment(at), up_to) for id_, at, up_to in json.loads(row["other_channels"])
        ),
    }
    fields = dict(row)
    day, opens_at, closes_at = (fields.pop(f"kept_{name}") for name in ("puzzle", "opens_at", "closes_at"))
    kept_hours = day and (date.fromordinal(day), moment(opens_at), moment(closes_at))
    return League(**fields | converted, kept_hours=kept_hours)


async def every(db: Reader) -> list[League]:
    return [_league(row) for row in await db.rows(f"{_SELECT} ORDER BY id")]


async def on_discord(db: Reader) -> list[League]:
    rows = await db.rows(
        f"""{_SELECT}
           WHERE joined OR channel_id OR removed_at OR id IN (SELECT league_id FROM quizzes) ORDER BY id"""
    )
    return [_league(row) for row in rows]


async def of_server(db: Reader, server_id: int) -> League | None:
    row = await db.row(f"{_SELECT} WHERE server_id = ?", server_id)
    return _league(row) if row else None


async def by_id(db: Reader, league_id: int) -> League | None:
    row = await db.row(f"{_SELECT} WHERE id = ?", league_id)
    return _league(row) if row else None


async def of_member(db: Reader, member_id: int) -> League | None:
    row = await db.row(f"{_SELECT} WHERE id = (SELECT league_id FROM members WHERE id = ?)", member_id)
    return _league(row) if row else None


async def ensure(tx: Transaction, server_id: int) -> League:
    if league := await of_server(tx, server_id):
        return league
    sql = "INSERT INTO leagues (server_id) VALUES (?) RETURNING *, '[]' AS other_channels"
    return _league((await tx.rows(sql, server_id))[0])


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


async def has_hint(db: Reader, league_id: int, game: str) -> bool:
    return bool(await db.value("SELECT 1 FROM hints WHERE league_id = ? AND game = ?", league_id, game))


async def set_joined(tx: Transaction, league_id: int) -> None:
    await tx.execute("UPDATE leagues SET joined = 1 WHERE id = ? AND NOT joined", league_id)


async def add_channel(tx: Transaction, league_id: int, channel_id: int, at: datetime) -> None:
    await tx.execute("INSERT INTO other_channels VALUES (?, ?, ?, NULL)", league_id, channel_id, at.timestamp())


async def remove_channel(tx: Transaction, league_id: int, channel_id: int) -> None:
    await tx.execute("DELETE FROM other_channels WHERE league_id = ? AND channel_id = ?", league_id, channel_id)


async def mark_read(tx: Transaction, newest: Mapping[tuple[int, int], int]) -> None:
    """`newest` has the newest message read, by league and channel."""
    for table, league in (("leagues", "id"), ("other_channels", "league_id")):
        await tx.execute_many(
            f"UPDATE {table} SET read_up_to = max(coalesce(read_up_to, 0), ?3) WHERE {league} = ?1 AND channel_id = ?2",
            [(*place, message_id) for place, message_id in newest.items()],
        )


async def set_fault(tx: Transaction, league_id: int, fault: str | None) -> None:
    await tx.execute("UPDATE leagues SET fault = ? WHERE id = ?", fault, league_id)


async def set_welcomed(tx: Transaction, league_id: int, channel_id: int) -> None:
    await tx.execute("UPDATE leagues SET welcomed_in = ? WHERE id = ?", channel_id, league_id)


async def set_removed(tx: Transaction, server_id: int, at: datetime | None) -> None:
    await tx.execute("UPDATE leagues SET removed_at = ? WHERE server_id = ?", at and at.timestamp(), server_id)


async def delete(tx: Transaction, league_id: int) -> None:
    await tx.execute("DELETE FROM leagues WHERE id = ?", league_id)
