"""Typing, menus, layout and links, in a real Chromium."""

import re

import pytest
from playwright.async_api import expect

from bot.features.own_mini.web.bundle import SOURCES
from bot.services.members import Person
from tests.features.own_mini.known_puzzle import crossword
from tests.features.own_mini.web.devices import let_pass, middle
from tests.features.own_mini.web.sample import PHONE, ROWS, SAMPLE, SOLUTION

pytestmark = pytest.mark.asyncio(loop_scope="session")
LONG_CLUE = "Drink that you chew, sold with a very wide straw in shops that students queue outside of on warm days"


def overlap(a, b):
    return all(
        min(a[at] + a[by], b[at] + b[by]) - max(a[at], b[at]) > 1 for at, by in (("x", "width"), ("y", "height"))
    )


async def test_keys_move_as_in_other_crosswords_and_text_stays_text(live, device):
    tab = await (await device()).open(await live.link(Person(13, "<i>Cy</i>")))
    await expect(tab.page.get_by_text("Playing as <i>Cy</i>")).to_be_visible()
    await tab.type("Enter")
    await expect(tab.page.get_by_role("button", name="scout's <b>badges</b>")).to_be_visible()
    for keys, said in (
        ("b", "Blank, 1 Across, letter 2 of 4"),
        ("ArrowDown", "Blank, 2 Down, letter 1 of 5"),
        ("ArrowDown n", "Blank, 2 Down, letter 3 of 5"),
        ("Space", "Blank, 6 Across, letter 3 of 5"),
        ("Shift+Tab", "Blank, 5 Across, letter 1 of 5"),
        ("se", "Blank, 5 Across, letter 4 of 5"),  # past the N
        ("or", "Blank, 6 Across, letter 1 of 5"),
        ("Backspace", "Blank, 5 Across, letter 5 of 5"),
        ("r Shift+Tab", "Blank, 1 Across, letter 2 of 4"),  # past the full word
        ("ArrowLeft ArrowLeft 7 Control+a", "B, 1 Across, letter 1 of 4"),
        ("End a", "Blank, 1 Across, letter 2 of 4"),  # back to the word's gap
    ):
        await tab.type(keys)
        assert await tab.cursor() == said, keys


async def test_tab_or_enter_after_a_word_gives_the_next_clue_with_or_without_the_jump(live, device):
    tab = await (await device()).play(await live.link())
    await tab.type("boba Tab senor Enter")
    assert await tab.cursor() == "Blank, 6 Across, letter 1 of 5"
    await tab.type("Tab")
    assert await tab.cursor() == "Blank, 7 Across, letter 1 of 5"
    await tab.choose("More")
    await tab.page.get_by_label("Jump to the next clue").uncheck()
    await tab.page.reload()
    await tab.shows(".BOBASENOR")
    await tab.type("attic")
    assert await tab.cursor() == "C, 6 Across, letter 5 of 5"
    await tab.type("Tab stash Enter hype")
    await expect(tab.dialog).to_contain_text("You are 1st so far.")


async def test_one_tab_passes_over_a_clue_for_a_solver_who_follows_the_jumps(live, device):
    tab = await (await device()).play(await live.link())
    await tab.type("bobasenor")
    await let_pass(1, live, tab)
    await tab.type("Tab")
    assert await tab.cursor() == "Blank, 7 Across, letter 1 of 5"


async def test_backspace_erases_what_was_just_typed_wherever_the_cursor_went(live, device):
    tab = await (await device()).play(await live.link())
    await tab.type("Tab Tab attic Shift+Tab senox Backspace")  # it jumped past the full word
    await tab.shows(".....SENO.ATTIC")
    await tab.type("r")
    await tab.cells.nth(10).click()
    await tab.type("x Backspace")  # typed over, with a letter in the next square
    await tab.shows(".....SENOR.TTIC")
    await tab.type("Backspace Backspace")  # and then back through the grid
    await tab.shows(".....SEN...TTIC")


async def test_holding_backspace_on_a_phone_repeats_until_the_finger_lifts(live, device):
    tab = await (await device(PHONE)).play(await live.link())
    await tab.tap("BOBASENOX")
    await tab.shows(".BOBASENOX")
    lift = await tab.hold(tab.button("Backspace"))
    await tab.shows("")
    await lift()
    await tab.type("boba")
    await tab.page.wait_for_timeout(300)
    await tab.shows(".BOBA")


async def test_a_wrong_grid_is_said_to_be_for_as_long_as_it_is_and_nothing_is_covered_or_moved(live, device):
    tab = await (await device(PHONE)).play(await live.link())
    await tab.type("boba")
    grid = await tab.grid_box()
    await tab.type("senoratticstashhypx")
    await expect(tab.status).to_have_text("Not quite. At least one letter is wrong.")
    await tab.page.reload()
    await expect(tab.status).to_have_text("Not quite. At least one letter is wrong.")
    await tab.type("ArrowRight")
    assert await tab.grid_box() == grid
    for other in (tab.grid, tab.clue, tab.keyboard, tab.page.get_by_role("navigation"), tab.timer):
        assert not overlap(await tab.status.bounding_box(), await other.bounding_box())
    await tab.tap("⌫")
    await expect(tab.status).to_be_empty()


