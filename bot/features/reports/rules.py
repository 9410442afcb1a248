"""Which reports are due. It is worked out from the clock each time, so it stays right after downtime."""

from calendar import SUNDAY
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from bot.games import MINI, Game
from bot.rules.calendar import closes_at, open_puzzle
from bot.rules.periods import Period, span
from bot.rules.schedule import _DAY, Timetable

_PUNCTUAL = timedelta(hours=1)
_YEAR_IS_NEWS_FOR = timedelta(days=7)


class Kind(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"
    YEARLY = "yearly"


RECAPS = {Kind.WEEKLY: Period.WEEK, Kind.MONTHLY: Period.MONTH}


@dataclass(frozen=True)
class DueReport:
    """A report that is due."""

    kind: Kind
    puzzle: date  # for a recap, the last of its period
    game: Game
    others: tuple["DueReport", ...] = ()  # the other games' puzzles that a daily report covers


def report_key(kind: Kind, game: Game) -> str:
    """The key under which the database notes the latest report of this kind and game that has been dealt with."""
    return kind if game.id == MINI.id else f"{kind} {game.id}"


def due_reports(
    timetable: Timetable,
    set_up_at: datetime,
    settled: Mapping[str, date],
    now: datetime,
    *,
    recaps: bool,
) -> list[DueReport]:
    """What to post now, in order. `settled` has the latest puzzle already dealt with for each `report_key`."""
    slot, game = timetable.last_slot(now), timetable.game
    if slot <= set_up_at:
        return []
    latest = open_puzzle(slot, game) - _DAY
    puzzles = [latest]

    # A puzzle may be open for under 24 hours, so two can close between one slot and the next.
    earlier, slot_before = latest - _DAY, timetable.last_slot(slot - timedelta(seconds=1))
    after_downtime = now - slot > _PUNCTUAL or settled.get(report_key(Kind.DAILY, game), earlier) < earlier - _DAY
    if closes_at(earlier, game) > max(slot_before, set_up_at) and not after_downtime:
        puzzles.insert(0, earlier)

    owed = [
        DueReport(Kind.DAILY, puzzle, game, _unreported(timetable.others, settled, slot) if puzzle == latest else ())
        for puzzle in puzzles
        if settled.get(report_key(Kind.DAILY, game), date.min) < puzzle
    ]
    if not recaps:
        return owed

    # A recap waits until its last day has ended in every game. Like a daily report, it is dropped if downtime outlasts
    # its slot. Two days may have ended since the slot before.
    ended, ended_before = (min(open_puzzle(at, each) for each in timetable.games) - _DAY for at in (slot, slot_before))
    for kind, period in RECAPS.items():
        last = span(period, ended + _DAY, game)[0] - _DAY
        waits = _DAY * (kind is Kind.MONTHLY and last.weekday() == SUNDAY)  # so that no day gets both recaps
        is_news = min(ended_before + _DAY, ended) <= last + waits <= ended and closes_at(last, game) > set_up_at
        if is_news and settled.get(report_key(kind, game), date.min) < last:
            owed.append(DueReport(kind, last, game))

    # The year in review comes only once a year, so unlike the recaps it is still posted after a few days of downtime.
    year_end = date((latest + _DAY).year - 1, 12, 31)
    is_news = latest - year_end < _YEAR_IS_NEWS_FOR and closes_at(year_end, game) > set_up_at
    if is_news and settled.get(report_key(Kind.YEARLY, game), date.min) < year_end:
        owed.append(DueReport(Kind.YEARLY, year_end, game))
    return owed


def _unreported(games: Iterable[Game], settled: Mapping[str, date], slot: datetime) -> tuple[DueReport, ...]:
    """Each game's latest closed puzzle that is not yet reported. If two closed since the last report, both go in."""
    found = []
    for game in games:
        latest = open_puzzle(slot, game) - _DAY
        behind = (latest - settled.get(report_key(Kind.DAILY, game), date.min)).days
        if behind == 2:
            found.append(DueReport(Kind.DAILY, latest - _DAY, game))
        if behind > 0:
            found.append(DueReport(Kind.DAILY, latest, game))
    return tuple(found)
