"""Solve times: how they are written, and which ones can count."""

import re

from bot.errors import UserError
from bot.games import Game
from bot.games.units import Scored

GAVE_UP = frozenset({"dnf", "did not finish", "gave up"})

_CLOCK = re.compile(r"(?:(\d{1,4}):(?=[0-5]?\d:))?(\d{0,5}):([0-5]\d(?:[.,]\d{1,6})?)")
_UNITS = re.compile(
    r"""
    (?:(\d{1,4})\ ?(?:h|hrs?|hours?),?\ ?(?:and\ )?)?
    (?:(\d{1,5})\ ?(?:m|mins?|minutes?|['’′]),?\ ?(?:and\ )?)?
    (?:(\d{1,7}(?:[.,]\d{1,2})?)\ ?(s|secs?|seconds?|["”″]|'')?)?
    """,
    re.VERBOSE,
)


def read_duration(text: str) -> int | None:
    """The whole seconds in `0:42`, `:42`, `1:10:25`, `1m12s` or `1 minute and 13 seconds`; None for other text.

    A bare number is not read, because only the caller knows whether it stands for seconds.
    """
    text = " ".join(text.lower().split())
    if match := _CLOCK.fullmatch(text):
        hours, minutes, seconds = match.groups()
    elif match := _UNITS.fullmatch(text):
        hours, minutes, seconds, unit = match.groups()
        # Seconds may go without their unit only after minutes, as in 1m12.
        if not (minutes or unit or (hours and not seconds)):
            return None
    else:
        return None
    return int(hours or 0) * 3600 + int(minutes or 0) * 60 + int(float((seconds or "0").replace(",", ".")))


def why_impossible(seconds: int, game: Game) -> str | None:
    """Why nobody can have solved a puzzle in this time, or None if they can."""
    if game.is_scored:
        return None
    if seconds < game.min_seconds:
        return f"A time under {game.min_seconds} seconds cannot count."
    if seconds > game.max_seconds:
        return f"A time over {game.max_seconds // 3600} hours cannot count."
    return None


def how_to_write(unit: Scored) -> str:
    loss = ", or `X` for a loss" if unit.can_lose else ""
    return f"Give the number of {unit.many}, from {unit.best} to {unit.worst}{loss}."


def parse_time(text: str, game: Game) -> int | None:
    """The result in a command's `time` option, or None for giving up. A bare number is seconds, or the score."""
    text = " ".join(text.strip("|`! ").lower().split())
    if isinstance(game.unit, Scored):
        try:
            return game.unit.read(text)
        except ValueError:
            raise UserError(f"That is not a score in {game.name}. {how_to_write(game.unit)}") from None
    if text in GAVE_UP:
        return None
    seconds = int(text) if re.fullmatch(r"\d{1,9}", text) else read_duration(text)
    if seconds is None:
        raise UserError("That is not a time. Write it like `0:42`, `1m12s` or `42`, or `dnf` if you gave up.")
    if reason := why_impossible(seconds, game):
        raise UserError(reason)
    return seconds
