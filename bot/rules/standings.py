"""Who ranks where, on one puzzle, over many, across games, or against their own par."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from bot.games.units import TIMED, Unit
from bot.rules.ledger import Ledger
from models.api.skill import AgainstPar
from storage.times import Mark

POINTS_PER_DEVIATION = 100  # on the handicap board


@dataclass(frozen=True)
class Standing:
    member: int
    seconds: float | None  # None for giving up; over many puzzles, the adjusted average
    rank: int | None = None  # None if late, unfinished or short of games
    late: bool = False
    games: int = 1
    wins: int = 0
    helped: bool = False  # they used Check or Reveal; such a time is also marked late
    mark: Mark | None = None  # on one puzzle


@dataclass(frozen=True)
class AllRounder:
    member: int
    rank: int
    points: int
    by_game: dict[str, int]


@dataclass(frozen=True)
class Handicapped:
    member: int
    points: int  # above zero is better than par
    games: int
    rank: int | None = None  # None if short of games


def ranks(ascending: Iterable[float]) -> list[int]:
    """Ties share a rank, and the next is skipped: 1, 2, 2, 4."""
    first_place: dict[float, int] = {}
    return [first_place.setdefault(score, place) for place, score in enumerate(ascending, start=1)]


def on_one_puzzle(ledger: Ledger) -> list[Standing]:
    columns = (ledger.members, ledger.days, ledger.seconds, ledger.late)
    standings = []
    for member, day, seconds, late in zip(*(column.tolist() for column in columns), strict=True):
        mark, shown = ledger.marks.get((member, day), (None, seconds))
        standings.append(Standing(member, shown or None, late=late, helped=mark is Mark.HELPED, mark=mark))
    return _ranked(standings, minimum_games=1)


def day_by_day(ledger: Ledger, members: Iterable[int]) -> dict[int, dict[date, Standing]]:
    """These members' results on each puzzle, ranked among everyone's."""
    results: dict[int, dict[date, Standing]] = {member: {} for member in members}
    for puzzle in map(date.fromordinal, np.unique(ledger.days).tolist()):
        for standing in on_one_puzzle(ledger.on(puzzle)):
            if standing.member in results:
                results[standing.member][puzzle] = standing
    return results


def over_many_puzzles(
    ledger: Ledger, factors: Mapping[date, float], minimum_games: int, today: date, unit: Unit = TIMED
) -> list[Standing]:
    """Rank by the geometric mean of times divided by their puzzle's difficulty, so skipping hard days gains nothing.

    Giving up gains nothing either: it counts as the slower of the puzzle's slowest finish and the member's own slowest.
    Scores are averaged as the skill model's seconds, which gives the plain mean of each score less its puzzle's effect.
    """
    ledger = ledger.rated
    members, member_of = np.unique(ledger.members, return_inverse=True)
    days, day_of = np.unique(ledger.days, return_inverse=True)
    difficulty = np.array([factors.get(date.fromordinal(day), 1.0) for day in days.tolist()])
    seconds = ledger.model_seconds(unit)
    with np.errstate(divide="ignore"):
        adjusted = np.log(seconds / difficulty[day_of])  # minus infinity for giving up

    day_slowest, own_slowest = np.full(len(days), -np.inf), np.full(len(members), -np.inf)
    np.maximum.at(day_slowest, day_of, adjusted)
    np.maximum.at(own_slowest, member_of, adjusted)
    adjusted = np.where(seconds > 0, adjusted, np.maximum(day_slowest[day_of], own_slowest[member_of]))

    games = np.bincount(member_of)
    averages = np.exp(np.bincount(member_of, adjusted) / games).round(6)  # so that equal records tie exactly
    wins = Counter(ledger.before(today).wins().members.tolist())
    standings = [
        Standing(member, unit.from_model(average) if ever_finished else None, games=played, wins=wins[member])
        for member, average, ever_finished, played in zip(
            members.tolist(), averages.tolist(), np.isfinite(own_slowest).tolist(), games.tolist(), strict=True
        )
    ]
    return _ranked(standings, minimum_games)


def across_games(ledgers: Mapping[str, Ledger]) -> list[AllRounder]:
    """Rank by points: on each puzzle, one for finishing and one for each member beaten. Late times earn none.

    Times of different games cannot be compared, but places can. A game that one member plays alone earns little.
    """
    by_member: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for game, ledger in ledgers.items():
        for member, points in _points(ledger.where(~ledger.late)).items():
            by_member[member][game] = points
    totals = sorted((-sum(by_game.values()), member) for member, by_game in by_member.items())
    places = ranks(total for total, _ in totals)
    return [
        AllRounder(member, place, -total, by_member[member])
        for place, (total, member) in zip(places, totals, strict=True)
    ]


def _points(racing: Ledger) -> dict[int, int]:
    # One number for each time that sorts by puzzle and then from fast to slow, with giving up last.
    slowest = np.iinfo(np.int32).max
    day = racing.days.astype(np.int64) << 32
    keys = day + np.where(racing.finished, racing.seconds, slowest)
    ordered = np.sort(keys)
    beaten = np.searchsorted(ordered, day + slowest, "right") - np.searchsorted(ordered, keys, "right")
    members, member_of = np.unique(racing.members, return_inverse=True)
    points = np.bincount(member_of, racing.finished + beaten).astype(int)
    return dict(zip(members.tolist(), points.tolist(), strict=True))


def by_handicap(by_game: Iterable[Iterable[AgainstPar]], minimum_games: int) -> list[Handicapped]:
    """Best first, and then those who are short of games.

    Points measure a lead against what luck alone gives that member in so many puzzles. So nobody's chance of winning
    grows by being erratic, or by playing fewer days or fewer games.
    """
    results = defaultdict(list)
    for game in by_game:
        for result in game:
            results[result.member].append(result)
    everyone = sorted(map(_added_up, results.values()), key=lambda each: (each.games < minimum_games, -each.points))
    places = ranks(-each.points for each in everyone if each.games >= minimum_games)
    return [replace(each, rank=place) for each, place in zip(everyone, places, strict=False)] + everyone[len(places) :]


def _added_up(results: list[AgainstPar]) -> Handicapped:
    games = sum(each.games for each in results)
    deviations = sum(each.deviations * math.sqrt(each.games / games) for each in results)
    return Handicapped(results[0].member, round(POINTS_PER_DEVIATION * deviations), games)


def _ranked(standings: list[Standing], minimum_games: int) -> list[Standing]:
    """Sort and give ranks: first those who qualify for a rank, fastest first, and then everyone else."""

    def qualifies(standing: Standing) -> bool:
        return standing.seconds is not None and not standing.late and standing.games >= minimum_games

    ordered = sorted(standings, key=lambda standing: (not qualifies(standing), standing.seconds or np.inf))
    places = ranks(standing.seconds or 0 for standing in ordered if qualifies(standing))
    ranked = [replace(standing, rank=place) for standing, place in zip(ordered, places, strict=False)]
    return ranked + ordered[len(ranked) :]
