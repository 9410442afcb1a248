"""Many members solving in Discord's forms at once, while others post times. Then the bot is killed under one more."""

import asyncio
import random
import time
from collections.abc import Awaitable

import psutil

from benchmarks.puzzles.common import POSTS_A_SECOND, post_times, run_rush, summary
from bot.features.own_mini import service as puzzles
from bot.features.own_mini.packing import crossword_of
from bot.services import games
from storage.puzzles import Puzzle
from tests.fakecord import FakeDiscord, Reply, text_of
from tests.operation.deployment import Deployment

THINKING_SECONDS = (5, 15)  # before each form is opened, and again before it is sent
ARRIVING_SECONDS = 10


class Solvers:
    def __init__(self, discord: FakeDiscord, channel: int, puzzle: Puzzle) -> None:
        self.discord, self.channel, self.puzzle = discord, channel, puzzle
        self.waits: list[float] = []
        self._chance = random.Random(1)

    async def ask(self, request: Awaitable[Reply], *, is_board: bool = True) -> Reply:
        """A board counts as answered once its picture has come. Discord's stand-in notes when that was.

        The wait for `request` is longer, since the stand-in then listens for 0.2 s or more for a further edit.
        """
        reply = await request
        if reply.ack_seconds is None:
            raise SystemExit("A request was not acknowledged within Discord's three seconds.")
        if is_board:
            await self.discord.until(lambda: reply.files, 60)
        self.waits.append(reply.answer_seconds)
        return reply

    def answers(self, direction: str) -> list[str]:
        """All but the last, so that a solve takes both forms."""
        answers = [word.answer for word in crossword_of(self.puzzle).entries if word.direction == direction.lower()]
        return answers if direction == "Down" else [*answers[:-1], ""]

    async def solve(self, member: int) -> None:
        await asyncio.sleep(self._chance.uniform(0, ARRIVING_SECONDS))
        board = (await self.ask(self.discord.slash(member, self.channel, "play"))).original
        for direction in ("Across", "Down"):
            await asyncio.sleep(self._chance.uniform(*THINKING_SECONDS))
            form = await self.ask(self.discord.click(member, board, direction), is_board=False)
            await asyncio.sleep(self._chance.uniform(*THINKING_SECONDS))
            await self.ask(self.discord.submit(member, form, *self.answers(direction)))
        assert "Solved" in text_of(board)


async def connect(bot: Deployment) -> None:
    before = bot.log.read_text().count("Connected") if bot.log.exists() else 0
    await bot.start(tick_seconds=60)
    await bot.discord.until(lambda: bot.log.read_text().count("Connected") > before, 120)


async def kill_in_mid_solve(bot: Deployment, solvers: Solvers, member: int) -> None:
    board = (await solvers.ask(bot.discord.slash(member, solvers.channel, "play"))).original
    form = await bot.discord.click(member, board, "Down")
    await asyncio.sleep(5)
    await bot.kill()
    killed = time.perf_counter()
    await asyncio.sleep(10)
    await connect(bot)
    down = time.perf_counter() - killed
    await solvers.ask(bot.discord.submit(member, form, *solvers.answers("Down")))
    print(f"killed in mid-solve, and down for {down:.1f} s:", *text_of(board).splitlines()[1:3])


async def rush(bot: Deployment, count: int) -> None:
    discord = bot.discord
    async with bot.open() as app:
        server, channel = await bot.add_league(app)
        puzzle = await puzzles.of_today(app, await games.change(app, server, None, "fiveby", True, None))
    posters = [await discord.add_member(server, f"poster{number}") for number in range(40 * POSTS_A_SECOND)]
    last, *members = [await discord.add_member(server, f"m{number}") for number in range(count + 1)]
    await connect(bot)
    await asyncio.sleep(10)  # while it makes tomorrow's puzzle

    solvers, process = Solvers(discord, channel, puzzle), psutil.Process(bot.process.pid)
    spent = sum(process.cpu_times()[:2])
    posted, *_ = await asyncio.gather(post_times(discord, channel, posters), *map(solvers.solve, members))
    print(f"times recorded with {count} solving,", summary(posted))
    print("boards and forms,", summary(solvers.waits))
    print(f"the bot's CPU time: {sum(process.cpu_times()[:2]) - spent:.1f} s")
    await kill_in_mid_solve(bot, solvers, last)


if __name__ == "__main__":
    asyncio.run(run_rush(rush, __doc__))
