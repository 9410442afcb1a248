"""The times of day for reports, reminders and Stan fits: reading one, and when it last came or comes next.

That is worked out from the clock each time, so it stays right after downtime.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.games import Game
from bot.games.game import NEW_YORK
from bot.rules.calendar import closes_at, open_puzzle, opens_at

FIT_TIME = time(3)  # in New York, when few are playing
_DAY = timedelta(days=1)
_TIME_OF_DAY = re.compile(r"(\d{1,2})(?:[:.](\d\d))? ?([ap]m)?")


@dataclass(frozen=True)
class Timetable:
    """When a league's reports go out: daily at the time `at`, or else as each day ends. Each moment is a slot.

    A day ends when the last of its games' puzzles closes.
    """

    zone: ZoneInfo
    game: Game  # the league's main one
    at: time | None = None
    others: tuple[Game, ...] = ()

    @property
    def games(self) -> tuple[Game, ...]:
        return self.game, *self.others

    def last_slot(self, now: datetime) -> datetime:
        return max(slot for slot in self._slots_around(now) if slot <= now)

    def next_slot(self, now: datetime) -> datetime:
        return min(slot for slot in self._slots_around(now) if slot > now)

    def _slots_around(self, now: datetime) -> list[datetime]:
        if self.at is None:
            days = [open_puzzle(now, self.game) + offset * _DAY for offset in range(-3, 1)]
            slots = [max(closes_at(day, game) for game in self.games) for day in days]
        else:
            slots = _daily_around(now, self.at, self.zone)
        for game in (each for each in self.games if each.overtime):  # a slot in the overtime is put off to its end
            slots = [max(slot, opens_at(open_puzzle(slot, game), game) + game.overtime) for slot in slots]
        return slots


def last_fit_slot(now: datetime) -> datetime:
    return last_daily_slot(now, FIT_TIME, NEW_YORK)


def last_daily_slot(now: datetime, at: time, zone: ZoneInfo) -> datetime:
    return max(slot for slot in _daily_around(now, at, zone) if slot <= now)


def _daily_around(now: datetime, at: time, zone: ZoneInfo) -> list[datetime]:
    """One a day: when the clocks change, a skipped time comes an hour later and a repeated one comes once."""
    today = now.astimezone(zone).date()
    return [datetime.combine(today + days * _DAY, at, zone).astimezone(UTC) for days in range(-2, 3)]


def parse_report_time(text: str) -> time | None:
    """A time of day, or None for "close", which means reporting as each puzzle closes."""
    if (at := parse_time_of_day(text)) or text.strip().lower() == "close":
        return at
    raise UserError("That is not a time of day. Write it like `08:30`, or `close` to report when each puzzle closes.")


def parse_time_of_day(text: str) -> time | None:
    """Read a time such as 17:30 or 5pm. None for any other text."""
    if (match := _TIME_OF_DAY.fullmatch(text.strip().lower())) and (match[2] or match[3]):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    return None
