"""Requests to the skill model. Members are the league's own integer ids."""

import math
import os
from array import array
from calendar import SATURDAY
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeAlias, TypeVar, cast

from models.api import Request

DNF = 0  # stands in `History.seconds` for giving up
CHAINS = 4  # of a Stan fit, which can therefore keep that many cores busy
PAR_WEEKS = 13  # a member's par is set each Monday from this many weeks before it
PAR_TIMES = 5  # if they have at least this many finishes in them
Days = TypeVar("Days", bound=Any)  # an int, or a NumPy array of them
Trace: TypeAlias = list[tuple[date, float]]  # a member's typical seconds over time


def usable_cores() -> int:
    """Those that this process may run on, which in a container can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class History:
    """Times as parallel columns, in any order, with at most one for each member and day."""

    members: "array[int]"
    days: "array[int]"  # date.toordinal() of the puzzle
    seconds: "array[int]"


@dataclass(frozen=True)
class Priors:
    """What is believed of a game before a league has played it. The defaults are those measured on the Mini.

    Puzzles fall into classes by their weekday. Class 0 is the typical puzzle, on which ratings are stated.
    """

    usual_seconds: float = 60.0
    class_of_weekday: tuple[int, ...] = (0, 0, 0, 0, 0, 1, 0)  # from Monday
    class_effects: tuple[float, ...] = (0.7,)  # log of how many times as long classes 1, 2... take as class 0
    class_doubt: float = 0.15  # the prior standard deviation of each class's effect
    difficulty_spread: float = 0.3  # between puzzles of one class, in log seconds
    last_small_saturday: int = 0  # see `rated_weekday`
    skill_spread: float = 0.4  # between members, in log seconds. See `Scales.expected_in`
    noise: float = 0.33  # the scale of a typical member's luck, in log seconds
    noise_spread: float = 0.18  # of its logarithm, between members
    practice: float = 0.2  # the average beginner's handicap
    step: float = 0.0  # in a scored game, the log seconds from one score to the next


def rated_weekday(days: Days, last_small_saturday: int) -> Days:
    """The weekday whose class a puzzle is in, from Monday's 0, for one date ordinal or an array of them.

    A league's own Mini was once the same on Saturday as on Sunday, so Saturdays up to the last such one are Sundays.
    """
    weekday = (days - 1) % 7  # day 1 was a Monday
    return cast(Days, weekday + (weekday == SATURDAY) * (days <= last_small_saturday))


@dataclass(frozen=True)
class Parameters:
    """What a Stan fit hands to the fast engine. It is stored, so it carries a version.

    Whatever concerns one member is under that member's id, so that it can be erased with them.
    """

    version: int
    league: dict[str, float]
    members: dict[int, dict[str, float]]


@dataclass(frozen=True)
class Fit:
    published: bool  # whether the diagnostics passed
    times: int  # in the history
    seconds: float
    max_rhat: float | None  # the diagnostics are None if Stan did not finish
    min_ess: float | None
    divergences: int | None
    attempts: int
    fault: str | None  # why it was not published
    parameters: Parameters | None


@dataclass(frozen=True)
class Interval:
    """A median and its 90% interval."""

    median: float
    low: float
    high: float


@dataclass(frozen=True)
class Rating:
    member: int
    typical: Interval  # seconds on a typical weekday puzzle
    trend: float  # relative change of the typical time over the last 30 days; negative is faster
    games: int
    last_played: date
    provisional: bool


@dataclass(frozen=True)
class PuzzleDifficulty:
    puzzle: date
    factor: Interval  # how many times as long as a typical weekday puzzle
    against_usual: float  # the same against its own kind: a Saturday is compared with Saturdays
    times: int


@dataclass(frozen=True)
class Expectation:
    """What a member who played a puzzle was expected to take, given earlier days and the others' times."""

    member: int
    seconds: Interval
    chance_as_fast: float  # of a time at least as fast as the real one; the smallest is the day's best surprise
    rating_before: float | None  # typical seconds without this puzzle; None for a first time
    rating_after: float
    provisional: bool


