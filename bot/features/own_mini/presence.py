"""Since when the bot has been there for a member who solves in Discord's forms.

The bot cannot know what a member did while it was away, so a solve that spans such a gap is marked as interrupted.
Nothing is stored: a bot that has just started has not been there for anyone.
"""

import asyncio
import time
from datetime import datetime, timedelta

from boltons.cacheutils import LRI

from bot.features.own_mini.rules import FEW_SECONDS
from bot.services.app import App, Clock, Memo

_FEW_SECONDS = timedelta(seconds=FEW_SECONDS)
_TICK_SECONDS = 1
_FAILURES_KEPT = 10_000


class Presence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since: dict[int, datetime] = {}  # by shard
        self._left_at: dict[int, datetime] = {}  # by shard, while it is disconnected
        self._failed_at = LRI[int, datetime](_FAILURES_KEPT)  # by solve
        self._ran_at = time.time()  # not the monotonic clock, which stops while the machine sleeps

    def since(self, shard: int, solve_id: int) -> datetime:
        """Ask this only when a member's request has come, which may be just before its shard is said to be back."""
        self._notice_stall()
        since = self._unbroken_since(shard)
        return max(since, self._failed_at.get(solve_id) or since)

    def note_left(self, shard: int) -> None:
        self._left_at.setdefault(shard, self._clock())

    def note_back(self, shard: int) -> None:
        self._unbroken_since(shard)
        self._left_at.pop(shard, None)

    def note_failure(self, solve_id: int) -> None:
        """The bot was connected, but could not save this member's move or answer it in time."""
        self._failed_at[solve_id] = self._clock()

    async def watch(self) -> None:
        """Run until cancelled, to notice if the machine sleeps or the bot hangs."""
        while True:
            self._notice_stall()
            await asyncio.sleep(_TICK_SECONDS)

    def _unbroken_since(self, shard: int) -> datetime:
        now = self._clock()
        if now - self._left_at.get(shard, now) > _FEW_SECONDS:
            del self._left_at[shard]
            self._since[shard] = now
        return self._since.setdefault(shard, now)

    def _notice_stall(self) -> None:
        if time.time() - self._ran_at > FEW_SECONDS + _TICK_SECONDS:
            self._since = dict.fromkeys(self._since, self._clock())
        self._ran_at = time.time()


_PRESENCE = Memo[Presence]("presence")


def presence_of(app: App) -> Presence:
    return _PRESENCE.get(app, 0) or start_afresh(app)


def start_afresh(app: App) -> Presence:
    return _PRESENCE.put(app, 0, Presence(app.clock))
