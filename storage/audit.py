"""The log of corrections and of what admins did. Names are looked up when it is read, never written into it."""

from dataclasses import dataclass
from datetime import date, datetime

from storage.database import Reader, Transaction
from storage.leagues import moment
from storage.times import Time

_ENTRIES = """SELECT at, actor.name, member.name, action FROM audit
              LEFT JOIN members AS actor ON actor.id = actor_id LEFT JOIN members AS member ON member.id = member_id"""


@dataclass(frozen=True)
class LogEntry:
    at: datetime
    actor: str | None
    member: str | None
    action: str


@dataclass(frozen=True)
class Removed:
    """A time that a logged action took away."""

    game: str
    puzzle: date
    seconds: int | None
    late: bool


async def add(
    tx: Transaction, league_id: int, at: datetime, actor_id: int | None, action: str, member_id: int | None = None
) -> None:
    await tx.execute(
        "INSERT INTO audit (league_id, at, actor_id, member_id, action) VALUES (?, ?, ?, ?, ?)",
        league_id,
        at.timestamp(),
        actor_id,
        member_id,
        action,
    )


async def keep_removed(tx: Transaction, time: Time) -> None:
    """Store a removed time with the log entry just added, so that it can be restored while that entry is kept."""
    sql = "INSERT INTO removed_times SELECT max(id), ?, ?, ?, ? FROM audit"
    await tx.execute(sql, time.game, time.puzzle.toordinal(), time.seconds, time.late)


async def removed_from(db: Reader, member_id: int) -> list[Removed]:
    """The latest first."""
    rows = await db.rows(
        """SELECT game, puzzle, seconds, late FROM audit JOIN removed_times ON audit_id = id
           WHERE member_id = ? ORDER BY id DESC""",
        member_id,
    )
    return [Removed(game, date.fromordinal(puzzle), seconds, bool(late)) for game, puzzle, seconds, late in rows]


async def latest(db: Reader, league_id: int, count: int) -> list[LogEntry]:
    rows = await db.rows(f"{_ENTRIES} WHERE audit.league_id = ? ORDER BY audit.id DESC LIMIT ?", league_id, count)
    return [LogEntry(moment(at), *rest) for at, *rest in rows]


async def of_member(db: Reader, member_id: int) -> list[LogEntry]:
    rows = await db.rows(f"{_ENTRIES} WHERE member_id = ?1 OR actor_id = ?1 ORDER BY audit.id", member_id)
    return [LogEntry(moment(at), *rest) for at, *rest in rows]


async def delete_before(tx: Transaction, at: datetime) -> None:
    await tx.execute("DELETE FROM audit WHERE at < ?", at.timestamp())
