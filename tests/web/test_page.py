"""Whole puzzles in a real Chromium."""

from playwright.async_api import expect

from bot.services.members import Person
from tests.web.conftest import BO
from tests.web.sample import DESKTOP, LETTERS, PHONE, SOLUTION

expect.set_options(timeout=30_000)


async def letters(page):
    return "".join(text or "." for text in await page.get_by_role("gridcell").all_text_contents())


async def cursor(page):
    """As a screen reader says it."""
    return await page.locator("[aria-selected=true]:focus").get_attribute("aria-label")


async def start(page):
    await page.get_by_role("button", name="Play").click()
    await expect(page.get_by_role("grid")).to_be_visible()


async def test_a_solve_at_a_desk_survives_a_restart_and_ends_with_the_members_place(site, open_page, clock):
    await site.ask(rival := await site.link(BO), "start")
    clock.advance(seconds=20)
    await site.ask(rival, letters=LETTERS)
    page = await open_page(await site.link(Person(13, "<i>Cy</i>")), **DESKTOP)
    await expect(page.get_by_text("Playing as <i>Cy</i>")).to_be_visible()
    await start(page)
    await expect(page.get_by_role("button", name="scout's <b>badges</b>")).to_be_visible()
    await expect(page.get_by_role("group", name="Keyboard")).to_be_hidden()

    for keys, said in (
        ("b", "Blank, 1 Across, letter 2 of 4"),
        ("ArrowDown", "Blank, 2 Down, letter 1 of 5"),
        ("ArrowDown n", "Blank, 2 Down, letter 3 of 5"),
        ("Space", "Blank, 6 Across, letter 3 of 5"),
        ("Shift+Tab", "Blank, 5 Across, letter 1 of 5"),
        ("s e", "Blank, 5 Across, letter 4 of 5"),  # past the N
        ("o r", "Blank, 6 Across, letter 1 of 5"),
        ("Backspace", "Blank, 5 Across, letter 5 of 5"),
        ("r Shift+Tab", "Blank, 1 Across, letter 2 of 4"),  # past the full word
        ("ArrowLeft ArrowLeft 7 Control+a", "B, 1 Across, letter 1 of 4"),
        ("End a", "Blank, 1 Across, letter 2 of 4"),  # back to the word's gap
    ):
        for key in keys.split():
            await page.keyboard.press(key)
        assert await cursor(page) == said, keys
    async with page.expect_response("**/api/sync"):
        await page.keyboard.type("ob")

    clock.advance(seconds=30)
    await site.stop()
    clock.advance(minutes=10)
    await page.keyboard.type("atticstashhypx")
    await expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    await site.start()
    await expect(page.get_by_role("alert")).to_contain_text("Not quite")
    await expect(page.get_by_role("timer")).to_contain_text("0:3")
    clock.advance(seconds=12)
    await page.keyboard.type("e")
    await expect(page.get_by_role("dialog", name="Solved!")).to_contain_text("0:42 You are 2nd of 2 so far.")


async def test_a_solve_on_a_phone_survives_a_lost_connection_a_restart_and_a_reload(site, open_page):
    page = await open_page(link := await site.link(), **PHONE, color_scheme="dark")
    await start(page)
    keyboard, cells = page.get_by_role("group", name="Keyboard"), page.get_by_role("gridcell")

    async def tap(text):
        for letter in text:
            await keyboard.get_by_text(letter, exact=True).tap()

    for width, height in ((320, 480), (667, 340), (820, 1100), (375, 667)):
        await page.set_viewport_size({"width": width, "height": height})
        grid, keys = await page.get_by_role("grid").bounding_box(), await keyboard.bounding_box()
        assert grid["y"] + grid["height"] <= keys["y"] or grid["x"] + grid["width"] <= keys["x"]
        assert 200 < round(grid["width"]) == round(grid["height"])
        assert round(keys["y"] + keys["height"]) <= height
    await expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 27)")

    await cells.nth(1).tap()
    await expect(page.locator("#clue")).to_contain_text("Crocker or Boop")
    await page.route("**/api/*", lambda route: route.abort())
    await tap("BETTX⌫Y")
    await site.stop()
    await site.start()
    await page.reload()
    await expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    await page.unroute("**/api/*")
    await expect(cells.nth(21)).to_have_text("Y")
    assert await letters(page) == ".B....E....T....T....Y..."

    await site.ask(link, letters={square: letter for square, letter in LETTERS.items() if square < 20})
    await page.reload()  # as when they come back from another device
    await expect(page.locator("#clue")).to_contain_text("Pre-release buzz")
    await tap("HPE")
    await expect(page.get_by_role("dialog", name="Solved!")).to_contain_text("You are 1st so far.")


async def test_help_is_confirmed_and_marked_and_giving_up_shows_the_answers(site, open_page, clock):
    page = await open_page(link := await site.link(), **DESKTOP)
    await start(page)

    async def choose(*names):
        for name in names:
            await page.get_by_role("button", name=name, exact=True).last.click()

    await page.keyboard.type("bxba")
    await choose("Check", "Check puzzle", "Keep solving")
    assert not (await site.ask(link))["helped"]
    await choose("Check", "Check puzzle", "Check")
    await expect(page.get_by_role("gridcell", name="X, wrong")).to_be_visible()
    await choose("Reveal", "Reveal word")
    await expect(page.get_by_role("gridcell", name="revealed")).to_have_count(5)
    await page.keyboard.type("x")
    assert (await letters(page)).startswith(".BXBASENOR.")
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("button", name="Check", exact=True)).to_be_focused()

    await choose("More", "Give up", "Give up")
    await expect(page.get_by_role("dialog")).to_contain_text("The answers are in the grid.")
    await choose("See the puzzle")
    assert await letters(page) == SOLUTION.replace("#", ".")
    clock.advance(days=2)
    await page.reload()
    await expect(page.get_by_role("status")).to_contain_text("This link has expired.")
