"""The page's clock, and its moves through outages and across tabs and devices, in a real Chromium."""

import time

import pytest
from playwright.async_api import expect

from tests.features.own_mini.web.conftest import BO
from tests.features.own_mini.web.devices import let_pass
from tests.features.own_mini.web.sample import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")
ANSWERS = "bobasenoratticstashhype"


async def started(device, link):
    """Presses Play, and waits until the bot has heard that the clues are in view."""
    tab = await device.open(link)
    async with tab.page.expect_response(lambda response: "resume" in (response.request.post_data or "")):
        await tab.choose("Play")
    return tab


async def test_a_grid_finished_offline_keeps_the_time_of_its_last_letter(live, device):
    phone, link, began = await device(PHONE), await live.link(), time.monotonic()
    tab = await started(phone, link)
    await phone.lose_signal()
    await expect(tab.status).to_contain_text("Your letters are safe.")
    await let_pass(11, live, tab)
    await tab.type(ANSWERS)
    most = 11 + time.monotonic() - began
    await expect(tab.status).to_contain_text("If this is right, your time is")
    await let_pass(45, live, tab)
    await tab.type("x")  # in doubt, since nothing has said that it is right
    await phone.find_signal()
    await expect(tab.dialog).to_contain_text("You are 1st so far.")
    assert 11 <= (await live.ask(link))["seconds"] == await tab.seconds() <= most


async def test_a_solve_across_a_restart_counts_the_time_that_the_bot_was_down(live, device):
    desk, link, began = await device(), await live.link(), time.monotonic()
    tab = await started(desk, link)
    await tab.type(ANSWERS[:9])
    await live.stop()
    await expect(tab.status).to_contain_text("Reconnecting")
    await let_pass(16, live, tab)
    await tab.type(ANSWERS[9:-1])
    await live.start()
    await expect(tab.status).to_be_empty()
    await tab.type(ANSWERS[-1])
    most = 16 + time.monotonic() - began
    await expect(tab.dialog).to_contain_text("Solved!")
    assert 16 <= (await live.ask(link))["seconds"] <= most


async def test_a_lost_reply_to_play_costs_no_time(live, device):
    async def lose_reply(route):
        await route.fetch()
        live.app.clock.advance(seconds=600)
        await route.abort()

    phone, link, began = await device(PHONE), await live.link(), time.monotonic()
    await phone.context.route("**/api/start", lose_reply)
    tab = await phone.play(link)
    await tab.type(ANSWERS)
    await expect(tab.dialog).to_contain_text("You are 1st so far.")
    assert (await live.ask(link))["seconds"] <= 1 + time.monotonic() - began


async def test_the_timer_counts_a_phones_sleep_but_not_a_change_to_its_clock(live, device):
    phone, link, began = await device(PHONE), await live.link(), time.monotonic()
    tab = await started(phone, link)
    await phone.lose_signal()
    await expect(tab.status).to_contain_text("Reconnecting")
    await tab.page.evaluate("""() => {
      const moveClock = (by, real = Date.now) => (Date.now = () => real() + by);
      const hide = (value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
      moveClock(3_600_000);
      hide(true);
      moveClock(120_000);
      hide(false);
    }""")
    live.app.clock.advance(seconds=120)
    await tab.type(ANSWERS)
    assert 120 <= await tab.seconds() <= 121 + time.monotonic() - began
    await phone.find_signal()
    await expect(tab.dialog).to_contain_text("Solved!")
    assert 120 <= (await live.ask(link))["seconds"] <= 121 + time.monotonic() - began


async def test_letters_typed_in_an_outage_outlast_a_reload_with_a_second_tab_open(live, device):
    desk, link = await device(), await live.link()
    first, second = await started(desk, link), await desk.open(link)
    await expect(second.grid).to_be_visible()
    await desk.lose_signal()
    await first.type("boba")
    await second.shows(".BOBA")
    await second.type("Tab senor")
    await first.page.reload()
    await expect(first.cover).to_contain_text("cannot be reached")
    await second.page.close()
    await desk.find_signal()
    await first.shows(".BOBASENOR")
    await (await (await device()).open(link)).shows(".BOBASENOR")


