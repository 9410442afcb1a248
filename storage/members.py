"""A league's members, and the aliases by which imported files know them."""

import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass

from storage import forgotten
from storage.claims import key_of
from storage.database import Reader, Transaction
from storage.times import Key

_COLUMNS = "id, discord_id, name, excluded"


@dataclass(frozen=True)
class Member:
    id: int
    discord_id: int | None
    name: str
    excluded: bool = False


@dataclass(frozen=True)
class Alias:
    id: int
    name: str
    member_id: int
    is_linked: bool  # an admin linked it to this member. False if it is just an imported member's own name


def _member(row: sqlite3.Row) -> Member:
    return Member(row["id"], row["discord_id"], row["name"], bool(row["excluded"]))


async def of_league(db: Reader, league_id: int) -> dict[int, Member]:
    rows = await db.rows(f"SELECT {_COLUMNS} FROM members WHERE league_id = ? ORDER BY id", league_id)
    return {row["id"]: _member(row) for row in rows}


async def names(db: Reader, league_id: int) -> dict[int, str]:
    """As one value, since each row fetched is a wait for the interpreter's lock, and a league may have thousands."""
    query = "SELECT json_group_array(json_array(id, name)) FROM members WHERE league_id = ?"
    return dict(json.loads(await db.value(query, league_id)))


async def by_discord_id(db: Reader, league_id: int, discord_id: int) -> Member | None:
    row = await db.row(f"SELECT {_COLUMNS} FROM members WHERE league_id = ? AND discord_id = ?", league_id, discord_id)
    return _member(row) if row else None


async def add(tx: Transaction, league_id: int, discord_id: int | None, name: str) -> Member:
    """One who was excluded when they were forgotten comes back excluded."""
    (row,) = await tx.rows(
        f"""INSERT INTO members (league_id, discord_id, name, excluded)
            VALUES (?1, ?2, ?3, EXISTS (SELECT 1 FROM forgotten WHERE league_id = ?1 AND digest = ?4 AND excluded))
            RETURNING {_COLUMNS}""",
        league_id,
        discord_id,
        name,
        discord_id and forgotten.digest(discord_id),
    )
    return _member(row)


async def ensure(tx: Transaction, league_id: int, discord_id: int, name: str, *, rename: bool = True) -> Member:
    """The member with this Discord id, added if new. `rename` is false where the name may be out of date."""
    member = await by_discord_id(tx, league_id, discord_id)
    if member is None:
        return await add(tx, league_id, discord_id, name)
    if not rename or member.name == name:
        return member
    await tx.execute("UPDATE members SET name = ? WHERE id = ?", name, member.id)
    return Member(member.id, discord_id, name, member.excluded)


async def set_excluded(tx: Transaction, member_id: int, excluded: bool) -> None:
    await tx.execute("UPDATE members SET excluded = ? WHERE id = ?", excluded, member_id)


async def delete(tx: Transaction, member_id: int) -> None:
    """Foreign keys carry this to their times, claims, posts, aliases, fitted parameters, log entries and guesses."""
    await tx.execute("DELETE FROM members WHERE id = ?", member_id)


async def delete_empty_imported(tx: Transaction, league_id: int) -> None:
    await tx.execute(
        """DELETE FROM members WHERE league_id = ? AND discord_id IS NULL
           AND NOT EXISTS (SELECT 1 FROM times WHERE member_id = members.id)""",
        league_id,
    )


async def aliases(db: Reader, league_id: int) -> dict[str, int]:
    return {alias.name: alias.member_id for alias in await every_alias(db, league_id)}


async def every_alias(db: Reader, league_id: int) -> list[Alias]:
    rows = await db.rows(
        """SELECT aliases.id, alias, member_id, discord_id IS NOT NULL OR alias != name
           FROM aliases JOIN members ON members.id = member_id WHERE aliases.league_id = ? ORDER BY alias""",
        league_id,
    )
    return [Alias(alias_id, name, member_id, bool(is_linked)) for alias_id, name, member_id, is_linked in rows]


