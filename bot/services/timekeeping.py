"""Running solvers' clocks on the bot's own Mini, so that the bot's downtime is not counted against them.

Every second, the time that has passed is added to each running clock in the database. So when the bot starts again,
however it stopped, any time that was never added is known to be downtime.
"""

import asyncio
import math
import time
from contextlib import suppress
from typing import Self

from bot.games import FIVEBY
from bot.services.app import App
from bot.services.sheets import Way
from storage import solves
from storage.database import Transaction
from storage.errors import StorageError

TICK_SECONDS = 1
_STALL_SECONDS = 10  # with no tick for this long, the machine slept or hung, or could not write
# A clock past half an hour has most likely been left running, so it is written only once a minute.
_BRISK_SECONDS, _LAG_SECONDS = 30 * 60, 60


class Timekeeper:
    """Runs the clocks of the solves played one `way`. A front end keeps it entered while it takes requests."""

    def __init__(self, app: App, way: Way, *, reachable: bool = True) -> None:
        self._app, self._way, self._reachable = app, way, reachable
        self._ticked_at = -math.inf

    async def __aenter__(self) -> Self:
        await self._tick()
        self._ticking = asyncio.create_task(self._keep_ticking())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._ticking.cancel()
        await self.set_reachable(False)

    async def set_reachable(self, reachable: bool) -> None:
        """The clocks stand still while members cannot reach the bot."""
        await self._tick(then_reachable=reachable)

    async def _keep_ticking(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            await self._tick()

    async def _tick(self, *, then_reachable: bool | None = None) -> None:
        was_reachable = self._reachable
        if then_reachable is not None:
            self._reachable = then_reachable

        async def store(tx: Transaction) -> None:
            now = self._app.clock()
            if was_reachable and time.time() - self._ticked_at < _STALL_SECONDS:
                await solves.count_time(tx, now, self._way, _BRISK_SECONDS, _LAG_SECONDS, FIVEBY.max_seconds)
            else:
                await solves.skip_time(tx, now, self._way)

        with suppress(StorageError):  # solvers are told of it by their own requests
            await self._app.db.batched(store)
            self._ticked_at = time.time()  # not the monotonic clock, which stops while the machine sleeps
