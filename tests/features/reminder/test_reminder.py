"""The daily reminder. The clock starts at 14:00 on Tuesday 17 November."""

import re

import pytest

from bot.chat import posting
from bot.features.reminder import service as reminders
from bot.games import GAMES
from bot.services import members
from bot.services.members import Person
from tests.fakecord import text_of
from tests.services.league import fill

SILENT = 1 << 12


@pytest.fixture
async def league(server):
    """Ada and Bo play, Cy stopped three weeks ago, and Dee is known only from the import."""
    ada, bo, cy = Person(server.ada, "Ada"), Person(server.bo, "Bo"), Person(server.cy, "Cy")
    return await fill(server.app, {ada: [40], bo: [50], cy: [60] + [0] * 21, "Dee": [70]}, server=server.guild)


async def posted_at(server, moment):
    """The messages that the scheduler posts at that time."""
    before = len(server.discord.sent(server.channel))
    server.clock.set(f"2026-{moment}")
    await server.scheduler.duties["Reminding"]()
    return server.discord.sent(server.channel)[before:]


def pinged(*messages):
    return [user["username"] for message in messages for user in message["mentions"]]


async def test_it_is_off_at_first_and_pings_only_those_who_ask_and_have_not_played(server, league):
    assert "reminder is off" in (await server.ask(server.ada, "remind")).text
    assert not await posted_at(server, "11-18 12:00")
    assert "17:30" in (await server.ask(server.admin, "admin options", reminder_time="5:30pm")).text
    assert not await posted_at(server, "11-18 17:29")
    (first,) = await posted_at(server, "11-18 17:30")
    assert GAMES["mini"].url in text_of(first)
    assert "Still to play\nAda, Bo\n" in text_of(first)
    assert pinged(first) == ["Ada"]
    assert not first["flags"] & SILENT
    assert not await posted_at(server, "11-18 17:31")

    assert (await server.click(server.bo, first, "Ping me")).ephemeral
    await server.click(server.cy, first, "Ping me")
    await server.click(server.ada, first, "Don't ping me")
    server.clock.set("2026-11-19 09:00")
    await server.post(server.bo, "dnf")
    (second,) = await posted_at(server, "11-19 17:30")
    assert "1 has played so far" in text_of(second)
    assert pinged(second) == ["Cy"]

    await server.ask(server.admin, "admin options", reminder=False)
    assert not await posted_at(server, "11-20 17:30")


async def test_it_comes_once_through_failures_and_never_late(server, league):
    await server.ask(server.admin, "admin options", reminder=True)
    server.discord.fail("POST /channels/*/messages", 503)
    assert not await posted_at(server, "11-18 12:00")
    server.discord.fail("POST /channels/*/messages", 503, commit=True)
    assert len(await posted_at(server, "11-18 12:01")) == 1
    server.discord._nonces.clear()
    assert not await posted_at(server, "11-18 12:30")
    assert not await posted_at(server, "11-19 14:01")
    await reminders.switch(server.app, server.guild, None, None, "21:30")
    assert not await posted_at(server, "11-20 22:05")  # that puzzle has closed


async def test_it_keeps_quiet_when_nobody_is_left_to_remind(server, league):
    await reminders.switch(server.app, server.guild, None, True, None)
    await members.exclude(server.app, league, None, "Bo", True)
    server.clock.set("2026-11-18 09:00")
    await server.post(server.ada, "0:40")
    assert not await posted_at(server, "11-18 12:00")
    assert len(await posted_at(server, "12-02 12:00")) == 1
    assert not await posted_at(server, "12-03 12:00")


async def test_many_pings_are_split_and_our_own_game_has_a_button(server, league, monkeypatch):
    monkeypatch.setattr(posting, "PINGS_IN_A_MESSAGE", 2)
    await server.ask(server.admin, "admin games", game="fiveby", main=True)
    await reminders.switch(server.app, server.guild, None, True, None)
    for user in (server.ada, server.bo, server.cy):
        await reminders.set_ping(server.app, league, Person(user, "@everyone"), True)
    first, second = await posted_at(server, "11-18 12:00")
    assert pinged(first, second) == ["Ada", "Bo", "Cy"]
    assert "Play\nPing me" in text_of(first)
    assert not first["mention_everyone"]
    assert not second["embeds"]


async def test_pings_that_a_failure_cut_off_are_sent_later_and_once(server, league, monkeypatch):
    monkeypatch.setattr(posting, "PINGS_IN_A_MESSAGE", 1)
    await reminders.switch(server.app, server.guild, None, True, None)
    for user in (server.ada, server.bo, server.cy):
        await reminders.set_ping(server.app, league, Person(user, "Someone"), True)
    send = posting._send

    async def fail_for_cy(channel, subject, pings, **parts):
        if server.cy in pings:
            server.discord.fail("POST /channels/*/messages", 503)
        await send(channel, subject, pings, **parts)

    with monkeypatch.context() as patch:
        patch.setattr(posting, "_send", fail_for_cy)
        assert pinged(*await posted_at(server, "11-18 12:00")) == ["Ada", "Bo"]
    server.discord._nonces.clear()
    assert pinged(*await posted_at(server, "11-18 12:01")) == ["Cy"]
    assert not await posted_at(server, "11-18 12:02")


async def test_each_member_is_named_only_under_the_games_that_they_play(server):
    for game in ("wordle", "queens"):
        await server.ask(server.admin, "admin games", game=game, follow=True)
    ada, bo = Person(server.ada, "Ada"), Person(server.bo, "Bo")
    league = await fill(server.app, {ada: [40] * 7}, server=server.guild)
    await server.post(server.ada, "Wordle 1,977 4/6")  # she only tried it
    await server.post(server.bo, "Wordle 1,977 3/6")
    await reminders.switch(server.app, server.guild, None, True, None)
    await reminders.set_ping(server.app, league, bo, True)
    (first,) = await posted_at(server, "11-18 12:00")
    assert re.findall(r"\[(\w+)].*\n(.*)", text_of(first)) == [("Mini", "Ada"), ("Wordle", "Bo")]
    assert pinged(first) == ["Bo"]
    server.clock.set("2026-11-19 09:00")
    await server.post(server.bo, "Wordle 1,979 3/6")
    (second,) = await posted_at(server, "11-19 12:00")
    assert ("Wordle" in text_of(second), pinged(second), second["flags"]) == (False, [], SILENT)


async def test_a_bad_option_changes_nothing(server):
    for options in (
        {"reminder_time": "25:00"},
        {"reminder_time": "close"},
        {"reminder_time": "9am", "reminder": False},
    ):
        assert "recaps" not in (await server.ask(server.admin, "admin options", recaps=False, **options)).text
    league = await server.league()
    assert (league.recaps, league.reminder_time) == (True, None)


def test_every_other_game_has_a_link():
    assert all(game.is_own or game.url.startswith("https://") for game in GAMES.values())
