"""The bot's timed duties: reports, puzzles, reminders, fits and backups.

One job runs every minute and asks the database what is due. A cron trigger for each duty would miss days when the bot
is down or the clocks change.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import Any, Protocol

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.errors import UserError
from bot.rules.schedule import Owed
from bot.services import (
    EXPLAINED_ERRORS,
    announcements,
    fits,
    instance,
    leagues,
    privacy,
    puzzles,
    reminders,
    reports,
    winners,
)
from bot.services.app import App
from bot.tasks import cancel_all, for_each, run_all
from bot.workers import Worker
from storage import backups
from storage.leagues import League

log = logging.getLogger(__name__)
TICK_SECONDS: float = 60
REPORTS_AT_ONCE = 3  # at two requests each, far below Discord's 50 a second
# If the system clock jumps this far ahead it may be wrong, so deleting old data and backups waits for an hour.
_LEAP = timedelta(days=2)
_LEAP_HOLDS_SECONDS = 3600


class Outlet(Protocol):
    """What the scheduler asks of Discord. `bot.chat.outlet` implements it, so this module need not import discord."""

    def is_connected(self) -> bool: ...

    def is_up_to_date(self, league: League) -> bool:
        """Whether every time posted so far has been read. Until then a report could miss some."""

    async def keep_up(self) -> None:
        """Save how far the channels have been read, and catch up wherever something was missed."""

    async def post(self, league: League, report: Owed) -> None:
        """Post a report unless it is there already or has nothing to say. Raises UserError if Discord refuses."""

    async def announce(self, league: League) -> None:
        """Announce the league's own puzzle of the day, unless that has been done."""

    async def remind(self, league: League, puzzle: date) -> None:
        """Post the daily reminder, unless that has been done or there is nobody to remind."""

    async def move_role(self, league: League) -> None:
        """Give the winner's role to the latest winners, and take it from those before."""


class Scheduler:
    def __init__(self, app: App, outlet: Outlet) -> None:
        self._app, self._outlet = app, outlet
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
        duties: dict[str, Callable[[], Coroutine[Any, Any, None]]] = {
            "Reading messages": self._outlet.keep_up,
            "Posting reports": self.post_reports,
            "Making puzzles": partial(puzzles.make_ahead, self._app),
            "Announcing puzzles": self.announce_puzzles,
            "Reminding": self.remind,
            "Moving winners' roles": self.move_roles,
            "Fitting": self.fit,
            "Backing up": self.tidy,
        }
        if not self._trusts_clock():
            del duties["Backing up"]
        for name, duty in duties.items():
            if name not in self._running or self._running[name].done():
                self._running[name] = asyncio.create_task(self._guard(name, duty))
        fault = next(iter(self._faults.values()), None) if self._outlet.is_connected() else "Not connected to Discord."
        try:
            instance.report_health(self._app.settings.fiveby_home, fault)
        except OSError as error:
            log.error("Cannot write to the data folder: %s", error.strerror)

    def _trusts_clock(self) -> bool:
        now = self._app.clock()
        if now - self._ticked_at > _LEAP:
            self._clock_trusted_from = time.monotonic() + _LEAP_HOLDS_SECONDS
        self._ticked_at = now
        return time.monotonic() >= self._clock_trusted_from

    async def settle(self) -> None:
        """Wait for the duties under way."""
        await asyncio.gather(*self._running.values())

    async def _guard(self, name: str, duty: Callable[[], Coroutine[Any, Any, None]]) -> None:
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

    async def post_reports(self) -> None:
        await for_each(await reports.owed(self._app), lambda owed: self._post(*owed), at_once=REPORTS_AT_ONCE)

    async def _post(self, league: League, owed: list[Owed]) -> None:
        """A failure in one league, even a bug, must not stop the other leagues' reports."""
        if not self._outlet.is_up_to_date(league):
            return
        try:
            for report in owed:
                await self._outlet.post(league, report)
                await reports.settle(self._app, league, report)
        except EXPLAINED_ERRORS as error:
            await reports.note_fault(self._app, league, str(error))
        except Exception:
            fault = "The report failed inside the bot. Its operator can find the details in the log."
            if league.fault != fault:
                log.exception("Server %d's report failed", league.server_id)
            await reports.note_fault(self._app, league, fault)

    async def announce_puzzles(self) -> None:
        await for_each(await announcements.owed_openings(self._app), self._outlet.announce, at_once=REPORTS_AT_ONCE)

    async def remind(self) -> None:
        await self._where_caught_up(
            (league, partial(self._outlet.remind, league, puzzle)) for league, puzzle in await reminders.due(self._app)
        )

    async def move_roles(self) -> None:
        await self._where_caught_up(
            (league, partial(self._outlet.move_role, league)) for league in await winners.in_use(self._app)
        )

    async def _where_caught_up(self, jobs: Iterable[tuple[League, Callable[[], Awaitable[None]]]]) -> None:
        """Run each league's job, a few at once, unless some of its times may still be unread."""
        turns = asyncio.Semaphore(REPORTS_AT_ONCE)

        async def run(league: League, job: Callable[[], Awaitable[None]]) -> None:
            async with turns:
                if self._outlet.is_up_to_date(league):
                    await job()

        await run_all(run(league, job) for league, job in jobs)

    async def fit(self) -> None:
        queue = iter(await fits.due(self._app))

        async def work(lane: Worker) -> None:
            for server_id, game in queue:
                with suppress(UserError):  # an admin has just started the same fit
                    await fits.refit(self._app, await leagues.choose(self._app, server_id), game=game, lane=lane)

        await run_all(map(work, self._app.workers.fit_lanes))

    async def tidy(self) -> None:
        """Once a day, delete expired data and back up the database."""
        now = self._app.clock()
        if self._tidied_on != now.date():
            await privacy.delete_expired(self._app)
            if backup := await asyncio.to_thread(backups.back_up_daily, self._app.settings.fiveby_home, now):
                log.info("Backed up the database to %s", backup)
            self._tidied_on = now.date()
