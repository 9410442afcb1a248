"""The real bot, in this process and on the tests' clock, against the loopback Discord."""

import asyncio
import csv
import io
from dataclasses import replace
from unittest.mock import AsyncMock

import discord
import pytest

from bot.chat import replies
from bot.chat.client import Fiveby
from bot.chat.run import point_at
from bot.errors import UserError
from bot.features.importing import service as imports
from bot.features.scoreboard import cog as scoreboard
from bot.scheduler import Scheduler
from bot.services import fits, leagues
from tests.fakecord import FakeDiscord, text_of


class Server:
    """One Discord server with a league in `channel`, as its members see it."""

    def __init__(self, fake, app, clock):
        self.discord, self.app, self.clock = fake, app, clock
        self.bot = None

    async def create(self):
        self.guild = await self.discord.add_guild()
        self.channel = await self.discord.add_channel(self.guild, "mini")
        self.admin = await self.discord.add_member(self.guild, "admin", admin=True)
        self.ada, self.bo, self.cy = [await self.member(name) for name in ("Ada", "Bo", "Cy")]
        league = await leagues.set_up(self.app, self.guild, None, self.channel, None, None)
        await leagues.note_welcome(self.app, league, self.channel)

    async def member(self, name):
        return await self.discord.add_member(self.guild, name)

    async def start(self, **settings):
        """Returns once the bot has caught up."""
        self.app = replace(self.app, settings=self.app.settings.model_copy(update=settings), memo={})
        self.bot = Fiveby(self.app)
        self.bot._connection.guild_ready_timeout = 0.05
        self.scheduler = Scheduler(self.app, self.bot.duties(), self.bot.is_connected)
        await self.bot.login(self.discord.token)
        self._connection = asyncio.create_task(self.bot.connect())
        await self.discord.until(self.bot.is_connected)
        await self.caught_up()

    async def caught_up(self):
        await self.discord.until(lambda: all(map(self.bot.catch_up.is_done, self.bot.recorder.leagues.values())))

    async def stop(self):
        if self.bot:
            await self.scheduler.stop()
            await self.bot.close()
            await self._connection
            await self.discord.drop(resumable=False)
            self.bot = None

    async def restart(self):
        await self.stop()
        await self.start()

    async def settle(self):
        """Wait until the bot has dealt with every event so far."""
        calm = 0
        while calm < 3:
            await asyncio.sleep(0.02)
            calm = 0 if any(task.get_name().startswith("discord.py: ") for task in asyncio.all_tasks()) else calm + 1
        while self.bot and self.bot.recorder.awaiting_images:
            await asyncio.wait(self.bot.recorder.awaiting_images)

    async def post(self, user, text, channel=None, **details):
        message = await self.discord.say(user, channel or self.channel, text, **details)
        await self.settle()
        return message

    async def edit(self, message, text):
        await self.discord.edit(message, text)
        await self.settle()

    async def delete(self, *messages):
        await self.discord.delete(*messages)
        await self.settle()

    async def ask(self, user, command, /, **options):
        reply = await self.discord.slash(user, self.channel, command, **options)
        assert reply.ack_seconds is not None
        return reply

    async def click(self, user, message, label, *picks):
        """Returns once the button's or the menu's work is done."""
        reply = await self.discord.click(user, message, label, *picks)
        await self.discord.until(lambda: not any("dynamic-item" in t.get_name() for t in asyncio.all_tasks()))
        return reply

    async def league(self):
        return await leagues.find(self.app, self.guild)

    async def times(self):
        """The export, as a set of (date, name, seconds)."""
        out = io.StringIO()
        await imports.export(self.app, await self.league(), None, out)
        return {(row["date"], row["player"], row["seconds"]) for row in csv.DictReader(io.StringIO(out.getvalue()))}

    def said(self, containing=""):
        """The texts of the bot's public messages in the league's channel."""
        return [text for text in map(text_of, self.discord.sent(self.channel)) if containing in text]

    async def scoreboards(self):
        """Bring the scoreboards up to date, as the bot does every few seconds. Returns the channel's."""
        await self.scheduler.duties["Reading messages"]()
        while await self.bot.get_cog("Keeper").do_a_round():
            pass
        return [each for each in self.discord.sent(self.channel) if text_of(each).startswith("Scoreboard")]

    async def minute(self):
        """What the scheduler does each minute, short of fitting."""
        await self.scheduler.duties["Reading messages"]()
        await self.scheduler.duties["Posting reports"]()


@pytest.fixture
async def server(app, clock, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", None)  # so that it is put back afterwards
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", None)
    monkeypatch.setattr(replies, "TEXT_FIRST_AFTER_SECONDS", 300)  # so that a reply's first form has its chart
    monkeypatch.setattr(scoreboard, "PAUSE_SECONDS", 3600)  # a test asks for them with `scoreboards`
    monkeypatch.setattr(scoreboard, "REQUESTS_A_SECOND", 1000)
    async with FakeDiscord() as fake:
        fake.now = clock
        addresses = {"discord_api_base": fake.env["DISCORD_API_BASE"], "discord_gateway_url": fake.gateway_url}
        point_at(app.settings.model_copy(update=addresses))
        server = Server(fake, app, clock)
        await server.create()
        await server.start()
        yield server
        await server.stop()


@pytest.fixture
def no_fits(monkeypatch):
    """A scan ends with a fit, which is slow and has tests of its own."""
    monkeypatch.setattr(fits, "refit", AsyncMock(side_effect=UserError("A fit is under way.")))
