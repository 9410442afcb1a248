"""Running several asyncio jobs side by side, and stopping them."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import TypeVar

Item = TypeVar("Item")


async def run_all(jobs: Iterable[Awaitable[None]]) -> None:
    """Run the jobs side by side. If one fails, its error is raised only once the others have finished."""
    for result in await asyncio.gather(*jobs, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result


async def for_each(items: Iterable[Item], job: Callable[[Item], Awaitable[None]], *, at_once: int) -> None:
    """Run a job on each item, in `at_once` loops that share the items. A failure ends only its own loop."""
    queue = iter(items)

    async def work() -> None:
        for item in queue:
            await job(item)

    await run_all(work() for _ in range(at_once))


async def cancel_all(tasks: Collection[asyncio.Task[None]]) -> None:
    """Cancel the tasks, and wait until they have ended."""
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
