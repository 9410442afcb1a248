"""Ranking members by how far they beat their own par, in one game or across several."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.rules.standings import ranks
from models.api.skill import AgainstPar

POINTS_PER_DEVIATION = 100


@dataclass(frozen=True)
class Handicapped:
    member: int
    points: int  # above zero is better than par
    games: int
    rank: int | None = None  # None if short of games


def ranked(by_game: Iterable[Iterable[AgainstPar]], minimum_games: int) -> list[Handicapped]:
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
