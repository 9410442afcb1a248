"""Who has begun and who has ended a recent puzzle of the bot's own, so that nobody gets a second ranked try.

A restore and a request to be forgotten both delete solves. These digests stay, and the register has a copy of them.
"""

import hashlib
from datetime import date
from typing import Literal

from storage.database import Reader, Transaction
from storage.puzzles import Puzzle

Step = Literal["begun", "ended"]
_ONE = "(league_id, puzzle, digest) = (?, ?, ?)"


def _key(puzzle: Puzzle, discord_id: int, step: Step) -> tuple[int, int, str]:
    """The solution is part of it, since a restore may leave the day with a new puzzle that nobody has seen."""
    digest = hashlib.sha256(f"{step}:{puzzle.packed.grid}:{discord_id}".encode()).hexdigest()
    return puzzle.league_id, puzzle.day.toordinal(), digest


async def has(db: Reader, puzzle: Puzzle, discord_id: int, step: Step) -> bool:
    return bool(await db.value(f"SELECT 1 FROM tries WHERE {_ONE}", *_key(puzzle, discord_id, step)))


async def add(tx: Transaction, puzzle: Puzzle, discord_id: int, step: Step) -> bool:
    """Whether it is new."""
    return bool(await tx.execute("INSERT OR IGNORE INTO tries VALUES (?, ?, ?)", *_key(puzzle, discord_id, step)))


async def delete(tx: Transaction, puzzle: Puzzle, discord_id: int, step: Step) -> None:
    await tx.execute(f"DELETE FROM tries WHERE {_ONE}", *_key(puzzle, discord_id, step))


async def delete_before(tx: Transaction, day: date) -> None:
    await tx.execute("DELETE FROM tries WHERE puzzle < ?", day.toordinal())
