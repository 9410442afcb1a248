"""Clues of the bot's own puzzles that members have objected to. A flag outlasts its member, with no link to them."""

from dataclasses import dataclass
from datetime import datetime

from storage.database import Reader, Transaction
from storage.leagues import moment


@dataclass(frozen=True)
class Flag:
    answer: str
    clue: str
    at: datetime


@dataclass(frozen=True)
class FlaggedClue:
    answer: str
    clue: str
    flags: int
    leagues: int
    last_flagged: datetime


async def add(tx: Transaction, league_id: int, member_id: int, flag: Flag) -> None:
    sql = "INSERT OR IGNORE INTO flags (league_id, member_id, answer, clue, at) VALUES (?, ?, ?, ?, ?)"
    await tx.execute(sql, league_id, member_id, flag.answer, flag.clue, flag.at.timestamp())


async def delete(tx: Transaction, member_id: int, clue: str) -> None:
    await tx.execute("DELETE FROM flags WHERE member_id = ? AND clue = ?", member_id, clue)


async def of_member(db: Reader, member_id: int) -> list[Flag]:
    rows = await db.rows("SELECT answer, clue, at FROM flags WHERE member_id = ? ORDER BY at", member_id)
    return [Flag(answer, clue, moment(at)) for answer, clue, at in rows]


async def tally(db: Reader, league_id: int | None = None) -> list[FlaggedClue]:
    """One league's flagged clues, or everyone's. The most flagged come first."""
    rows = await db.rows(
        f"""SELECT answer, clue, count(*), count(DISTINCT league_id), max(at) FROM flags
            WHERE {"? IS NULL" if league_id is None else "league_id = ?"}
            GROUP BY answer, clue ORDER BY 3 DESC, 5 DESC""",
        league_id,
    )
    return [FlaggedClue(answer, clue, flags, leagues, moment(at)) for answer, clue, flags, leagues, at in rows]
