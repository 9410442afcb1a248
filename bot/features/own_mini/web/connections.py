"""Bounds on the page's connections, since each takes one of the open files that the bot needs for Discord too."""

import asyncio
import resource
import time
from collections import OrderedDict

from aiohttp import web

IDLE_SECONDS: float = 30  # longer than the page waits between requests
MOST_OPEN = 1_000


class Connections:
    """Closes any connection that has been idle too long, and the longest idle to make room for a new one.

    aiohttp has no limit on their number, and lets one that never sends a request stay for an hour.
    """

    def __init__(self, server: web.Server) -> None:
        self._server = server
        self._used_at = OrderedDict[web.RequestHandler, float]()  # the longest idle first
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        self.limit = MOST_OPEN if files == resource.RLIM_INFINITY else min(MOST_OPEN, files // 2)

    def accept(self) -> web.RequestHandler:
        if len(self._used_at) >= self.limit:
            self._make_room()
        self.note_use(connection := self._server())
        return connection

    def note_use(self, connection: web.RequestHandler) -> None:
        self._used_at[connection] = time.monotonic()
        self._used_at.move_to_end(connection)

    async def keep_closing_idle(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 4)
            while self._used_at and time.monotonic() - next(iter(self._used_at.values())) > IDLE_SECONDS:
                self._close_longest_idle()

    def _make_room(self) -> None:
        """Forget those that have closed. One that was accepted a moment ago has no transport yet either."""
        now = time.monotonic()
        for connection, used_at in list(self._used_at.items()):
            if connection.transport is None and now - used_at > 1:
                del self._used_at[connection]
        if len(self._used_at) >= self.limit:
            self._close_longest_idle()

    def _close_longest_idle(self) -> None:
        connection, _ = self._used_at.popitem(last=False)
        asyncio.get_running_loop().call_soon(connection.force_close)  # by when even a new one has its transport
