"""Replays a history a day at a time, predicting who is faster from earlier days alone."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np

from models.api import ModelError, OnProgress, Progress
from models.api.skill import Hindcast, History, Predictions, Priors, Score
from models.skill.arrays import Floats, Ints, Mask
from models.skill.baselines import AverageTime, Elo, Method, TrueSkill
from models.skill.fast import Posterior
from models.skill.forecast import Forecast
from models.skill.parameters import DEFAULT_PRIORS, Model
from models.skill.times import Times

MAX_PAIRS = 2_000_000
MEMORY_DAYS = 730  # older times are left out, so that the cost grows in step with the history
EARLIER_TIMES = 3  # a member is scored only once they have this many earlier times
LEAST_CHANCE = 1e-4


@dataclass(frozen=True)
class Pairs:
    """Every two rows of `times` that share a day, oldest day first."""

    first: Ints
    second: Ints

    @classmethod
    def of(cls, times: Times) -> "Pairs":
        players = np.bincount(times.puzzle)
        if (count := int(np.sum(players * (players - 1) // 2))) > MAX_PAIRS:
            raise ModelError(f"That history has {count:,} pairs to predict, and a backtest takes {MAX_PAIRS:,}.")
        return cls(*np.hstack([rows[np.array(np.triu_indices(len(rows), 1))] for rows in _days(times)]))

    def counted(self, times: Times) -> Mask:
        ready = _scored(times)
        differ = np.not_equal(times.log_seconds[self.first], times.log_seconds[self.second])
        return ready[self.first] & ready[self.second] & differ

    def score(self, times: Times, method: str, chances: Floats) -> Score:
        won = times.log_seconds[self.first] < times.log_seconds[self.second]
        given = np.where(won, chances, 1 - chances)[self.counted(times)]
        return Score(method, float(-np.log(np.maximum(given, LEAST_CHANCE)).mean()), float(np.mean(given > 0.5)))


def backtest(history: History, on_progress: OnProgress, priors: Priors = DEFAULT_PRIORS) -> Hindcast:
    if not history.days:
        raise ModelError("There are no times to predict.")
    model = Model.load(None, priors)
    times = Times.read(history, model)
    pairs = Pairs.of(times)
    ours, inside = replay_model(times, model, on_progress)
    coverage = float(np.nanmean(inside)) if _scored(times).any() else None
    counted = int(pairs.counted(times).sum())
    scores = []
    if counted:
        on_progress(Progress("Replaying the simpler methods"))
        size = len(times.members)
        others: dict[str, Method] = {"TrueSkill": TrueSkill(size)} if find_spec("trueskill") else {}
        others |= {"Elo": Elo(size), "Average time": AverageTime(size)}
        scores = [pairs.score(times, "fiveby", ours)]
        scores += [pairs.score(times, name, replay(times, method)) for name, method in others.items()]
    columns = times.day[pairs.first], times.member_id[pairs.first], times.member_id[pairs.second]
    day, first, second = (array("q", column.tobytes()) for column in columns)
    return Hindcast(counted, scores, coverage, Predictions(day, first, second, array("d", ours.tobytes())))


def replay_model(times: Times, model: Model, on_progress: OnProgress) -> tuple[Floats, Floats]:
    """The chance for each of `Pairs`, and for each time 1 if its 90% interval held it, or NaN if it is not scored."""
    chances, inside = [], np.zeros(len(times), dtype=bool)
    posterior = None
    for done, rows in enumerate(_days(times)):
        if done % 20 == 0:
            on_progress(Progress("Predicting each day", done, len(times.puzzles)))
        day = int(times.day[rows[0]])
        if done:
            latest = times.puzzles[done - 1]
            earlier = times.select((times.day <= latest) & (times.day > latest - MEMORY_DAYS))
            # One day changes the posterior so little that a single round from yesterday's is enough.
            posterior = Posterior(earlier, model, near=posterior, rounds=1)
        forecast = Forecast(posterior, model, times.member_id[rows], day)
        chances.append(forecast.chance_faster(*np.triu_indices(len(rows), 1)))
        below = forecast.given_others(times.log_seconds[rows], times.gave_up[rows]).chance_below(
            times.log_seconds[rows]
        )
        inside[rows] = np.abs(below - 0.5) <= 0.45
    return np.concatenate(chances), np.where(_scored(times), inside, np.nan)


def replay(times: Times, method: Method) -> Floats:
    seconds = np.where(times.gave_up, np.inf, np.exp(times.log_seconds))
    chances = []
    for rows in _days(times):
        members = times.member[rows]
        first, second = np.triu_indices(len(rows), 1)
        chances.append(method.chances(members[first], members[second]))
        method.learn(members, seconds[rows])
    return np.concatenate(chances)


def _days(times: Times) -> Iterator[Ints]:
    yield from np.split(np.argsort(times.day, kind="stable"), np.cumsum(np.bincount(times.puzzle))[:-1])


def _scored(times: Times) -> Mask:
    return ~times.gave_up & (times.games >= EARLIER_TIMES)
