"""Members' commands."""

import asyncio
import json
import re

from bot.chat import replies
from bot.services import privacy
from bot.services.members import Person
from storage import leagues
from tests.chat.test_recording import TODAY
from tests.fakecord import text_of
from tests.services.league import fill


async def test_four_hundred_players_get_pages_their_own_rank_and_buttons_that_outlive_a_restart(server):
    crowd = {f"{n:03}" + "_" * 29: [10 + n] for n in range(400)}
    await fill(server.app, crowd, last=server.app.today, server=server.guild)
    await server.post(server.ada, "mini 5:00")
    board = await server.ask(server.ada, "leaderboard")
    assert "**1.** 0:10 000" in board.text
    assert "**291.** 5:00 Ada ◂" in board.text
    assert "Page 1 of 27" in board.text

    await server.restart()
    await server.click(server.ada, board.original, "Next")
    assert "**16.** 0:25 015" in text_of(board.original)
    own_copy = await server.click(server.bo, board.original, "Next")
    assert own_copy.ephemeral
    assert "Page 3 of 27" in own_copy.text
    assert "Page 2 of 27" in text_of(board.original)


async def test_each_league_command_answers(server):
    ada, bo = Person(server.ada, "Ada"), Person(server.bo, "Bo")
    await fill(server.app, {ada: [30, 35, 28, 33] * 10, bo: [50, 45, 55, None] * 10, "ann": [40]}, server=server.guild)
    for period in ("week", "month", "year", "all"):
        board = await server.ask(server.ada, "leaderboard", period=period)
        assert re.search(r"\*\*1\.\*\* 0:\d\d Ada", board.text)
    assert "dnf Bo" in (await server.ask(server.ada, "leaderboard", date="yesterday")).text
    assert "provisional" in (await server.ask(server.ada, "ratings")).text
    assert f"<#{server.channel}>" in (await server.ask(server.ada, "help")).text
    for command, options, expected in (
        ("stats", {}, "Improving?"),
        ("stats", {"name": "ann"}, "Too early to say"),
        ("versus", {"member": server.bo}, "Ada **40 – 0** Bo"),
        ("puzzles", {}, "Hardest"),
    ):
        reply = await server.ask(server.ada, command, **options)
        assert expected in reply.text
        assert reply.files["chart.png"].startswith(b"\x89PNG")
    assert "no results" in (await server.ask(server.cy, "stats")).text


async def test_a_slow_failure_is_still_private(server):
    await server.post(server.ada, "0:40")
    server.app.workers.ratings.deadline = 0.3  # too short to start in, and long enough for the reply to be deferred
    reply = await server.ask(server.ada, "ratings")
    await server.discord.until(lambda: reply.followups and not server.said())
    assert "was stopped" in text_of(reply.followups[0])


async def test_dates_and_time_zones_autocomplete(server):
    async def values(user, command, option, typed):
        choices = await server.discord.autocomplete(user, server.channel, command, option, **{option: typed})
        return [choice["value"] for choice in choices]

    assert (await values(server.ada, "time", "date", ""))[0] == TODAY
    assert (await values(server.ada, "leaderboard", "date", "sat"))[:2] == ["2026-11-14", "2026-11-07"]
    assert await values(server.ada, "undo", "date", "3/4/2025") == ["2025-03-04"]
    assert await values(server.admin, "admin setup", "timezone", "los ang") == ["America/Los_Angeles"]
    assert (await values(server.admin, "admin setup", "timezone", "eastern"))[0] == "America/New_York"
    assert await values(server.ada, "leaderboard", "date", "last") == ["last week", "last month"]
    assert await values(server.ada, "leaderboard", "date", "oct 2025") == ["October 2025"]


async def test_a_suggestions_label_does_what_its_value_does(server):
    await server.post(server.ada, "0:40")
    await fill(server.app, {"Ada": [30], "zed\u00a0z": [31], "Cy": [32]}, server=server.guild)
    await server.ask(server.admin, "admin link", name="Cy", member=server.bo)
    for command, option in [
        ("admin remove", "date"),
        ("leaderboard", "date"),
        ("leaderboard", "game"),
        ("admin games", "game"),
        ("admin exclude", "name"),
    ]:
        choices = await server.discord.autocomplete(server.admin, server.channel, command, option, **{option: ""})
        others = {"member": server.bo} if command == "admin remove" else {}
        assert choices
        for choice in choices[:5]:
            await server.ask(server.admin, command, **others, **{option: choice["value"]})  # which may change something
            by_label, by_value = [
                (await server.ask(server.admin, command, **others, **{option: choice[key]})).text
                for key in ("name", "value")
            ]
            assert by_label == by_value
    (choice,) = await server.discord.autocomplete(server.admin, server.channel, "admin unlink", "name", name="")
    assert "Unlinked Cy" in (await server.ask(server.admin, "admin unlink", name=choice["name"])).text


