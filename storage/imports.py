"""Adding many times at once, and taking them out again.

An imported row is stored as a claim only if it is to be the member's time for that puzzle. As the newest claim it
wins, so the times are written in bulk, without working each one out from its claims.
"""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime

from storage.claims import key_of
from storage.database import Transaction
from storage.times import Key, Mark

# Staged rows, each beside the stored time that it would displace.
_CONFLICTING = """staged CROSS JOIN players USING (player)
                  CROSS JOIN times ON (times.league_id, times.game, times.puzzle, times.member_id)
                                    = (?1, staged.game, staged.puzzle, players.member_id)
                  WHERE times.seconds IS NOT staged.seconds"""
_OF_IMPORT = "member_id IN (SELECT id FROM members WHERE league_id = ?1) AND import_id = ?2"


@dataclass(frozen=True)
class Conflict:
    member_id: int
    puzzle: date
    stored: int | None
    imported: int | None
    game: str


async def clear_stage(tx: Transaction) -> None:
    """Rows wait in temporary tables, so that the database itself is locked only while they are moved in."""
    await tx.execute("DROP TABLE IF EXISTS temp.staged")
    await tx.execute("DROP TABLE IF EXISTS temp.players")
    await tx.execute(
        "CREATE TEMP TABLE staged (game TEXT, puzzle INTEGER, player INTEGER, seconds INTEGER, late INTEGER, mark TEXT)"
    )
    await tx.execute("CREATE TEMP TABLE players (player INTEGER PRIMARY KEY, member_id INTEGER, alias_id INTEGER)")


async def stage(tx: Transaction, rows: Iterable[tuple[int, int, int | None, bool, Mark | None]], game: str) -> None:
    """Rows are (date ordinal, the file's own number for the player, seconds, late, mark)."""
    await tx.execute("SAVEPOINT staging")
    try:
        await tx.execute_many("INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?)", ((game, *row) for row in rows))
    finally:
        await tx.execute("RELEASE staging")


async def unstage(tx: Transaction, rows: Iterable[tuple[int, str, int]]) -> None:
    """Leave out these rows, each given by its player, game and date ordinal."""
    await tx.execute("CREATE INDEX temp.staged_by_player ON staged (player, puzzle)")
    await tx.execute_many("DELETE FROM staged WHERE (player, game, puzzle) = (?, ?, ?)", rows)


async def assign(
    tx: Transaction, member_by_player: dict[int, int], alias_by_player: dict[int, int] | None = None
) -> None:
    """Rows of a player with no member are left out."""
    aliases = alias_by_player or {}
    rows = ((player, member, aliases.get(player)) for player, member in member_by_player.items())
    await tx.execute_many("INSERT INTO players VALUES (?, ?, ?)", rows)


async def conflicts(tx: Transaction, league_id: int) -> list[Conflict]:
    sql = f"SELECT times.member_id, times.puzzle, times.seconds, staged.seconds, times.game FROM {_CONFLICTING}"
    return [Conflict(member, date.fromordinal(day), *rest) for member, day, *rest in await tx.rows(sql, league_id)]


async def begin(tx: Transaction, league_id: int, at: datetime) -> int:
    sql = "INSERT INTO imports (league_id, at) VALUES (?, ?) RETURNING id"
    return int(await tx.value(sql, league_id, at.timestamp()))


async def set_aside_conflicts(tx: Transaction, league_id: int, import_id: int) -> int:
    """Make room for the staged rows. The claims behind these times stay, and count again if the import is undone."""
    return await tx.execute(
        f"""DELETE FROM times WHERE (league_id, game, puzzle, member_id) IN
            (SELECT times.league_id, times.game, times.puzzle, times.member_id FROM {_CONFLICTING})""",
        league_id,
    )


async def move_in(tx: Transaction, league_id: int, import_id: int, at: datetime) -> int:
    """Add the staged rows for which no time is stored. Returns how many."""
    last_claim = await tx.value("SELECT coalesce(max(id), 0) FROM claims")
    # Two names can be one member's. The first row wins, since SQLite takes a group's other columns from its minimum.
    await tx.execute(
        """INSERT INTO claims (member_id, game, puzzle, source, seconds, at, late, mark, import_id, alias_id)
           SELECT member_id, game, puzzle, 'import', seconds, ?3, late, mark, ?2, alias_id
           FROM (SELECT *, min(staged.rowid) FROM staged CROSS JOIN players USING (player)
                 GROUP BY member_id, game, puzzle) AS new
           WHERE NOT EXISTS (SELECT 1 FROM times WHERE (league_id, game, puzzle, member_id)
                                                     = (?1, new.game, new.puzzle, new.member_id))""",
        league_id,
        import_id,
        at.timestamp(),
    )
    return await tx.execute(
        """INSERT INTO times (league_id, game, puzzle, member_id, seconds, late, source, recorded_at)
           SELECT ?, game, puzzle, member_id, seconds, late, coalesce(mark, source), at FROM claims WHERE id > ?
           ORDER BY game, puzzle, member_id""",
        league_id,
        last_claim,
    )


async def undo_latest(
    tx: Transaction, league_id: int, derive: Callable[[set[Key]], Awaitable[set[Key]]]
) -> tuple[int, int] | None:
    """Returns how many times were taken out, and how many of those gave way to the time they had replaced.

    `derive` works out afresh the times that have other claims too, and returns those that stand.
    """
    import_id = await tx.value("SELECT max(id) FROM imports WHERE league_id = ?", league_id)
    if import_id is None:
        return None
    contested = await tx.rows(
        f"""SELECT member_id, game, puzzle,
                   NOT parked AND EXISTS (SELECT 1 FROM times WHERE source = coalesce(own.mark, 'import')
                       AND message_id IS NULL
                       AND (league_id, game, puzzle, member_id) = (?1, own.game, own.puzzle, own.member_id)) AS stood
            FROM claims AS own WHERE {_OF_IMPORT} AND EXISTS (SELECT 1 FROM claims WHERE id != own.id
                AND (member_id, game, puzzle) = (own.member_id, own.game, own.puzzle))""",
        league_id,
        import_id,
    )
    removed = await tx.execute(
        f"""DELETE FROM times WHERE message_id IS NULL AND (league_id, game, puzzle, member_id, source) IN
            (SELECT ?1, game, puzzle, member_id, coalesce(mark, 'import') FROM claims
             WHERE {_OF_IMPORT} AND NOT parked)""",
        league_id,
        import_id,
    )
    # Linked names that this import alone brought are free again.
    await tx.execute(
        """DELETE FROM aliases WHERE league_id = ?1
           AND NOT EXISTS (SELECT 1 FROM members WHERE id = member_id AND discord_id IS NULL AND name = alias)
           AND (SELECT min(import_id IS ?2) FROM claims
                WHERE member_id = aliases.member_id AND alias_id = aliases.id)""",
        league_id,
        import_id,
    )
    await tx.execute(f"DELETE FROM claims WHERE {_OF_IMPORT}", league_id, import_id)
    await tx.execute("DELETE FROM imports WHERE id = ?", import_id)
    standing = await derive(set(map(key_of, contested)))
    return removed, len(standing & {key_of(row) for row in contested if row["stood"]})
