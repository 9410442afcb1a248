"""Larger grids, one-off puzzles and what follows a solve, on a phone and on a computer, in a real Chromium."""

import asyncio
from dataclasses import replace
from datetime import date
from unittest.mock import AsyncMock

import pytest
from playwright.async_api import expect

from bot.features.own_mini import one_offs, review
from bot.features.own_mini.files import NOTE, as_ipuz
from bot.services.members import Person
from storage.puzzles import Kind
from tests.features.own_mini.known_puzzle import FIFTEEN, SEVEN, TWENTY_ONE, give_puzzle
from tests.features.own_mini.web.conftest import ADA, BO
from tests.features.own_mini.web.devices import let_pass
from tests.features.own_mini.web.sample import DESKTOP, LETTERS, PHONE, SAMPLE, typed

pytestmark = pytest.mark.asyncio(loop_scope="session")
on_both = pytest.mark.parametrize("kind", [PHONE, DESKTOP], ids=["phone", "desktop"])


def letters_of(crossword):
    return crossword.grid.replace("#", "").lower()


@on_both
async def test_a_7x7_and_an_earlier_puzzle(live, device, kind):
    await give_puzzle(live.app, live.league, date(2026, 11, 14), SEVEN)
    replay = await one_offs.replay(live.app, live.league, ADA, date(2026, 11, 14))
    tab = await (await device(kind)).open(await live.link_to(replay))
    await expect(tab.page.get_by_text("Replay of Saturday, November 14 · Hard")).to_be_visible()
    await tab.choose("Play")
    await expect(tab.grid).to_be_in_viewport(ratio=0.99)
    assert (await tab.cells.nth(2).bounding_box())["width"] > 44
    await (tab.tap(letters_of(SEVEN).upper()) if kind is PHONE else tab.type(letters_of(SEVEN)))
    await expect(tab.dialog).to_contain_text("Solved!")
    assert "1st" not in await tab.dialog.inner_text()


@on_both
async def test_a_challenge_made_from_a_15x15_file(live, device, kind):
    data = as_ipuz(FIFTEEN, "<img src=x> & co")
    upload = one_offs.Upload("mine.ipuz", len(data), AsyncMock(return_value=data))
    challenge = await one_offs.challenge(live.app, live.league, BO, None, upload)
    tab = await (await device(kind)).open(link := await live.link_to(challenge))
    await expect(tab.page.get_by_text("& co")).to_be_visible()
    await expect(tab.page.get_by_role("note")).to_have_text(NOTE)
    await tab.choose("Play", "More", "Notes")
    await expect(tab.dialog).to_contain_text(NOTE)
    await tab.choose("Back to the puzzle")
    await expect(tab.grid).to_be_in_viewport(ratio=0.99)
    last = FIFTEEN.entries[-1]
    for entry in (last, FIFTEEN.entries[0]):
        if kind is PHONE:
            await tab.choose("List of clues")
        await tab.page.get_by_role("button", name=entry.clue).click()
        assert await tab.cursor() == f"Blank, {entry.name}, letter 1 of {len(entry.squares)}"
    rest = {square: letter for square, letter in enumerate(FIFTEEN.grid) if square > 14 and letter != "#"}
    await live.ask(link, letters=rest)  # from another device, which is quicker than typing them
    await tab.type(FIFTEEN.rows[0].replace("#", "").lower())
    await expect(tab.dialog).to_contain_text("You are 1st so far.")
    await tab.choose("Clues and times")
    await expect(tab.dialog.get_by_role("listitem")).to_have_count(len(FIFTEEN.entries))
    await expect(tab.dialog.get_by_text("Flag")).to_have_count(0)
    assert (await live.ask(await live.link_to(challenge, BO)))["author"]


async def test_a_phone_zooms_in_on_a_21x21_and_follows_the_cursor(live, device):
    challenge = await live.one_off(replace(TWENTY_ONE, circled=(0,)), Kind.CHALLENGE, BO)
    tab = await (await device(PHONE)).play(await live.link_to(challenge))
    assert "circled" in await tab.cursor()
    cursor = tab.page.locator("[aria-selected=true]")
    await tab.choose("Previous clue")
    await expect(cursor).to_be_in_viewport(ratio=0.99)
    assert (await cursor.bounding_box())["width"] > 32
    await expect(tab.cells.first).not_to_be_in_viewport()
    await tab.choose("More")
    await tab.page.get_by_label("Zoom in").uncheck()
    await expect(tab.grid).to_be_in_viewport(ratio=0.99)


async def test_the_finish_has_the_board_with_its_ties_share_the_time_on_each_clue_and_flags(live, device):
    for person in (BO, Person(13, "<i>Cy</i>")):
        await live.ask(link := await live.link(person), "start")
        live.app.clock.advance(seconds=9)
        await live.ask(link, moves=typed(LETTERS, clock=9.0))
    desk = await device(permissions=["clipboard-read", "clipboard-write"], reduced_motion="no-preference")
    tab = await desk.play(await live.link())
    await tab.type("bobasenor")
    await let_pass(600, live, tab)
    await tab.type("atticstashhype")
    rows = tab.dialog.get_by_role("listitem")
    await expect(rows).to_contain_text(["1Bo", "1<i>Cy</i>", "3Ada"])
    await tab.choose("Share")
    await expect(tab.dialog).to_contain_text("Copied")
    shared = await tab.page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith("🧩 Fiveby · Tue 17 Nov 2026 · 5x5 solved in 10:")
    assert not any(entry.answer in shared.upper() or entry.clue in shared for entry in SAMPLE.entries)

    await tab.choose("Clues and times")
    await expect(rows.first).to_contain_text("6 Across · ATTIC")
    for pressed, flagged in (("true", ["BOBA"]), ("false", [])):
        await tab.choose("Flag 1 Across")
        await expect(tab.button("Flag 1 Across")).to_have_attribute("aria-pressed", pressed)
        assert [each.answer for each in await review.flagged_clues(live.app, live.league)] == flagged


async def test_a_flag_is_not_undone_on_the_page_by_an_older_reply_that_comes_late(live, device):
    desk, fetched, pressed = await device(), asyncio.Event(), asyncio.Event()
    tab = await desk.play(await live.link())
    await tab.type(letters_of(SAMPLE))
    await tab.choose("Clues and times")

    async def hold_back(route):
        response = await route.fetch()
        fetched.set()
        await pressed.wait()
        await route.fulfill(response=response)

    await desk.context.route("**/api/sync", hold_back, times=1)
    await tab.look_now()
    await fetched.wait()
    async with tab.page.expect_response(lambda response: "flag" in response.request.post_data):
        await tab.choose("Flag 1 Across")
        await tab.drawn()
        pressed.set()
    await tab.drawn()
    await expect(tab.button("Flag 1 Across")).to_have_attribute("aria-pressed", "true")
