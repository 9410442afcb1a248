"""What the recorder remembers of recent messages, in memory and without their text."""

from collections import OrderedDict
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar

from bot.games import Game
from bot.rules.posts import Message
from bot.rules.shares import is_about_another_game

_MOST_REMEMBERED = 10_000  # of each kind: far more than can happen while a page of history or an image is being fetched
_STRAIGHT_AFTER = timedelta(minutes=10)

K = TypeVar("K")
V = TypeVar("V")


class _Version(NamedTuple):
    written_at: datetime
    images: tuple[int, ...]


class Recent:
    def __init__(self) -> None:
        self._deleted: OrderedDict[int, None] = OrderedDict()
        self._edited: OrderedDict[int, _Version] = OrderedDict()
        self._other_games: OrderedDict[tuple[int, int], tuple[int, datetime]] = OrderedDict()  # by channel and author

    def note_deletion(self, message_id: int) -> None:
        _remember(self._deleted, message_id, None)

    def is_deleted(self, message_id: int) -> bool:
        return message_id in self._deleted

    def note_edit(self, message: Message) -> None:
        if not self.is_superseded(message):
            _remember(self._edited, message.id, _Version(message.written_at, message.images))

    def is_superseded(self, message: Message) -> bool:
        """Whether a later version has arrived since this copy was fetched."""
        latest = self._edited.get(message.id)
        if latest is None or message.written_at > latest.written_at:
            return False
        return message.written_at < latest.written_at or bool(self.images_taken_off(message))

    def images_taken_off(self, message: Message) -> set[int]:
        latest = self._edited.get(message.id)
        is_later = latest and latest.written_at >= message.written_at
        return set(message.images).difference(latest.images) if latest and is_later else set()

    def in_context(self, message: Message, author_id: int, main: Game) -> Message:
        """The message, marked if its author posted about another game just before it in the same channel."""
        last = self._other_games.get((message.channel_id, author_id))
        if is_about_another_game(message.text, main):
            _remember(self._other_games, (message.channel_id, author_id), (message.id, message.created_at))
        is_after = last and last[0] < message.id and message.created_at - last[1] <= _STRAIGHT_AFTER
        return replace(message, after_other_game=True) if is_after else message


def _remember(memory: OrderedDict[K, V], key: K, value: V) -> None:
    memory[key] = value
    memory.move_to_end(key)
    if len(memory) > _MOST_REMEMBERED:
        memory.popitem(last=False)
