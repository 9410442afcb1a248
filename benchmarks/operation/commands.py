"""Every slash command and every `fiveby` command, cold and warm, on a new league and on one with ten years of history.

python -m benchmarks.operation.commands [discord] [terminal]

Each cost is a multiple of the time that `import torch` takes in the same run. In Discord it runs until the member sees
text, and "cold" means that every child process has exited. A command that is missing from the lists here is an error.
"""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import typer

from benchmarks.operation.seeding import seed
from bot.cli.main import build
from models.bank.files import shipped
from tests.fakecord import FakeDiscord
from tests.operation.deployment import Deployment

LEAGUES = {"new": 3, "ten years": 3653}  # days of history
MEMBERS = 12
HISTORY = b"date,player,seconds\n2024-03-04,Wren,41\n2024-03-05,Wren,52\n2024-03-04,Tern,63\n2024-03-05,Tern,38\n"
# They run until stopped, take hours, or need the internet.
UNTIMED = {"run", "play", "corpus fetch", "train clues", "train deepdown", "train difficulty"}


def slash_commands(channel: int, rival: int, puzzle: bytes) -> dict[str, dict[str, Any]]:
    """In an order in which each has something to act on. The clue is another each time."""
    entry = shipped()[random.choice([answer for answer in shipped() if len(answer) > 4])]
    clue, word = entry.every_clue[0][1], entry.spelling
    plain = "help ratings stats puzzles records report recap year unsure remind quiz"
    admin = "channels status log options games unsure export refit scan"
    return {
        **{name: {} for name in (*plain.split(), "privacy export", "privacy forget")},
        **{f"admin {name}": {} for name in admin.split()},
        "time": {"time": "0:41"},
        "leaderboard": {"period": "all"},
        "undo": {},
        "versus": {"member": rival},
        "guess": {"answer": "sofa"},
        "difficulty": {"clue": clue, "answer": word},
        "solve": {"clue": clue, "pattern": str(len(entry.answer))},
        "rate": {"file": ("mini.ipuz", puzzle)},
        "clue": {"answer": word},
        "admin setup": {"channel": channel},
        "admin import": {"file": ("past.csv", HISTORY)},
        "admin undo-import": {},
        "admin link": {},
        "admin unlink": {"name": "Wren"},
        "admin set": {"member": rival, "time": "0:50"},
        "admin remove": {"member": rival},
        "admin restore": {"member": rival},
        "admin exclude": {"member": rival, "excluded": False},
        "play": {"practice": True},
        "challenge": {"file": ("mini.ipuz", puzzle)},
        "admin level": {"level": "hard"},
        "admin word": {"word": "Priya"},
    }


def terminal_commands(folder: Path) -> Iterator[list[str]]:
    entry = shipped()[random.choice([answer for answer in shipped() if len(answer) > 4])]
    clue, backup = entry.every_clue[0][1], folder / f"{time.monotonic_ns()}.db"
    lines = f"""--version; --help; setup; doctor; health; status; leaderboard --period all; ratings;
        stats m1; versus m1 m2; flags; admin channels;
        puzzles; records; report; recap; year; export; refit; import past.csv; backtest past.csv; admin link Wren m3;
        admin unlink Wren; admin set m1 0:50; admin remove m1; admin restore m1; admin exclude m1 --undo; admin games;
        admin options; admin level hard; admin word Priya; admin log; privacy export m1; privacy forget Tern; make;
        rate mini-1.ipuz; corpus status; backup {backup}; restore {backup}; demo --out demo"""
    yield from (line.split() for line in lines.split(";"))
    yield from (["difficulty", clue, entry.spelling], ["solve", clue, str(len(entry.answer))], ["clue", entry.spelling])
    yield ["corpus", "add", "mini-1.ipuz"]  # last, or the clue commands would be timed rebuilding their tables


def names_under(command: Any, path: str = "") -> Iterator[str]:
    """The full names in a tree of Typer's commands, or of the JSON that Discord is sent."""
    if isinstance(command, dict):
        children = {each["name"]: each for each in command.get("options", []) if each["type"] == 1}
    else:
        children = getattr(command, "commands", {})
    if not children:
        yield path.strip()
    for name, child in children.items():
        yield from names_under(child, f"{path} {name}")


