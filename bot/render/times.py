"""The short replies about one time."""

from datetime import timedelta

from bot.games import GAMES, MINI
from bot.render import words
from bot.services.corrections import Correction
from storage.posts import Post
from storage.times import Mark, Time

_LATE = "That puzzle has closed, so it counts toward skill and records, but not toward its win."


def _puzzle(time: Time) -> str:
    return words.puzzle(GAMES[time.game], time.puzzle)


def _shown(result: Time | Post) -> str:
    return GAMES[result.game].unit.show(result.seconds)


def _noun(result: Time | Post) -> str:
    return GAMES[result.game].unit.noun


def _options(time: Time) -> str:
    return f"`date: {time.puzzle}`" + ("" if time.game == MINI.id else f" and `game: {time.game}`")


def changed(change: Correction) -> str:
    whose, puzzle = words.name(change.member.name), words.puzzle(GAMES[change.key.game], change.key.puzzle)
    before, after = (_shown(time) if time else None for time in (change.before, change.after))
    if change.after is None:
        return f"Removed {whose}'s **{before}** for {puzzle}."
    if before in (None, after):
        text = f"Recorded **{after}** for {whose} on {puzzle}."
    else:
        text = f"Corrected {whose}'s {_noun(change.after)} on {puzzle} from {before} to **{after}**."
    return f"{text}\n-# {_LATE}" if change.after.late and change.after.source not in list(Mark) else text


def recorded(time: Time) -> str:
    if time.source == "hinted":
        return f"Recorded **{_shown(time)}** for {_puzzle(time)}.\n-# It used hints, so it cannot win the day."
    text = f"Recorded **{_shown(time)}** for {_puzzle(time)}."
    return f"{text}\n-# {_LATE}" if time.late else text


def stands(time: Time) -> str:
    return f"Your **{_shown(time)}** for {_puzzle(time)} stands. To correct it, use `/time` with {_options(time)}."


def edited_away(time: Time) -> str:
    return (
        f"That edit removed your **{_shown(time)}** for {_puzzle(time)}. "
        f"To keep it, edit it back in, or use `/time` with {_options(time)}."
    )


def doubtful(time: Time) -> str:
    return f"Recorded for **{_puzzle(time)}**, the puzzle that has just opened."


def move_back_label(time: Time) -> str:
    return f"It was {time.puzzle - timedelta(days=1):%A}'s"


def read_from_image(time: Time) -> str:
    text = f"Read **{_shown(time)}** for {_puzzle(time)} from your screenshot."
    return f"{text}\n-# {_LATE}" if time.late else text


def question(post: Post) -> str:
    puzzle = words.puzzle(GAMES[post.game], post.puzzle) if post.puzzle else "that puzzle"
    if post.seconds is None and not GAMES[post.game].is_scored:
        return f"Did you give up on {puzzle}?"
    return f"Is **{_shown(post)}** your {_noun(post)} for {puzzle}?"


def record_label(post: Post) -> str:
    return f"Record {_shown(post)}"


def replace_label(post: Post) -> str:
    return f"Replace it with {_shown(post)}"
