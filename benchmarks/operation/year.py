"""One bot process through a year on a moved clock, both clock changes included: its reports and its memory."""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from datetime import date, datetime, time, timedelta
from pathlib import Path

import psutil

from bot.features.reports.rules import Kind
from bot.features.reports.view import title
from bot.games import MINI
from bot.games.game import NEW_YORK
from bot.rules.calendar import closes_at
from tests.fakecord import FakeDiscord
from tests.operation.deployment import Deployment

FIRST = date(2027, 1, 1)
REPORT_TIMES = (None, "01:30", "02:30", "20:00")  # 01:30 and 02:30 meet the clock changes; 20:00 can owe two at once
PLAYERS = 3


def due(puzzle: date, report_time: str | None) -> datetime:
    """Worked out here, apart from the bot's own rule."""
    close = closes_at(puzzle, MINI)
    if report_time is None:
        return close
    slots = (datetime.combine(puzzle + timedelta(n), time.fromisoformat(report_time), NEW_YORK) for n in (0, 1))
    return next(slot for slot in slots if slot >= close)


async def live(bot: Deployment, days: int) -> bool:
    discord, rng, puzzles = bot.discord, random.Random(1), [FIRST + timedelta(n) for n in range(days)]
    bot.set_clock(datetime.combine(FIRST, time(11), NEW_YORK))
    async with bot.open() as app:
        leagues = {at: await bot.add_league(app, at) for at in REPORT_TIMES}
    players = [
        (await discord.add_member(server, f"p{n}"), channel)
        for server, channel in leagues.values()
        for n in range(PLAYERS)
    ]
    await bot.start(tick_seconds=0.05)
    await discord.wait_ready()

    events = [(datetime.combine(puzzle, time(12), NEW_YORK), puzzle, "play") for puzzle in puzzles]
    events += [(due(puzzle, at), puzzle, at) for puzzle in puzzles for at in REPORT_TIMES]
    megabytes, early = {}, 0
    for moment, puzzle, what in sorted(events, key=lambda event: (event[0].timestamp(), event[1])):
        if what == "play":
            bot.set_clock(moment)
            posts = [await discord.say(player, channel, f"0:{rng.randint(25, 59)}") for player, channel in players]
            await discord.until(lambda posts=posts: all(map(discord.reactions, posts)), 60)
            megabytes[puzzle] = psutil.Process(bot.process.pid).memory_info().rss / 1e6
        else:
            channel, wanted = leagues[what][1], title(Kind.DAILY, puzzle, MINI)
            if bot.now() < moment:
                early += wanted in bot.titles(channel)
                bot.set_clock(moment)
            await discord.until(lambda channel=channel, wanted=wanted: wanted in bot.titles(channel), 120)

    sound = not early
    for at, (_, channel) in leagues.items():
        titles = Counter(bot.titles(channel))
        once = sum(titles[title(Kind.DAILY, puzzle, MINI)] == 1 for puzzle in puzzles)
        kinds = Counter(each.split(" · ")[0] for each in titles.elements())
        print(f"{at or 'close'}: {once} of {days} puzzles reported once; {dict(kinds)}")
        sound &= once == days == kinds["Daily report"]
    print(f"reports before their time: {early}")
    print(
        "the bot's memory:",
        ", ".join(f"day {n + 1} {megabytes[puzzles[n]]:.1f} MB" for n in (days // 12, days // 2, days - 1)),
    )
    return sound


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord() as discord:
            bot = Deployment(discord, Path(folder))
            try:
                sound = await live(bot, parser.parse_args().days)
            finally:
                await bot.kill()
                print(*(line for line in bot.log.open() if " INFO " not in line), sep="", file=sys.stderr)
    sys.exit(not sound)


if __name__ == "__main__":
    asyncio.run(main())
