"""A league that follows several games."""

import csv
import json
import re
from datetime import date, datetime
from pathlib import Path

import pytest

from bot.games import GAMES, Game
from bot.games.game import CLOCK, PACIFIC, shares_like
from bot.services import games
from tests.chat.test_faults import admin, scan
from tests.chat.test_recording import TODAY
from tests.services.league import exported

ROOT = Path(__file__).parents[2]
PIPS = "Pips #457 Easy 🟢\n0:27\nPips #457 Medium 🟡\n1:49\nPips #457 Hard 🔴\n4:16 🍪"


async def follow(server, *ids):
    for game in ids:
        await admin(server, "games", game=game, follow=True)


async def stored(server):
    """A set of (game, date, name, seconds or score)."""
    rows = csv.DictReader((await exported(server.app, server.guild)).splitlines())
    return {(row["game"], row["date"], row["player"], row["seconds"] or row["score"]) for row in rows}


@pytest.mark.parametrize("kind", ["games", "scored"])
async def test_every_listed_message_is_stored_or_ignored(server, kind):
    cases = [json.loads(line) for line in (ROOT / f"tests/cases/messages-{kind}.jsonl").read_bytes().splitlines()]
    await follow(server, *(game.id for game in GAMES.values() if kind == "scored" or not game.is_scored))
    for number, case in enumerate(cases):
        author = await server.member(f"case{number}")
        await server.discord.say(author, server.channel, case["text"], at=datetime.fromisoformat(case["at"]))
    await server.settle()
    assert await stored(server) == {
        (case.get("game", "mini"), case["date"], f"case{number}", str(case.get("score", case.get("seconds"))))
        for number, case in enumerate(cases)
        if "date" in case
    }


async def test_an_unfollowed_game_gets_one_hint_and_a_scan_brings_in_its_past(server):
    await server.post(server.ada, "Queens #930 | 0:56")
    await server.restart()
    await server.post(server.bo, "Queens #931 | 0:40")
    await server.post(server.cy, "tango 7:30")
    assert [text.splitlines()[0] for text in server.said()] == [games.not_followed(GAMES["queens"])]
    assert "does not follow" in (await server.ask(server.ada, "time", time="0:40", game="queens")).text
    assert await stored(server) == set()
    await follow(server, "queens")
    await scan(server)
    assert await stored(server) == {("queens", "2026-11-16", "Ada", "56"), ("queens", TODAY, "Bo", "40")}


async def test_one_message_holds_several_games_and_each_is_followed_apart(server):
    await follow(server, "pips-easy", "pips-medium", "pips-hard")
    message = await server.post(server.ada, PIPS)
    await server.post(server.ada, "Pips #457 Easy 🟢\n0:30")
    await server.post(server.ada, "0:42")
    await server.ask(server.ada, "time", time="1:00", game="Pips Medium")
    await server.edit(message, PIPS.replace("4:16", "4:17"))
    assert ("pips-hard", TODAY, "Ada", "257") in await stored(server)
    await server.delete(message)
    assert {(game, seconds) for game, _, _, seconds in await stored(server)} == {
        ("mini", "42"),
        ("pips-easy", "30"),
        ("pips-medium", "60"),
    }


async def test_a_typed_time_is_for_the_main_game_of_its_day(server):
    server.clock.set("2026-11-17 23:00")  # Wednesday's Mini is open, and still Tuesday's Queens
    await server.post(server.ada, "0:42")
    await games.change(server.app, server.guild, None, "queens", None, True)  # as the command line does
    await server.post(server.bo, "0:43")
    await server.restart()
    assert await stored(server) == {("mini", "2026-11-18", "Ada", "42"), ("queens", TODAY, "Bo", "43")}
    assert "main game" in await admin(server, "games", game="queens", follow=False)
    assert "no such game" in await admin(server, "games", game="quordle", follow=True)


async def test_one_report_a_day_has_every_game_that_was_played_once_they_have_all_closed(server):
    await follow(server, "queens", "midi", "zip")
    for text in ("0:21", "midi 2:41", "Queens #931 | 0:58"):
        await server.post(server.ada, text)
    await server.post(server.bo, "Queens #931 | 1:02")
    for moment, reports in (("17 22:00", 0), ("18 03:00", 1), ("19 03:00", 1)):
        server.clock.set(f"2026-11-{moment}")
        await server.minute()
        assert len(server.said("Daily report")) == reports
    (report,) = server.discord.sent(server.channel)
    shown = server.said()[0].replace("**", "")
    assert re.search(r"(?s)Tue 17 Nov.*Queens.*0:58 Ada · 1:02 Bo.*Mini\n🏆 0:21 Ada.*Midi\n🏆 2:41 Ada", shown)
    assert "Zip" not in shown
    in_full = await server.click(server.cy, report, "Queens")
    assert in_full.ephemeral
    assert re.search(r"(?s)Daily report · Queens · Tue 17 Nov.*1:02 Bo.*2 players", in_full.text)


async def test_a_new_main_game_repeats_no_report(server):
    await follow(server, "queens")
    await server.post(server.ada, "Queens #931 | 0:58")
    server.clock.set("2026-11-18 03:00")
    await server.minute()
    await admin(server, "games", game="queens", main=True)
    await server.post(server.ada, "Queens #932 | 0:59")
    for _ in range(2):
        await server.minute()
        server.clock.advance(days=1)
    assert [text.splitlines()[0] for text in server.said()] == [
        "Daily report · Tue 17 Nov 2026",
        "Daily report · Wed 18 Nov 2026",
    ]


