"""How far an unfinished `/admin scan` has read in each channel, so that it can resume."""

from storage.database import Reader, Transaction


async def positions(db: Reader, league_id: int) -> dict[int, int]:
    """The last message read in each channel or thread."""
    return dict(map(tuple, await db.rows("SELECT channel_id, read_up_to FROM scans WHERE league_id = ?", league_id)))


async def advance(tx: Transaction, league_id: int, channel_id: int, message_id: int) -> None:
    await tx.execute("INSERT OR REPLACE INTO scans VALUES (?, ?, ?)", league_id, channel_id, message_id)


async def clear(tx: Transaction, league_id: int) -> None:
    await tx.execute("DELETE FROM scans WHERE league_id = ?", league_id)
