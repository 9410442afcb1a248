"""A round-robin queue: members take turns, so one member's many requests do not delay another's first."""

from collections import deque
from contextvars import ContextVar
from typing import Generic, TypeVar

Item = TypeVar("Item")
# The member whose command the current task is answering. It is None for the bot's own duties, which share one turn.
asking_member: ContextVar[int | None] = ContextVar("asking_member", default=None)


class FairQueue(Generic[Item]):
    def __init__(self) -> None:
        self._waiting: dict[int | None, deque[Item]] = {}  # in the order of their turns
        self._last_served: int | None = None

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def add(self, item: Item) -> None:
        self._waiting.setdefault(asking_member.get(), deque()).append(item)

    def take(self) -> Item:
        """Whoever was served last goes behind everyone who is waiting now."""
        if items := self._waiting.pop(self._last_served, None):
            self._waiting[self._last_served] = items
        self._last_served, items = next(iter(self._waiting.items()))
        if len(items) == 1:
            del self._waiting[self._last_served]
        return items.popleft()
