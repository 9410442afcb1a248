"""Many members solving on the page at once, while others post times in Discord."""

import asyncio
import random
import socket
import time

import aiohttp
import psutil

from benchmarks.puzzles.common import POSTS_A_SECOND, post_times, run_rush, summary
from bot.features.own_mini import service as puzzles
from bot.features.own_mini import solving
from bot.features.own_mini.sheets import Way
from bot.features.own_mini.web import tokens as links
from bot.services import leagues
from bot.services.members import Person
from tests.operation.deployment import Deployment

SAVES_A_SECOND = 1  # as the page sends them


async def solve(link: str, solution: str, waits: list[float], chance: random.Random) -> None:
    """Everyone opens the page within two seconds, and has a letter to send at every save."""
    site, _, token = link.partition("#")
    async with aiohttp.ClientSession(site, headers={"Authorization": f"Bearer {token}"}, raise_for_status=True) as http:

        async def ask(method: str, path: str, **body: object) -> bytes:
            began = time.perf_counter()
            async with http.request(method, f"/{path}", json=body if method == "POST" else None) as response:
                reply = await response.read()
            waits.append(time.perf_counter() - began)
            return reply

        await asyncio.sleep(chance.uniform(0, 2))
        await ask("GET", "")
        await ask("POST", "api/sync")
        await ask("POST", "api/start")
        for square, letter in enumerate(solution):
            if letter != "#":
                await asyncio.sleep(chance.uniform(0.5, 1.5) / SAVES_A_SECOND)
                moves = [{"do": "type", "square": square, "letter": letter}]
                reply = await ask("POST", "api/sync", moves=moves, hasClues=True)
        assert b'"solved"' in reply


async def rush(bot: Deployment, solvers: int) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site, discord = f"http://127.0.0.1:{port}", bot.discord
    bot.environment |= {"FIVEBY_PUBLIC_URL": site, "FIVEBY_WEB_PORT": str(port)}
    async with bot.open() as app:
        server, channel = await bot.add_league(app)
        posters = [await discord.add_member(server, f"poster{number}") for number in range(30 * POSTS_A_SECOND)]
        people = [Person(await discord.add_member(server, f"m{number}"), f"m{number}") for number in range(solvers)]
        league = await leagues.find(app, server)
        sheets = {person: await solving.join(app, league, person, Way.BROWSER) for person in people}
        puzzle = await puzzles.of_today(app, league)
        theirs = [f"{site}#{links.token_for(app, league, person, sheet)}" for person, sheet in sheets.items()]
    await bot.start(tick_seconds=60)
    await discord.until(lambda: "Connected" in bot.log.read_text(), 120)
    await asyncio.sleep(10)  # while it makes tomorrow's puzzle

    print("times recorded with nobody solving,", summary(await post_times(discord, channel, posters[:25])))
    waits, chance = [], random.Random(1)
    solves = (solve(link, puzzle.packed.grid, waits, chance) for link in theirs)
    process = psutil.Process(bot.process.pid)
    before = sum(process.cpu_times()[:2])
    posted, *_ = await asyncio.gather(post_times(discord, channel, posters[25:]), *solves)
    spent = sum(process.cpu_times()[:2]) - before
    print(f"times recorded with {solvers} solving,", summary(posted))
    print("the page's requests,", summary(waits))
    print(f"the bot's CPU time: {spent:.1f} s, or {1000 * spent / len(waits):.2f} ms for each of those requests")
    print(f"finishes stored: {sum(member in {each.discord_id for each in people} for member, _ in bot.times())}")


if __name__ == "__main__":
    asyncio.run(run_rush(rush, __doc__))
