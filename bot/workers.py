"""The child processes that do the heavy work, so that the bot's own process stays small and responsive."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ParamSpec, TypeVar, cast

from bot.child import Child
from bot.fair_queue import FairQueue
from bot.memory_budget import MemoryBudget
from bot.tasks import cancel_all
from models.api import ModelError, OnProgress, Request, Workspace, ignore_progress
from models.api.skill import CHAINS, usable_cores

log = logging.getLogger(__name__)
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")
_BOTS_OWN_MEGABYTES, _FIT_MEGABYTES = 100, 170
IDLE_SECONDS = 8 * 60  # a warm process then exits, and its memory is free until the next request
# One thread for each numeric library. More would busy-wait for each other, which is slower on a loaded machine.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
# Makes glibc return freed arrays to the system. Otherwise loading the models leaves 300 MB of unused heap.
_FRUGAL_HEAP = {"MALLOC_MMAP_THRESHOLD_": "1000000", "MALLOC_ARENA_MAX": "1"}


class BusyError(ModelError):
    """The queue is full, so the request was not tried."""


class CrashError(ModelError):
    """The process died while it had the request."""


@dataclass(frozen=True)
class _Job:
    request: object
    on_progress: OnProgress
    result: "asyncio.Future[Any]"


@dataclass
class _Lane:
    """A queue of jobs, and the channel on which they go to the process one at a time."""

    channel: int
    jobs: FairQueue[_Job] = field(default_factory=FairQueue)
    serving: "asyncio.Task[None] | None" = None


class Worker:
    """One child process, started on demand, that answers requests in turn. It is replaced if it dies or overruns.

    A `warm` process is kept between requests, until it has been idle for `idle_seconds`. `deadline` is in seconds of
    work, not counting the wait in the queue. With `quick_lane`, a second thread of the process answers the requests
    that are marked quick, so that they share its models with the long ones and never wait behind them.
    """

    MODULE = "models.worker"

    def __init__(
        self,
        name: str,
        workspace: Workspace,
        *,
        warm: bool = False,
        deadline: float | None = None,
        queue_limit: int = 1,
        niceness: int = 0,
        environment: dict[str, str] | None = None,
        quick_lane: bool = False,
        megabytes: int = 0,
        budget: MemoryBudget | None = None,
    ) -> None:
        self.megabytes, self._budget = megabytes, budget or MemoryBudget(megabytes)
        self.idle_since: float | None = None
        self._asked_to_stop = asyncio.Event()
        self.name, self.deadline = name, deadline
        self.idle_seconds: float = IDLE_SECONDS
        self._workspace, self._warm, self._niceness, self._queue_limit = workspace, warm, niceness, queue_limit
        self._environment = ONE_THREAD if environment is None else environment
        self._lanes = [_Lane(channel) for channel in range(1 + quick_lane)]
        self._child: Child | None = None
        self._changing_child = asyncio.Lock()
        self._idling: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return sum(len(lane.jobs) for lane in self._lanes)

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child else None

    async def ask(self, request: Request[Result], on_progress: OnProgress = ignore_progress) -> Result:
        return cast(Result, await self._submit(request, on_progress, self._lanes[-1 if request.quick else 0]))

    async def _submit(self, request: object, on_progress: OnProgress, lane: _Lane) -> Any:
        """If the caller is cancelled, the process keeps running, since its models may be slow to load again."""
        if len(lane.jobs) >= self._queue_limit:
            raise BusyError(f"The {self.name} is busy. Try again in a minute.")
        result = asyncio.get_running_loop().create_future()
        lane.jobs.add(_Job(request, on_progress, result))
        if self._idling:
            self._idling.cancel()
        self.idle_since = None
        self._asked_to_stop.clear()
        lane.serving = lane.serving or asyncio.create_task(self._serve(lane))
        return await result

    async def close(self) -> None:
        await cancel_all([task for task in (self._idling, *(lane.serving for lane in self._lanes)) if task])
        for lane in self._lanes:
            lane.serving = None
            while lane.jobs:
                lane.jobs.take().result.cancel()
        await self._stop(self._child)

    async def _serve(self, lane: _Lane) -> None:
        while lane.jobs:
            job = lane.jobs.take()
            try:
                if not job.result.cancelled():
                    result = await self._run(job, lane)
                    with suppress(asyncio.InvalidStateError):
                        job.result.set_result(result)
            except Exception as error:
                with suppress(asyncio.InvalidStateError):
                    job.result.set_exception(error)
            finally:
                job.result.cancel()  # has an effect only if the worker is closing
        lane.serving = None
        if self._child and not any(other.serving for other in self._lanes):
            self._idling = asyncio.create_task(self._stop_when_idle())
            self.idle_since = time.monotonic()
            self._budget.review()

    def stop_soon(self) -> None:
        """End an idle process now, unless a request comes first."""
        self._asked_to_stop.set()

    async def _stop_when_idle(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._asked_to_stop.wait(), self.idle_seconds)
        await self._stop(self._child)

    async def _run(self, job: _Job, lane: _Lane) -> Any:
        child, reusable = await self._running_child(), False
        try:
            async with asyncio.timeout(self.deadline):
                reply = await child.exchange(lane.channel, (job.request, self._workspace), job.on_progress)
            reusable = self._warm
        except TimeoutError:
            log.warning("The %s overran its %.0f seconds and was stopped", self.name, self.deadline)
            raise ModelError(f"The {self.name} took over {self.deadline:.0f} seconds and was stopped.") from None
        except EOFError:
            log.warning("The %s's process died; if this recurs, the machine may be short of memory", self.name)
            raise CrashError(f"The {self.name} stopped unexpectedly, perhaps for lack of memory. Try again.") from None
        finally:
            if not reusable:
                await self._stop(child)
        if isinstance(reply, Exception):
            raise reply
        return reply.result

    async def _running_child(self) -> Child:
        async with self._changing_child:
            if self._child and self._child.process.returncode is not None:
                await self._stop(self._child)
            if self._child:
                return self._child
            await self._budget.reserve(self)
            try:
                self._child = await Child.start(self.MODULE, len(self._lanes), self._niceness, self._environment)
            except OSError as error:
                raise ModelError(f"The {self.name} could not be started: {error.strerror}.") from error
            finally:
                if self._child is None:
                    self._budget.release(self)
            return self._child

    async def _stop(self, child: Child | None) -> None:
        """Does nothing if the child has been stopped already, as the other lane may have done."""
        if child and child is self._child:
            self._child = None
            self._budget.release(self)
            await child.stop()


class FunctionWorker(Worker):
    """A worker that runs any picklable function, instead of a model's request."""

    MODULE = "bot.function_worker"

    async def call(
        self, function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return cast(Result, await self._submit(partial(function, *args, **kwargs), ignore_progress, self._lanes[0]))


class Workers:
    """All the child processes. Each kind of work has its own, so that a report never waits behind a fit."""

    def __init__(self, workspace: Workspace, megabytes: int) -> None:
        """`megabytes` is for the whole bot. Each worker's own figure is what it takes in ordinary use, rounded up."""
        shared: dict[str, Any] = {"workspace": workspace, "budget": MemoryBudget(megabytes - _BOTS_OWN_MEGABYTES)}
        warm: dict[str, Any] = shared | {"warm": True, "queue_limit": 64}
        frugal = ONE_THREAD | _FRUGAL_HEAP
        self.ratings = Worker("rating model", **warm, megabytes=80, deadline=120, niceness=5)
        self.charts = FunctionWorker("chart drawer", **warm, megabytes=80, deadline=30, niceness=5)
        self.bank = Worker("clue bank", **warm, megabytes=40, deadline=30)
        self.constructor = Worker("puzzle constructor", **warm, megabytes=70, deadline=60)
        self.words = Worker(
            "clue model", **warm, megabytes=500, deadline=5 * 60, niceness=10, environment=frugal, quick_lane=True
        )
        self.screenshots = Worker(
            "screenshot reader",
            **shared,
            warm=True,
            queue_limit=8,
            megabytes=230,
            deadline=120,
            niceness=10,
            environment=frugal,
        )
        self.files = FunctionWorker("file reader", **shared, queue_limit=8, megabytes=180, deadline=60, niceness=10)
        self.puzzle_files = Worker("puzzle reader", **shared, queue_limit=8, megabytes=100, deadline=30, niceness=10)
        # As many as keep every core busy at night, but leaving room for a member's request, since a fit is slow.
        spare = megabytes - _BOTS_OWN_MEGABYTES - self.words.megabytes - self.charts.megabytes
        lanes = min(math.ceil(usable_cores() / CHAINS), max(1, spare // _FIT_MEGABYTES))
        self.fit_lanes = [
            Worker("Stan fit", **shared, queue_limit=8, megabytes=_FIT_MEGABYTES, deadline=3 * 3600, niceness=15)
            for _ in range(lanes)
        ]
        self.fits = self.fit_lanes[0]
        self.all = [
            self.ratings,
            self.charts,
            self.bank,
            self.constructor,
            self.words,
            self.screenshots,
            self.files,
            self.puzzle_files,
            *self.fit_lanes,
        ]

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self.all))
