"""The bot on a busy machine and a small one: what a clue costs, who waits, and how much memory it all takes.

python -m benchmarks.operation.crowding [cost] [waits] [idle] [--cgroup FOLDER]

`idle` ends `waits` with ten idle minutes. With FIVEBY_CLUE_MODELS=false, ask for `waits` alone.
"""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

import psutil

from benchmarks.operation.seeding import seed
from bot.config import load_settings
from bot.workers import Workers
from models.api.clues import WriteClues
from models.bank import files
from tests.fakecord import FakeDiscord
from tests.features.screenshots.drawing import phone
from tests.operation.deployment import Deployment

WORDS = ("storm", "ember", "pilot", "lantern", "harvest", "mirror", "ticket", "forest", "anchor", "pepper")
BUSY_LOOPS, IDLE_SECONDS, SIDE = 4, 600, 50
# It ends by itself, in case this program is killed.
_BUSY_LOOP = "import time\nend = time.monotonic() + 600\nwhile time.monotonic() < end: pass"


@contextmanager
def busy_loops() -> Iterator[None]:
    loops = [subprocess.Popen([sys.executable, "-c", _BUSY_LOOP]) for _ in range(BUSY_LOOPS)]
    try:
        for loop in loops:
            psutil.Process(loop.pid).nice(10)  # as the clue model's process is, or it would hardly run at all
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


async def cost(home: Path) -> None:
    workers = Workers(replace(load_settings().workspace, home=home), load_settings().megabytes)

    async def seconds_a_word(seed: int) -> float:
        """Another seed is another search, so nothing is remembered."""
        process = psutil.Process(workers.words.pid)
        before = sum(process.cpu_times()[:2])
        await workers.words.ask(WriteClues(WORDS[:4], seed=seed))
        return (sum(process.cpu_times()[:2]) - before) / 4

    try:
        await workers.words.ask(WriteClues(WORDS[:4]))
        alone = await seconds_a_word(1)
        with busy_loops():
            crowded = await seconds_a_word(2)
    finally:
        await workers.close()
    print(
        f"CPU seconds a word: {alone:.2f} alone, {crowded:.2f} beside {BUSY_LOOPS} busy loops ({crowded / alone:.2f}x)"
    )


def largest_puzzle() -> bytes:
    """The most squares that a file may have, with answers of every usual length and nearly the most clues."""
    chance, clues = random.Random(0), [entry.clues["medium"] for entry in files.shipped().values()]
    grid = [["#" if chance.random() < 0.24 else chance.choice("EEAAIOTNSRL") for _ in range(SIDE)] for _ in range(SIDE)]
    numbers, lists, number = [[0] * SIDE for _ in grid], {"Across": [], "Down": []}, 0

    def is_white(row: int, column: int) -> bool:
        return 0 <= row < SIDE and 0 <= column < SIDE and grid[row][column] != "#"

    for row, column in (divmod(square, SIDE) for square in range(SIDE * SIDE)):
        starts = [
            way
            for way, (down, across) in (("Across", (0, 1)), ("Down", (1, 0)))
            if is_white(row, column)
            and is_white(row + down, column + across)
            and not is_white(row - down, column - across)
        ]
        number += bool(starts)
        numbers[row][column] = number if starts else 0 if is_white(row, column) else "#"
        for way in starts:
            lists[way].append([number, chance.choice(clues)])
    size = {"width": SIDE, "height": SIDE}
    puzzle = {"kind": ["http://ipuz.org/crossword#1"], "dimensions": size, "puzzle": numbers, "solution": grid}
    return json.dumps(puzzle | {"clues": lists}).encode()


def megabytes(bot: Deployment) -> float:
    """A page that several of its processes share counts once (PSS)."""
    total = 0
    for process in [psutil.Process(bot.process.pid), *bot.children()]:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


