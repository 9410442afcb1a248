"""Who wins the weekly handicap board in real groups, and whether it pays to play a week badly on purpose."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from benchmarks.skill.common import history_files, read
from bot.rules.periods import Period, minimum_games
from bot.rules.standings import by_handicap
from models.api.skill import PAR_WEEKS
from models.skill.arrays import Floats, Mask
from models.skill.fast import Posterior
from models.skill.handicap import ParRule, Pars, against_par, from_best_week
from models.skill.parameters import Model
from models.skill.times import Times

MODEL = Model()
FEWEST_RANKED = 3
SLOWDOWNS = (1.2, 1.5, 3.0)
TRIAL_EVERY = 6  # weeks
Week = dict[int, int]  # each ranked member's points


def from_rating(posterior: Posterior, rating: Floats) -> Pars:
    """The obvious rule, for comparison."""
    return Pars(rating, np.zeros(len(rating)), posterior.noise)


def within(times: Times, monday: date, weeks: int = 1) -> Mask:
    return (times.day >= monday.toordinal()) & (times.day < monday.toordinal() + 7 * weeks)


def week_of(times: Times, monday: date, rule: ParRule) -> Week:
    minimum = minimum_games(Period.WEEK, len(np.unique(times.day[within(times, monday)])))
    found = against_par(times, MODEL, monday, monday + timedelta(6), rule)
    return {each.member: each.points for each in by_handicap([found], minimum) if each.rank}


def contested(times: Times, rule: ParRule) -> dict[date, Week]:
    mondays = sorted({day - timedelta(day.weekday()) for day in map(date.fromordinal, times.puzzles.tolist())})
    weeks = {monday: week_of(times, monday, rule) for monday in mondays}
    return {monday: week for monday, week in weeks.items() if len(week) >= FEWEST_RANKED}


def by_thirds(times: Times, weeks: dict[date, Week]) -> Floats:
    """Wins of the fastest, middle and slowest third of each week's ranked members, by their rating beforehand."""
    wins = np.zeros(3)
    for monday, week in weeks.items():
        before = Posterior(times.select(within(times, monday - timedelta(weeks=PAR_WEEKS), PAR_WEEKS)), MODEL)
        members = np.searchsorted(before.times.members, list(week))
        rating, _ = before.skill_on(members, np.full(len(week), monday.toordinal()))
        won = np.equal(list(week.values()), max(week.values()))[np.argsort(rating)]
        # Each member is cut in three, so that any number of members divides into thirds.
        wins += np.repeat(won / won.sum() / 3, 3).reshape(3, -1).sum(axis=1)
    return wins


def tanking(times: Times, rule: ParRule, weeks: dict[date, Week], slowdown: float, every: int = TRIAL_EVERY) -> Floats:
    """For each trial, the wins that playing one week slower costs a member, and the wins that it buys them later.

    A trial takes one member and week, and slows in turn that week and each of those that set its par. Points become a
    chance of winning by comparison with every week's best rival, which is far less noisy than counting wins.
    """
    to_beat = np.array([max(np.delete([*week.values()], own)) for week in weeks.values() for own in range(len(week))])
    random, trials = np.random.default_rng(1), []
    for monday in list(weeks)[PAR_WEEKS::every]:
        member = int(random.choice(list(weeks[monday])))
        honest, gains = np.mean(weeks[monday][member] > to_beat), []
        for ago in range(PAR_WEEKS + 1):
            rows = (times.member_id == member) & within(times, monday - timedelta(weeks=ago))
            slowed = replace(times, log_seconds=times.log_seconds + rows * np.log(slowdown))
            gains.append(np.mean(week_of(slowed, monday, rule)[member] > to_beat) - honest)
        trials.append((-gains[0], sum(gains[1:])))
    return np.array(trials).reshape(-1, 2)


def main() -> None:
    groups = {file.stem: Times.read(read(file), MODEL) for file in history_files(__doc__)}
    rules = from_best_week, from_rating
    weeks = {(name, rule): contested(times, rule) for name, times in groups.items() for rule in rules}
    wins = {name: by_thirds(times, weeks[name, from_best_week]) for name, times in groups.items()}
    for name, won in (wins | {"all": np.sum([*wins.values()], axis=0)}).items():
        print(f"{name}: {won.sum():.0f} weeks, won by each third from the fastest:", (won / won.sum()).round(2))
    for rule, slowdown in [*((from_best_week, slowdown) for slowdown in SLOWDOWNS), (from_rating, SLOWDOWNS[1])]:
        trials = np.vstack([tanking(times, rule, weeks[name, rule], slowdown) for name, times in groups.items()])
        (cost, gain), error = trials.mean(axis=0), np.diff(trials).std() / np.sqrt(len(trials))
        print(
            f"par {rule.__name__}, a week {slowdown} times as slow, {len(trials)} trials: costs {cost:.3f} wins "
            f"and buys {gain:.3f}; net {gain - cost:+.3f} ± {error:.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
