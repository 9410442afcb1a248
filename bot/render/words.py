"""Dates, counts and names as replies write them."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.games import MINI, Game
from bot.render.card import escape
from storage.times import Mark

NAME_LIMIT = 40  # Discord's own is 32; imported names can be longer
FORMER_MEMBER = "a former member"


def mark(kind: Mark | None, *, late: bool = False) -> str:
    """What follows a marked time, or a late one."""
    labels = {Mark.PAGE: "page's own time", Mark.REPEAT: "second try", Mark.HINTED: "with hints"}
    return f" ({labels.get(kind, kind)})" if kind else " (late)" * late


def day(puzzle: date) -> str:
    return f"{puzzle:%a} {plain_date(puzzle)}"


def plain_date(puzzle: date) -> str:
    return f"{day_and_month(puzzle)} {puzzle.year}"


def day_and_month(puzzle: date) -> str:
    return f"{puzzle.day} {puzzle:%b}"


def in_game(game: Game, text: str, separator: str = " · ") -> str:
    """Put the game's name before a title or a date. The NYT Mini is not named, since most leagues play only that."""
    return text if game.id == MINI.id else f"{game.name}{separator}{text}"


def puzzle(game: Game, printed: date) -> str:
    return in_game(game, day(printed), ", ")


def count(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def ordinal(number: int) -> str:
    return f"{number:,}{ordinal_ending(number)}"


def ordinal_ending(number: int) -> str:
    return "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def days_ago(days: int) -> str:
    if days < 60:
        return f"{count(days, 'day')} ago"
    return f"{round(days / 30.4)} months ago" if days < 2 * 365 else f"{days // 365} years ago"


def name(text: str) -> str:
    return escape(text, NAME_LIMIT)


def name_of(names: Mapping[int, str], member: int) -> str:
    """A member's name, escaped. It is missing if they were forgotten just after their times were read."""
    return name(names.get(member, FORMER_MEMBER))


def rated_as(game: Game) -> str:
    """What a rating is, as in "Time on a typical puzzle"."""
    return f"{game.unit.measure.capitalize()} on a typical {game.typical}"


def listed(items: Iterable[str], limit: int, separator: str = ", ") -> str:
    every = list(items)
    return separator.join(every[:limit]) + (f"{separator}and {len(every) - limit:,} more" if every[limit:] else "")


def chance(probability: float) -> str:
    """Never 0% or 100%, which no model here can claim."""
    return f"{min(max(probability, 0.01), 0.99):.0%}"


def percent(probability: float) -> str:
    """For a chance that may be tiny, or all but certain."""
    if probability >= 0.995:
        return "over 99%"
    if probability < 0.001:
        return "under 0.1%"
    return f"{probability:.0%}" if probability >= 0.095 else f"{probability:.1%}"


def age(then: datetime, now: datetime) -> str:
    minutes = int((now - then).total_seconds() // 60)
    if minutes < 1:
        return "just now"
    if minutes < 120:
        return f"{count(minutes, 'minute')} ago"
    return f"{count(minutes // 60, 'hour')} ago" if minutes < 48 * 60 else f"{count(minutes // 1440, 'day')} ago"


def moment(at: datetime, zone: str) -> str:
    local = at.astimezone(ZoneInfo(zone))
    return f"{day(local.date())} at {local:%H:%M %Z}"
