"""Running the bot's timed duties: the nightly fits, the backups, and those that the features declare.

One job starts every duty each minute, and a duty asks the database what is due. A cron trigger for each duty would
miss days when the bot is down or the clocks change.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.errors import UserError
from bot.services import EXPLAINED_ERRORS, data_folder, fits, leagues, privacy
from bot.services.app import App
from bot.tasks import cancel_all, run_all
from bot.workers import Worker
from storage import backups

log = logging.getLogger(__name__)
TICK_SECONDS: float = 60
# If the system clock jumps this far ahead it may be wrong, so deleting old data and backups waits for an hour.
_LEAP = timedelta(days=2)
_LEAP_HOLDS_SECONDS = 3600


Duty = Callable[[], Awaitable[None]]


class Scheduler:
    def __init__(self, app: App, duties: Mapping[str, Duty], is_connected: Callable[[], bool]) -> None:
        self._app, self._is_connected = app, is_connected
        self.duties = {**duties, "Fitting": self._fit, "Backing up": self._tidy}
        self._timer = AsyncIOScheduler(timezone=UTC)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._faults: dict[str, str] = {}
        self._tidied_on: date | None = None
        self._ticked_at = app.clock()
        self._clock_trusted_from = 0.0

    def start(self) -> None:
        # On the minute, so that a report set for 08:30 comes then. However late the loop is, the job still runs.
        first = datetime(2000, 1, 1, second=1, tzinfo=UTC)
        self._timer.add_job(self.tick, "interval", seconds=TICK_SECONDS, start_date=first, misfire_grace_time=None)
        self._timer.start()

    async def stop(self) -> None:
        if self._timer.running:
            self._timer.shutdown(wait=False)
        await cancel_all(self._running.values())

    async def tick(self) -> None:
        """Start each duty that is not still running. Each is its own task, so a long fit never delays a report."""
        duties = dict(self.duties)
        if not self._trusts_clock():
            del duties["Backing up"]
        for name, duty in duties.items():
            if name not in self._running or self._running[name].done():
                self._running[name] = asyncio.create_task(self._guard(name, duty))
        fault = next(iter(self._faults.values()), None) if self._is_connected() else "Not connected to Discord."
        try:
            data_folder.report_health(self._app.settings.fiveby_home, fault)
        except OSError as error:
            log.error("Cannot write to the data folder: %s", error.strerror)

    def _trusts_clock(self) -> bool:
        now = self._app.clock()
        if now - self._ticked_at > _LEAP:
            self._clock_trusted_from = time.monotonic() + _LEAP_HOLDS_SECONDS
        self._ticked_at = now
        return time.monotonic() >= self._clock_trusted_from

    async def _guard(self, name: str, duty: Duty) -> None:
        """Run a duty. A failure is logged once and kept for the health check, until the duty works again."""
        try:
            await duty()
        except Exception as error:
            explained = isinstance(error, (*EXPLAINED_ERRORS, OSError))
            fault = f"{name} failed: {error}"
            if self._faults.get(name) != fault:
                log.error("%s (it is tried again every minute)", fault, exc_info=not explained)
            self._faults[name] = fault
        else:
            if self._faults.pop(name, None):
                log.info("%s works again", name)

    async def _fit(self) -> None:
        queue = iter(await fits.due(self._app))

        async def work(lane: Worker) -> None:
            for server_id, game in queue:
                with suppress(UserError):  # an admin has just started the same fit
                    await fits.refit(self._app, await leagues.choose(self._app, server_id), game=game, lane=lane)

        await run_all(map(work, self._app.workers.fit_lanes))

    async def _tidy(self) -> None:
        """Once a day, delete expired data and back up the database."""
        now = self._app.clock()
        if self._tidied_on != now.date():
            await privacy.delete_expired(self._app)
            if backup := await asyncio.to_thread(backups.back_up_daily, self._app.settings.fiveby_home, now):
                log.info("Backed up the database to %s", backup)
            self._tidied_on = now.date()
