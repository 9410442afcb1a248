"""Our own Mini, played through the loopback Discord."""

import asyncio
import io
import json
import re
from datetime import date

import aiohttp
import discord
import pytest
from PIL import Image

from bot.features.own_mini import service as puzzles
from bot.features.own_mini import solving
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.web.server import serving
from bot.services import games
from storage import puzzles as stored_puzzles
from storage.errors import StorageError
from tests.chat.test_faults import admin
from tests.chat.test_recording import TODAY
from tests.fakecord import text_of
from tests.features.own_mini.known_puzzle import ANSWERS, GRID, give_puzzle
from tests.features.own_mini.web.sample import typed

BLANK = [""] * 5
PAGE = "https://mini.example"


@pytest.fixture
async def known(server):
    await give_puzzle(server.app, await server.league())


async def answered(server, asking):
    """A board may come as an edit after a defer, so this waits for all of the bot's work on it."""
    reply = await asking
    await server.settle()
    return reply


async def play(server, user):
    return (await answered(server, server.ask(user, "play"))).original


async def fill(server, user, board, direction, *answers):
    form = await server.click(user, board, direction)
    return (await answered(server, server.discord.submit(user, form, *answers))).text


async def press(server, user, board, *labels):
    for label in labels:
        await server.click(user, board, label)
    return text_of(board)


async def test_a_day_from_its_announcement_to_its_report_with_a_restart_in_mid_solve(server):
    """With a puzzle from the real constructor."""
    clock = server.clock
    await admin(server, "setup", channel=server.channel, timezone="America/Chicago")
    league = await games.change(server.app, server.guild, None, "fiveby", None, True)
    await puzzles.make_ahead(server.app)
    puzzle = await stored_puzzles.get(server.app.db, league.id, date(2026, 11, 18))
    across, down = (
        [word for word in crossword_of(puzzle).entries if word.direction == way] for way in ("across", "down")
    )

    for moment, announced in (("00:59", 1), ("01:00", 2), ("01:01", 2)):  # New York is an hour ahead
        clock.set(f"2026-11-18 {moment}")
        assert len(await server.scoreboards()) == announced
    announcement = server.discord.sent(server.channel)[-1]
    assert "Scoreboard · Wed 18 Nov 2026\n**Fiveby** · " in text_of(announcement)

    clock.advance(hours=8)
    opened = await server.click(server.ada, announcement, "Play")
    board = opened.original
    assert opened.ephemeral
    assert Image.open(io.BytesIO(server.discord.files(board)["grid.png"])).size == (376, 376)
    clock.advance(seconds=20)
    await fill(server, server.ada, board, "Across", across[0].answer.lower(), *[""] * (len(across) - 1))
    form = await server.click(server.ada, board, "Down")
    fields = form.initial["data"]["components"]
    assert [field["description"] for field in fields] == [word.clue for word in down]
    assert fields[0]["label"].startswith(f"1 Down ({len(down[0].answer)}):  {down[0].answer[0]} _")

    await server.stop()
    clock.advance(minutes=40)
    opened.started -= 40 * 60  # so its token has expired
    await server.start()
    await server.settle()
    clock.advance(seconds=22)
    done = await answered(server, server.discord.submit(server.ada, form, *(word.answer for word in down)))
    assert "Solved in **40:42**.\n-# The bot was away" in done.text
    assert (len(board["attachments"]), text_of(board).endswith("Share\nClues and times")) == (1, True)
    board = await play(server, server.bo)
    clock.advance(seconds=42)
    assert "**0:42**, the first to finish" in await fill(server, server.bo, board, "Down", *(w.answer for w in down))
    assert await server.times() == {("2026-11-18", "Bo", "42")}
    assert (await server.scoreboards())[-1] is announcement
    assert "0:42 Bo 🏆\n– 40:42 Ada (interrupted)" in text_of(announcement)

    for moment in ("01:00", "01:10"):
        clock.set(f"2026-11-19 {moment}")
        await server.minute()
    report = server.discord.sent(server.channel)[-1]
    assert "0:42 Bo 🏆\n– 40:42 Ada (interrupted)" in text_of(report)
    assert f"`{' '.join(puzzle.packed.grid[:5])}`" in text_of(report)
    assert server.discord.files(report).keys() == {"chart.png", "thumbnail.png"}