async def test_each_game_has_its_own_boards_and_the_all_round_one_joins_them(server):
    await follow(server, "daily")
    for member, text in (
        (server.ada, "mini 0:30, daily 9:00"),
        (server.bo, "mini 0:40\ndaily 8:00"),
        (server.cy, "0:35"),
    ):
        await server.post(member, text)
    assert "**1.** 8:00 Bo" in (await server.ask(server.ada, "leaderboard", game="daily")).text
    assert "typical Wednesday" in (await server.ask(server.ada, "ratings", game="daily")).text
    assert "Tuesday: **9:00**" in (await server.ask(server.ada, "stats", game="daily")).text
    assert "Ada **0 – 1** Bo" in (await server.ask(server.ada, "versus", member=server.bo, game="daily")).text
    assert "Daily Crossword" in (await server.ask(server.ada, "puzzles", game="daily")).text
    choices = await server.discord.autocomplete(server.ada, server.channel, "leaderboard", "game", game="")
    assert [choice["value"] for choice in choices] == ["all", "mini", "daily"]
    board = (await server.ask(server.ada, "leaderboard", game=choices[0]["name"], period="week")).text
    assert re.findall(r"(\w+), (\d) points", board) == [("Ada", "4"), ("Bo", "3"), ("Cy", "2")]


async def test_a_thirteenth_game_is_one_value_and_an_entry_in_the_list(server, monkeypatch):
    hexes = Game(
        id="hexes",
        name="Hexes",
        publisher="Example",
        words=("hexes",),
        find_shares=shares_like(rf"\bhexes no\. (?P<number>\d{{1,5}}) took (?P<time>{CLOCK})"),
        first=date(2026, 11, 1),
        zone=PACIFIC,
    )
    monkeypatch.setitem(GAMES, hexes.id, hexes)

    await follow(server, "hexes")
    await server.post(server.ada, "Hexes no. 17 took 1:05")
    await server.post(server.bo, "hexes 0:50")
    assert await stored(server) == {("hexes", TODAY, "Ada", "65"), ("hexes", TODAY, "Bo", "50")}
    assert "Stats · Hexes · Ada" in (await server.ask(server.ada, "stats", game="hexes")).text
    server.clock.set("2026-11-18 22:00")
    await server.minute()
    assert "0:50 Bo 🏆" in server.said("Hexes")[-1]


def test_no_source_outside_the_games_folder_names_a_game_but_the_mini():
    words = ("mini", "midi", "daily", "zip", "fiveby", "connections", "patches")  # these are also ordinary words
    examples = ("wordle",)  # comments may quote a message that names it
    others = "|".join(game for game in GAMES if game not in words + examples)
    pattern = re.compile(rf"(?i:\b({others})\b)|\bWORDLE\b|\bCONNECTIONS\b|\"wordle\"")
    sources = (path for folder in ("bot", "storage", "models/skill") for path in (ROOT / folder).rglob("*.py"))
    assert {path.parent.name for path in sources if pattern.search(path.read_text("utf-8"))} == {"games", "wordle_app"}


async def test_each_result_in_a_list_stays_with_its_game_when_the_main_one_changes(server, no_fits):
    await follow(server, "midi", "queens", "zip")
    message = await server.post(server.ada, "0:46 and midi 3:00, queens 1:10")
    expected = {("mini", TODAY, "Ada", "46"), ("midi", TODAY, "Ada", "180"), ("queens", TODAY, "Ada", "70")}
    for main in ("queens", "midi", "zip"):
        await admin(server, "games", game=main, main=True)
        await server.restart()
        await scan(server)
        assert await stored(server) == expected
    server.clock.advance(minutes=1)
    await server.edit(message, "0:47 and midi 3:00, queens 1:10")
    assert await stored(server) ^ expected == {("mini", TODAY, "Ada", "46"), ("mini", TODAY, "Ada", "47")}


async def test_pips_follows_the_leagues_midnight_and_a_share_its_authors(server):
    await follow(server, "pips-easy")
    await admin(server, "setup", channel=server.channel, timezone="America/Los_Angeles")
    dee = await server.member("Dee")
    for moment, member, text in [
        ("00:30", server.ada, "Pips #457 Easy 🟢\n0:27"),  # New York's time: 21:30 on the 17th in Los Angeles
        ("00:30", server.bo, "pips easy 0:31"),
        ("06:59", server.cy, "Pips #457 Easy 🟢\n0:35"),  # the 17th has one minute left on Earth
        ("07:00", dee, "Pips #457 Easy 🟢\n0:20"),
    ]:
        server.clock.set(f"2026-11-18 {moment}")
        await server.post(member, text)
    rows = list(csv.DictReader((await exported(server.app, server.guild)).splitlines()))
    assert {row["date"] for row in rows} == {TODAY}
    late = {row["player"]: row["late"] for row in rows}
    assert late["Ada"] == late["Bo"] == late["Cy"] != late["Dee"]

    await admin(server, "setup", channel=server.channel, timezone="Europe/London")
    await server.restart()
    assert {day for _, day, *_ in await stored(server)} == {TODAY}
