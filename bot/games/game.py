"""What a game is: all that differs between one daily puzzle and another."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.games.units import TIMED, Scored, Unit
from models.api.skill import rated_weekday

NEW_YORK = ZoneInfo("America/New_York")
PACIFIC = ZoneInfo("America/Los_Angeles")
MIN_SECONDS = 4  # the fastest believable solve, unless a game says otherwise

# Parts of the regular expressions that find shares. Every repeat is bounded, so matching takes linear time.
CLOCK = r"\d{0,5}(?::\d{1,5}){1,3}"
CLOCK_OR_WORDS = rf"{CLOCK}|(?:\d{{1,7}} ?[hms][a-z]{{0,6}},? ?(?:and )?){{1,3}}"
PUZZLE_NUMBER = r"\d{1,2}[,. ]\d{3}(?![\d:])|\d{1,5}(?![\d:])"
NUMBER_MARK = r"#|№|第|n\.? ?[º°o]\.?|nr\.?|n\."  # what stands before a puzzle's number, in several languages
_TILES = {"yellow_square": "🟨", "green_square": "🟩", "blue_square": "🟦", "purple_square": "🟪"}
_TILES |= {"blue_circle": "🔵", "yellow_circle": "🟡", "bulb": "💡"}
_TILE_CODE = re.compile(rf":(?:large_)?({'|'.join(_TILES)}):")


class Share(NamedTuple):
    """The parts of a share: the text or link that a game's app writes for a player to post.

    With neither a date nor a number, it is for the puzzle that is open.
    """

    time: str  # such as 0:42 or 42s, or a score such as 4/6; empty if it has none
    date: str | None = None
    number: str | None = None
    is_link: bool = False  # its date is year first, and so never ambiguous
    used_hints: bool = False


# Takes a message in lower case and on one line. It must be picklable, since games are sent to child processes.
ShareFinder = Callable[[str], Iterable[Share]]


class DayClass(NamedTuple):
    """Weekdays whose puzzles are about equally hard. Each class has its own personal bests and usual difficulty."""

    name: str
    weekdays: tuple[int, ...]  # Monday is 0
    log_length: float = 0.0  # prior for log(usual time in this class / usual time in the game's first class)


EVERY_DAY = (DayClass("Any day", tuple(range(7))),)


@dataclass(frozen=True)
class Game:
    id: str  # stored in the database, so it must never change
    name: str  # as used in a sentence: "the Mini of 2026-11-17"
    publisher: str
    words: tuple[str, ...]  # what members call it beside a typed time, in lower case
    # Not compared: a copy of a function differs from it, and a game sent to a child process must equal itself.
    find_shares: ShareFinder = field(compare=False)

    first: date
    zone: ZoneInfo  # for a game that opens locally, until `in_zone` gives it a league's
    first_number: int = 1  # what shares call the first puzzle
    unit: Unit = TIMED  # how its results are shown, and given to the skill model
    # When each weekday's puzzle opens, from Monday's, in hours after the midnight that begins its date.
    opening_hours: tuple[int, ...] = (0,) * 7
    days_early: int = 0  # accept a puzzle this many days early, if its opening hour is not known for sure
    opens_locally: bool = False  # at each player's own midnight, for which the league's stands in
    is_own: bool = False  # the bot makes and times it, so times cannot be posted, and it opens in the league's zone
    has_hints: bool = False  # its shares say if hints were used
    overtime: timedelta = timedelta()  # a solve that was begun before the close may go on for this long
    # One puzzle with when it opens and closes, whatever the zone says: it was open when its league changed zone.
    kept_hours: tuple[date, datetime, datetime] | None = None

    min_seconds: int = MIN_SECONDS
    max_seconds: int = 24 * 60 * 60

    # The skill model's priors. Each league's fit moves away from them as its times come in.
    usual_seconds: float = 60.0  # in a scored game, the unit's `seconds_for` its usual score
    difficulty_spread: float = 0.4  # standard deviation between puzzles of one class, in log seconds
    skill_spread: float = 0.4  # the same between members
    noise: float = 0.33  # the scale of a typical member's luck from day to day, in log seconds
    noise_spread: float = 0.18  # of its logarithm, between members
    practice: float = 0.2  # how much worse than later a member is on their first day, in log seconds
    day_classes: tuple[DayClass, ...] = EVERY_DAY  # a rating is a time on a puzzle of the first class
    last_small_saturday: int = 0  # a date ordinal, which a league may give its own Mini: see `rated_weekday`
    class_doubt: float = 0.3  # the standard deviation of each `log_length`
    typical: str = "puzzle"  # what messages call the first class, as in "time on a typical puzzle"

    page: str | None = None  # a regex for the game's web address; such a link beside a typed time names the game
    on_screen: tuple[str, ...] = ()  # what the NYT's finish dialog and leaderboard call it, in lower case
    url: str = ""  # where the welcome and the reminder send members to play

    @property
    def is_scored(self) -> bool:
        return isinstance(self.unit, Scored)

    @property
    def takes_typed_times(self) -> bool:
        return not (self.is_scored or self.is_own)

    @property
    def class_of_weekday(self) -> tuple[int, ...]:
        classes = {weekday: place for place, each in enumerate(self.day_classes) for weekday in each.weekdays}
        return tuple(classes[weekday] for weekday in range(7))

    def in_zone(self, timezone: str | None, kept_hours: tuple[date, datetime, datetime] | None = None) -> "Game":
        """The game as a league in that time zone plays it. Most games open at the same moment everywhere."""
        if timezone is None or not (self.is_own or self.opens_locally):
            return self
        return replace(self, zone=ZoneInfo(timezone), kept_hours=kept_hours if self.is_own else None)

    def day_class(self, puzzle: date) -> DayClass:
        weekday = rated_weekday(puzzle.toordinal(), self.last_small_saturday)
        return next(each for each in self.day_classes if weekday in each.weekdays)


def shares_like(*patterns: str) -> ShareFinder:
    """A ShareFinder from regular expressions, each of which has a group `time` and a group `date` or `number`.

    A group `hints` matches if the share says that some were used.
    """
    return partial(_matches, tuple(map(re.compile, patterns)))


def _matches(patterns: Iterable[re.Pattern[str]], text: str) -> Iterator[Share]:
    for pattern in patterns:
        for match in pattern.finditer(text):
            parts = match.groupdict()
            yield Share(match["time"], parts.get("date"), parts.get("number"), used_hints=bool(parts.get("hints")))


def with_plain_tiles(text: str) -> str:
    """A share's grid as single characters, where a chat app has written `:yellow_square:` or the like."""
    return _TILE_CODE.sub(lambda code: _TILES[code[1]], text.replace("\ufe0f", ""))
