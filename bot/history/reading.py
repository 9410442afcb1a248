"""The types for reading a history file: the options that go in, and the rows and reasons for skipping that come out."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple

from bot.errors import UserError
from bot.games import GAMES, MINI, Game
from bot.games.units import Scored
from bot.rules.calendar import open_puzzle
from storage.times import Mark

DateOrder = Literal["mdy", "dmy"]
NumberUnit = Literal["seconds", "minutes", "m.ss"]
_ONCE_EACH: list[list[str]] = [[], ["date"], ["player"], ["date", "player"]]


class Row(NamedTuple):
    """One time. `seconds` is None for giving up, and a `late` time was posted after its puzzle closed.

    Rows belong to the same player if they have the same `discord_id` or, lacking one, exactly the same name.
    """

    puzzle: date
    player: str
    seconds: int | None
    discord_id: int | None = None
    late: bool = False
    game: str = MINI.id  # its id
    mark: Mark | None = None  # such as hinted or paused, which keeps the time from setting a record

    @property
    def score(self) -> int | None:
        """In a scored game, use this: `seconds` then only orders the results. None for a loss, and in a timed game."""
        unit = GAMES[self.game].unit
        return int(unit.score_of(self.seconds)) if self.seconds and isinstance(unit, Scored) else None


@dataclass(frozen=True)
class Options:
    """The user's choices for a file that could be read in more than one way."""

    date_order: DateOrder | None = None
    year: int | None = None  # of the earliest date, where dates have none
    timezone: str | None = None  # of a chat's or form's timestamps
    sheet: str | None = None  # or a file in a zip
    today: date | None = None  # the open puzzle; later ones are skipped
    unit: NumberUnit | None = None  # of times that are plain numbers
    game: Game = MINI  # the game that the times are for, unless the file is an export
    main: Game | None = None  # the game of a chat's times that name none, if that is not `game`
    encoding: str | None = None  # of a text file
    player: str | None = None  # whose times these are, if the file does not say
    columns: str | None = None  # which columns hold what, as in "date=A,player=Name,time=D"
    game_assumed: bool = False  # `game` is only the default, so a file that looks like another game's is refused
    league_timezone: str | None = None  # taken for a chat's, unless the chat or `timezone` gives one

    @property
    def open_puzzle(self) -> date:
        return self.today or open_puzzle(datetime.now(UTC), self.game)

    def columns_for(self, role: Literal["date", "player", "time"]) -> list[str]:
        """The headings, letters or JSON keys that `columns` gives for a role."""
        pairs = [part.partition("=") for part in self.columns.split(",")] if self.columns else []
        roles = [key.strip().lower() for key, _, column in pairs if column.strip()]
        if len(roles) < len(pairs) or sorted(each for each in roles if each != "time") not in _ONCE_EACH:
            raise UserError(
                f"Give the columns' headings or letters like this: {option('columns', 'date=A,player=Name,time=D')}. "
                "Any can be left out, and `time` is repeated if each player has a column."
            )
        return [column.strip() for each, (_, _, column) in zip(roles, pairs, strict=True) if each == role]


class Skipped(NamedTuple):
    where: str
    reason: str


@dataclass(frozen=True)
class Reading:
    """`rows` has at most one time for each player, game and puzzle. The texts are plain, and may quote the file."""

    description: str
    rows: list[Row]
    skipped: list[Skipped]


class NoTimesError(UserError):
    """A file or sheet holds no times. If it is one of several, it is skipped and the others are read."""


def option(name: str, value: str) -> str:
    """How to set an option, in words that suit both front ends."""
    return f"`{name}:{value}` (`--{name.replace('_', '-')} {value}` on the command line)"


def quoted(text: str) -> str:
    """A piece of the file, made fit for a message."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[:80]).replace("`", "'").split())
    return f"“{line[:39]}…”" if len(line) > 40 else f"“{line}”"


def listed(texts: list[str]) -> str:
    """Pieces of the file, as a short list."""
    more = f" and {len(texts) - 6:,} more" if len(texts) > 6 else ""
    return ", ".join(map(quoted, texts[:6])) + more
