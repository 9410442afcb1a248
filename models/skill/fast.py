"""The fast engine, in SciPy: it updates ratings between the nightly Stan fits, in time proportional to the history.

It approximates the same model's posterior, taking the league-wide scales from the last Stan fit. Each round solves a
weighted least-squares problem for all skills and difficulties together, then revises the times' weights and each
member's noise and sensitivity.
"""

from functools import cached_property

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from models.skill.arrays import Floats, Ints, look_up, medians
from models.skill.parameters import NOISE_FLOOR, Model, inexperience
from models.skill.paths import Paths, Precision
from models.skill.times import Times

MAX_ROUNDS = 12
SETTLED = 0.002  # rounds end once expected log times move less than this, as a root mean square
NOISE_HALF_LIFE = 100  # games: consistency changes too, so recent times say more about it
WILDEST = 3.5  # standard deviations: a bigger surprise says no more about a member's noise
MAX_STEPS = 100  # of conjugate gradients in a round


class Posterior:
    """Skills and difficulties, given a history of at least one time. Members and puzzles are numbered as in `times`."""

    unknowns: Floats  # every member's skill at each knot, then their beginner's handicaps: see `paths`
    skill: Floats  # at each time
    difficulty: Floats  # of each puzzle
    doubt: Floats  # the variance of each puzzle's difficulty, given the skills
    verdict: Floats  # at each time, its puzzle's difficulty as the others' times show it
    noise: Floats  # of each member
    sensitivity: Floats  # of each member: at 1, they feel a hard puzzle as the others do

    def __init__(
        self, times: Times, model: Model, *, near: "Posterior | None" = None, rounds: int = MAX_ROUNDS
    ) -> None:
        """`near` is the posterior of an overlapping history, to start from."""
        self.times, self.model = times, model
        self.paths = Paths(times)
        self.usual = model.usual_difficulty(times.puzzles)
        self._design = self.paths.matrix(self.paths.played)
        self._transposed = self._design.T
        self._fitted_noise = self._stored_noise()
        self._start(near)
        for _ in range(rounds):
            before = self.expected()
            self._solve()
            self._revise_members()
            if np.sqrt(np.mean((self.expected() - before) ** 2)) < SETTLED:
                break

    def expected(self) -> Floats:
        return self.skill + self.sensitivity[self.times.member] * self.difficulty[self.times.puzzle]

    def skill_on(self, member: Ints, day: Ints) -> tuple[Floats, Floats]:
        """The mean and variance of log seconds on a typical weekday puzzle. No member may be asked for twice."""
        points = self.paths.locate(member, day, self.times.games_by(member, day))
        rows = self.paths.matrix(points)
        drift = points.days_past_end * self.model.scales.skill_drift**2
        return rows @ self.unknowns, self.precision.variances(rows) + drift

    def rating_on(self, member: Ints, day: Ints) -> tuple[Floats, Floats]:
        """As `skill_on`, plus the variance that all members share. That part cancels when two are compared."""
        skill, variance = self.skill_on(member, day)
        return skill, variance + self.shared_variance

    @property
    def shared_variance(self) -> float:
        """Uncertainty in every rating alike, since the puzzles so far may all have been hard, or all easy.

        It is zero for a lone player, whose own variance already includes it.
        """
        puzzles = len(self.times.puzzles)
        return self.model.scales.difficulty_spread**2 / puzzles * (1 - puzzles / len(self.times))

    def difficulty_variance(self) -> Floats:
        """Wider than `doubt`, as the players' skills are not known exactly: each is taken as of their last time."""
        times = self.times
        _, variance = self.skill_on(np.arange(len(times.members)), times.day[times.last_row])
        weight = self._weight * self.model.luck.information
        weight *= self.sensitivity[times.member] ** 2 / (1 + weight * variance[times.member])
        return 1 / (times.by_puzzle(weight) + self.model.scales.difficulty_spread**-2)

    @cached_property
    def precision(self) -> Precision:
        return Precision(self.paths, self.own_weight, self.model.scales)

    @cached_property
    def own_weight(self) -> Floats:
        """Each time's weight as evidence of its member's skill, lessened by doubt about the puzzle's difficulty."""
        weight = self._weight * self.model.luck.information
        share = self._weight * self.sensitivity[self.times.member] ** 2 * self.doubt[self.times.puzzle]
        return weight * (1 - share)

    def _stored_noise(self) -> Floats:
        noise = np.full(len(self.times.members), np.nan)
        place, found = look_up(self.times.members, np.array(list(self.model.members), dtype=np.int64))
        noise[place[found]] = np.array([fit.noise for fit in self.model.members.values()])[found]
        return noise

    def _start(self, near: "Posterior | None") -> None:
        """Starting values come from medians, so that an outlier gets a low weight from the first round."""
        times, scales = self.times, self.model.scales
        as_weekday = times.log_seconds - self.usual[times.puzzle]
        practised = as_weekday - scales.practice * inexperience(times.games)
        typical = medians(times.member, practised)
        if self.model.priors.step:  # scores have no outliers, and nearly everyone's median is the same whole number
            typical = times.by_member(practised) / np.bincount(times.member)
        # Any value between the middle two members is a median. Take the nearest to the prior, in case one is absurd.
        middle = np.sort(typical)[[(len(typical) - 1) // 2, len(typical) // 2]]
        self.level = float(np.clip(np.log(self.model.priors.usual_seconds), *middle))
        self.skill = typical[times.member] + as_weekday - practised
        self.difficulty = self.usual.copy()
        self.doubt = np.full(len(times.puzzles), scales.difficulty_spread**2)
        self.noise = np.where(np.isnan(self._fitted_noise), scales.noise, self._fitted_noise)
        self.sensitivity = np.ones(len(times.members))
        if near is None:
            return
        place, found = look_up(near.times.members, times.members)
        self.noise[found], self.sensitivity[found] = near.noise[place[found]], near.sensitivity[place[found]]
        known = found[times.member]
        points = near.paths.locate(place[times.member[known]], times.day[known], times.games[known])
        self.skill[known] = near.paths.matrix(points) @ near.unknowns
        place, found = look_up(near.times.puzzles, times.puzzles)
        self.difficulty[found], self.doubt[found] = near.difficulty[place[found]], near.doubt[place[found]]

    def _solve(self) -> None:
        """Skills are eliminated exactly, which leaves a small, well-conditioned system in the difficulties."""
        times, scales = self.times, self.model.scales
        felt, expected = self.sensitivity[times.member], self.expected()
        residual, weight = self.model.luck.as_gaussian(
            times.log_seconds - expected,
            felt**2 * self.doubt[times.puzzle],
            self.noise[times.member],
            times.gave_up,
        )
        target, coupling = expected + residual, weight * felt
        precision = Precision(self.paths, weight, scales)
        diagonal = times.by_puzzle(coupling * felt) + scales.difficulty_spread**-2

        def absorbed(difficulty: Floats) -> Floats:
            return precision.solve(self._transposed @ (coupling * difficulty[times.puzzle]))

        def reduced(difficulty: Floats) -> Floats:
            return diagonal * difficulty - times.by_puzzle(coupling * (self._design @ absorbed(difficulty)))

        alone = precision.solve(self._transposed @ (weight * target) + self.paths.prior_pull(self.level, scales))
        pull = times.by_puzzle(coupling * (target - self._design @ alone)) + self.usual / scales.difficulty_spread**2
        shape = (len(pull), len(pull))
        self.difficulty = cg(
            LinearOperator(shape, reduced, dtype=float),
            pull,
            self.difficulty,
            rtol=0,
            atol=SETTLED * np.sqrt(len(pull)) / scales.difficulty_spread**2 / 4,
            maxiter=MAX_STEPS,
            M=LinearOperator(shape, lambda left: left / diagonal, dtype=float),
        )[0]
        self.doubt = 1 / diagonal
        self.unknowns = alone - absorbed(self.difficulty)
        self.skill = self._design @ self.unknowns
        self._target, self._weight = target, weight

    def _revise_members(self) -> None:
        """Update noise and sensitivity against each puzzle's difficulty as the others' times show it (`verdict`).

        The member's own time is left out, since it pulls the difficulty towards itself.
        """
        times = self.times
        felt, doubt = self.sensitivity[times.member], self.doubt[times.puzzle]
        kept = 1 - self._weight * felt**2 * doubt
        verdict = self.difficulty[times.puzzle] - self._weight * felt * doubt * (self._target - self.expected()) / kept
        self.verdict = verdict
        self._revise_noise(times.log_seconds - self.skill - felt * verdict, felt**2 * doubt / kept)
        self._revise_sensitivity(verdict, self._weight * kept)

    def _revise_noise(self, surprise: Floats, doubt: Floats) -> None:
        """From the variance of the surprises, less the part that is doubt about the puzzle."""
        times, scales, shape = self.times, self.model.scales, self.model.luck.variance
        own = shape * self.noise[times.member] ** 2
        excess = np.minimum(surprise**2, WILDEST**2 * (own + doubt)) - doubt
        later_games = times.games[times.last_row][times.member] - times.games
        counts = ~times.gave_up * (own / (own + doubt)) ** 2 * 0.5 ** (later_games / NOISE_HALF_LIFE)
        prior = 0.75 / scales.noise_spread**2  # the prior's weight, as a number of times
        freedom = np.maximum(times.by_member(counts) - 1, 0)
        variance = (times.by_member(counts * excess) / shape + prior * scales.noise**2) / (freedom + prior)
        noise = np.sqrt(np.maximum(variance, NOISE_FLOOR**2))
        self.noise = np.where(np.isnan(self._fitted_noise), noise, self._fitted_noise)

    def _revise_sensitivity(self, difficulty: Floats, weight: Floats) -> None:
        prior = self.model.scales.sensitivity_spread**-2
        slope = self.times.by_member(weight * difficulty * (self._target - self.skill)) + prior
        slope /= self.times.by_member(weight * difficulty**2) + prior
        # Shift them to average 1. Someone who posts the same time every day has a slope of 0, and no weight in that.
        say = np.bincount(self.times.member) * slope**2
        self.sensitivity = np.maximum(slope - np.average(slope, weights=say) + 1, 0)