async def test_a_wrong_grid_says_so_but_not_where_and_a_second_device_carries_on(server, known):
    phone = await play(server, server.ada)
    assert r"Campfire \*remnant\* \@everyone" in text_of(phone)
    old_form = await server.click(server.ada, phone, "Down")
    said = await fill(server, server.ada, phone, "Across", "heart", "embe", "ab0se", "résin ", "tr??x")
    assert "6 Across has 5 letters, not 4" in said
    assert "7 Across takes only the letters A to Z" in said

    server.clock.advance(seconds=30)
    laptop = await play(server, server.ada)
    assert "0:30" in text_of(laptop)
    assert "Not quite" in await fill(server, server.ada, laptop, "Across", "", "ember", "abuse", "", "??en?")
    assert (await solving.look(server.app, 1)).fill.wrong == []
    done = await answered(server, server.discord.submit(server.ada, old_form, *BLANK[:4], "trend"))
    assert "Solved in **0:30**" in done.text
    assert "Solved in **0:30**" in await press(server, server.ada, laptop, "Across")
    assert "not one that you are playing" in (await server.discord.submit(server.bo, old_form, *BLANK)).text


async def test_help_and_giving_up_ask_first_and_do_not_win(server, known):
    ada, bo, cy = [await play(server, user) for user in (server.ada, server.bo, server.cy)]
    await fill(server, server.bo, bo, "Across", *ANSWERS[:4], "treat")
    assert "cannot win" in await press(server, server.bo, bo, "Check")
    assert "helped" not in await press(server, server.bo, bo, "Back")
    assert "2 wrong letters" in await press(server, server.bo, bo, "Check", "Yes, check")
    server.clock.advance(seconds=10)
    assert "Solved in **0:10**, with help" in await press(server, server.bo, bo, "Reveal", "9 Across")
    assert "dnf" in await press(server, server.cy, cy, "Give up", "Yes, give up")
    server.clock.advance(seconds=50)
    await fill(server, server.ada, ada, "Down", *ANSWERS)

    (scoreboard,) = await server.scoreboards()
    assert "1:00 Ada 🏆\n– 0:10 Bo (helped)\n– dnf Cy" in text_of(scoreboard)
    open_board = (await server.ask(server.cy, "leaderboard", game="fiveby")).text
    assert (TODAY, "Bo", "dnf") in await server.times()  # or importing the export would make a best time of it
    assert "**1.** 1:00 Ada 🏆\n– 0:10 Bo (helped)\n– dnf Cy" in open_board
    for day, shown in ((17, []), (18, [True])):  # the Mini's report at 22:00 comes before this puzzle's close
        server.clock.set(f"2026-11-{day} 22:00")
        await server.minute()
        assert ["`H E A R T`" in report for report in server.said("Daily report")] == shown


@pytest.mark.parametrize(
    ("away", "result"), [(3, "**0:18**, the first to finish"), (300, "**5:15**.\n-# The bot was away")]
)
async def test_a_solve_is_interrupted_if_discord_is_out_of_reach_for_long(server, known, away, result):
    board, paused = await play(server, server.ada), await play(server, server.bo)
    server.clock.advance(seconds=15)
    await press(server, server.bo, paused, "Pause", "Yes, pause")

    await server.discord.drop(4000, hold=True)
    await server.discord.until(lambda: not server.bot.is_connected())
    await server.settle()
    server.clock.advance(seconds=away)
    await server.discord.wait_ready()
    await server.discord.until(server.bot.is_connected)
    await server.settle()
    assert result in await fill(server, server.ada, board, "Across", *ANSWERS)
    await press(server, server.bo, paused, "Resume")
    assert "**0:15**.\n-# You paused" in await fill(server, server.bo, paused, "Across", *ANSWERS)


