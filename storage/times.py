"""Times: at most one for each member, game and puzzle. Each is the stored result of the claims on it."""

import sqlite3
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

from storage.database import Reader, Transaction
from storage.leagues import moment

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Mark(StrEnum):
    """What sets a solve apart, from the mildest. All but the last are for the bot's own Mini.

    It is stored as its time's source, even if that was imported. All but the first are late too, and so never win.
    """

    PAGE = "page"  # the page's clock differed from the bot's
    PAUSED = "paused"  # it is averaged and rated, but sets no record
    INTERRUPTED = "interrupted"  # the bot was away, so the time is only shown
    REPEAT = "repeat"  # the member had seen the puzzle before, so the time is only shown
    HELPED = "helped"  # it is shown, and counts as giving up
    HINTED = "hinted"  # a share says that hints were used; it is averaged and rated, but sets no record


MARKS = {mark.value: mark for mark in Mark}
SET_NO_RECORD = (Mark.PAUSED, Mark.INTERRUPTED, Mark.REPEAT, Mark.HELPED, Mark.HINTED)

Source = (
    Literal["share", "typed", "screenshot", "command", "admin", "import"]
    | Literal["hinted", "summary"]  # a share that used hints, and another app's list of a group's results
    | Literal["solve", "page", "paused", "interrupted", "repeat", "helped"]  # timed by the bot
)
_NO_FINISH = "source IN ('interrupted', 'repeat', 'helped')"
_PAGE = 20_000
_ONE = "league_id = ? AND member_id = ? AND game = ? AND puzzle = ?"
_PUT = """INSERT OR REPLACE INTO times
          (league_id, game, puzzle, member_id, seconds, late, source, recorded_at, message_id)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""


class Key(NamedTuple):
    """Which time is meant: one member's, for one puzzle."""

    member_id: int
    game: str
    puzzle: date

    @property
    def stored(self) -> tuple[int, str, int]:
        return self.member_id, self.game, self.puzzle.toordinal()


@dataclass(frozen=True)
class Time:
    member_id: int
    puzzle: date
    seconds: int | None  # None is giving up
    late: bool
    source: Source
    recorded_at: datetime
    message_id: int | None
    game: str


class Columns(NamedTuple):
    members: "NDArray[np.int32]"
    days: "NDArray[np.int32]"  # date ordinals, in order
    seconds: "NDArray[np.int32]"  # 0 is giving up
    late: "NDArray[np.bool_]"


def _time(row: sqlite3.Row) -> Time:
    return Time(
        row["member_id"],
        date.fromordinal(row["puzzle"]),
        row["seconds"],
        bool(row["late"]),
        row["source"],
        moment(row["recorded_at"]),
        row["message_id"],
        row["game"],
    )


def _values(league_id: int, time: Time) -> tuple[object, ...]:
    key = league_id, time.game, time.puzzle.toordinal(), time.member_id
    return *key, time.seconds, time.late, time.source, time.recorded_at.timestamp(), time.message_id


async def recent(
    db: Reader, league_id: int, member_id: int, puzzle: date, game: str, count: int
) -> list[tuple[date, int]]:
    """A member's latest finishes in a game before this puzzle, as puzzles and seconds."""
    rows = await db.rows(
        """SELECT puzzle, seconds FROM times INDEXED BY times_by_member
           WHERE member_id = ? AND league_id = ? AND game = ? AND puzzle < ? AND seconds IS NOT NULL
           ORDER BY puzzle DESC LIMIT ?""",
        member_id,
        league_id,
        game,
        puzzle.toordinal(),
        count,
    )
    return [(date.fromordinal(puzzle), seconds) for puzzle, seconds in rows]


async def get(db: Reader, league_id: int, key: Key) -> Time | None:
    row = await db.row(f"SELECT * FROM times WHERE {_ONE}", league_id, *key.stored)
    return _time(row) if row else None


async def put(tx: Transaction, league_id: int, time: Time) -> None:
    await tx.execute(_PUT, *_values(league_id, time))


async def delete(tx: Transaction, league_id: int, key: Key) -> None:
    await tx.execute(f"DELETE FROM times WHERE {_ONE}", league_id, *key.stored)


async def replace_many(
    tx: Transaction, league_id: int, old: Iterable[tuple[int, str, int]], new: Iterable[Time]
) -> None:
    """`old` has the member, game and puzzle's ordinal of each time that goes."""
    await tx.execute_many(f"DELETE FROM times WHERE {_ONE}", ((league_id, *key) for key in old))
    await tx.execute_many(_PUT, (_values(league_id, time) for time in new))


