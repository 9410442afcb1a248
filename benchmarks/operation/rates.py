"""Three ratios: recording against a bare insert loop, and the growth of leaderboards' and imports' cost."""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from benchmarks.operation.seeding import invented_rows, seed
from bot.history import write_history
from bot.render.boards import leaderboard
from bot.rules.periods import Period
from bot.services import boards, leagues
from tests.clock import new_york
from tests.fakecord import FakeDiscord
from tests.operation.deployment import Deployment

BURST, ROUNDS = 2000, 9  # single rounds differ by a quarter


async def recording(bot: Deployment) -> None:
    discord = bot.discord
    async with bot.open() as app:
        server, channel = await bot.add_league(app)
    members = [await discord.add_member(server, f"m{number}") for number in range(BURST)]

    async def rate() -> float:
        await discord.wait_ready()
        await asyncio.sleep(4)
        began, first = time.monotonic(), len(discord.calls)
        posts = [await discord.say(member, channel, "0:42") for member in members]
        await discord.until(lambda: len(discord.calls) - first >= BURST and all(map(discord.reactions, posts)), 300)
        seconds = time.monotonic() - began
        await bot.kill()
        bot.set_clock(bot.now() + timedelta(days=7))
        await discord.delete(*posts)
        return BURST / seconds

    ours, bare = [], []
    for _ in range(ROUNDS):
        await bot.start(tick_seconds=3600)
        ours.append(await rate())
        command = sys.executable, "-m", "benchmarks.operation.bare_bot"
        bot.process = await asyncio.create_subprocess_exec(*command, env=bot.environment)
        bare.append(await rate())
    ours_rate, bare_rate = statistics.median(ours), statistics.median(bare)
    print(f"recording: {ours_rate:.0f} times a second, bare loop {bare_rate:.0f}: {ours_rate / bare_rate:.2f} of it")


async def leaderboards(bot: Deployment) -> None:
    async with bot.open() as app:
        for server, days in ((1, 400), (2, 4000)):
            await seed(app, server, range(1, 51), days)

        async def milliseconds(server: int, period: Period) -> float:
            began = time.perf_counter()
            board = await boards.board(app, await leagues.find(app, server), period, app.today - timedelta(1))
            leaderboard(board).page(0, 1)
            return 1000 * (time.perf_counter() - began)

        await milliseconds(1, Period.WEEK)  # starts the model's process
        short, long = await milliseconds(1, Period.ALL), await milliseconds(2, Period.ALL)
        print(f"leaderboard, all, first of the day: {short:.0f} ms, {long:.0f} ms: {long / short:.2f} times")
        for period in Period:
            pairs = [(await milliseconds(1, period), await milliseconds(2, period)) for _ in range(15)]
            short, long = map(statistics.median, zip(*pairs, strict=True))
            print(f"{period} board: {short:.1f} ms, with 10× the history {long:.1f} ms: {long / short:.2f} times")


async def importing(bot: Deployment) -> None:
    discord, seconds = bot.discord, {}
    async with bot.open() as app:
        server, channel = await bot.add_league(app)
    await bot.start(tick_seconds=3600)
    await discord.wait_ready()
    for players in (100, 1000):
        file = bot.home / "history.csv"
        with file.open("w") as out:
            write_history(invented_rows(range(1, players + 1), 1000, new_york("2025-12-31").date()), out)
        began, waits = time.monotonic(), []
        command = asyncio.create_task(bot.command("import", str(file), "--server", str(players)))
        while not command.done():
            member = await discord.add_member(server, f"{players}-{len(waits)}")
            message, posted = await discord.say(member, channel, "0:42"), time.monotonic()
            await discord.until(lambda message=message: discord.reactions(message), 60)
            waits.append(time.monotonic() - posted)
            await asyncio.wait([command], timeout=0.2)
        seconds[players] = time.monotonic() - began
        assert f"{players * 1000:,} times added" in command.result()[1]
        print(
            f"importing {players * 1000:,} rows: {seconds[players]:.1f} s; "
            f"meanwhile the bot recorded {len(waits)} times, the slowest in {max(waits):.1f} s"
        )
    print(f"importing ten times the rows: {seconds[1000] / seconds[100]:.1f} times as long")


async def main() -> None:
    parts = {part.__name__: part for part in (recording, leaderboards, importing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for part in [parts[only]] if only else parts.values():
        with tempfile.TemporaryDirectory() as folder:
            async with FakeDiscord() as discord:
                bot = Deployment(discord, Path(folder))
                bot.set_clock(new_york("2026-11-17 14:00"))
                try:
                    await part(bot)
                finally:
                    await bot.kill()


if __name__ == "__main__":
    asyncio.run(main())
