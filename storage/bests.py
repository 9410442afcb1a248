"""Whether a stored time is the fastest of its kind.

It is asked of every new time, so each search stops at the first time that is as fast, which is seldom far off.
"""

from collections.abc import Iterable
from typing import NamedTuple

from storage.database import Reader
from storage.times import SET_NO_RECORD, Key


class Beaten(NamedTuple):
    league: bool
    league_on_weekday: bool
    own: bool


def _may_set_record(time: str) -> str:
    """Not written with NOT IN, for which SQLite builds a temporary table each time that the query runs."""
    return " AND ".join([f"{time}.seconds IS NOT NULL", *(f"{time}.source != '{each}'" for each in SET_NO_RECORD)])


def _beats(index: str, condition: str) -> str:
    """SQL for whether `new` beats every other finish that meets the condition, and those cover ?4 other puzzles."""
    others = f"""FROM times AS old {index} CROSS JOIN members ON members.id = old.member_id
                 WHERE (old.league_id, old.game) = (new.league_id, ?2) AND {condition}
                 AND (old.member_id != ?1 OR old.puzzle != ?3)
                 AND {_may_set_record("old")} AND NOT members.excluded"""
    puzzles = f"SELECT DISTINCT old.puzzle {others} AND old.puzzle != ?3 LIMIT ?4"
    return f"iif(EXISTS (SELECT 1 {others} AND old.seconds <= new.seconds), 0, (SELECT count(*) FROM ({puzzles})) = ?4)"


def _is_small_saturday(puzzle: str) -> str:
    return f"({puzzle} <= ?6 AND {puzzle} % 7 = 6)"


_SAME_WEEKDAY = f"old.puzzle % 7 = ?3 % 7 AND NOT {_is_small_saturday('old.puzzle')}"
_SAME_CLASS = f"?5 & (1 << ((old.puzzle - 1) % 7 + {_is_small_saturday('old.puzzle')}))"
_BEATEN = f"""
    SELECT {_beats("", "TRUE")},
           NOT {_is_small_saturday("?3")} AND {_beats("", _SAME_WEEKDAY)},
           {_beats("INDEXED BY times_by_member", f"old.member_id = ?1 AND {_SAME_CLASS}")}
    FROM members AS own JOIN times AS new ON (new.league_id, new.member_id) = (own.league_id, own.id)
    WHERE own.id = ?1 AND NOT own.excluded
    AND new.game = ?2 AND new.puzzle = ?3 AND {_may_set_record("new")}"""


async def beaten_by(
    db: Reader, key: Key, weekdays: Iterable[int], last_small_saturday: int, fewest_puzzles: int
) -> Beaten:
    """The member's own best is taken over `weekdays`, with Monday as 0. A best of too few puzzles is not beaten.

    Saturdays up to the date ordinal `last_small_saturday` count as Sundays for that, and hold no weekday's record.
    """
    row = await db.row(
        _BEATEN, *key.stored, fewest_puzzles, sum(1 << weekday for weekday in weekdays), last_small_saturday
    )
    return Beaten(*map(bool, row or (0, 0, 0)))
