"""The fast engine's posterior, in the terms that members see."""

from datetime import date

import numpy as np
from scipy import special

from models.api import ModelError
from models.api.skill import Expectation, Interval, Profile, PuzzleDifficulty, PuzzleReview, Rating, Trace
from models.skill.arrays import Floats, Ints
from models.skill.fast import Posterior
from models.skill.forecast import Forecast
from models.skill.parameters import Model
from models.skill.paths import Paths, Precision
from models.skill.times import Times

SETTLED_FINISHES = 7  # a rating is provisional with fewer
TREND_DAYS = 30
IMPROVING_DAYS = 90
SHORTEST_COMPARISON = 7  # days
CURVE_POINTS = 200
_Z90 = float(special.ndtri(0.95))


def ratings(posterior: Posterior, today: date) -> list[Rating]:
    times = posterior.times
    everyone = np.arange(len(times.members))
    now = np.full(len(everyone), today.toordinal())
    skill, variance = posterior.rating_on(everyone, now)
    earlier, _ = posterior.skill_on(everyone, np.maximum(now - TREND_DAYS, times.day[times.first_row]))
    columns = zip(
        times.members.tolist(),
        _intervals(skill, variance),
        np.expm1(skill - earlier).tolist(),
        (times.last_row - times.first_row + 1).tolist(),
        map(date.fromordinal, times.day[times.last_row].tolist()),
        _provisional(times),
        strict=True,
    )
    return sorted((Rating(*row) for row in columns), key=lambda rating: rating.typical.median)


def puzzles(posterior: Posterior) -> list[PuzzleDifficulty]:
    columns = zip(
        map(date.fromordinal, posterior.times.puzzles.tolist()),
        _intervals(posterior.difficulty, posterior.difficulty_variance()),
        np.exp(posterior.difficulty - posterior.usual).tolist(),
        np.bincount(posterior.times.puzzle).tolist(),
        strict=True,
    )
    return [PuzzleDifficulty(*row) for row in columns]


def review(times: Times, model: Model, puzzle: date) -> PuzzleReview:
    day = puzzle.toordinal()
    today, earlier = times.select(times.day == day), times.select(times.day < day)
    if not today:
        raise ModelError(f"Nobody has a time for {puzzle}.")
    before = Posterior(earlier, model) if earlier else None
    after = Posterior(times.select(times.day <= day), model, near=before)
    forecast = Forecast(before, model, today.members, day)
    expected = forecast.given_others(today.log_seconds, today.gave_up)
    member = np.searchsorted(after.times.members, today.members)
    skill_after, _ = after.skill_on(member, np.full(len(member), day))
    provisional = _provisional(after.times)
    columns = zip(
        today.members.tolist(),
        map(Interval, *(np.exp(expected.quantile(chance)).tolist() for chance in (0.5, 0.05, 0.95))),
        np.where(today.gave_up, 1.0, expected.chance_below(today.log_seconds)).tolist(),
        [float(np.exp(skill)) if known else None for skill, known in zip(forecast.skill, forecast.known, strict=True)],
        np.exp(skill_after).tolist(),
        [provisional[place] for place in member],
        strict=True,
    )
    return PuzzleReview(puzzles(after)[-1], [Expectation(*row) for row in columns])


def profile(posterior: Posterior, member_id: int, today: date) -> Profile:
    times = posterior.times
    own = times.member_id == member_id
    if not own.any():
        raise ModelError("That member has no times yet.")
    days, member = times.day[own], int(times.member[own][0])
    adjusted = np.exp(times.log_seconds - posterior.expected() + posterior.skill)
    finished = own & ~times.gave_up
    path = _OwnPath(posterior, member)
    end = max(today.toordinal(), days[-1])
    shown = np.unique(np.linspace(days[0], end, CURVE_POINTS).round().astype(np.int64))
    span = min(IMPROVING_DAYS, int(days[-1] - days[0]))
    if span < SHORTEST_COMPARISON or np.count_nonzero(finished) < SETTLED_FINISHES:
        span = 0
    two_in_three = float(np.ptp(posterior.model.luck.quantile(np.array([1, 5]) / 6))) / 2
    return Profile(
        rating=next(rating for rating in ratings(posterior, today) if rating.member == member_id),
        curve=list(zip(map(date.fromordinal, shown.tolist()), path.intervals(shown), strict=True)),
        adjusted=list(
            zip(map(date.fromordinal, times.day[finished].tolist()), adjusted[finished].tolist(), strict=True)
        ),
        spread=float(np.exp(two_in_three * posterior.noise[member])),
        league_spread=float(np.exp(two_in_three * np.median(posterior.noise))),
        chance_improving=path.chance_faster(end, than=end - span) if span else 0.5,
        improving_days=span,
    )