async def waits(bot: Deployment, cgroup: Path | None) -> None:
    discord, sizes = bot.discord, []
    async with bot.open() as app:
        server, channel = await bot.add_league(app)
        members = [await discord.add_member(server, f"m{number}", admin=not number) for number in range(30)]
        await seed(app, server, members, 365)
    await bot.start()
    if cgroup:
        (cgroup / "cgroup.procs").write_text(str(bot.process.pid))
    await discord.wait_ready()

    async def watch() -> None:
        while True:
            sizes.append(await asyncio.to_thread(megabytes, bot))
            await asyncio.sleep(0.2)

    async def answered(member: int, command: str, mark: str, **options: object) -> float:
        began = time.monotonic()
        asking = asyncio.create_task(discord.slash(member, channel, command, **options))
        known = len(discord._replies)
        await discord.until(lambda: len(discord._replies) > known)
        reply = next(r for r in reversed(discord._replies.values()) if r.request["member"]["user"]["id"] == str(member))
        await discord.until(lambda: mark in reply.text and "Writing more" not in reply.text, 900)
        seconds = time.monotonic() - began
        await asking
        return seconds

    async def difficulty() -> float:
        await asyncio.sleep(1)
        return await answered(random.choice(members[15:]), "difficulty", "MAP", clue="Wild", answer="feral")

    async def load_the_clue_models() -> None:
        print(f"The first /difficulty: {await difficulty():.1f} s")
        await answered(members[1], "clue", "GLACIER", answer="glacier")
        alone = statistics.median([await difficulty() for _ in range(5)])
        queued = [answered(members[1], "rate", "Hardest", file=("largest.ipuz", largest_puzzle()))]
        queued += [answered(members[2 + at], "clue", word.upper(), answer=word) for at, word in enumerate(WORDS)]
        load, behind = asyncio.gather(*queued), []
        while not load.done():
            behind.append(await difficulty())
        print(f"The largest /rate took {load.result()[0]:.0f} s, and the last of ten /clues {max(load.result()):.0f} s")
        print(f"/difficulty: {alone:.2f} s alone; behind them, a median of {statistics.median(behind):.2f} s")
        print(f"The longest wait was {max(behind) - alone:.2f} s")
        for length in range(3, 16):  # the words of each length take memory
            await discord.slash(members[length], channel, "difficulty", clue="Letters", answer=ascii_lowercase[:length])

    watching = asyncio.create_task(watch())
    if load_settings().fiveby_clue_models:
        await load_the_clue_models()
    await answered(members[1], "stats", "m1")
    print(f"All processes together: at most {max(sizes):.0f} MB")
    pictured = await discord.say(members[3], channel, files=[("solved.png", phone("You solved The Mini\nin 0:42."))])
    await asyncio.gather(
        answered(members[0], "admin refit", "this league"),  # a slow machine may still be at the fit made on starting
        answered(members[2], "clue", "TULIP", answer="tulip"),
        discord.until(lambda: discord.reactions(pictured), 120),
    )
    watching.cancel()
    print(f"With a fit and a screenshot too: at most {max(sizes):.0f} MB", flush=True)
    print(f"Processes that died: {bot.log.read_text().count('process died')}")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["cost", "waits", "idle"])
    parser.add_argument("--cgroup", type=Path, help="a control group with a cap on memory, to run the bot in")
    args = parser.parse_args()
    parts = args.parts
    with tempfile.TemporaryDirectory() as folder:
        if "cost" in parts:
            await cost(Path(folder))
        if "waits" in parts:
            async with FakeDiscord() as discord:
                bot = Deployment(discord, Path(folder))
                try:
                    await waits(bot, args.cgroup)
                    if "idle" in parts:
                        await asyncio.sleep(IDLE_SECONDS)
                        print(f"After {IDLE_SECONDS} idle seconds: {megabytes(bot):.0f} MB")
                finally:
                    await bot.kill()


if __name__ == "__main__":
    asyncio.run(main())