async def add_alias(tx: Transaction, league_id: int, alias: str, member_id: int) -> None:
    await tx.execute("INSERT INTO aliases (league_id, alias, member_id) VALUES (?, ?, ?)", league_id, alias, member_id)


async def merge(tx: Transaction, source_id: int, target_id: int) -> tuple[int, int]:
    """Give an imported member's history to another, whose own times stand. Returns how many moved and differed.

    The claims are stored anew, so that they come last and win where the other member has no time. Where they have one,
    the claims are "parked": kept, but ignored until an unlink.
    """
    differing = await tx.value(
        """SELECT count(*) FROM times AS theirs JOIN times AS own USING (league_id, game, puzzle)
           WHERE theirs.member_id = ? AND own.member_id = ? AND theirs.seconds IS NOT own.seconds""",
        source_id,
        target_id,
    )
    await tx.execute(
        """INSERT INTO claims (member_id, game, puzzle, source, seconds, at, late, mark, import_id, alias_id, parked)
           SELECT ?2, game, puzzle, source, seconds, at, late, mark, import_id,
                  coalesce(alias_id, (SELECT id FROM aliases WHERE member_id = ?1 AND alias = members.name)),
                  parked OR EXISTS (SELECT 1 FROM times WHERE (league_id, game, puzzle, member_id)
                                                            = (members.league_id, claims.game, claims.puzzle, ?2))
           FROM claims JOIN members ON members.id = member_id WHERE member_id = ?1 ORDER BY claims.id""",
        source_id,
        target_id,
    )
    moved = await tx.execute("UPDATE OR IGNORE times SET member_id = ? WHERE member_id = ?", target_id, source_id)
    for table in ("aliases", "audit"):
        await tx.execute(f"UPDATE {table} SET member_id = ? WHERE member_id = ?", target_id, source_id)
    await delete(tx, source_id)
    return moved, differing


async def split_off(tx: Transaction, alias: Alias, target_id: int) -> set[Key]:
    """Give an alias, and the claims that came under it, to another member. Returns the keys that they now have."""
    await tx.execute("UPDATE aliases SET member_id = ? WHERE id = ?", target_id, alias.id)
    rows = await tx.rows(
        """UPDATE claims SET member_id = ?, parked = 0 WHERE member_id = ? AND alias_id = ?
           RETURNING member_id, game, puzzle""",
        target_id,
        alias.member_id,
        alias.id,
    )
    return set(map(key_of, rows))


async def imported_by_times(db: Reader, league_id: int) -> list[tuple[Member, int]]:
    """The imported names that have no Discord member, each with its number of times, most first."""
    rows = await db.rows(
        f"""SELECT {_COLUMNS}, (SELECT count(*) FROM times WHERE member_id = members.id) AS times
            FROM members WHERE league_id = ? AND discord_id IS NULL ORDER BY times DESC, id""",
        league_id,
    )
    return [(_member(row), row["times"]) for row in rows]


async def overlaps(db: Reader, member_id: int, latest: int, games: Collection[str]) -> dict[int, tuple[int, int]]:
    """By Discord id: how many of this member's `latest` finishes they finished too, and how many in the same time."""
    rows = await db.rows(
        """SELECT discord_id, count(*), sum(theirs.seconds = own.seconds)
           FROM (SELECT * FROM times WHERE member_id = ? AND seconds IS NOT NULL
                 AND game IN (SELECT value FROM json_each(?)) ORDER BY puzzle DESC LIMIT ?) AS own
           CROSS JOIN times AS theirs USING (league_id, game, puzzle)
           CROSS JOIN members ON members.id = theirs.member_id
           WHERE discord_id IS NOT NULL AND theirs.seconds IS NOT NULL GROUP BY discord_id""",
        member_id,
        json.dumps([*games]),
        latest,
    )
    return {discord_id: (shared, equal) for discord_id, shared, equal in rows}
