"""A league's all-time records in one game. They are computed from the times, so they follow any correction."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from bot.rules.ledger import Ledger
from models.api.skill import rated_weekday

PLACES = 3


@dataclass(frozen=True)
class Fastest:
    member: int
    seconds: int
    puzzle: date


@dataclass(frozen=True)
class Streak:
    member: int
    days: int
    last: date
    is_running: bool


@dataclass(frozen=True)
class CloseFinish:
    puzzle: date
    winners: list[int]
    seconds: int
    runners_up: list[int]  # none in a dead heat
    margin: int


@dataclass(frozen=True)
class LeagueRecords:
    """A member appears at most once in each list. Of two equal records, the earlier one comes first."""

    fastest: list[Fastest]
    by_weekday: list[Fastest]  # from Monday's, for the weekdays that anyone has finished
    streaks: list[Streak]
    win_streaks: list[Streak]
    closest: list[CloseFinish]


def league_records(
    ledger: Ledger, today: date, *, is_scored: bool = False, last_small_saturday: int = 0
) -> LeagueRecords:
    """`today`'s puzzle is still open: its times can be the fastest, but its race is not over.

    A scored game has no weekday records or closest finishes, since its few values would make them all alike.
    """
    finishes, closed = ledger.where(ledger.can_set_record), ledger.before(today)
    weekdays = rated_weekday(finishes.days, last_small_saturday)
    weekdays[weekdays != rated_weekday(finishes.days, 0)] = -1  # a 5x5 Saturday holds no weekday's record
    return LeagueRecords(
        _fastest(finishes, PLACES),
        [best for weekday in range(0 if is_scored else 7) for best in _fastest(finishes.where(weekdays == weekday), 1)],
        _longest_streaks(ledger, today),
        _longest_streaks(closed.wins(), today),
        [] if is_scored else _closest_finishes(closed.where(closed.finished & ~closed.late)),
    )


def _fastest(finishes: Ledger, places: int) -> list[Fastest]:
    found: list[Fastest] = []
    while len(finishes) and len(found) < places:
        seconds = int(finishes.seconds.min())
        equal = finishes.where(finishes.seconds == seconds)
        member, day = int(equal.members[equal.days.argmin()]), int(equal.days.min())
        found.append(Fastest(member, seconds, date.fromordinal(day)))
        finishes = finishes.where(finishes.members != member)
    return found


def _longest_streaks(ledger: Ledger, today: date) -> list[Streak]:
    order = np.lexsort((ledger.days, ledger.members))
    members, days = ledger.members[order], ledger.days[order]
    starts = np.flatnonzero((np.diff(members, prepend=-1) != 0) | (np.diff(days, prepend=-1) != 1))
    lengths = np.diff(starts, append=len(days))
    found: dict[int, Streak] = {}
    for run in np.lexsort((days[starts], -lengths)):
        member, length = int(members[starts[run]]), int(lengths[run])
        if length < 2 or len(found) == PLACES:
            break
        last = date.fromordinal(int(days[starts[run]]) + length - 1)
        found.setdefault(member, Streak(member, length, last, is_running=(today - last).days <= 1))
    return list(found.values())


def _closest_finishes(racing: Ledger) -> list[CloseFinish]:
    """The smallest winning margins. Many are equal, so ties go to the closer third place, and then the later date."""
    order = np.lexsort((racing.seconds, racing.days))
    seconds = racing.seconds[order]
    days, starts, finishers = np.unique(racing.days[order], return_index=True, return_counts=True)
    contested = finishers > 1
    days, starts, finishers = days[contested], starts[contested], finishers[contested]
    margins = seconds[starts + 1] - seconds[starts]
    to_third = np.where(finishers > 2, seconds.take(starts + 2, mode="clip") - seconds[starts], np.inf)
    closest = np.lexsort((-days, to_third, margins))[:PLACES]
    return [_close_finish(racing, date.fromordinal(int(days[race])), int(margins[race])) for race in closest]


def _close_finish(racing: Ledger, puzzle: date, margin: int) -> CloseFinish:
    race = racing.on(puzzle)
    best = int(race.seconds.min())
    runners_up = race.members[race.seconds == best + margin].tolist() if margin else []
    return CloseFinish(puzzle, race.members[race.seconds == best].tolist(), best, runners_up, margin)
