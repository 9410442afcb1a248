"""The page served from a real database, and a real browser to open it in."""

import os
from contextlib import AsyncExitStack

import aiohttp
import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from bot.config import Settings
from bot.features.own_mini import one_offs, solving
from bot.features.own_mini.sheets import Way
from bot.features.own_mini.web import tokens as links
from bot.features.own_mini.web.server import serving
from bot.services import leagues
from bot.services.app import open_app
from bot.services.members import Person
from storage.puzzles import Kind
from tests.features.own_mini.known_puzzle import give_puzzle
from tests.features.own_mini.web import chromium
from tests.features.own_mini.web.devices import Device, RunningClock
from tests.features.own_mini.web.sample import DESKTOP, SAMPLE, typed

ADA, BO = Person(11, "Ada"), Person(12, "Bo")


class Site:
    """A league whose puzzle of the day is the sample."""

    def __init__(self, app, http):
        self.app, self.http, self.port = app, http, 0
        self._running = AsyncExitStack()

    async def create(self):
        self.league = await leagues.set_up(self.app, 1, None, 1, None, None)
        await give_puzzle(self.app, self.league, crossword=SAMPLE)

    async def start(self, solo=False):
        self.app.memo.clear()
        self.port = await self._running.enter_async_context(serving(self.app, "127.0.0.1", self.port, solo=solo))
        self.url = f"http://127.0.0.1:{self.port}"

    async def stop(self):
        await self._running.aclose()

    async def link(self, person=ADA):
        return self._link(person, await solving.join(self.app, self.league, person, Way.BROWSER))

    async def one_off(self, crossword, kind=Kind.PRACTICE, owner=ADA):
        return await one_offs.add(self.app, self.league, owner, kind, crossword)

    async def link_to(self, puzzle, person=ADA):
        return self._link(person, await solving.enter(self.app, self.league, person, puzzle, Way.BROWSER))

    def _link(self, person, sheet):
        return f"{self.url}/#{links.token_for(self.app, self.league, person, sheet)}"

    async def ask(self, link, action="sync", status=200, letters=None, **body):
        body |= {"moves": [*typed(letters), *body.get("moves", [])]} if letters else {}
        headers = {"Authorization": f"Bearer {link.partition('#')[2]}"}
        async with self.http.post(f"{self.url}/api/{action}", json=body, headers=headers) as response:
            assert response.status == status, await response.text()
            return await response.json()


@pytest.fixture
async def site(app):
    async with aiohttp.ClientSession() as http:
        site = Site(app, http)
        await site.create()
        await site.start()
        yield site
        await site.stop()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with async_playwright() as playwright:
        if not (path := chromium.find(playwright)):
            (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(chromium.MISSING)
        async with await playwright.chromium.launch(executable_path=path) as browser:
            yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def live(workspace):
    """A Site on a running clock, as a page's is. It is in the browser's event loop, which the page's tests share."""
    settings = Settings(fiveby_home=workspace.home, fiveby_cache=workspace.cache)
    async with open_app(settings, RunningClock()) as app, aiohttp.ClientSession() as http:
        site = Site(app, http)
        await site.create()
        await site.start()
        yield site
        await site.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def device(browser):
    """Makes a device. The test fails if a page on it has an error, breaks its policy, or asks another site."""
    async with AsyncExitStack() as contexts:
        faults = []

        async def device(kind=DESKTOP, **options):
            options = {"reduced_motion": "reduce"} | kind | options  # or each dialog would be waited for
            context = await contexts.enter_async_context(await browser.new_context(**options))
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            context.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
            return Device(context)

        yield device
    assert not faults
