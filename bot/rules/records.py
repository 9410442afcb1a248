"""Streaks, personal bests and head-to-head records. All are computed from the times, so they follow any correction."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

import numpy as np

from bot.games import Game
from bot.games.units import Scored, Unit
from bot.rules.ledger import Ledger
from storage.times import Mark

FINISHES_BEFORE_A_BEST = 5  # a personal best is announced only after this many finishes


@dataclass(frozen=True)
class Best:
    seconds: int
    puzzle: date


@dataclass(frozen=True)
class Record:
    games: int
    gave_up: int
    wins: int
    best: Best | None  # on the game's typical class of day
    best_saturday: Best | None  # where Saturdays are a class of their own
    streak: int
    longest_streak: int
    win_streak: int
    bests: dict[str, Best] = field(default_factory=dict)  # by class of day
    average: float | None = None  # the plain mean of their finishes, and in a scored game of their losses too


@dataclass(frozen=True)
class Result:
    puzzle: date
    seconds: int | None  # None is giving up
    won: bool
    mark: Mark | None = None


@dataclass(frozen=True)
class NewBest:
    member: int
    seconds: int
    previous: int


@dataclass(frozen=True)
class HeadToHead:
    wins: int
    losses: int
    ties: int


def streaks(ledger: Ledger, puzzle: date) -> dict[int, int]:
    """For each member with a time on `puzzle`, how many puzzles in a row they have one for, counting back."""
    past = ledger.before(puzzle + timedelta(days=1))
    order = np.lexsort((-past.days, past.members))
    members, days = past.members[order], past.days[order]
    steps_back = np.arange(len(members)) - np.searchsorted(members, members)
    unbroken, lengths = np.unique(members[days == puzzle.toordinal() - steps_back], return_counts=True)
    return dict(zip(unbroken.tolist(), lengths.tolist(), strict=True))


def group_streak(ledger: Ledger, puzzle: date) -> int:
    """How many puzzles in a row somebody has played."""
    days = np.unique(ledger.days[ledger.days <= puzzle.toordinal()])[::-1]
    return int(np.sum(days == puzzle.toordinal() - np.arange(len(days))))


def is_milestone(streak: int) -> bool:
    return streak in (7, 10, 14, 30) or (streak > 0 and (streak % 50 == 0 or streak % 365 == 0))


def new_bests(ledger: Ledger, puzzle: date, game: Game) -> list[NewBest]:
    """Who beat their best on this puzzle's class of day."""
    same_kind = ledger.where(ledger.can_set_record).in_class(game.day_class(puzzle), game)
    earlier, results = same_kind.before(puzzle), same_kind.on(puzzle)
    members, member_of, finishes = np.unique(earlier.members, return_inverse=True, return_counts=True)
    fastest = np.full(len(members), np.iinfo(np.int32).max, np.int32)
    np.minimum.at(fastest, member_of, earlier.seconds)
    established = finishes >= FINISHES_BEFORE_A_BEST
    previous = dict(zip(members[established].tolist(), fastest[established].tolist(), strict=True))
    return [
        NewBest(member, seconds, previous[member])
        for seconds, member in sorted(zip(results.seconds.tolist(), results.members.tolist(), strict=True))
        if seconds < previous.get(member, 0)
    ]


def record_of(ledger: Ledger, member: int, today: date, game: Game) -> Record:
    """`today`'s puzzle is still open: nobody has won it, and not having played it yet breaks no streak."""
    own, wins, yesterday = ledger.of(member), ledger.before(today).wins().of(member), today - timedelta(days=1)
    days = np.sort(own.days)
    _, runs = np.unique(days - np.arange(len(days)), return_counts=True)
    bests = {each.name: best for each in game.day_classes if (best := _best(own.in_class(each, game)))}
    return Record(
        games=len(own),
        gave_up=int(np.sum(~own.finished & ~own.marked(*Mark))),
        wins=len(wins),
        best=bests.get(game.day_classes[0].name),
        best_saturday=bests.get("Saturday"),
        streak=streaks(own, today).get(member) or streaks(own, yesterday).get(member, 0),
        longest_streak=int(runs.max(initial=0)),
        win_streak=streaks(wins, yesterday).get(member, 0),
        bests=bests,
        average=_average(own, game.unit),
    )


def _average(own: Ledger, unit: Unit) -> float | None:
    if not isinstance(unit, Scored):
        return float(own.seconds[own.finished].mean()) if own.finished.any() else None
    seconds = own.model_seconds(unit)
    return round(unit.from_model(float(np.exp(np.log(seconds[seconds > 0]).mean()))), 9) if seconds.any() else None


def spread_of(own: Ledger, unit: Scored) -> dict[int | None, int]:
    """How often a member got each score, from the best to a loss. Where none can be lost, up to their own worst."""
    counts = Counter(result or None for result in own.seconds.tolist())
    worst = unit.worst if unit.can_lose else max(map(unit.score_of, filter(None, counts)), default=unit.best)
    results = [unit.result_of(score) for score in range(unit.best, int(worst) + 1)]
    return {result: counts[result] for result in ([*results, None] if unit.can_lose or None in counts else results)}


def latest_results(ledger: Ledger, member: int, today: date, count: int) -> list[Result]:
    """Newest first. Nobody has won `today`'s puzzle, which is still open."""
    own = ledger.of(member)
    latest = sorted(zip(own.days.tolist(), own.seconds.tolist(), strict=True), reverse=True)[:count]
    won = ledger.where(np.isin(ledger.days, [day for day, _ in latest])).before(today).wins().of(member).days
    shown = [(day, *ledger.marks.get((member, day), (None, seconds))) for day, seconds in latest]
    return [
        Result(date.fromordinal(day), None if mark is Mark.HELPED else seconds or None, day in won, mark)
        for day, mark, seconds in shown
    ]


def _best(own: Ledger) -> Best | None:
    finishes = own.where(own.can_set_record)
    if not len(finishes):
        return None
    seconds, day = min(zip(finishes.seconds.tolist(), finishes.days.tolist(), strict=True))
    return Best(seconds, date.fromordinal(day))


def head_to_head(ledger: Ledger, first: int, second: int) -> HeadToHead:
    """Over the puzzles that both played. Any finish beats giving up."""
    one, other = ledger.of(first).rated, ledger.of(second).rated
    _, in_one, in_other = np.intersect1d(one.days, other.days, return_indices=True)
    mine = np.where(one.finished, one.seconds, np.inf)[in_one]
    theirs = np.where(other.finished, other.seconds, np.inf)[in_other]
    return HeadToHead(int(np.sum(mine < theirs)), int(np.sum(mine > theirs)), int(np.sum(mine == theirs)))
