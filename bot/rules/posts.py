"""Deciding what to store for a message, from what it says and from what was stored for its earlier versions.

A post is what was read from one message for one game. A message may be seen any number of times, in any order, and its
posts are the same.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.games import GAMES, Game
from bot.rules.calendar import is_open_somewhere, open_puzzle, opens_at
from bot.rules.shares import Posted, Reading, Unsure, games_in, still_says
from storage.claims import Claim
from storage.posts import Post, Status
from storage.times import Source, Time

# This soon after a puzzle opens, a typed time may well be the previous one's.
JUST_OPENED = timedelta(hours=3)
_DAY = timedelta(days=1)

Known = Mapping[str, Post]  # a message's stored posts, by game


@dataclass(frozen=True)
class Message:
    id: int
    channel_id: int
    text: str
    created_at: datetime
    edited_at: datetime | None = None
    images: tuple[int, ...] = ()  # attachment ids
    awaits_images: bool = False  # its images get read, sooner or later
    after_other_game: bool = False  # its author has just posted about a game other than the main one

    @property
    def written_at(self) -> datetime:
        return self.edited_at or self.created_at


def with_first_main_game(read: Callable[[str], list[Reading]], main: str, known: Known) -> list[Reading]:
    """A time that names no game stays with the one that was the main game when it was first read.

    That is not stored, so `read` is tried with each possible main game, and the present one wins a tie.
    """

    def agreement(readings: list[Reading]) -> tuple[int, int]:
        """How many of the stored posts these readings give again: with the same time, and with any."""
        again = [_time_in(each) for each in readings if each.game.id in known]
        return sum(bool(each and each.seconds == known[each.game.id].seconds) for each in again), len(again)

    mains = dict.fromkeys([main, *(game for game, post in known.items() if not post.dated and not post.pictured)])
    return max(map(read, mains), key=agreement)


def unfollowed_games(readings: list[Reading], followed: Collection[str], *, by_author: bool) -> list[Game]:
    """The games that the league does not follow, and for which the message surely has a time."""
    sure = (each for each in readings if isinstance(each, Posted) and (each.dated or each.pictured or by_author))
    return [each.game for each in sure if each.game.id not in followed]


def readings_by_game(
    message: Message, readings: list[Reading], known: Known, followed: Collection[str]
) -> dict[str, Reading | None]:
    """What the message now says for each game that it has a post for, or is to get one. None if it says nothing."""
    by_game = {each.game.id: each for each in readings if each.game.id in followed or each.game.id in known}
    as_before = {game: reading for game, post in known.items() if (reading := _as_before(message, post))}
    if as_before and (all(isinstance(each, Unsure) for each in readings) or _is_share_retold(message, readings, known)):
        by_game = dict(as_before)  # the edit may only have added a remark
    elif as_before and all(message.written_at == post.written_at for post in known.values()):
        # Nothing has been edited, so a change of rules or of the league's zone must not take a time away.
        by_game |= as_before | {game: each for game, each in by_game.items() if isinstance(each, Posted) and each.dated}
    return {game: by_game.get(game) for game in (*by_game, *known)}


def _as_before(message: Message, known: Post) -> Posted | None:
    """The post's earlier reading, if the message still holds the same time."""
    game = GAMES[known.game]
    if known.puzzle is None or known.status == "unsure" or not still_says(message.text, known.seconds, game.unit):
        return None
    return Posted(known.puzzle + known.moved * _DAY, known.seconds, known.dated, game, known.pictured)


def _is_share_retold(message: Message, readings: list[Reading], known: Known) -> bool:
    """Whether a share was edited into plain talk with the same time but no game. It then keeps its game and puzzle."""
    shared = {post.seconds for post in known.values() if post.dated}
    retold = all(isinstance(each, Posted) and not each.dated and each.seconds in shared for each in readings)
    return retold and not games_in(message.text)


def typed_time(reading: Reading | None) -> Posted | None:
    """The typed time in a reading, if its words are sure. It must still be believable for its member."""
    time = _time_in(reading) if not isinstance(reading, Unsure) or reading.is_only_wild else None
    return time if time and not (time.dated or time.pictured or time.game.is_scored) else None


def is_awaiting_answer(message: Message, known: Post | None, time: Posted) -> bool:
    """Whether this same time was unsure before. Only a person settles a doubt, though its cause may have passed."""
    unchanged = "unsure", time.seconds, message.written_at
    return known is not None and (known.status, known.seconds, known.written_at) == unchanged


def post_of(
    message: Message, member_id: int, game: Game, reading: Reading | None, known: Post | None, *, by_author: bool
) -> Post:
    place, time = (message.id, message.channel_id, member_id), _time_in(reading)
    if time is None:
        return Post(*place, None, None, False, message.written_at, game.id)
    moved = bool(known and known.moved and not time.dated and time.puzzle == open_puzzle(message.created_at, game))
    puzzle = time.puzzle - _DAY if moved else time.puzzle
    status: Status = "unsure" if isinstance(reading, Unsure) else "sure"
    # If the author has confirmed or declined this same time, that holds until they ask for it to be recorded.
    if known and known.status != "unsure" and (known.puzzle, known.seconds) == (puzzle, time.seconds):
        status = "sure" if by_author else known.status
    return Post(*place, puzzle, time.seconds, time.dated, message.written_at, game.id, moved, status, time.pictured)


def claim_of(post: Post, at: datetime, *, hinted: bool = False) -> Claim:
    if hinted:
        return Claim("hinted", post.seconds, at, late=True, message_id=post.message_id)
    source: Source = "share" if post.dated else "screenshot" if post.pictured else "typed"
    # A numbered share shows which day its author is in, and that day may end after the league's does.
    is_on_time = post.dated and post.puzzle and is_open_somewhere(post.puzzle, at, GAMES[post.game])
    return Claim(source, post.seconds, at, False if is_on_time else post.moved or None, post.message_id)


def is_just_after_opening(time: Time, game: Game) -> bool:
    """Whether a time that has no date of its own came so soon that it may be the previous puzzle's."""
    return time.source in ("typed", "screenshot") and time.recorded_at < opens_at(time.puzzle, game) + JUST_OPENED


def _time_in(reading: Reading | None) -> Posted | None:
    if isinstance(reading, Unsure):
        return reading.posted
    return reading if isinstance(reading, Posted) else None
