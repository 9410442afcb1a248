"""A seeded run that posts, edits and deletes times while it kills the bot and breaks Discord."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import psutil

from bot.features.reports.rules import Kind
from bot.features.reports.view import title
from bot.features.scoreboard.service import FOLLOWED_FOR
from bot.games import MINI
from bot.rules.calendar import open_puzzle, opens_at
from tests.clock import new_york
from tests.fakecord import FakeDiscord
from tests.operation import scoreboards
from tests.operation.deployment import Deployment

TICK_SECONDS = 0.5
LONGEST_LIFE_SECONDS = 4
_ROUTES = ("POST /channels/*/messages", "PUT */reactions/*", "GET /channels/*/messages", "PATCH /channels/*")


class FaultRun:
    def __init__(self, deployment, seed):
        self.bot, self.discord, self.random = deployment, deployment.discord, random.Random(seed)
        self.posted = {}  # by (member, puzzle): the message and its seconds
        self.closed = []
        self.tally = Counter()

    async def run(self, kills):
        self.bot.set_clock(new_york("2027-03-08 12:00"))
        async with self.bot.open() as app:
            server, self.channel = await self.bot.add_league(app)
        self.members = [await self.discord.add_member(server, f"m{number}") for number in range(150)]
        for _ in range(kills):
            await self._live_and_die()
        await self._recover()
        return self.tally

    async def _live_and_die(self):
        await self._post()  # while it is down
        if self._reported():
            self._close_puzzle()
        await self.bot.start(TICK_SECONDS)
        if self.random.random() < 0.9:  # otherwise it may die while starting
            await self.discord.wait_ready(120)
        with suppress(TimeoutError):
            async with asyncio.timeout(self.random.uniform(0, LONGEST_LIFE_SECONDS)):
                while True:
                    await asyncio.sleep(self.random.uniform(0, 0.2))
                    acts = self._post, self._edit, self._delete, self._fail_a_request, self._drop, self._harm_a_child
                    weights = 20, 3, 2, 5, 1, 1, 0.3
                    await asyncio.shield(self.random.choices((*acts, self._delete_scoreboard), weights)[0]())
        await self.bot.kill()
        self.tally["kills"] += 1
        self.discord._nonces.clear()  # as Discord does within minutes
        self.discord._faults.clear()

        stored = self.bot.times()
        acknowledged = [key for key, (message, _) in self.posted.items() if self.discord.reactions(message)]
        self.tally["acknowledged times lost"] += sum(key not in stored for key in acknowledged)
        with suppress(TimeoutError):
            await self.discord.until(lambda: not self.bot.survivors(), 20)
        self.tally["stray processes"] += len(self.bot.survivors())

    async def _recover(self):
        """Left in peace, the bot must end up with exactly what the channel holds."""
        if self._reported():
            self._close_puzzle()
        before = len(self.posted)
        while len(self.posted) == before:  # a new time brings back a scoreboard that was deleted
            await self._post()
        await self.bot.start(TICK_SECONDS)
        expected = {key: seconds for key, (_, seconds) in self.posted.items()}
        with suppress(TimeoutError):
            await self.discord.until(lambda: self._reported() and self.bot.times() == expected, 120)
            await self.discord.until(lambda: not self._wrong_scoreboards(), 120)
        await asyncio.sleep(3 * TICK_SECONDS)
        posts = Counter(self.bot.titles(self.channel))
        self.tally["times"] = len(expected)
        self.tally["times wrong at the end"] = len(set(self.bot.times().items()) ^ set(expected.items()))
        self.tally["reports"] = len(self.closed)
        self.tally["reports missing"] = sum(title(Kind.DAILY, puzzle, MINI) not in posts for puzzle in self.closed)
        self.tally["reports or scoreboards repeated"] = posts.total() - len(posts)
        self.tally["scoreboards"] = len(scoreboards.scoreboards_in(self.discord, self.channel))
        self.tally["scoreboards wrong at the end"] = self._wrong_scoreboards()
        self.tally["scoreboard edits"] = sum(call.method == "PATCH" for call in self.discord.calls)
        self.tally["scoreboard edits too fast"] = max(
            0, scoreboards.busiest(self.discord)[1] - scoreboards.IN_A_CHANNEL
        )
        self.tally["tracebacks"] = self.bot.log.read_text().count("Traceback")

    def _wrong_scoreboards(self):
        """Today's must be there, and each one that is still followed must match the channel."""
        today, boards = open_puzzle(self.bot.now(), MINI), scoreboards.scoreboards_in(self.discord, self.channel)
        wrong = int(today not in boards)
        for day in (day for day in boards if today - day <= FOLLOWED_FOR):
            of_day = {member: seconds for (member, puzzle), (_, seconds) in self.posted.items() if puzzle == day}
            by_name = {self.discord.users[member]["username"]: seconds for member, seconds in of_day.items()}
            wrong += not scoreboards.shows(boards[day], by_name)
        return wrong

    def _reported(self):
        return not self.closed or title(Kind.DAILY, self.closed[-1], MINI) in self.bot.titles(self.channel)

    def _today(self):
        today = open_puzzle(self.bot.now(), MINI)
        return [key for key in self.posted if key[1] == today]

    def _close_puzzle(self):
        if self._today():
            self.closed.append(open_puzzle(self.bot.now(), MINI))
            self.bot.set_clock(opens_at(self.closed[-1] + timedelta(days=1), MINI) + timedelta(hours=4))

    async def _post(self):
        key, seconds = (
            (self.random.choice(self.members), open_puzzle(self.bot.now(), MINI)),
            self.random.randint(25, 59),
        )
        if key not in self.posted:
            self.posted[key] = await self.discord.say(key[0], self.channel, f"0:{seconds}"), seconds

    async def _edit(self):
        if today := self._today():
            key, seconds = self.random.choice(today), self.random.randint(25, 59)
            self.posted[key] = self.posted[key][0], seconds
            await self.discord.edit(self.posted[key][0], f"0:{seconds}")

    async def _delete(self):
        if len(today := self._today()) > 1:
            await self.discord.delete(self.posted.pop(self.random.choice(today))[0])

    async def _delete_scoreboard(self):
        if board := scoreboards.scoreboards_in(self.discord, self.channel).get(open_puzzle(self.bot.now(), MINI)):
            await self.discord.delete(board)
            self.tally["scoreboards deleted"] += 1

    async def _fail_a_request(self):
        """Status 0 cuts the connection. With `commit`, the request succeeds and only its reply is lost."""
        status = self.random.choice((429, 500, 503, 403, 0))
        commit = status in (500, 503, 0) and self.random.random() < 0.5
        self.discord.fail(self.random.choice(_ROUTES), status, commit=commit)
        self.tally["failures armed"] += 1

    async def _drop(self):
        await self.discord.drop(self.random.choice((None, 4000)), resumable=self.random.random() < 0.5)
        self.tally["gateway drops"] += 1

    async def _harm_a_child(self):
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(self.bot.process.pid).children()[:1]:
                self.random.choice((child.kill, child.suspend))()
                self.tally["children killed or hung"] += 1


MUST_BE_ZERO = (
    "acknowledged times lost",
    "times wrong at the end",
    "reports missing",
    "reports or scoreboards repeated",
    "scoreboards wrong at the end",
    "scoreboard edits too fast",
    "stray processes",
    "tracebacks",
)


async def fault_run(folder, kills, seed):
    async with FakeDiscord() as discord:
        deployment = Deployment(discord, folder)
        try:
            return await FaultRun(deployment, seed).run(kills)
        finally:
            await deployment.kill()