async def torch_seconds() -> float:
    async def once() -> float:
        began = time.monotonic()
        await (await asyncio.create_subprocess_exec(sys.executable, "-c", "import os, torch; os._exit(0)")).wait()
        return time.monotonic() - began

    return statistics.median([await once() for _ in range(5)])


async def wait_until_idle(bot: Deployment) -> None:
    def used() -> float:
        total = 0.0
        for process in [psutil.Process(bot.process.pid), *bot.children()]:
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    before = -1.0
    while abs((now := used()) - before) > 0.02:
        before = now
        await asyncio.sleep(0.25)


async def seconds_to_text(discord: FakeDiscord, user: int, channel: int, name: str, options: dict[str, Any]) -> float:
    known, began = len(discord._replies), time.monotonic()
    asking = asyncio.create_task(discord.slash(user, channel, name, **options))
    await discord.until(lambda: any(reply.text for reply in list(discord._replies.values())[known:]))
    seconds = time.monotonic() - began
    await asking
    return seconds


async def in_discord(bot: Deployment, server: int, channel: int, members: list[int]) -> dict[str, list[float]]:
    discord, puzzle = bot.discord, (bot.home.parent / "mini-1.ipuz").read_bytes()
    await bot.start()
    await discord.wait_ready()
    offered = set(names_under({"options": discord.commands[0]}))
    if missing := offered - set(slash_commands(channel, members[1], puzzle)):
        sys.exit(f"Add these slash commands to the list: {missing}")
    found: dict[str, list[float]] = {}
    for at, name in enumerate(slash_commands(channel, members[1], puzzle)):
        user = members[2 + at % (MEMBERS - 2)]  # so that nobody meets a rate limit
        for is_cold in (True, False):
            await wait_until_idle(bot)
            for child in bot.children() if is_cold else ():
                with suppress(psutil.Error):
                    child.kill()
            await asyncio.sleep(0.1)
            options = slash_commands(channel, members[1], puzzle)[name]
            found.setdefault(f"/{name}", []).append(await seconds_to_text(discord, user, channel, name, options))
    await bot.kill()
    return found


async def in_terminal(bot: Deployment) -> dict[str, list[float]]:
    """A command is always a new process, so there is no warm figure."""
    names, found = set(names_under(typer.main.get_command(build()))), {}
    for arguments in terminal_commands(bot.home.parent):
        name = next((each for each in (" ".join(arguments[:2]), arguments[0]) if each in names), arguments[0])
        began = time.monotonic()
        status, printed = await bot.command(*arguments)
        found[name] = [time.monotonic() - began]
        if status and name != "health":  # no bot is running
            sys.exit(f"fiveby {name} failed: {printed}")
    if missing := names - UNTIMED - set(found):
        sys.exit(f"Add these commands to the list: {missing}")
    return found


async def measure(days: int, part: str) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord() as discord:
            bot = Deployment(discord, Path(folder))
            async with bot.open() as app:
                server, channel = await bot.add_league(app)
                members = [await discord.add_member(server, f"m{number}", admin=True) for number in range(MEMBERS)]
                await seed(app, server, members, days)
            Path(folder, "past.csv").write_bytes(HISTORY)
            await bot.command("make", "--out", ".")
            await bot.command("admin", "games", "--game", "fiveby", "--follow")
            try:
                return await (in_terminal(bot) if part == "terminal" else in_discord(bot, server, channel, members))
            finally:
                await bot.kill()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["discord", "terminal"])
    parts, peer = parser.parse_args().parts, await torch_seconds()
    leagues = [
        {name: seconds for part in parts for name, seconds in (await measure(days, part)).items()}
        for days in LEAGUES.values()
    ]
    print(f"import torch takes {peer:.2f} s. Columns: {' and '.join(LEAGUES)}, each cold and then warm")
    for name in sorted(leagues[0], key=lambda name: -max(each[name][0] for each in leagues)):
        cells = (" ".join(f"{seconds / peer:5.2f}" for seconds in each[name]).ljust(14) for each in leagues)
        print(name.ljust(20), *cells)


if __name__ == "__main__":
    asyncio.run(main())
