"""When each puzzle is open, by its game's calendar. A puzzle is named by the date printed on it."""

from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.games import Game

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_DAY = timedelta(days=1)
_LAST_ZONE_ON_EARTH = timezone(timedelta(hours=-12))


def opens_at(puzzle: date, game: Game) -> datetime:
    """The moment, in UTC, at which a puzzle opens."""
    usual = _moment(puzzle, game.opening_hours[puzzle.weekday()], game.zone)
    if game.kept_hours is None:
        return usual
    kept, opening, close = game.kept_hours
    if puzzle <= kept:
        return opening if puzzle == kept else min(usual, opening)
    return close if puzzle == kept + _DAY else max(usual, close)


@lru_cache(maxsize=256)  # each recorded time asks for the same few several times
def _moment(day: date, hours: int, zone: ZoneInfo) -> datetime:
    local = datetime.combine(day, time(), zone) + timedelta(hours=hours)
    # UTC, because arithmetic on local times would ignore the clock changes.
    return local.astimezone(UTC)


def closes_at(puzzle: date, game: Game) -> datetime:
    """The moment, in UTC, at which the next puzzle opens."""
    return opens_at(puzzle + _DAY, game)


def in_play_until(puzzle: date, game: Game) -> datetime:
    """The moment at which a puzzle's last solvers must stop: its close, or the end of the overtime that follows."""
    return closes_at(puzzle, game) + game.overtime


def is_open_somewhere(puzzle: date, at: datetime, game: Game) -> bool:
    """Whether a puzzle that follows each player's own midnight has yet to close for some place on Earth."""
    return game.opens_locally and at.astimezone(_LAST_ZONE_ON_EARTH).date() <= puzzle


def open_puzzle(at: datetime, game: Game) -> date:
    """The puzzle that is open at a moment."""
    if at.tzinfo is None:
        raise ValueError("a moment needs a time zone")
    day = at.astimezone(game.zone).date()
    while at >= closes_at(day, game):
        day += _DAY
    while at < opens_at(day, game):
        day -= _DAY
    return day


def numbered_puzzle(number: str, game: Game) -> date:
    """The puzzle with this number, which may be written with a thousands mark."""
    return game.first + timedelta(int("".join(filter(str.isdecimal, number))) - game.first_number)


def why_no_puzzle(day: date, today: date | None, game: Game) -> str | None:
    """Why nobody can have solved a puzzle of this date while `today`'s is open, or None if they can."""
    if day < game.first:
        return f"The first {game.name} is that of {game.first}."
    if today and (day - today).days > game.days_early:
        return f"The {game.name} of {day} is not out yet."
    return None
