"""Who a league's daily reminder names, and who has asked it for a ping."""

from datetime import date, datetime
from typing import NamedTuple

from storage.database import Reader, Transaction
from storage.leagues import moment


class Regular(NamedTuple):
    discord_id: int
    name: str
    wants_ping: bool
    has_played: bool


async def set_ping(tx: Transaction, member_id: int, asked_at: datetime | None) -> None:
    await tx.execute("UPDATE members SET ping_asked_at = ? WHERE id = ?", asked_at and asked_at.timestamp(), member_id)


async def ping_asked_at(db: Reader, member_id: int) -> datetime | None:
    seconds = await db.value("SELECT ping_asked_at FROM members WHERE id = ?", member_id)
    return moment(seconds) if seconds else None


async def regulars(
    db: Reader, league_id: int, game: str, first: date, puzzle: date, asked_since: datetime
) -> list[Regular]:
    """Discord members with a time from `first` to `puzzle`, or who asked for pings lately. The keenest come first."""
    rows = await db.rows(
        """SELECT discord_id, name, ping_asked_at IS NOT NULL, latest IS ?4 FROM members
           LEFT JOIN (SELECT member_id, max(puzzle) AS latest, count(*) AS played FROM times
                      WHERE league_id = ?1 AND game = ?2 AND puzzle BETWEEN ?3 AND ?4 GROUP BY member_id)
                ON member_id = id
           WHERE league_id = ?1 AND discord_id IS NOT NULL AND NOT excluded AND (played OR ping_asked_at >= ?5)
           ORDER BY played DESC, id""",
        league_id,
        game,
        first.toordinal(),
        puzzle.toordinal(),
        asked_since.timestamp(),
    )
    return [Regular(discord_id, name, bool(ping), bool(played)) for discord_id, name, ping, played in rows]
