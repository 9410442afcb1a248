"""What a game's result is measured in: a time, or a score such as a number of guesses.

In every game a result is held as one positive whole number, of which the lower is the better, or as None for giving up
or losing. So ranks, wins, streaks and records are worked out alike for all games. The fields that hold this number are
called `seconds`. A time is held as it is, and a score is held as one more than itself, since a score may be zero. Only
this module knows that: everything else shows, reads and converts results through the game's unit.
"""

import math
import re
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

_LOST = frozenset({"x", "❌", "dnf", "lost", "loss", "fail", "failed", "gave up", "did not finish"})


def format_seconds(seconds: float | None) -> str:
    """Write a time as 0:42 or 1:10:25, and giving up (None) as dnf."""
    if seconds is None:
        return "dnf"
    minutes, second = divmod(round(abs(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    sign = "-" if round(seconds) < 0 else ""
    return f"{sign}{hour}:{minute:02}:{second:02}" if hour else f"{sign}{minute}:{second:02}"


@dataclass(frozen=True)
class Timed:
    """Results that are solve times."""

    noun: ClassVar[str] = "time"
    better: ClassVar[str] = "faster"
    worse: ClassVar[str] = "slower"
    top: ClassVar[str] = "fastest"
    measure: ClassVar[str] = "time"  # what a rating is
    example: ClassVar[str] = "0:42"  # as a member would type it

    def show(self, result: float | None, *, bare: bool = False) -> str:
        """One result. `bare` leaves out the unit's name, for where there is little room."""
        return format_seconds(result)

    def show_average(self, result: float | None, *, finely: bool = False, bare: bool = False) -> str:
        """An average of results. `finely` adds a digit."""
        if result is None or not finely:
            return format_seconds(result)
        whole, tenths = divmod(round(result * 10), 10)
        return f"{format_seconds(whole)}.{tenths}"

    def show_estimate(self, seconds: float, *, finely: bool = False, bare: bool = False) -> str:
        """A figure from the skill model, such as a rating."""
        return self.show_average(seconds, finely=finely)

    def show_change(self, ratio: float) -> str:
        """The step from one of the skill model's figures to another, given as the second over the first."""
        return f"{abs(ratio - 1):.0%} {self.better if ratio < 1 else self.worse}"

    def as_fields(self, result: float | None) -> dict[str, object]:
        """A result, or an average, for JSON."""
        return {"seconds": result}

    def to_model(self, result: int | None) -> float:
        """The seconds that the skill model takes for a result. It takes 0 for giving up."""
        return result or 0

    def from_model(self, seconds: float) -> float:
        """The average result that a figure from the skill model stands for."""
        return seconds


@dataclass(frozen=True)
class Scored:
    """Results that count something, from `best` to `worst`. The methods are those of Timed, and a few more."""

    one: str  # "guess"
    many: str  # "guesses"
    best: int
    worst: int  # without losing
    can_lose: bool = True  # a loss counts as one more than the worst score, in averages and ratings
    is_out_of: bool = False  # a score is written over the worst one, as in 4/6
    fewest_turns: int = 0  # where mistakes are counted, the turns of a game with none, so that "in 5" can be read

    # The skill model is one of times, so it is given each score as `model_base * exp(model_step * score)` seconds.
    model_base: float = 20.0
    model_step: float = 0.3

    noun: ClassVar[str] = "score"
    better: ClassVar[str] = "better"
    worse: ClassVar[str] = "worse"
    top: ClassVar[str] = "best"

    @property
    def measure(self) -> str:
        return f"expected number of {self.many}"

    @property
    def example(self) -> str:
        return self.show(self.result_of((self.best + min(self.worst, 6) + 1) // 2))

    @property
    def loss(self) -> int:
        return self.worst + 1

    def result_of(self, score: int) -> int | None:
        """How a score is held. Raises ValueError if the game has no such score."""
        if self.can_lose and score == self.loss:
            return None
        if not self.best <= score <= self.worst:
            raise ValueError(score)
        return score + 1

    def score_of(self, result: float | None) -> float:
        """The score of a result or of an average of results. A whole result gives a whole score."""
        return self.loss if result is None else result - 1

    def read(self, text: str) -> int | None:
        """The result in `4`, `4/6`, `2 mistakes`, `perfect` or `X`, in lower case. Raises ValueError for other text."""
        text = re.sub(rf" ?/ ?{self.worst}\*?$", "", text) if self.is_out_of else text
        if text in _LOST:
            return None
        if self.best == 0 and text in ("perfect", f"no {self.many}"):
            return self.result_of(0)
        if match := re.fullmatch(rf"(\d{{1,3}})(?:[.,]0+)?(?: ?(?:{self.one}|{self.many}))?", text):
            return self.result_of(int(match[1]))
        raise ValueError(text)

    def show(self, result: float | None, *, bare: bool = False) -> str:
        if bare:
            return "X" if result is None else str(round(self.score_of(result)))
        if self.is_out_of:
            return f"{'X' if result is None else round(self.score_of(result))}/{self.worst}"
        if result is None:
            return "a loss" if self.can_lose else "dnf"
        return self.counted(round(self.score_of(result)))

    def counted(self, number: int) -> str:
        return f"{number} {self.one if number == 1 else self.many}"

    def show_average(self, result: float | None, *, finely: bool = False, bare: bool = False) -> str:
        if result is None:
            return self.show(None)
        return f"{self.score_of(result):.{2 + finely}f}" + ("" if bare else f" {self.many}")

    def show_estimate(self, seconds: float, *, finely: bool = False, bare: bool = False) -> str:
        return self.show_average(self.from_model(seconds), finely=finely, bare=bare)

    def show_change(self, ratio: float) -> str:
        return f"{abs(self.gap_for(ratio)):.2f} {self.many} {self.better if ratio < 1 else self.worse}"

    def as_fields(self, result: float | None) -> dict[str, object]:
        return {"seconds": None, "score": "dnf" if result is None else self.score_of(result)}

    def gap_for(self, ratio: float) -> float:
        """The difference in score that a ratio of the skill model's seconds stands for."""
        return math.log(ratio) / self.model_step

    def seconds_for(self, score: float) -> float:
        """The skill model's seconds for a score."""
        return self.model_base * math.exp(self.model_step * score)

    def score_for(self, seconds: float) -> float:
        """The score for the skill model's seconds. The model knows no best score, so this may be below it."""
        return self.gap_for(seconds / self.model_base)

    def to_model(self, result: int | None) -> float:
        """A loss is a result like any other. Where a game cannot be lost, giving up says nothing of skill."""
        return self.seconds_for(self.score_of(result)) if result or self.can_lose else 0

    def from_model(self, seconds: float) -> float:
        return min(max(self.score_for(seconds), self.best), self.loss) + 1


Unit: TypeAlias = Timed | Scored
TIMED = Timed()
