"""Each member's par for a week, set from earlier weeks alone, and how their times then compare with it.

Par is not the member's rating. A rating follows every time, so a week played badly on purpose would make many later
weeks easier, which is worth far more than the one week given away. Par follows the member's best recent week instead,
as a golf handicap follows the best rounds, so a bad week does not count however bad it is. A best week is partly luck,
and that much is given back: par is as likely to be above a member's true level as below it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
from scipy import special

from models.api import ModelError
from models.api.skill import PAR_TIMES, PAR_WEEKS, AgainstPar
from models.skill.arrays import Floats, Ints, Mask, look_up
from models.skill.fast import Posterior
from models.skill.forecast import Forecast
from models.skill.parameters import Model
from models.skill.times import Times

WILDEST = 3  # in units of the league's noise: a time further than this from its member's rating counts as this far
BORROWED_DAYS = 3  # a member's spread is estimated as if they had also played this many days with the league's
LEAST_SPREAD = 0.7  # of the league's noise. Otherwise someone whose result never varies would win by a hair's gain
MAX_TIMES_READ = 2_000_000  # over all of a board's weeks


@dataclass(frozen=True)
class Pars:
    """For each member of a posterior, in log seconds on a typical puzzle."""

    level: Floats
    doubt: Floats  # the standard deviation of `level`
    spread: Floats  # and that of one day's time


ParRule = Callable[[Posterior, Floats], Pars]  # from the earlier weeks' posterior, and each member's rating after them


def from_best_week(posterior: Posterior, rating: Floats) -> Pars:
    times, noise = posterior.times, posterior.model.scales.noise
    difficulty = posterior.sensitivity[times.member] * posterior.verdict
    adjusted = _tamed(times.log_seconds - difficulty, times.gave_up, rating[times.member], noise)

    # A spell is one member's times in one week. Rows are ordered by member and then by day, so a spell's are together.
    starts = (np.diff(times.member, prepend=-1) != 0) | (np.diff(_monday(times.day), prepend=-1) != 0)
    spell, owner = np.cumsum(starts) - 1, times.member[starts]
    days, weeks = np.bincount(spell), np.bincount(owner)
    average = np.bincount(spell, adjusted) / days
    squares = times.by_member((adjusted - average[spell]) ** 2) + BORROWED_DAYS * noise**2
    spread = np.sqrt(squares / (np.bincount(times.member) - weeks + BORROWED_DAYS))

    error = spread[owner] / np.sqrt(days)
    luckiest = special.ndtri(0.5 ** (1 / weeks))  # the median of the largest of so many standard normal draws
    level = average + luckiest[owner] * error
    best = np.lexsort((level, owner))[np.cumsum(weeks) - weeks]
    # The variance of the largest of n such draws is close to 1 / sqrt(n).
    return Pars(level[best], error[best] / weeks**0.25, np.maximum(spread, LEAST_SPREAD * noise))


def against_par(
    times: Times, model: Model, first: date, last: date, rule: ParRule = from_best_week
) -> list[AgainstPar]:
    """For each member who played from `first` to `last` while they had a par."""
    played = times.select((times.day >= first.toordinal()) & (times.day <= last.toordinal()))
    mondays = np.unique(_monday(played.day)).tolist()
    if sum(np.count_nonzero(_setting_par(times, monday)) for monday in mondays) > MAX_TIMES_READ:
        raise ModelError("This league is too large for so long a handicap board. Pick a shorter period.")
    totals = np.zeros((4, len(played.members)))
    for monday in mondays:
        earlier, week = times.select(_setting_par(times, monday)), played.select(_monday(played.day) == monday)
        for members, columns in _days_of(week, Posterior(earlier, model), rule) if earlier else ():
            totals[:, np.searchsorted(played.members, members)] += columns
    # Days are independent, but an error in par is the same on each.
    return [
        AgainstPar(member, int(games), lead, variance + doubt**2)
        for member, (games, lead, variance, doubt) in zip(played.members.tolist(), totals.T.tolist(), strict=True)
        if games
    ]


def _days_of(week: Times, before: Posterior, rule: ParRule) -> Iterator[tuple[Ints, Floats]]:
    """Each day's players who have a par, and four rows: 1 for the game, their lead, its variance, and par's doubt."""
    earlier, model = before.times, before.model
    everyone = np.arange(len(earlier.members))
    rating, _ = before.skill_on(everyone, np.full(len(everyone), _monday(week.day)[0]))
    pars, has_par = rule(before, rating), earlier.by_member(~earlier.gave_up) >= PAR_TIMES
    for day in week.puzzles.tolist():
        today = week.select(week.day == day)
        forecast = Forecast(before, model, today.members, day)
        difficulty = forecast.given_others(today.log_seconds, today.gave_up).median - forecast.skill
        place, known = look_up(earlier.members, today.members)
        adjusted = _tamed(today.log_seconds - difficulty, today.gave_up, rating[place], model.scales.noise)
        columns = [np.ones(len(place)), pars.level[place] - adjusted, pars.spread[place] ** 2, pars.doubt[place]]
        counts = known & has_par[place]
        yield today.members[counts], np.array(columns)[:, counts]


def _tamed(adjusted: Floats, gave_up: Mask, rating: Floats, noise: float) -> Floats:
    """A typo or a forgotten timer does not decide a week, and giving up is as bad as any time can be."""
    reach = WILDEST * noise
    return np.clip(np.where(gave_up, np.inf, adjusted), rating - reach, rating + reach)


def _setting_par(times: Times, monday: int) -> Mask:
    return (times.day < monday) & (times.day >= monday - 7 * PAR_WEEKS)


def _monday(days: Ints) -> Ints:
    return days - (days - 1) % 7  # day 1 was a Monday