async def test_the_later_keystroke_wins_when_a_phone_comes_back_online(live, device):
    phone, link = await device(PHONE), await live.link()
    pocketed, desk = await started(phone, link), await (await device()).open(link)
    await expect(desk.grid).to_be_visible()
    await phone.lose_signal()
    await pocketed.tap("XXXAS")
    await expect(pocketed.status).to_contain_text("Reconnecting")
    await let_pass(60, live, pocketed)
    await desk.look_now()
    await expect(desk.timer).not_to_contain_text("0:")
    async with desk.page.expect_response(lambda response: '"square":3' in (response.request.post_data or "")):
        await desk.type("boq")
    await let_pass(60, live, pocketed)
    await pocketed.cells.nth(3).tap()
    await pocketed.tap("B")
    await phone.find_signal()
    await pocketed.shows(".BOBAS")
    await desk.look_now()
    await desk.shows(".BOBAS")


async def test_what_is_confirmed_in_an_outage_is_done_later_or_said_to_have_failed(live, device):
    desk = await device()
    tab = await desk.open(link := await live.link())
    await expect(tab.cover).to_contain_text("Ready?")
    await desk.lose_signal()
    await tab.choose("Play")
    await expect(tab.cover).to_contain_text("Press Play to try again.")
    assert (await live.ask(link))["stage"] == "waiting"
    await desk.find_signal()
    await tab.choose("Play")
    await expect(tab.grid).to_be_visible()

    await desk.lose_signal()
    await tab.type("bxba")
    await tab.choose("Check", "Check puzzle", "Check")
    await expect(tab.status).to_contain_text("Then your check will be done.")
    await tab.choose("Reveal", "Reveal square")
    await expect(tab.status).to_contain_text("Then your reveal will be done.")
    await desk.find_signal()
    await expect(tab.page.get_by_role("gridcell", name="X, wrong")).to_be_visible()
    await tab.shows(".BXBAS")

    await desk.lose_signal()
    await tab.choose("More", "Give up", "Give up")
    await expect(tab.status).to_contain_text("Then you will see the answers.")
    await tab.page.reload()
    await desk.find_signal()
    await expect(tab.dialog).to_contain_text("The answers are in the grid.")


async def test_a_pause_is_warned_of_covers_the_puzzle_and_stops_the_clock_even_offline(live, device):
    desk, link, began = await device(), await live.link(), time.monotonic()
    tab = await started(desk, link)
    await desk.lose_signal()
    await tab.choose("Pause")
    await expect(tab.dialog).to_contain_text("wins no day and sets no record")
    await tab.choose("Pause")
    await expect(tab.cover).to_contain_text("Paused")
    await expect(tab.page.get_by_text("Drink that you chew").locator("visible=true")).to_have_count(0)
    await tab.type("x")
    await let_pass(600, live, tab)
    await desk.find_signal()
    await expect((await (await device(PHONE)).open(link)).cover).to_contain_text("Paused")
    await tab.choose("Resume")
    await tab.type(ANSWERS)
    await expect(tab.dialog).to_contain_text("wins no day")
    sheet = await live.ask(link)
    assert (sheet["mark"], sheet["place"]) == ("paused", None)
    assert sheet["seconds"] <= 1 + time.monotonic() - began


async def test_an_open_page_follows_a_start_elsewhere_and_the_close(live, device):
    desk, link = await device(), await live.link()
    left_open, never_started = await desk.open(link), await desk.open(await live.link(BO))
    await expect(left_open.cover).to_contain_text("Ready?")
    live.app.clock.set("2026-11-17 23:55")
    tab = await started(await device(PHONE), link)
    await expect(left_open.grid).to_be_visible()

    live.app.clock.set("2026-11-18 00:01")
    await never_started.look_now()
    await tab.look_now()
    await expect(never_started.cover).to_contain_text("This puzzle has closed.")
    await expect(never_started.button("Play")).to_be_hidden()
    await expect(tab.status).to_contain_text("min to finish")
    await tab.type(ANSWERS)
    await expect(tab.dialog).to_be_visible()
    await left_open.look_now()
    await expect(left_open.dialog).to_contain_text("You are 1st so far.")
    live.app.clock.set("2026-11-18 00:11")
    await left_open.look_now()
    await expect(left_open.dialog).to_contain_text("You are 1st.")


async def test_a_solve_that_is_not_finished_in_time_is_said_to_be_unrecorded(live, device):
    tab = await started(await device(), await live.link())
    live.app.clock.set("2026-11-18 00:11")
    await tab.look_now()
    await expect(tab.dialog).to_contain_text("Your solve is not recorded.")