async def games(db: Reader, league_id: int) -> dict[str, int]:
    """How many times the league has in each game."""
    return dict(map(tuple, await db.rows("SELECT game, count(*) FROM times WHERE league_id = ? GROUP BY 1", league_id)))


async def of_member(db: Reader, member_id: int) -> list[Time]:
    return [_time(row) for row in await db.rows("SELECT * FROM times WHERE member_id = ? ORDER BY puzzle", member_id)]


async def count(db: Reader, league_id: int) -> int:
    return int(await db.value("SELECT count(*) FROM times WHERE league_id = ?", league_id))


async def latest_puzzle(db: Reader, league_id: int, last: date, game: str) -> date | None:
    """The latest up to `last` with a time that counts."""
    found = await db.value(
        """SELECT puzzle FROM times JOIN members ON members.id = member_id
           WHERE times.league_id = ? AND game = ? AND puzzle <= ? AND NOT excluded ORDER BY puzzle DESC LIMIT 1""",
        league_id,
        game,
        last.toordinal(),
    )
    return date.fromordinal(found) if found else None


async def columns(db: Reader, league_id: int, game: str, first: date = date.min, last: date = date.max) -> Columns:
    """The times that count, which leaves out excluded members'. A time that is only shown has no seconds here.

    SQLite packs each time into one integer and returns them as one string, so that no Python object is made for a row.
    """
    import numpy as np  # late, since it would slow the start of most commands

    packed = await db.value(
        f"""SELECT group_concat((member_id << 38) | (puzzle << 18) | late
                               | (iif(late AND {_NO_FINISH}, 0, coalesce(seconds, 0)) << 1))
           FROM times WHERE league_id = ?1 AND game = ?4 AND puzzle BETWEEN ?2 AND ?3
           AND member_id NOT IN (SELECT id FROM members WHERE league_id = ?1 AND excluded)""",
        league_id,
        first.toordinal(),
        last.toordinal(),
        game,
    )
    rows = np.fromstring(packed or "", dtype=np.int64, sep=",")

    def field(shift: int, bits: int) -> "NDArray[np.int32]":
        return (rows >> shift & (1 << bits) - 1).astype(np.int32)

    return Columns(field(38, 25), field(18, 20), field(1, 17), field(0, 1).astype(np.bool_))


async def marked(
    db: Reader, league_id: int, first: date, last: date, game: str
) -> dict[tuple[int, int], tuple[Mark, int]]:
    """The mark and the seconds of each marked solve, by member and date ordinal."""
    rows = await db.rows(
        f"""SELECT member_id, puzzle, source, coalesce(seconds, 0) FROM times
            WHERE league_id = ? AND game = ? AND puzzle BETWEEN ? AND ? AND source IN ({", ".join("?" * len(Mark))})""",
        league_id,
        game,
        first.toordinal(),
        last.toordinal(),
        *Mark,
    )
    return {(member, day): (Mark(source), seconds) for member, day, source, seconds in rows}


async def place(db: Reader, league_id: int, member_id: int, puzzle: date, game: str) -> tuple[int | None, int]:
    """A member's rank on a puzzle, if they are in its race, and how many are."""
    (row,) = await db.rows(
        """WITH race AS (SELECT member_id, seconds FROM times JOIN members ON members.id = member_id
                         WHERE times.league_id = ?1 AND game = ?3 AND puzzle = ?4
                         AND seconds IS NOT NULL AND NOT late AND NOT excluded)
           SELECT (SELECT 1 + (SELECT count(*) FROM race WHERE seconds < own.seconds)
                   FROM race AS own WHERE member_id = ?2), count(*) FROM race""",
        league_id,
        member_id,
        game,
        puzzle.toordinal(),
    )
    return row[0], row[1]


async def pages(
    db: Reader, league_id: int, game: str
) -> AsyncIterator[list[tuple[int, date, int | None, bool, Mark | None]]]:
    """A game's times as (member, puzzle, seconds, late, mark), oldest first, a bounded number at once.

    A helped solve is given as giving up, as it counts. A reader of the export would take its seconds for a finish.
    An interrupted or repeated solve counts as neither, and is left out.
    """
    after = (0, 0)
    while rows := await db.rows(
        """SELECT member_id, puzzle, iif(source = 'helped', NULL, seconds), late, source FROM times
           WHERE league_id = ? AND game = ? AND (puzzle, member_id) > (?, ?)
           AND source NOT IN ('interrupted', 'repeat') ORDER BY puzzle, member_id LIMIT ?""",
        league_id,
        game,
        *after,
        _PAGE,
    ):
        yield [
            (member, date.fromordinal(puzzle), seconds, bool(late), MARKS.get(source))
            for member, puzzle, seconds, late, source in rows
        ]
        after = rows[-1]["puzzle"], rows[-1]["member_id"]
