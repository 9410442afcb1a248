"""Who asked to be forgotten, and when: a digest of their Discord id and of each of their aliases."""

import hashlib
from datetime import datetime

from storage.database import Reader, Transaction
from storage.leagues import moment

_IN_LEAGUE = "(SELECT digest, at FROM forgotten WHERE league_id = ?1 UNION ALL SELECT * FROM forgotten_everywhere)"
WHEN = f"SELECT max(at) FROM {_IN_LEAGUE} WHERE digest = ?2"  # takes a league's id and a digest


def digest(identity: int | str) -> str:
    kind = "id" if isinstance(identity, int) else "alias"
    return hashlib.sha256(f"{kind}:{identity}".encode(errors="surrogatepass")).hexdigest()


async def add(tx: Transaction, league_id: int, identity: int | str, at: datetime, excluded: bool | None = None) -> None:
    """`excluded` is whether they are to be excluded if they come back. None leaves that as it was."""
    await tx.execute(
        """INSERT INTO forgotten VALUES (?1, ?2, ?3, coalesce(?4, 0))
           ON CONFLICT DO UPDATE SET at = ?3, excluded = coalesce(?4, excluded)""",
        league_id,
        digest(identity),
        at.timestamp(),
        excluded,
    )


async def add_everywhere(tx: Transaction, discord_id: int, at: datetime) -> None:
    """This also binds leagues that have yet to see them, or to be set up."""
    await tx.execute("INSERT OR REPLACE INTO forgotten_everywhere VALUES (?, ?)", digest(discord_id), at.timestamp())


async def when(db: Reader, league_id: int, identity: int | str) -> datetime | None:
    at = await db.value(WHEN, league_id, digest(identity))
    return moment(at) if at else None


async def of_league(db: Reader, league_id: int) -> dict[str, datetime]:
    rows = await db.rows(f"SELECT digest, max(at) FROM {_IN_LEAGUE} GROUP BY digest", league_id)
    return {known: moment(at) for known, at in rows}
