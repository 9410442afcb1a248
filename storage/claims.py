"""Claims: each post, command, import or admin's decision about a member's time for a puzzle.

The time that counts is worked out from them, and stored in the `times` table.
"""

import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from storage.database import Reader, Transaction
from storage.leagues import moment
from storage.times import Key, Mark, Source

Removal = Literal["undo", "removal"]  # by the member, and by an admin


@dataclass(frozen=True)
class Claim:
    source: Source | Removal
    seconds: int | None  # None is giving up, or a removal
    at: datetime
    late: bool | None = None  # None if it is to be worked out from `at` and the puzzle's close
    message_id: int | None = None
    withdrawn_at: datetime | None = None  # when its message was edited or deleted
    id: int = 0  # the order in which they were stored
    mark: Mark | None = None  # that an imported time came with; any other claim has its mark as its source


def key_of(row: sqlite3.Row) -> Key:
    return Key(row["member_id"], row["game"], date.fromordinal(row["puzzle"]))


def _claim(row: sqlite3.Row) -> Claim:
    late = None if row["late"] is None else bool(row["late"])
    withdrawn_at = row["withdrawn_at"] and moment(row["withdrawn_at"])
    at, mark = moment(row["at"]), row["mark"] and Mark(row["mark"])
    return Claim(row["source"], row["seconds"], at, late, row["message_id"], withdrawn_at, row["id"], mark)


async def add(tx: Transaction, key: Key, claim: Claim) -> None:
    await tx.execute(
        """INSERT INTO claims (member_id, game, puzzle, source, seconds, at, late, message_id, mark)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *key.stored,
        claim.source,
        claim.seconds,
        claim.at.timestamp(),
        claim.late,
        claim.message_id,
        claim.mark,
    )


async def on(db: Reader, key: Key) -> list[Claim]:
    sql = "SELECT * FROM claims WHERE member_id = ? AND game = ? AND puzzle = ? AND NOT parked"
    return [_claim(row) for row in await db.rows(sql, *key.stored)]


async def on_each(db: Reader, keys: Collection[Key]) -> dict[Key, list[Claim]]:
    found: dict[Key, list[Claim]] = {key: [] for key in keys}
    for row in await db.rows(
        """SELECT claims.* FROM json_each(?) CROSS JOIN claims ON member_id = json_extract(value, '$[0]')
           AND game = json_extract(value, '$[1]') AND puzzle = json_extract(value, '$[2]') WHERE NOT parked""",
        json.dumps([key.stored for key in found]),
    ):
        found[key_of(row)].append(_claim(row))
    return found


async def of_member(db: Reader, member_id: int) -> list[tuple[Key, Claim]]:
    rows = await db.rows("SELECT * FROM claims WHERE member_id = ? ORDER BY id", member_id)
    return [(key_of(row), _claim(row)) for row in rows]


async def latest_puzzle(db: Reader, league_id: int, game: str, source: Source, first: date, last: date) -> date | None:
    """The latest puzzle from `first` to `last` on which any member of a league has a claim from this source."""
    found = await db.value(
        """SELECT max(puzzle) FROM members CROSS JOIN claims ON member_id = members.id
           WHERE league_id = ? AND game = ? AND source = ? AND puzzle BETWEEN ? AND ?""",
        league_id,
        game,
        source,
        first.toordinal(),
        last.toordinal(),
    )
    return date.fromordinal(found) if found else None


async def withdraw(tx: Transaction, claim_id: int, at: datetime) -> None:
    await tx.execute("UPDATE claims SET withdrawn_at = ? WHERE id = ?", at.timestamp(), claim_id)


async def delete(tx: Transaction, claim_id: int) -> None:
    await tx.execute("DELETE FROM claims WHERE id = ?", claim_id)