async def test_a_london_league_writes_the_day_first(server):
    set_up = await server.ask(server.admin, "admin setup", channel=server.channel, timezone="London")
    assert "Europe/London, so 10/12 in a command is 10 December" in set_up.text
    assert "3 Nov 2026" in (await server.ask(server.ada, "time", time="0:40", date="3/11")).text
    assert "two ways" in (await server.ask(server.ada, "time", time="0:40", date="10/12")).text
    choices = await server.discord.autocomplete(server.ada, server.channel, "time", "date", date="10/12")
    assert [choice["value"] for choice in choices] == ["2025-12-10", "2026-10-12"]
    for command in ("leaderboard", "recap"):
        for date, title in [("November", "November 2026"), ("2 weeks ago", "2 Nov"), ("3/11", "Nov 2026")]:
            text = (await server.ask(server.ada, command, date=date)).text
            assert title in text
            assert "Ada" in text


async def test_no_command_shows_another_servers_data(server):
    await server.post(server.ada, "0:40")
    other = await server.discord.add_guild()
    channel = await server.discord.add_channel(other, "mini")
    assert await server.discord.add_member(other, "Ada", admin=True) == server.ada
    assert "/admin setup" in (await server.discord.slash(server.ada, channel, "leaderboard")).text
    await server.discord.slash(server.ada, channel, "admin setup", channel=channel)
    for command in ("leaderboard", "ratings", "stats", "privacy export", "admin export", "admin log"):
        reply = await server.discord.slash(server.ada, channel, command)
        assert "0:40" not in reply.text
        assert not any(TODAY.encode() + b"," in data or b'"seconds"' in data for data in reply.files.values())


async def test_a_forgotten_member_stays_gone_through_a_scan_and_an_import(server):
    await server.post(server.ada, "0:50")
    await server.post(server.bo, "0:41")
    await server.ask(server.ada, "time", time="0:40")
    held = json.loads((await server.ask(server.ada, "privacy export")).files["fiveby-my-data.json"])
    assert [(time["puzzle"], time["seconds"]) for time in held["times"]] == [(TODAY, 40)]
    assert "Bo" not in json.dumps(held)
    old_export = next(iter((await server.ask(server.admin, "admin export")).files.items()))

    question = await server.ask(server.ada, "privacy forget")
    assert len(await server.times()) == 2
    await server.click(server.ada, question.original, "Yes, forget me here")
    assert not any(b"Ada" in file.read_bytes() for file in server.app.settings.fiveby_home.glob("fiveby.db*"))

    await server.restart()
    scan = await server.ask(server.admin, "admin scan")
    await server.discord.until(lambda: "held 1 time" in scan.text)
    assert "asked to be forgotten" in (await server.ask(server.admin, "admin import", file=old_export)).text
    assert await server.times() == {(TODAY, "Bo", "41")}
    await server.post(server.ada, "0:33")
    assert (TODAY, "Ada", "33") in await server.times()


async def test_a_servers_data_goes_a_month_after_the_bot_is_removed(server):
    await server.post(server.ada, "0:40")
    await server.stop()
    await server.discord.remove_guild(server.guild)
    await server.start()
    await server.settle()
    server.clock.advance(days=29)
    await privacy.delete_expired(server.app)
    assert await server.times()
    server.clock.advance(days=1)
    await server.scheduler.duties["Backing up"]()
    assert await leagues.every(server.app.db) == []
    for table in ("times", "members", "posts", "audit"):
        assert await server.app.db.value(f"SELECT count(*) FROM {table}") == 0


async def test_text_comes_before_a_slow_chart_and_frees_the_member_to_ask_again(server, monkeypatch):
    monkeypatch.setattr(replies, "TEXT_FIRST_AFTER_SECONDS", 0)
    may_draw, draw = asyncio.Event(), replies.draw

    async def slow_draw(app, card):
        await may_draw.wait()
        return await draw(app, card)

    monkeypatch.setattr(replies, "draw", slow_draw)
    await server.post(server.ada, "0:42")
    asked = [await server.ask(server.ada, "stats") for _ in range(4)]
    assert all("0:42" in reply.text and not reply.files for reply in asked)
    may_draw.set()
    await server.discord.until(lambda: all("chart.png" in reply.files for reply in asked))
