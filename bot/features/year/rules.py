"""What stands out in a year of a league's times: who won each day, rivalries, and a member's best month."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import combinations

import numpy as np

from bot.games.units import Unit
from bot.rules.ledger import Ledger
from bot.rules.records import HeadToHead, head_to_head

_REGULARS = 30  # rivals are looked for among this many members, those with the most games
_FEWEST_WINS_EACH = 3  # for two members to be rivals
_FEWEST_FINISHES = 10  # for a month to be someone's best


@dataclass(frozen=True)
class Rivalry:
    member: int
    rival: int
    record: HeadToHead  # from the member's side


@dataclass(frozen=True)
class BestMonth:
    first: date
    seconds: float  # the skill model's: the average, adjusted for the puzzles' difficulty


def winners_by_day(ledger: Ledger) -> dict[date, list[int]]:
    wins, winners = ledger.wins(), defaultdict(list)
    for day, member in sorted(zip(wins.days.tolist(), wins.members.tolist(), strict=True)):
        winners[date.fromordinal(day)].append(member)
    return dict(winners)


def closest_rivalry(ledger: Ledger, member: int | None = None) -> Rivalry | None:
    """The pair with the best mix of many meetings and an even score.

    With `member`, only pairs that include them are considered. Without, the member who leads the pair comes first.
    """
    members, games = np.unique(ledger.members, return_counts=True)
    regulars: list[int] = members[np.argsort(-games, kind="stable")[:_REGULARS]].tolist()
    among = ledger.where(np.isin(ledger.members, regulars if member is None else [member, *regulars]))
    pairs = combinations(regulars, 2) if member is None else [(member, other) for other in regulars if other != member]
    rivalries = [Rivalry(one, other, head_to_head(among, one, other)) for one, other in pairs]
    contested = [each for each in rivalries if min(each.record.wins, each.record.losses) >= _FEWEST_WINS_EACH]
    if not contested:
        return None
    closest = max(contested, key=_closeness)
    if member is None and closest.record.wins < closest.record.losses:
        return Rivalry(closest.rival, closest.member, head_to_head(among, closest.rival, closest.member))
    return closest


def _closeness(rivalry: Rivalry) -> float:
    """The trailing side's wins, reduced steeply for an uneven score: 30–28 beats 149–81, and 149–131 beats both."""
    fewer, more = sorted((rivalry.record.wins, rivalry.record.losses))
    return fewer * (fewer / more) ** 3


def best_month(own: Ledger, factors: Mapping[date, float], unit: Unit) -> BestMonth | None:
    """A member's fastest month, adjusted for difficulty. None unless there are two months to compare."""
    finishes, by_month = own.where(own.model_seconds(unit) > 0), defaultdict(list)
    for day, seconds in zip(
        map(date.fromordinal, finishes.days.tolist()), finishes.model_seconds(unit).tolist(), strict=True
    ):
        by_month[day.replace(day=1)].append(seconds / factors.get(day, 1.0))
    months = [
        BestMonth(first, float(np.exp(np.log(times).mean())))
        for first, times in by_month.items()
        if len(times) >= _FEWEST_FINISHES
    ]
    return min(months, key=lambda month: month.seconds) if len(months) > 1 else None
