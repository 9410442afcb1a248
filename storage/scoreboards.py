"""Where each day's scoreboard was posted."""

from dataclasses import dataclass
from datetime import date, datetime

from storage.database import Reader, Transaction
from storage.leagues import moment


@dataclass(frozen=True)
class Posted:
    channel_id: int
    sent_at: datetime
    message_id: int | None = None  # None until Discord has answered
    digest: str = ""  # of what the message shows; empty if that is not certain


async def since(db: Reader, league_id: int, first: date) -> dict[date, Posted]:
    rows = await db.rows(
        "SELECT day, channel_id, sent_at, message_id, digest FROM scoreboards WHERE league_id = ? AND day >= ?",
        league_id,
        first.toordinal(),
    )
    return {date.fromordinal(day): Posted(channel, moment(at), *message) for day, channel, at, *message in rows}


async def put(tx: Transaction, league_id: int, day: date, posted: Posted) -> None:
    """Does nothing if the league has been deleted."""
    await tx.execute(
        "INSERT OR REPLACE INTO scoreboards SELECT id, ?, ?, ?, ?, ? FROM leagues WHERE id = ?",
        day.toordinal(),
        posted.channel_id,
        posted.sent_at.timestamp(),
        posted.message_id,
        posted.digest,
        league_id,
    )


async def delete(tx: Transaction, league_id: int, day: date) -> None:
    await tx.execute("DELETE FROM scoreboards WHERE league_id = ? AND day = ?", league_id, day.toordinal())


async def delete_before(tx: Transaction, day: date) -> None:
    await tx.execute("DELETE FROM scoreboards WHERE day < ?", day.toordinal())


async def revisions(db: Reader) -> dict[int, tuple[int, int]]:
    """For each league, two counters that grow as its results change: for all puzzles, and for the closed ones."""
    rows = await db.rows("SELECT league_id, sum(revision), sum(past_revision) FROM revisions GROUP BY league_id")
    return {league_id: (revision, past_revision) for league_id, revision, past_revision in rows}