async def test_a_form_that_cannot_be_saved_interrupts_the_solve(server, known, monkeypatch):
    async def full_disk(_):
        raise StorageError("The disk is full.")

    board = await play(server, server.ada)
    server.clock.advance(seconds=15)
    with monkeypatch.context() as patch:
        patch.setattr(server.app.db, "batched", full_disk)
        await fill(server, server.ada, board, "Across", *ANSWERS)
    assert "The bot was away" in await fill(server, server.ada, board, "Across", *ANSWERS)


async def test_the_clock_is_reset_only_if_the_board_was_surely_refused(server, known):
    server.discord.fail("PATCH /webhooks/*", 400)
    assert "Try again" in text_of(await play(server, server.ada))
    server.clock.advance(minutes=5)
    server.discord.fail("PATCH /webhooks/*", 503, commit=True)
    board = await play(server, server.ada)
    server.clock.advance(seconds=15)
    assert "Solved in **0:15**, the first" in await fill(server, server.ada, board, "Across", *ANSWERS)


async def test_a_first_board_that_is_sent_again_does_not_undo_a_newer_one(server, known, monkeypatch):
    edit, answered_form = discord.Interaction.edit_original_response, asyncio.Event()

    async def sent_twice(interaction, **message):
        monkeypatch.setattr(discord.Interaction, "edit_original_response", edit)
        await edit(interaction, **message)
        await answered_form.wait()
        await edit(interaction, **message | {"attachments": []})

    monkeypatch.setattr(discord.Interaction, "edit_original_response", sent_twice)
    board = (await server.ask(server.ada, "play")).original
    await server.discord.until(lambda: "Valentine" in text_of(board))
    await server.discord.submit(server.ada, await server.click(server.ada, board, "Across"), *ANSWERS)
    await server.discord.until(lambda: "Solved" in text_of(board))
    answered_form.set()
    await server.settle()
    assert "Solved" in text_of(board)


async def test_a_pause_warns_first_and_hides_the_puzzle(server, known):
    board = await play(server, server.ada)
    forms = [await server.click(server.ada, board, "Across") for _ in range(2)]
    assert len({form.initial["data"]["custom_id"] for form in forms}) == 2
    server.clock.advance(seconds=15)
    assert "wins no day and sets no record" in await press(server, server.ada, board, "Pause")
    await press(server, server.ada, board, "Yes, pause")
    server.clock.advance(hours=1)
    for copy in (board, await play(server, server.ada)):
        assert "Paused at 0:15" in text_of(copy)
        assert ("Valentine" in text_of(copy), copy["attachments"]) == (False, [])
    assert "Valentine" in await press(server, server.ada, board, "Resume")
    server.clock.advance(seconds=5)
    await fill(server, server.ada, board, "Across", *ANSWERS)
    assert "– 0:20 Ada (paused)" in (await server.ask(server.bo, "leaderboard", game="fiveby")).text
    assert "only an admin" in (await server.ask(server.ada, "undo", game="fiveby")).text


async def test_yesterdays_button_starts_no_clock_and_a_solve_may_be_finished_in_overtime(server, known):
    server.clock.set("2026-11-17 23:59")
    await play(server, server.ada)
    (announcement,) = await server.scoreboards()
    await give_puzzle(server.app, await server.league(), date(2026, 11, 18))
    server.clock.advance(minutes=2)
    warning = (await server.click(server.bo, announcement, "Play")).original
    assert "Tue 17 Nov 2026, which has closed" in text_of(warning)
    assert "⏱️ 0:00" in (await server.click(server.bo, warning, "Play today's")).text

    board = (await server.click(server.ada, await play(server, server.ada), "Finish it")).original
    assert "Solved in **2:00**, the first" in await fill(server, server.ada, board, "Across", *ANSWERS)
    await server.scoreboards()
    assert "2:00 Ada 🏆" in text_of(announcement)


async def restart_with_page(server, address):
    await server.stop()
    await server.start(fiveby_public_url=address)
    await server.settle()


