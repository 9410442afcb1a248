"""Who a league's daily reminder names, and who has asked it for a ping."""

from datetime import date, datetime
from typing import NamedTuple

from storage.database import Reader, Transaction
from storage.leagues import moment


class Regular(NamedTuple):
    discord_id: int
    name: str
    wants_ping: bool
    has_played: bool  # the open puzzle
    played: int  # puzzles, lately
    is_reported_later: bool = False  # most of those results came from an app's summary, after their puzzles closed


async def set_ping(tx: Transaction, member_id: int, asked_at: datetime | None) -> None:
    await tx.execute("UPDATE members SET ping_asked_at = ? WHERE id = ?", asked_at and asked_at.timestamp(), member_id)


async def ping_asked_at(db: Reader, member_id: int) -> datetime | None:
    seconds = await db.value("SELECT ping_asked_at FROM members WHERE id = ?", member_id)
    return moment(seconds) if seconds else None


async def regulars(db: Reader, league_id: int, game: str, first: date, puzzle: date) -> list[Regular]:
    """Discord members with a result in a game from `first` to `puzzle`. The keenest come first."""
    rows = await db.rows(
        """SELECT discord_id, name, ping_asked_at IS NOT NULL, max(puzzle) = ?4, count(*) AS played,
                  avg(source = 'summary') >= 0.5
           FROM times CROSS JOIN members ON member_id = id
           WHERE times.league_id = ?1 AND game = ?2 AND puzzle BETWEEN ?3 AND ?4
           AND discord_id IS NOT NULL AND NOT excluded GROUP BY id ORDER BY played DESC, id""",
        league_id,
        game,
        first.toordinal(),
        puzzle.toordinal(),
    )
    return [Regular(user, name, bool(ping), bool(done), n, bool(later)) for user, name, ping, done, n, later in rows]


async def asked_for_pings(db: Reader, league_id: int, since: datetime) -> list[Regular]:
    sql = "SELECT discord_id, name FROM members WHERE league_id = ? AND ping_asked_at >= ? AND NOT excluded ORDER BY id"
    return [Regular(user, name, True, False, 0) for user, name in await db.rows(sql, league_id, since.timestamp())]
