"""The last puzzle that each league's reports have dealt with, so that none is posted twice or missed."""

from collections import defaultdict
from datetime import date

from storage.database import Reader, Transaction


async def settled(db: Reader) -> defaultdict[int, dict[str, date]]:
    """For each league and kind of report, the latest puzzle that needs nothing more."""
    latest: defaultdict[int, dict[str, date]] = defaultdict(dict)
    for league_id, kind, puzzle in await db.rows("SELECT league_id, kind, puzzle FROM reports"):
        latest[league_id][kind] = date.fromordinal(puzzle)
    return latest


async def settle(tx: Transaction, league_id: int, kind: str, puzzle: date) -> None:
    await tx.execute(
        "INSERT INTO reports VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET puzzle = max(puzzle, excluded.puzzle)",
        league_id,
        kind,
        puzzle.toordinal(),
    )


async def drop_after(tx: Transaction, puzzle: date) -> None:
    await tx.execute("DELETE FROM reports WHERE puzzle > ?", puzzle.toordinal())
