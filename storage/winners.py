"""A league's latest winners, and who holds its winner's role. Discord does not tell a bot who has a role."""

from datetime import date
from typing import NamedTuple

from storage.database import Reader, Transaction

_RACING = """FROM times CROSS JOIN members ON members.id = member_id
             WHERE times.league_id = ?1 AND game = ?2 AND seconds IS NOT NULL AND NOT late AND NOT excluded"""


class Holding(NamedTuple):
    discord_id: int
    role_id: int


async def latest(db: Reader, league_id: int, game: str, last: date) -> list[int]:
    """The Discord ids of those who won the latest puzzle, up to `last`, that anyone won."""
    rows = await db.rows(
        f"""WITH race AS (SELECT discord_id, seconds {_RACING}
                          AND puzzle = (SELECT puzzle {_RACING} AND puzzle <= ?3 ORDER BY puzzle DESC LIMIT 1))
            SELECT discord_id FROM race WHERE seconds = (SELECT min(seconds) FROM race) AND discord_id IS NOT NULL""",
        league_id,
        game,
        last.toordinal(),
    )
    return [row[0] for row in rows]


async def holdings(db: Reader, league_id: int) -> dict[Holding, bool]:
    """Each with whether the role is known to be on. If not, a request to give or take it may have got through."""
    rows = await db.rows("SELECT discord_id, role_id, is_certain FROM role_holders WHERE league_id = ?", league_id)
    return {Holding(discord_id, role_id): bool(is_certain) for discord_id, role_id, is_certain in rows}


async def leagues_with_holders(db: Reader) -> set[int]:
    return {row[0] for row in await db.rows("SELECT DISTINCT league_id FROM role_holders")}


async def put(tx: Transaction, league_id: int, holding: Holding, *, is_certain: bool) -> None:
    await tx.execute("INSERT OR REPLACE INTO role_holders VALUES (?, ?, ?, ?)", league_id, *holding, is_certain)


async def delete(tx: Transaction, league_id: int, holding: Holding) -> None:
    await tx.execute("DELETE FROM role_holders WHERE (league_id, discord_id, role_id) = (?, ?, ?)", league_id, *holding)


async def set_fault(tx: Transaction, league_id: int, fault: str | None) -> None:
    await tx.execute("UPDATE leagues SET role_fault = ? WHERE id = ?", fault, league_id)
