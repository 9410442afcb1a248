"""The short replies about one time."""

from datetime import timedelta

from bot.games import GAMES, MINI
from bot.render import words
from bot.rules.durations import format_seconds
from bot.services.corrections import Correction
from storage.posts import Post
from storage.times import Mark, Time

_LATE = "That puzzle has closed, so the time counts toward skill and records, but not toward its win."


def _puzzle(time: Time) -> str:
    return words.puzzle(GAMES[time.game], time.puzzle)


def _options(time: Time) -> str:
    return f"`date: {time.puzzle}`" + ("" if time.game == MINI.id else f" and `game: {time.game}`")


def changed(change: Correction) -> str:
    whose, puzzle = words.name(change.member.name), words.puzzle(GAMES[change.key.game], change.key.puzzle)
    before, after = (format_seconds(time.seconds) if time else None for time in (change.before, change.after))
    if change.after is None:
        return f"Removed {whose}'s **{before}** for {puzzle}."
    if before in (None, after):
        text = f"Recorded **{after}** for {whose} on {puzzle}."
    else:
        text = f"Corrected {whose}'s time on {puzzle} from {before} to **{after}**."
    return f"{text}\n-# {_LATE}" if change.after.late and change.after.source not in list(Mark) else text


def recorded(time: Time) -> str:
    text = f"Recorded **{format_seconds(time.seconds)}** for {_puzzle(time)}."
    return f"{text}\n-# {_LATE}" if time.late else text


def stands(time: Time) -> str:
    return (
        f"Your **{format_seconds(time.seconds)}** for {_puzzle(time)} stands. "
        f"To correct it, use `/time` with {_options(time)}."
    )


def edited_away(time: Time) -> str:
    return (
        f"That edit removed your **{format_seconds(time.seconds)}** for {_puzzle(time)}. "
        f"To keep it, edit it back in, or use `/time` with {_options(time)}."
    )


def doubtful(time: Time) -> str:
    return f"Recorded for **{_puzzle(time)}**, the puzzle that has just opened."


def move_back_label(time: Time) -> str:
    return f"It was {time.puzzle - timedelta(days=1):%A}'s"


def read_from_image(time: Time) -> str:
    text = f"Read **{format_seconds(time.seconds)}** for {_puzzle(time)} from your screenshot."
    return f"{text}\n-# {_LATE}" if time.late else text


def question(post: Post) -> str:
    puzzle = words.puzzle(GAMES[post.game], post.puzzle) if post.puzzle else "that puzzle"
    if post.seconds is None:
        return f"Did you give up on {puzzle}?"
    return f"Is **{format_seconds(post.seconds)}** your time for {puzzle}?"


def record_label(post: Post) -> str:
    return f"Record {format_seconds(post.seconds)}"


def replace_label(post: Post) -> str:
    return f"Replace it with {format_seconds(post.seconds)}"
