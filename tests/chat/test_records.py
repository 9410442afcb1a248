"""/records, and the reactions to a record or a personal best."""

from datetime import timedelta

import pytest

from bot.services import members
from bot.services.members import Person
from storage import times
from storage.times import Time
from tests.chat.test_recording import TODAY, share
from tests.features.own_mini.known_puzzle import ANSWERS, give_puzzle
from tests.features.own_mini.test_board import fill as fill_in
from tests.features.own_mini.test_board import play
from tests.services.league import MONDAY, fill


@pytest.fixture
async def history(server):
    """Six weeks up to Monday, in which the record is 0:15, on a Monday, and Tuesday's is 0:30."""
    ada, bo = Person(server.ada, "Ada"), Person(server.bo, "Bo")
    return await fill(server.app, {ada: [30] * 41 + [15], bo: [60] * 42}, server=server.guild)


async def test_a_reaction_follows_the_time_through_edits(server, history):
    post = await server.post(server.bo, "0:59")
    assert server.discord.reactions(post) == ["✅", "⭐"]
    assert server.discord.reactions(await server.post(server.bo, "0:59")) == ["✅"]
    for text, reactions in [("0:30", ["✅", "⭐"]), ("0:29", ["✅", "🏆"]), ("1:01", ["✅"])]:
        await server.edit(post, text)
        assert server.discord.reactions(post) == reactions


async def test_what_is_no_feat(server, history):
    assert server.discord.reactions(await server.post(server.cy, "0:40")) == ["✅"]  # a first time
    assert server.discord.reactions(await server.post(server.ada, "dnf")) == ["✅"]
    await members.exclude(server.app, history, None, "Bo", True)
    assert server.discord.reactions(await server.post(server.bo, share(TODAY, 5))) == ["✅"]
    assert "🏆 The league's fastest ever!" in (await server.ask(server.cy, "time", time="0:14")).text


async def test_each_game_and_class_of_day_has_its_own(server, history):
    await server.ask(server.admin, "admin games", game="zip", follow=True)
    assert server.discord.reactions(await server.post(server.bo, "zip 0:09")) == ["✅"]
    await server.post(server.bo, "0:35")
    saturday = await server.ask(server.bo, "time", time="0:50", date="saturday")
    assert "⭐ A personal best for a Saturday!" in saturday.text
    assert "**0:15** Ada · 16 Nov 2026" in (await server.ask(server.cy, "records")).text
    zip_records = (await server.ask(server.cy, "records", game="zip")).text
    assert "Zip · Records" in zip_records
    assert "Ada" not in zip_records


async def test_a_replaced_post_hands_its_reactions_over(server, history):
    first, second = await server.post(server.bo, "0:25"), await server.post(server.bo, "0:50")
    (note,) = server.discord.sent(server.channel)
    await server.click(server.bo, note, note["components"][0]["components"][0]["label"])
    assert [server.discord.reactions(post) for post in (first, second)] == [[], ["✅", "⭐"]]


async def test_a_record_on_our_own_mini_is_cheered_on_the_scoreboard(server):
    league = await server.league()
    async with server.app.db.transaction() as tx:
        ada = await members.enrol(tx, league, Person(server.ada, "Ada"))
        for back in range(5):
            puzzle = MONDAY - timedelta(back)
            await times.put(tx, league.id, Time(ada.id, puzzle, 60, False, "solve", server.clock(), None, "fiveby"))
    await give_puzzle(server.app, league)
    board = await play(server, server.bo)
    server.clock.advance(seconds=30)
    await fill_in(server, server.bo, board, "Across", *ANSWERS)
    await server.scoreboards()
    assert server.said("Bo 🏆 The league's fastest ever!")
