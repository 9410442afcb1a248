"""The rush when a puzzle opens: every server's report is due, a fit is running, and clues are being written."""

import argparse
import asyncio
import itertools
import random
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

import psutil

from benchmarks.operation.seeding import seed
from tests.clock import new_york
from tests.fakecord import FakeDiscord
from tests.features.screenshots.drawing import phone
from tests.operation import scoreboards
from tests.operation.deployment import Deployment

LARGE_MEMBERS, SMALL_MEMBERS, DAYS = 5000, 5, 100
COMMANDS = (
    ("time", {"time": "0:42", "date": "yesterday"}),
    ("leaderboard", {}),
    ("leaderboard", {"period": "week"}),
    ("ratings", {}),
    ("stats", {}),
    ("help", {}),
    ("clue", {"answer": "glacier"}),
    ("difficulty", {"clue": "Wild", "answer": "feral"}),
)


async def at_a_rate(each_second: float, seconds: float, start: Callable[[], Awaitable[object]]) -> None:
    began = time.monotonic()
    for number in range(int(each_second * seconds)):
        await asyncio.sleep(began + number / each_second - time.monotonic())
        await start()


async def rush(bot: Deployment, servers: int, seconds: int, *, images: bool) -> None:
    discord, rng, names = bot.discord, random.Random(1), itertools.count()
    people, channels = [], []
    async with bot.open() as app:
        for size in (LARGE_MEMBERS, *[SMALL_MEMBERS] * (servers - 1)):
            bot.set_clock(new_york("2026-11-17 21:00"))
            server, channel = await bot.add_league(app)
            members = [await discord.add_member(server, f"m{next(names)}") for _ in range(size)]
            bot.set_clock(new_york("2026-11-17 22:00"))
            await seed(app, server, members, DAYS)
            people += [(member, channel) for member in members]
            channels.append(channel)
    stored = len(bot.times())
    print(f"{servers:,} servers, {len(people):,} members, {stored:,} times")

    bot.set_clock(new_york("2026-11-17 21:00"))
    await bot.start(tick_seconds=5)
    await discord.until(lambda: "Connected" in bot.log.read_text(), 120)
    await discord.until(lambda: sum(call.path.endswith("/messages") for call in discord.calls) >= servers, 300)
    bot.set_clock(new_york("2026-11-17 22:00"))

    posters, posts, asked, first_call = iter(rng.sample(people, len(people))), [], [], len(discord.calls)
    process, megabytes, requests = psutil.Process(bot.process.pid), [], []

    async def post() -> None:
        posts.append(await discord.say(*next(posters), f"I solved the 11/18/2026 NYT Mini in 0:{rng.randint(10, 59)}!"))

    async def ask() -> None:
        name, options = rng.choice(COMMANDS)
        asked.append(asyncio.create_task(discord.slash(*rng.choice(people), name, **options)))

    # Drawn beforehand, and posted by members who post nothing else.
    drawn = [phone(f"You solved The Mini\nin 0:{20 + number % 40}.") for number in range(images * seconds // 2)]
    pictured = []

    async def post_image() -> None:
        pictured.append(await discord.say(*next(posters), files=[("screenshot.png", drawn.pop())]))

    async def watch() -> None:
        megabytes.append(process.memory_info().rss / 1e6)
        requests.append(len(discord.calls))

    began = time.monotonic()
    rates = {post: 100, ask: 5, watch: 10, post_image: 0.5 * images}
    await asyncio.gather(*(at_a_rate(rate, seconds, start) for start, rate in rates.items()))
    with suppress(TimeoutError):
        await discord.until(lambda: discord.reactions(posts[-1]), 120)
    print(f"the last time was acknowledged {time.monotonic() - began - seconds:.1f} s after the rush ended")
    print(f"fit under way: {any('skill' in ' '.join(child.cmdline()) for child in bot.children())}")
    replies = await asyncio.gather(*asked)
    if images:
        with suppress(TimeoutError):
            await discord.until(lambda: all(map(discord.reactions, pictured)), 600)
        read = sum(bool(discord.reactions(message)) for message in pictured)
        print(
            f"{read} of {len(pictured)} screenshots recorded, {time.monotonic() - began - seconds:.1f} s after the end"
        )
        posts += pictured
    times = bot.times()
    today = Counter(puzzle for _, puzzle in times)[new_york("2026-11-18 12:00").date()]
    acknowledged = sum(bool(discord.reactions(message)) for message in posts)
    print(f"times posted {len(posts):,}, stored {today:,}, acknowledged {acknowledged:,}")
    acks = sorted(reply.ack_seconds or float("inf") for reply in replies)
    print(
        f"{len(acks)} commands acknowledged: median {statistics.median(acks):.2f} s, "
        f"99% within {acks[int(0.99 * len(acks)) - 1]:.2f} s, slowest {acks[-1]:.2f} s; "
        f"refused as busy: {sum('is busy' in reply.text for reply in replies)}"
    )

    quiet_from = len(requests)
    while (reported := sum(bool(bot.titles(channel, "Daily")) for channel in channels)) < servers:
        if time.monotonic() - began > 1800:
            break
        await at_a_rate(10, 5, watch)
    busiest = max((b - a for a, b in itertools.pairwise(requests[quiet_from::10])), default=0)
    print(f"{reported:,} reports within {time.monotonic() - began:.0f} s, at up to {busiest} requests a second")
    await check_scoreboards(bot, dict(people), new_york("2026-11-18 12:00").date())
    print(f"requests refused by Discord: {sum(call.status >= 400 for call in discord.calls[first_call:])}")
    print(f"the bot's own process: at most {max(megabytes):.0f} MB")


async def check_scoreboards(bot: Deployment, channel_of: dict[int, int], day: date) -> None:
    discord, began = bot.discord, time.monotonic()
    results: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for (member, puzzle), seconds in bot.times().items():
        if puzzle == day:
            results[channel_of[member]][discord.users[member]["username"]] = seconds

    def is_right(channel: int) -> bool:
        board = scoreboards.scoreboards_in(discord, channel).get(day)
        return bool(board and scoreboards.shows(board, results[channel]))

    while (right := sum(map(is_right, results))) < len(results) and time.monotonic() - began < 600:
        await asyncio.sleep(2)
    titles = [Counter(bot.titles(channel, "Scoreboard")) for channel in set(channel_of.values())]
    a_second, in_a_channel = scoreboards.busiest(discord)
    print(
        f"{right:,} of {len(results):,} scoreboards right, {time.monotonic() - began:.0f} s after the last report; "
        f"{sum(each.total() - len(each) for each in titles)} repeated"
    )
    print(
        f"scoreboard posts and edits: up to {a_second} a second (Discord allows {scoreboards.A_SECOND}), "
        f"and {in_a_channel} in a channel in 5 s ({scoreboards.IN_A_CHANNEL})"
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=1001)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--images", action="store_true", help="also post a screenshot every two seconds")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord(shards=2) as discord:
            bot = Deployment(discord, Path(folder))
            try:
                await rush(bot, arguments.servers, arguments.seconds, images=arguments.images)
            finally:
                await bot.kill()
                print(*(line for line in bot.log.open() if " INFO " not in line), sep="")


if __name__ == "__main__":
    asyncio.run(main())