async def link_of(server, user):
    reply = await answered(server, server.ask(user, "play"))
    assert reply.ephemeral
    return re.search(r"\(<https://mini\.example/#(\S+)>\)", reply.text)[1]


async def on_page(port, token, action, **body):
    headers = {"Authorization": f"Bearer {token}"}
    async with aiohttp.request("POST", f"http://127.0.0.1:{port}/api/{action}", json=body, headers=headers) as response:
        return await response.json()


async def test_with_a_public_address_play_gives_a_private_link_and_the_finish_is_announced(server, known):
    await restart_with_page(server, PAGE)
    loud = await server.member("**Di** @everyone")
    token = await link_of(server, loud)
    assert token != await link_of(server, server.ada)
    async with serving(server.app, "127.0.0.1", 0) as port:
        server.clock.advance(minutes=5)
        await on_page(port, token, "start")
        server.clock.advance(seconds=12)
        await on_page(port, token, "sync", moves=typed(dict(enumerate(GRID))))
    assert r"0:12 \*\*Di\*\* \@everyone" in text_of((await server.scoreboards())[0])
    assert "Solved in **0:12**" in text_of(await play(server, loud))

    await restart_with_page(server, None)
    assert "played in a browser" in text_of(await play(server, server.ada))


async def test_a_puzzle_is_played_the_way_in_which_it_was_first_begun(server, known):
    await restart_with_page(server, PAGE)
    unused = await link_of(server, server.ada)
    await restart_with_page(server, None)  # as when the address turned out not to work
    assert "Valentine shape" in text_of(await play(server, server.bo))

    await restart_with_page(server, PAGE)
    async with serving(server.app, "127.0.0.1", 0) as port:
        assert "no longer in use" in (await on_page(port, unused, "start"))["error"]
    assert "Valentine shape" in text_of(await play(server, server.ada))
    server.clock.advance(days=1)
    await give_puzzle(server.app, await server.league())
    assert await link_of(server, server.ada) != unused


async def test_an_admin_builds_a_puzzle_around_a_word_and_a_change_of_level_keeps_it(server, known):
    async def word(**options):
        return (await answered(server, server.ask(server.admin, "admin word", **options))).text

    assert "does not follow" in await word(word="Priya")
    await play(server, server.ada)
    for options, refusal in (
        ({"word": "Alexandra"}, "3 to 5 letters"),
        ({"word": "Noel", "date": "today"}, "is out already"),
        ({"word": "Noel", "date": "Nov 16"}, "next 90 days"),
        ({"clue": "Our captain"}, "needs its word"),
        ({}, "no chosen word"),
    ):
        assert refusal in await word(**options)
    assert "Sat 2 Jan 2027 has **NOEL**" in await word(word="Noël", date="Jan 2")
    assert "replaces the puzzle built around **NOEL**" in await word(word="Carol", date="Jan 2")
    assert "ordinary one again" in await word(date="1/2/27")
    assert "Wed 18 Nov 2026 has **TESS**" in await word(word="tess", clue="Our captain")
    assert "hard" in (await answered(server, server.ask(server.admin, "admin level", level="hard"))).text
    assert "tess" not in (await server.ask(server.admin, "admin log")).text.lower()

    server.clock.advance(days=1)
    await server.scoreboards()
    assert server.said("An admin chose one of its answers")
    assert "Our captain" in text_of(await play(server, server.ada))


async def test_privacy_covers_a_solve(server, known):
    board = await play(server, server.ada)
    await fill(server, server.ada, board, "Across", "heart", *BLANK[1:])
    export = await answered(server, server.ask(server.ada, "privacy export"))
    (solve,) = json.loads(export.files["fiveby-my-data.json"])["solves"]
    assert (solve["puzzle"], solve["letters"]) == (TODAY, "HEART" + "." * 20)
    await server.click(server.ada, (await server.ask(server.ada, "privacy forget")).original, "Yes, forget me here")
    assert "not one that you are playing" in (await server.click(server.ada, board, "Across")).text