def traces(posterior: Posterior, member_ids: tuple[int, ...], since: date, points: int) -> dict[int, Trace]:
    times = posterior.times
    rows = np.flatnonzero(np.isin(times.member_id, member_ids) & (times.day >= since.toordinal()))
    members, first = np.unique(times.member[rows], return_index=True)  # a member's rows are in order of day
    days = np.linspace(times.day[rows[first]], times.day[times.last_row[members]], points, axis=1).round()
    member, day = np.repeat(members, points), days.astype(np.int64).ravel()
    skill = (
        posterior.paths.matrix(posterior.paths.locate(member, day, times.games_by(member, day))) @ posterior.unknowns
    )
    found: dict[int, dict[date, float]] = {}
    for member_id, ordinal, seconds in zip(
        times.members[member].tolist(), day.tolist(), np.exp(skill).tolist(), strict=True
    ):
        found.setdefault(member_id, {})[date.fromordinal(ordinal)] = seconds
    return {member_id: list(by_day.items()) for member_id, by_day in found.items()}


def matchup(posterior: Posterior, first: int, second: int, puzzle: date) -> float:
    if not np.isin([first, second], posterior.times.members).all():
        raise ModelError("Both members need at least one time.")
    if first == second:
        return 0.5
    forecast = Forecast(posterior, posterior.model, np.array([first, second]), puzzle.toordinal())
    return float(forecast.chance_faster(np.array([0]), np.array([1]))[0])


class _OwnPath:
    """One member's skill on many days, at a cost that does not depend on the league's size."""

    def __init__(self, posterior: Posterior, member: int) -> None:
        own = posterior.times.member == member
        self._times = posterior.times.select(own)
        self._paths = Paths(self._times)
        self._drift, self._shared = posterior.model.scales.skill_drift, posterior.shared_variance
        self._unknowns = posterior.unknowns[
            np.append(posterior.paths.owner, np.arange(posterior.paths.members)) == member
        ]
        precision = Precision(self._paths, posterior.own_weight[own], posterior.model.scales)
        self._covariance = np.array([precision.solve(unit) for unit in np.eye(len(self._unknowns))])

    def _rows(self, days: Ints) -> tuple[Floats, Floats]:
        only = np.zeros(len(days), dtype=np.int64)
        points = self._paths.locate(only, days, self._times.games_by(only, days))
        return self._paths.matrix(points).toarray(), points.days_past_end * self._drift**2

    def intervals(self, days: Ints) -> list[Interval]:
        rows, drift = self._rows(days)
        own = np.sum(rows @ self._covariance * rows, axis=1) + drift
        return _intervals(rows @ self._unknowns, own + self._shared)

    def chance_faster(self, day: int, *, than: int) -> float:
        rows, drift = self._rows(np.array([day, than]))
        gain = rows[1] - rows[0]
        variance = gain @ self._covariance @ gain + drift[0] - drift[1]
        return float(special.ndtr(gain @ self._unknowns / np.sqrt(variance)))


def _provisional(times: Times) -> list[bool]:
    return [bool(finishes < SETTLED_FINISHES) for finishes in times.by_member(~times.gave_up)]


def _intervals(log_median: Floats, variance: Floats) -> list[Interval]:
    reach = _Z90 * np.sqrt(variance)
    return list(map(Interval, *np.exp([log_median, log_median - reach, log_median + reach]).tolist()))
