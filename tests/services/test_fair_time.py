"""One member on two devices, through outages, restarts, full disks, pauses, midnight and changes of zone.

The pages are simulated, and the bot is real from the request's JSON down to SQLite. The model knows only what the
member did and when, and what reached the bot in time.
"""

import random
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import date, timedelta

import aiohttp
import pytest

from bot.config import Settings
from bot.features.own_mini import solving
from bot.features.own_mini.sheets import Way
from bot.features.own_mini.web import tokens as links
from bot.features.own_mini.web.server import serving
from bot.services import leagues
from bot.services.app import open_app
from storage import times
from tests.clock import new_york
from tests.features.own_mini.known_puzzle import crossword, give_puzzle
from tests.services.league import ADA, SERVER

DAY, GRID = date(2026, 11, 17), "ATNO"
DEADLINE = new_york("2026-11-18 00:10")
ZONES = ("America/New_York", "Pacific/Honolulu", "Europe/London", "Pacific/Kiritimati")
FULL_DISK = "PRAGMA query_only = {}"  # a write fails as it would on a full disk, with a StorageError


@dataclass
class Model:
    """The later keystroke wins each square, and the first right grid stops the clock."""

    latest: dict = field(default_factory=dict)  # by square: when it was typed, and the letter
    in_view: float = 0  # seconds, by the member's latest move that the bot has heard of
    has_paused: bool = False

    @property
    def letters(self):
        return "".join(self.latest.get(square, (0, "."))[1] for square in range(len(GRID)))

    def hear(self, moves):
        for move, in_view in moves:
            if self.letters != GRID:
                self.in_view, self.has_paused = max(self.in_view, in_view), self.has_paused or move["do"] == "pause"
                if move["do"] == "type":
                    square = move["square"]
                    self.latest[square] = max(self.latest.get(square, (0, ".")), (move["at"], move["letter"]))


@dataclass
class Page:
    name: str
    queue: list = field(default_factory=list)  # each move, with the true seconds in view when it was made
    zero: float | None = None  # when its timer read 0:00
    paused_at: float | None = None

    def reading(self, now):
        return (self.paused_at or now) - self.zero


class World:
    def __init__(self, settings, clock, http, chance):
        self.settings, self.clock, self.http, self.chance = settings, clock, http, chance
        self.running, self.model, self.pages = AsyncExitStack(), Model(), [Page("phone"), Page("laptop")]
        self.is_disk_full = False

    def now(self):
        return self.clock().timestamp()

    async def restart(self):
        await self.running.aclose()
        self.app = await self.running.enter_async_context(open_app(self.settings, self.clock))
        self.port = await self.running.enter_async_context(serving(self.app, "127.0.0.1", 0))
        self.is_disk_full = False

    async def begin(self):
        await self.restart()
        self.league = await leagues.set_up(self.app, SERVER, None, 1, None, None)
        await give_puzzle(self.app, self.league, DAY, crossword(["AT", "NO"]))
        sheet = await solving.join(self.app, self.league, ADA, Way.BROWSER)
        self.token = links.token_for(self.app, self.league, ADA, sheet)
        await self.post("start")
        self.clock.advance(seconds=self.chance.choice([0, 0, 4, 25]))  # the reply is slow, or lost and asked for again
        self.shown_at = self.pages[0].zero = self.now()
        self.act(self.pages[0], "resume")
        await self.sync(self.pages[0])

    async def post(self, action, **body):
        url, headers = f"http://127.0.0.1:{self.port}/api/{action}", {"Authorization": self.token}
        async with self.http.post(url, json=body, headers=headers) as response:
            assert response.status == 200 or (response.status == 503 and self.is_disk_full)
            return await response.json() if response.ok else None

    def act(self, page, do, **details):
        now = self.now()
        move = {"do": do, "at": now * 1000, "clock": page.reading(now), **details}
        page.queue.append((move, now - self.shown_at))

    async def sync(self, page, *, is_answered=True):
        reply = await self.post("sync", device=page.name, moves=[move for move, _ in page.queue])
        if reply is None:
            return
        if self.clock() < DEADLINE:
            self.model.hear(page.queue)
        assert reply["letters"] == self.model.letters
        if is_answered:
            page.queue = []
            if page.zero is None or abs(page.reading(self.now()) - reply["seconds"]) > 1:
                page.zero, page.paused_at = self.now() - reply["seconds"], None
            if reply["stage"] == "paused":
                page.paused_at = page.paused_at or self.now()

    async def set_disk(self, is_full):
        async with self.app.db.exclusive() as tx:
            await tx.rows(FULL_DISK.format(is_full))
        self.is_disk_full = is_full

    async def step(self):
        chance, page = self.chance, self.chance.choice(self.pages)
        weights = {
            "type": 12,
            "sync": 4,
            "lost reply": 2,
            "wait": 3,
            "restart": 0.3,
            "disk": 1,
            "pause": 0.3,
            "zone": 1,
        }
        (event,) = chance.choices(list(weights), list(weights.values()))
        self.clock.advance(seconds=chance.uniform(0.1, 2))
        if event in ("sync", "lost reply") or page.zero is None:
            await self.sync(page, is_answered=event != "lost reply")
        elif page.paused_at and event in ("type", "pause"):
            page.zero, page.paused_at = page.zero + self.now() - page.paused_at, None
            self.act(page, "resume")
        elif event == "type":
            square = chance.randrange(len(GRID))
            self.act(page, "type", square=square, letter=chance.choice(4 * GRID[square] + "X."))
        elif event == "pause":
            self.act(page, "pause")
            page.paused_at = self.now()
        elif event == "wait":
            self.clock.advance(seconds=chance.choice([10, 10, 45, 45, 200]))
        elif event == "restart":
            await self.restart()
        elif event == "disk":
            await self.set_disk(not self.is_disk_full)
        elif not self.is_disk_full:
            await leagues.set_up(self.app, SERVER, None, 1, chance.choice(ZONES), None)


@pytest.mark.parametrize("seed", range(24))
async def test_no_letter_is_lost_and_a_ranked_time_is_true(workspace, clock, seed):
    chance = random.Random(seed)
    clock.now = DEADLINE - timedelta(minutes=chance.choice([10.5, 13, 300, 300]))
    async with aiohttp.ClientSession() as http:
        world = World(Settings(fiveby_home=workspace.home, fiveby_cache=workspace.cache), clock, http, chance)
        async with world.running:
            await world.begin()
            for _ in range(70):
                await world.step()
            await world.set_disk(False)
            for page in world.pages:
                await world.sync(page)
            model, time = world.model, await times.get(world.app.db, world.league.id, times.Key(1, "fiveby", DAY))

    assert (time is not None) == (model.letters == GRID)
    if time:
        assert time.late == model.has_paused
        assert time.seconds < model.in_view + 1
        assert model.has_paused or time.seconds > model.in_view - 1
