"""A member's devices and tabs, worked as the member would work them."""

import re
import time
from datetime import timedelta

from playwright.async_api import expect

from tests.clock import Clock

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)
_MOVABLE_CLOCK = """{
  const real = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => real() + skipped;
  window.skip = (seconds) => (skipped += 1000 * seconds);
}"""


class RunningClock(Clock):
    """Runs by itself, and can also be moved by hand."""

    def __init__(self):
        super().__init__()
        self._read_at = time.monotonic()

    def __call__(self):
        before, self._read_at = self._read_at, time.monotonic()
        self.now += timedelta(seconds=self._read_at - before)
        return self.now


class Device:
    def __init__(self, context):
        self.context = context
        context.set_default_timeout(PATIENCE_MS)

    async def open(self, link):
        page = await self.context.new_page()
        await page.add_init_script(_MOVABLE_CLOCK)
        await page.goto(link)
        return Tab(page)

    async def play(self, link):
        tab = await self.open(link)
        await tab.choose("Play")
        await expect(tab.grid).to_be_visible()
        return tab

    async def lose_signal(self):
        """The page's own files still load, so that it can be reloaded meanwhile."""
        await self.context.route("**/api/*", lambda route: route.abort())
        await self._tell_pages("offline")

    async def find_signal(self):
        await self.context.unroute("**/api/*")
        await self._tell_pages("online")

    async def _tell_pages(self, event):
        for page in self.context.pages:
            await page.evaluate("(event) => dispatchEvent(new Event(event))", event)


class Tab:
    def __init__(self, page):
        self.page, self.grid, self.cells = page, page.get_by_role("grid"), page.get_by_role("gridcell")
        self.cover, self.status = page.get_by_role("status"), page.get_by_role("alert")
        self.dialog, self.timer, self.clue = (
            page.get_by_role("dialog"),
            page.get_by_role("timer"),
            page.locator("#clue"),
        )
        self.keyboard = page.get_by_role("group", name="Keyboard")

    async def look_now(self):
        """Saves waiting for the page's next request."""
        await self.page.evaluate("dispatchEvent(new Event('online'))")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    async def choose(self, *names):
        for name in names:
            await self.button(name).click()

    async def type(self, keys):
        """Words in lower case are typed, and the rest are the names of keys."""
        for word in keys.split():
            await (self.page.keyboard.type if word.islower() else self.page.keyboard.press)(word)

    async def tap(self, letters):
        for letter in letters:
            await self.page.touchscreen.tap(*await middle(self.keyboard.get_by_text(letter, exact=True)))

    async def hold(self, key):
        """Puts a finger on a key, and returns what lifts it."""
        finger, (x, y) = await self.page.context.new_cdp_session(self.page), await middle(key)
        await finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        return lambda: finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def drawn(self):
        """The grid is sized, and a box can be scrolled by touch, only once a frame has been drawn."""
        await self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")

    async def grid_box(self):
        await self.drawn()
        return await self.grid.bounding_box()

    async def cursor(self):
        """As a screen reader says it."""
        return await self.page.locator("[aria-selected=true]:focus").get_attribute("aria-label")

    async def shows(self, letters):
        """The grid begins with these letters, and the rest is empty. A dot is a black or an empty square."""
        await expect(self.cells).to_have_text([letter.strip(".#") for letter in letters.ljust(25, ".")])

    async def seconds(self):
        minutes, seconds = re.fullmatch(r"(\d+):(\d\d)", await self.timer.text_content()).groups()
        return 60 * int(minutes) + int(seconds)


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def let_pass(seconds, site, *tabs):
    """Move the bot's clock and the pages'. Past a second or so, a page in touch would catch up and then skip too."""
    site.app.clock.advance(seconds=seconds)
    for tab in tabs:
        await tab.page.evaluate("skip", seconds)
