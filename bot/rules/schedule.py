"""When reports and Stan fits are due. It is worked out from the clock each time, so it stays right after downtime."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.games import MINI, Game
from bot.rules.calendar import NEW_YORK, closes_at, open_puzzle, opens_at
from bot.rules.periods import Period, span

FIT_TIME = time(3)  # in New York, when few are playing
_DAY = timedelta(days=1)
_PUNCTUAL = timedelta(hours=1)
_YEAR_IS_NEWS_FOR = timedelta(days=7)


class Kind(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"
    YEARLY = "yearly"


RECAPS = {Kind.WEEKLY: Period.WEEK, Kind.MONTHLY: Period.MONTH}


@dataclass(frozen=True)
class Owed:
    """A report that is due."""

    kind: Kind
    puzzle: date  # for a recap, the last of its period
    game: Game = MINI
    briefs: tuple["Owed", ...] = ()  # the other games' puzzles, which a daily report summarises


def report_key(kind: Kind, game: Game) -> str:
    """The key under which the database notes the latest report of this kind and game that has been dealt with."""
    return kind if game.id == MINI.id else f"{kind} {game.id}"


@dataclass(frozen=True)
class Timetable:
    """When a league's reports go out: daily at the time `at`, or else as each puzzle closes. Each moment is a slot."""

    zone: ZoneInfo
    at: time | None = None
    game: Game = MINI  # the league's main one
    waits_for: Game | None = None  # a slot that falls in this game's overtime is put off to the end of it

    def last_slot(self, now: datetime) -> datetime:
        return max(slot for slot in self._slots_around(now) if slot <= now)

    def next_slot(self, now: datetime) -> datetime:
        return min(slot for slot in self._slots_around(now) if slot > now)

    def _slots_around(self, now: datetime) -> list[datetime]:
        """One a day: when the clocks change, a skipped time comes an hour later and a repeated one comes once."""
        if self.at is None:
            slots = [closes_at(open_puzzle(now, self.game) + days * _DAY, self.game) for days in range(-3, 1)]
        else:
            today = now.astimezone(self.zone).date()
            slots = [datetime.combine(today + days * _DAY, self.at, self.zone).astimezone(UTC) for days in range(-2, 3)]
        if game := self.waits_for:
            return [max(slot, opens_at(open_puzzle(slot, game), game) + game.overtime) for slot in slots]
        return slots


def owed_reports(
    timetable: Timetable,
    set_up_at: datetime,
    settled: Mapping[str, date],
    now: datetime,
    *,
    recaps: bool,
    others: Iterable[Game] = (),
) -> list[Owed]:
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

    owed = []
    for puzzle in puzzles:
        kinds = [Kind.DAILY, *(kind for kind, period in RECAPS.items() if recaps and span(period, puzzle)[1] == puzzle)]
        owed += [
            Owed(kind, puzzle, game, _briefs(others, settled, slot) if (kind, puzzle) == (Kind.DAILY, latest) else ())
            for kind in kinds
            if settled.get(report_key(kind, game), date.min) < puzzle
        ]

    # The year in review comes only once a year, so unlike the recaps it is still posted after a few days of downtime.
    year_end = date((latest + _DAY).year - 1, 12, 31)
    is_news = latest - year_end < _YEAR_IS_NEWS_FOR and closes_at(year_end, game) > set_up_at
    if recaps and is_news and settled.get(report_key(Kind.YEARLY, game), date.min) < year_end:
        owed.append(Owed(Kind.YEARLY, year_end, game))
    return owed


def _briefs(games: Iterable[Game], settled: Mapping[str, date], slot: datetime) -> tuple[Owed, ...]:
    """Each game's latest closed puzzle that is not yet reported. If two closed since the last report, both go in."""
    briefs = []
    for game in games:
        latest = open_puzzle(slot, game) - _DAY
        behind = (latest - settled.get(report_key(Kind.DAILY, game), date.min)).days
        if behind == 2:
            briefs.append(Owed(Kind.DAILY, latest - _DAY, game))
        if behind > 0:
            briefs.append(Owed(Kind.DAILY, latest, game))
    return tuple(briefs)


def last_fit_slot(now: datetime) -> datetime:
    return Timetable(NEW_YORK, FIT_TIME).last_slot(now)
