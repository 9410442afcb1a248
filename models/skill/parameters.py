"""The model's league-wide numbers: the fixed ones, and those that Stan fits and the fast engine is given."""

import math
from dataclasses import asdict, dataclass, field, fields

import numpy as np

from models.api import ModelError
from models.api.skill import Parameters, Priors, rated_weekday
from models.skill.arrays import Floats, Ints, Mask
from models.skill.luck import Luck

VERSION = 1
KNOT_DAYS = 28  # skill is linear between knots this far apart
PRACTICE_GAMES = 30  # after this many puzzles, half of a beginner's handicap is gone
NOISE_FLOOR = 0.15  # without it, someone who posts the same time every day would get unlimited weight
DEFAULT_PRIORS = Priors()
USUAL_SECONDS = DEFAULT_PRIORS.usual_seconds  # the typical time assumed until somebody has finished


@dataclass(frozen=True)
class Scales:
    """All in log seconds. The defaults are the Mini's: see `expected_in` for any game's."""

    skill_spread: float = 0.4  # between members
    skill_drift: float = 0.006  # in a day
    practice: float = 0.2  # the average beginner's handicap
    practice_spread: float = 0.3
    saturday: float = 0.7  # the effect of class 1 of the days, which in the crosswords is Saturday
    difficulty_spread: float = 0.3
    sensitivity_spread: float = 0.06
    noise: float = 0.33  # the scale of the typical member's luck
    noise_spread: float = 0.18  # of its logarithm, between members

    @classmethod
    def expected_in(cls, game: Priors) -> "Scales":
        """What serves a league until its first fit, and the centres of Stan's priors.

        Where skill sets members less far apart than on the Mini, so do its drift and their practice.
        """
        room = game.skill_spread / cls.skill_spread
        return cls(
            skill_spread=game.skill_spread,
            skill_drift=cls.skill_drift * room,
            practice=game.practice,
            practice_spread=cls.practice_spread * room,
            saturday=game.class_effects[0] if game.class_effects else 0.0,
            difficulty_spread=game.difficulty_spread,
            noise=game.noise,
            noise_spread=game.noise_spread,
        )


@dataclass(frozen=True)
class MemberFit:
    noise: float
    games: int  # played up to `last_day`. Kept so that a veteran is not taken for a beginner in a slice of the history
    last_day: int


@dataclass(frozen=True)
class Model:
    scales: Scales = Scales()
    members: dict[int, MemberFit] = field(default_factory=dict)
    luck: Luck = field(default_factory=Luck)
    priors: Priors = DEFAULT_PRIORS
    further_effects: tuple[float, ...] = ()  # of the classes of day from 2 on

    @classmethod
    def load(cls, stored: Parameters | None, priors: Priors = DEFAULT_PRIORS) -> "Model":
        further = list(priors.class_effects[1:])
        if stored is None:
            return cls(Scales.expected_in(priors), priors=priors, further_effects=tuple(further))
        if stored.version > VERSION:
            raise ModelError("This league's fit was made by a newer fiveby. Upgrade, or run `fiveby refit`.")
        try:
            league = {scale.name: float(stored.league[scale.name]) for scale in fields(Scales)}
            further = [float(stored.league.get(f"class_{n}", prior)) for n, prior in enumerate(further, 2)]
            members = {
                member: MemberFit(float(fit["noise"]), int(fit["games"]), int(fit["last_day"]))
                for member, fit in stored.members.items()
            }
            positive = [value for name, value in league.items() if name not in ("practice", "saturday")]
            positive += [fit.noise for fit in members.values()]
            if not all(0 < value < math.inf for value in positive) or not math.isfinite(
                sum([*league.values(), *further])
            ):
                raise ValueError
        except (KeyError, TypeError, ValueError, OverflowError):
            raise ModelError("This league's stored fit is damaged. Run `fiveby refit`.") from None
        return cls(Scales(**league), members, priors=priors, further_effects=tuple(further))

    def stored(self) -> Parameters:
        league = asdict(self.scales) | {f"class_{n}": effect for n, effect in enumerate(self.further_effects, 2)}
        return Parameters(VERSION, league, {member: asdict(fit) for member, fit in self.members.items()})

    @property
    def class_effects(self) -> Floats:
        return np.array([0, self.scales.saturday, *self.further_effects])

    def class_of(self, days: Ints) -> Ints:
        return np.take(self.priors.class_of_weekday, rated_weekday(days, self.priors.last_small_saturday))

    def usual_difficulty(self, days: Ints) -> Floats:
        return self.class_effects[self.class_of(days)]


def inexperience(games: Ints) -> Floats:
    """The learning curve: the share of a beginner's handicap that is left after so many puzzles."""
    return PRACTICE_GAMES / (PRACTICE_GAMES + games)


def is_saturday(days: Ints) -> Mask:
    return np.equal(days % 7, 6)
