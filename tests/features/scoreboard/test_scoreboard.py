"""The day's scoreboard. The clock starts at 14:00 on Tuesday 17 November."""

from datetime import date, timedelta

import pytest

from bot.services import corrections, games, privacy
from tests.fakecord import SEND, text_of
from tests.features.own_mini.known_puzzle import ANSWERS, give_puzzle
from tests.services.league import fill

SILENT = 1 << 12


def writes(server):
    return [call.method for call in server.discord.calls if call.path.startswith("/channels") and call.body]


async def follow(server, *names):
    for name in names:
        server.bot.recorder.listen_to(await games.change(server.app, server.guild, None, name, True, None))


async def test_one_silent_message_follows_every_change(server):
    await follow(server, "wordle")
    assert await server.scoreboards() == []
    first = await server.post(server.ada, "0:42")
    (board,) = await server.scoreboards()
    assert board["flags"] & SILENT
    assert "message_reference" not in board

    async def shown():
        assert await server.scoreboards() == [board]
        return text_of(board).replace("**", "")

    second = await server.post(server.bo, "0:50")
    for member, text in ((server.ada, "3/6"), (server.bo, "3/6"), (server.cy, "X/6")):
        await server.post(member, f"Wordle 1,977 {text}")
    text = await shown()
    assert 0 < text.index("🏆 3/6 Ada, Bo · X/6 Cy") < text.index("🏆 0:42 Ada · 0:50 Bo")
    assert writes(server) == ["POST", "PATCH"]
    assert "X/6" in (await server.click(server.cy, board, "All results")).text

    await server.edit(second, "0:30")
    assert "🏆 0:30 Bo · 0:42 Ada" in await shown()
    await server.delete(first)
    assert "0:42" not in await shown()
    league = await server.league()
    await corrections.set_for(server.app, league, None, "Cy", "0:20", None, games.main(league))
    assert "🏆 0:20 Cy" in await shown()
    await server.restart()
    await shown()
    assert writes(server).count("PATCH") == 4


async def test_each_date_has_its_own_and_a_forgotten_member_leaves_them_all(server):
    await follow(server, "wordle")
    await server.post(server.ada, "0:42")
    await server.scoreboards()
    server.clock.set("2026-11-17 22:30")  # Wednesday's Mini is out, and Tuesday's Wordle is still open
    await server.post(server.ada, "I solved the 11/18/2026 New York Times Mini Crossword in 0:33!")
    await server.post(server.bo, "Wordle 1,977 4/6")
    await server.post(server.bo, "I solved the 11/10/2026 New York Times Mini Crossword in 0:55!")
    tuesday, wednesday = await server.scoreboards()
    assert [("4/6" in text_of(each), "0:33" in text_of(each)) for each in (tuesday, wednesday)] == [(1, 0), (0, 1)]

    server.clock.advance(days=4)
    await server.scoreboards()
    await privacy.forget(server.app, await server.league(), "Ada")
    assert await server.scoreboards() == [tuesday, wednesday]
    assert server.said("Ada") == []


@pytest.mark.parametrize(("status", "got_through"), [(503, False), (503, True), (0, True)])
async def test_a_failed_send_gives_one_scoreboard_even_across_a_restart(server, status, got_through):
    await server.post(server.ada, "0:42")
    server.discord.fail("POST /channels/*/messages", status, commit=got_through)
    await server.scoreboards()
    server.discord._nonces.clear()
    await server.restart()
    await server.post(server.bo, "0:50")
    (board,) = await server.scoreboards()
    assert "0:50 Bo" in text_of(board)


async def test_an_edit_whose_answer_was_lost_is_not_left_standing(server):
    await server.post(server.ada, "0:42")
    (board,) = await server.scoreboards()
    post = await server.post(server.bo, "0:50")
    server.discord.fail("PATCH /channels/*", 503, commit=True)
    await server.scoreboards()
    await server.delete(post)
    server.clock.advance(minutes=1)
    await server.scoreboards()
    assert "Bo" not in text_of(board)


async def test_a_scoreboard_that_a_restored_backup_does_not_know_of_is_found(server):
    await server.post(server.ada, "0:42")
    (board,) = await server.scoreboards()
    async with server.app.db.transaction() as tx:
        await tx.execute("DELETE FROM scoreboards")
    await server.restart()
    assert await server.scoreboards() == [board]


async def test_the_search_for_a_forgotten_one_ends_where_the_bot_began_to_listen(server):
    await server.restart()
    for _ in range(120):
        await server.discord.say(server.bo, server.channel, "good morning")
    await server.post(server.ada, "0:42")
    before = len(server.discord.calls)
    assert len(await server.scoreboards()) == 1
    assert sum(call.method == "GET" for call in server.discord.calls[before:]) == 1


async def test_a_deleted_one_comes_back_with_the_next_result_while_its_day_is_open(server):
    await server.post(server.ada, "0:42")
    await server.delete(*await server.scoreboards())
    assert await server.scoreboards() == []
    post = await server.post(server.bo, "0:50")
    (board,) = await server.scoreboards()
    assert "0:42 Ada" in text_of(board)
    await server.delete(board)
    server.clock.advance(days=2)
    await server.delete(post)
    assert await server.scoreboards() == []


async def test_it_waits_for_permission_and_stays_where_it_is_when_the_league_moves(server):
    await server.discord.deny(server.channel, SEND)
    await server.post(server.ada, "0:42")
    assert (await server.scoreboards(), writes(server)) == ([], [])
    await server.discord.deny(server.channel, 0)
    server.clock.advance(minutes=1)
    await server.settle()
    (board,) = await server.scoreboards()
    other = await server.discord.add_channel(server.guild, "new")
    await server.ask(server.admin, "admin setup", channel=other)
    await server.post(server.bo, "0:50", other)
    await server.scoreboards()
    assert ("0:50 Bo" in text_of(board), len(server.discord.sent(other))) == (True, 1)  # the welcome


async def test_a_league_that_stops_playing_is_left_in_peace(server):
    await server.post(server.ada, "0:42")
    await server.post(server.bo, "0:50")
    for _ in range(30):
        boards = await server.scoreboards()
        server.clock.advance(hours=12)
    assert ["No results" in text_of(each) for each in boards] == [False, True]


async def test_our_own_mini_is_announced_without_its_answers_until_nobody_plays_it(server):
    await follow(server, "fiveby")
    league = await server.league()
    for day in range(12):
        await give_puzzle(server.app, league, date(2026, 11, 17) + timedelta(day))
        boards = await server.scoreboards()
        server.clock.advance(days=1)
    assert len(boards) == 8
    assert all(text_of(each).endswith("\nPlay") for each in boards)
    assert not any(server.said(answer) for answer in ANSWERS)


async def test_a_crowd_is_counted_and_the_rest_are_behind_the_button(server):
    crowd = {f"m{number}": [20 + number] for number in range(30)}
    await fill(server.app, crowd, last=server.app.today, server=server.guild)
    (board,) = await server.scoreboards()
    assert "0:40 m20\nand 9 more" in text_of(board)
    assert "**0:49** m29" in (await server.click(server.ada, board, "All results")).text
