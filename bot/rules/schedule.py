"""When reports and Stan fits are due. It is worked out from the clock each time, so it stays right after downtime."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.games import MINI, Game
from bot.rules.calendar import NEW_YORK, closes_at, open_puzzle, opens_at

FIT_TIME = time(3)  # in New York, when few are playing
_DAY = timedelta(days=1)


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


def last_fit_slot(now: datetime) -> datetime:
    return Timetable(NEW_YORK, FIT_TIME).last_slot(now)