async def test_typing_returns_to_the_grid_from_a_menu_or_a_question(live, device):
    tab = await (await device()).play(await live.link())
    await tab.choose("Check")
    await tab.type("ArrowDown")
    await expect(tab.button("Check word")).to_be_focused()
    await tab.type("bo")
    await expect(tab.dialog).to_be_hidden()
    await tab.choose("More")
    await tab.type("Escape")
    assert await tab.cursor() == "Blank, 1 Across, letter 3 of 4"
    await tab.type("Space")
    assert await tab.cursor() == "Blank, 3 Down, letter 1 of 5"
    await tab.choose("More", "Give up")
    await tab.type("b")
    await expect(tab.dialog).to_be_hidden()
    await tab.shows(".BOB")
    await tab.type("Escape")
    await expect(tab.button("Pause")).to_be_focused()


async def test_a_key_that_comes_before_a_question_has_finished_closing_keeps_its_effect(live, device):
    tab = await (await device()).play(await live.link())
    await tab.choose("More", "Give up")
    await tab.page.evaluate("""async () => {
      const question = document.querySelector("dialog[open]");
      const closed = new Promise((resolve) => question.addEventListener("close", resolve));
      for (const key of ["b", "Escape"]) {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      }
      await closed;
    }""")
    await tab.shows(".B")
    await expect(tab.button("Pause")).to_be_focused()


async def test_a_letter_typed_at_once_after_agreeing_to_clear_the_grid_stays(live, device):
    tab = await (await device()).play(await live.link())
    await tab.type("xx")
    await tab.choose("More", "Clear the grid")
    await tab.button("Clear").evaluate("""(yes) => {
      yes.click();
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "b", bubbles: true }));
    }""")
    await tab.drawn()
    await tab.shows("...B")


async def test_the_result_outlasts_the_lifting_of_the_last_finger_and_an_enter_out_of_habit(live, device):
    tab = await (await device(PHONE)).play(await live.link())
    await tab.type("Tab senoratticstashhype ArrowRight ArrowRight oba")
    lift = await tab.hold(tab.keyboard.get_by_text("B", exact=True))  # it lies outside the result
    await expect(tab.dialog).to_contain_text("Solved!")
    await lift()
    await tab.drawn()
    await tab.type("Enter")
    await tab.drawn()
    await expect(tab.button("Clues and times")).to_be_visible()


async def test_the_tap_that_closes_a_menu_types_nothing(live, device):
    tab = await (await device(PHONE, color_scheme="dark")).play(await live.link())
    await expect(tab.page.locator("body")).to_have_css("background-color", "rgb(21, 23, 27)")
    await tab.button("More").tap()
    await expect(tab.dialog).to_be_visible()
    await tab.tap("Q")
    await expect(tab.dialog).to_be_hidden()
    await tab.tap("B")
    await tab.shows(".B")


async def test_help_is_confirmed_and_marked_and_giving_up_shows_the_answers(live, device):
    tab = await (await device()).play(link := await live.link())
    await tab.type("bxba")
    await tab.choose("Check", "Check puzzle", "Keep solving")
    assert not (await live.ask(link))["helped"]
    await tab.choose("Check", "Check puzzle", "Check")
    await expect(tab.page.get_by_role("gridcell", name="X, wrong")).to_be_visible()
    await tab.choose("Reveal", "Reveal word")
    await expect(tab.page.get_by_role("gridcell", name="revealed")).to_have_count(5)
    await tab.type("x")
    await tab.shows(".BXBASENOR")
    await tab.choose("More", "Give up", "Give up")
    await expect(tab.dialog).to_contain_text("The answers are in the grid.")
    await expect(tab.button("Another puzzle")).to_be_hidden()
    await tab.choose("See the puzzle")
    await tab.shows(SOLUTION)


async def test_a_computer_has_the_lists_and_no_touch_keyboard_at_any_size(live, device):
    tab = await (await device()).play(await live.link())
    for width, height in ((1280, 720), (740, 800), (640, 330), (420, 760)):  # 640 by 330 is a laptop at 200%
        await tab.page.set_viewport_size({"width": width, "height": height})
        await expect(tab.keyboard).to_be_hidden()
        await expect(tab.page.get_by_role("button", name="Drink that you chew")).to_be_in_viewport(ratio=0.99)
        await expect(tab.grid).to_be_in_viewport(ratio=0.99)