@dataclass(frozen=True)
class PuzzleReview:
    difficulty: PuzzleDifficulty
    expectations: list[Expectation]


@dataclass(frozen=True)
class Profile:
    rating: Rating
    curve: list[tuple[date, Interval]]  # typical seconds over time
    adjusted: list[tuple[date, float]]  # each finished time, as if on a typical weekday puzzle
    spread: float  # two days in three fall within this factor of the expected time
    league_spread: float
    chance_improving: float  # that they are faster now than `improving_days` ago
    improving_days: int  # 0 if their history is too short to say


@dataclass(frozen=True)
class AgainstPar:
    """A member's times over some days, against the par that each week began with."""

    member: int
    games: int
    lead: float  # the sum over those games of log(par / time), each adjusted for its puzzle; positive is better
    variance: float  # of `lead`, from luck alone

    @property
    def ratio(self) -> float:
        """Their typical time over their par."""
        return math.exp(-self.lead / self.games)

    @property
    def deviations(self) -> float:
        return self.lead / math.sqrt(self.variance)


@dataclass(frozen=True)
class Refit(Request[Fit]):
    """Fit with Stan; if the diagnostics fail, once more with safer settings."""

    history: History
    seed: int = 1
    priors: Priors = Priors()


@dataclass(frozen=True)
class Evidence:
    """The input of the fast (SciPy) engine. Before a league's first Stan fit, `parameters` is None."""

    history: History
    parameters: Parameters | None = field(default=None)
    priors: Priors = Priors()


@dataclass(frozen=True)
class RateMembers(Request[list[Rating]]):
    """Every member's rating as of `today`, fastest first."""

    evidence: Evidence
    today: date


@dataclass(frozen=True)
class RatePuzzles(Request[list[PuzzleDifficulty]]):
    """Every played puzzle's difficulty, oldest first. The history may be a slice of the league's."""

    evidence: Evidence


@dataclass(frozen=True)
class ReviewPuzzle(Request[PuzzleReview]):
    """One played puzzle, for the daily report. Later days in the history are ignored."""

    evidence: Evidence
    puzzle: date


@dataclass(frozen=True)
class CompareWithPar(Request[list[AgainstPar]]):
    """For the handicap board of the puzzles from `first` to `last`. It reads `PAR_WEEKS` before the week of `first`."""

    evidence: Evidence
    first: date
    last: date


@dataclass(frozen=True)
class ProfileMember(Request[Profile]):
    evidence: Evidence
    member: int
    today: date


@dataclass(frozen=True)
class TraceMembers(Request[dict[int, Trace]]):
    """Each one's rating on up to `points` evenly spaced days, from their first time since `since` to their last.

    A member with no time since then is left out.
    """

    evidence: Evidence
    members: tuple[int, ...]
    since: date = date.min
    points: int = 80


@dataclass(frozen=True)
class Matchup(Request[float]):
    """The chance that `first` is faster than `second` on `puzzle`, which is yet to be played, unless they tie."""

    evidence: Evidence
    first: int
    second: int
    puzzle: date


@dataclass(frozen=True)
class Simulate(Request[History]):
    """An invented league, with absences, a newcomer and a few dnfs. Its members are numbered from 0."""

    members: int
    days: int
    last: date
    seed: int


@dataclass(frozen=True)
class Predictions:
    """Parallel columns: for every pair who played on a day, the chance that the first is faster."""

    days: "array[int]"
    first_members: "array[int]"
    second_members: "array[int]"
    chances: "array[float]"


@dataclass(frozen=True)
class Score:
    method: str
    log_loss: float
    accuracy: float


@dataclass(frozen=True)
class Hindcast:
    """The result of a backtest."""

    pairs: int  # those scored: both finished, in different times, and each had three earlier times
    scores: list[Score]  # the skill model's first; none without pairs
    coverage: float | None  # the share of times inside their 90% interval, given the others' times that day
    predictions: Predictions


@dataclass(frozen=True)
class Backtest(Request[Hindcast]):
    """Predict each day from earlier days alone, with the fast engine and with simpler methods."""

    history: History
    priors: Priors = Priors()
