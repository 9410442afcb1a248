"""What the two rushes of solvers share: the bot under test, the times posted meanwhile, and the figures printed."""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from tests.fakecord import FakeDiscord
from tests.operation.deployment import Deployment

POSTS_A_SECOND = 5


async def post_times(discord: FakeDiscord, channel: int, members: list[int]) -> list[float]:
    """The seconds from each post to its ✅."""

    async def post(number: int, member: int) -> float:
        await asyncio.sleep(number / POSTS_A_SECOND)
        began, message = time.perf_counter(), await discord.say(member, channel, "mini 0:42")
        await discord.until(lambda: discord.reactions(message), 60)
        return time.perf_counter() - began

    return await asyncio.gather(*(post(number, member) for number, member in enumerate(members)))


def summary(waits: list[float]) -> str:
    slow = statistics.quantiles(waits, n=100, method="inclusive")[-1]
    return (
        f"{len(waits):,}: median {statistics.median(waits):.3f} s, 99% within {slow:.3f} s, slowest {max(waits):.3f} s"
    )


async def run_rush(rush: Callable[[Deployment, int], Awaitable[None]], description: str) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--solvers", type=int, default=200)
    solvers = parser.parse_args().solvers
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord() as discord:
            bot = Deployment(discord, Path(folder))
            try:
                await rush(bot, solvers)
            finally:
                await bot.kill()
                print(*(line for line in bot.log.open() if " INFO " not in line), sep="")