async def test_a_touch_screens_space_is_used(live, device):
    tab = await (await device(PHONE, viewport={"width": 568, "height": 260})).open(await live.link())
    await expect(tab.button("Play")).to_be_visible()
    assert 0.3 < (await middle(tab.button("Play")))[1] / 260 < 0.7
    await tab.button("Play").tap()
    for width, height, least_grid in ((568, 260, 230), (320, 480, 200), (375, 667, 350), (820, 1100, 550)):
        await tab.page.set_viewport_size({"width": width, "height": height})
        for part in (tab.grid, tab.clue, tab.keyboard):
            await expect(part).to_be_in_viewport(ratio=0.99)
        grid = await tab.grid_box()
        assert least_grid < round(grid["width"]) == round(grid["height"])
        assert not overlap(grid, await tab.keyboard.bounding_box())


async def test_a_long_clue_can_be_read_on_a_small_phone_and_a_swipe_does_not_change_it(live, device):
    phone = await device(PHONE, viewport={"width": 320, "height": 520})
    tab = await phone.play(await live.link_to(await live.one_off(crossword(ROWS, [LONG_CLUE] * 10))))
    unseen = "(clue) => clue.scrollHeight - clue.clientHeight"
    assert await tab.clue.evaluate(unseen) == 0

    await tab.page.evaluate("document.documentElement.style.fontSize = '250%'")
    assert await tab.clue.evaluate(unseen) > 0
    await tab.drawn()
    finger, (x, y) = await phone.context.new_cdp_session(tab.page), await middle(tab.clue)
    for kind, up in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchEnd", 60)):
        await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]})
    await tab.page.wait_for_function("() => document.getElementById('clue').scrollTop > 0")
    await expect(tab.clue).to_contain_text("1 Across")


async def test_a_grid_of_another_shape_with_a_square_in_only_one_word(live, device):
    cross = crossword(["LONGEST", "##E####", "##T####"])
    tab = await (await device()).play(await live.link_to(await live.one_off(cross)))
    await tab.type("Space")
    assert await tab.cursor() == "Blank, 1 Across, letter 1 of 7"
    await tab.type("ArrowRight ArrowRight ArrowDown ArrowDown ArrowDown ArrowLeft")
    assert await tab.cursor() == "Blank, 2 Down, letter 3 of 3"
    grid = await tab.grid_box()
    assert grid["width"] / grid["height"] == pytest.approx(7 / 3, rel=0.03)


async def test_a_link_with_punctuation_on_it_works_and_a_broken_one_says_what_to_do(live, device):
    link = await live.link()
    tab = await (await device()).open(link + ".")
    await expect(tab.cover).to_contain_text("Ready?")
    for changed, said in (
        (link.replace("#", ""), "This link is incomplete"),
        (link + ")", "Ready?"),
        (link.replace("#", "%23"), "This link is incomplete"),
    ):
        await tab.page.goto(changed)
        await expect(tab.cover).to_contain_text(said)
    live.app.clock.advance(days=30)
    await tab.page.goto(link)
    await expect(tab.cover).to_contain_text("This link has expired.")


async def test_it_plays_without_what_ios_15_and_firefox_98_lack_and_an_older_browser_is_told(live, device):
    old, link = await device(), await live.link()
    await old.context.add_init_script("""
      delete AbortSignal.timeout;
      for (const name of ["popover", "showPopover", "hidePopover", "inert"]) delete HTMLElement.prototype[name];
      for (const name of Object.keys(Element.prototype)) if (/^(aria|role)/.test(name)) delete Element.prototype[name];
      for (const name of ["findLast", "toSorted"]) delete Array.prototype[name];
      Object.defineProperty(window, "localStorage", { get() { throw new Error("Refused"); } });
    """)
    tab = await old.play(link)
    await tab.choose("More")
    await tab.type("bobasenoratticstashhype")
    await expect(tab.dialog).to_contain_text("Solved!")
    styles = (SOURCES / "style.css").read_text()
    assert not [newer for newer in ("cqw", "cqh", "color-mix", ":has(", "popover", " safe ", "&") if newer in styles]

    await old.context.add_init_script("delete window.HTMLDialogElement")
    await expect((await old.open(link)).cover).to_contain_text("It needs iOS or Safari 15.4, Firefox 98")


async def test_alone_it_speaks_to_one_solver_and_offers_another_puzzle(live, device):
    await live.stop()
    await live.start(solo=True)
    tab = await (await device()).open(await live.link_to(await live.one_off(SAMPLE)))
    await expect(tab.cover).to_contain_text("Ready?")
    await expect(tab.page.get_by_text("Playing as")).to_be_hidden()
    await tab.choose("Play", "Pause", "Resume")  # with no warning about winning the day
    await tab.type("bobasenoratticstashhype")
    await expect(tab.dialog).to_contain_text("Solved!")
    assert not re.search("Discord|1st|so far|race|place|day", await tab.dialog.inner_text())
    await tab.choose("Another puzzle", "Play")
    await tab.shows("")


async def test_the_page_comes_in_one_request(live, device):
    desk, asked = await device(), []
    desk.context.on("request", lambda request: asked.append(request.url))
    await desk.play(await live.link())
    assert [url for url in asked if "/api/" not in url] == [f"{live.url}/"]
