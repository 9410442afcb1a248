"""A league that plays scored games, through Discord."""

from datetime import date

from bot.games import GAMES, Game
from bot.games.game import PACIFIC, shares_like
from bot.games.units import Scored
from bot.services import privacy
from tests.chat.test_faults import admin
from tests.chat.test_games import follow, stored
from tests.chat.test_recording import TODAY
from tests.rules.test_scores import connections_share


async def test_zero_wins_and_a_loss_is_a_game_played(server):
    await follow(server, "connections")
    for member, mistakes in ((server.ada, 0), (server.bo, 4), (server.cy, 1)):
        await server.post(member, connections_share(1255, mistakes))
    board = (await server.ask(server.ada, "leaderboard", game="connections")).text
    assert "**1.** 0 mistakes Ada 🏆 ◂\n**2.** 1 mistake Cy\n– a loss Bo" in board
    stats = (await server.ask(server.bo, "stats", game="connections")).text
    assert "1 game, 0 wins, 1 lost" in stats
    assert "`0 mistakes`  0" in stats
    assert "`a loss    ` ████████████ 1" in stats
    assert "cannot tell anyone apart" in (await server.ask(server.ada, "ratings", game="connections")).text
    for name, score in (("Ada", 0), ("Bo", "dnf")):
        held = await privacy.export(server.app, await server.league(), name)
        for kind in ("times", "messages_read", "claims"):
            assert [(each["seconds"], each["score"]) for each in held[kind]] == [(None, score)]


async def test_commands_and_edits_take_scores(server):
    await follow(server, "wordle", "strands")
    assert "Recorded **4/6**" in (await server.ask(server.ada, "time", time="4/6")).text
    assert "from 1 to 6" in (await server.ask(server.ada, "time", time="0:42", game="wordle")).text
    assert "**0 hints**" in await admin(server, "set", time="0", game="strands", member=server.bo)
    message = await server.post(server.bo, "Wordle 1,977 3/6")
    await server.edit(message, "there are 4 of us")
    assert await stored(server) == {("wordle", TODAY, "Ada", "4"), ("strands", TODAY, "Bo", "0")}


async def test_a_share_with_hints_is_marked_and_wins_no_day(server):
    await follow(server, "wend")
    await server.post(server.ada, "Wend #162 | 0:20 🌀\nWith 2 hints\nlnkd.in/wend.")
    await server.post(server.ada, "Wend #162 | 0:20")
    await server.post(server.bo, "Wend #162 | 0:48 🌀\nWith no hints")
    await server.restart()
    board = (await server.ask(server.ada, "leaderboard", game="wend")).text
    assert "**1.** 0:48 Bo 🏆\n– 0:20 Ada (with hints)" in board


async def test_an_admin_follows_a_game_from_its_hint_or_from_the_set_up(server):
    await server.post(server.ada, "Wordle 1,977 3/6")
    (hint,) = (each for each in server.discord.sent(server.channel) if "does not follow" in each["content"])
    await server.click(server.bo, hint, "Follow Wordle")
    assert await stored(server) == set()
    await server.click(server.admin, hint, "Follow Wordle")
    assert await stored(server) == {("wordle", TODAY, "Ada", "3")}
    reply = await server.ask(server.admin, "admin setup", channel=server.channel)
    await server.click(server.admin, reply.original, "Which games does your group play?", "strands", "zip")
    assert (await server.league()).games == ("mini", "strands", "zip")


async def test_with_the_bots_own_mini_as_the_main_game_a_bare_time_is_for_the_other(server):
    await admin(server, "games", game="fiveby", main=True)
    await server.post(server.ada, "0:42")
    await server.ask(server.bo, "time", time="50")
    assert await stored(server) == {("mini", TODAY, "Ada", "42"), ("mini", TODAY, "Bo", "50")}


async def test_another_scored_game_is_one_value_and_an_entry_in_the_list(server, monkeypatch):
    unit = Scored("swap", "swaps", best=0, worst=5)
    hexes = Game(
        id="hexes",
        name="Hexes",
        publisher="Example",
        words=("hexes",),
        unit=unit,
        find_shares=shares_like(r"\bhexes no\. (?P<number>\d{1,5}): (?P<time>[\dx])\b"),
        first=date(2026, 11, 1),
        zone=PACIFIC,
        usual_seconds=unit.seconds_for(2),
    )
    monkeypatch.setitem(GAMES, hexes.id, hexes)

    await follow(server, "hexes")
    await server.post(server.ada, "Hexes no. 17: X")
    await server.post(server.bo, "hexes with no swaps")
    assert await stored(server) == {("hexes", TODAY, "Ada", "dnf"), ("hexes", TODAY, "Bo", "0")}
    assert "0 swaps Bo 🏆" in (await server.ask(server.ada, "leaderboard", game="hexes")).text
    assert "number of swaps" in (await server.ask(server.ada, "ratings", game="hexes")).text


async def test_replies_speak_of_scores_where_they_are_meant(server):
    await admin(server, "games", game="wordle", follow=True)
    assert "no Wordle scores yet" in (await server.ask(server.ada, "report", game="wordle")).text
    assert "no results yet" in (await server.ask(server.ada, "report")).text
    await server.post(server.ada, "Wordle 1,977 4/6")
    assert "no such removed score" in await admin(server, "restore", member=server.ada, game="wordle")
