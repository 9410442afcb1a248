"""/report and /recap."""

import json
import re
from datetime import date

from tests.services.league import fill


async def test_an_old_import_pays_off_at_once(server):
    assert "no times yet" in (await server.ask(server.ada, "recap")).text
    await fill(server.app, {"Ada": [30] * 12, "Bo": [45] * 12}, last=date(2024, 6, 4), server=server.guild)
    report = await server.ask(server.ada, "report")
    assert "Daily report · Tue 4 Jun 2024" in report.text
    assert report.files["chart.png"].startswith(b"\x89PNG")
    assert "3 Jun 2024" in (await server.ask(server.ada, "recap")).text
    assert "May 2024" in (await server.ask(server.ada, "recap", period="month", date="2024-05-30")).text
    refused = await server.ask(server.ada, "report", date="2024-06-05")
    assert "Nobody played the Mini of 2024-06-05" in refused.text


async def test_a_recap_is_of_the_last_full_week_and_an_open_one_says_so(server):
    await fill(server.app, {"Ada": [30] * 4}, server=server.guild)
    full, open_ = await server.ask(server.ada, "recap"), await server.ask(server.ada, "recap", date="today")
    assert ("9 Nov" in full.text, "so far" in full.text) == (True, False)
    assert ("16 Nov" in open_.text, "so far" in open_.text) == (True, True)


async def test_asking_for_a_report_does_not_stand_in_for_the_daily_one(server):
    await server.post(server.ada, "0:21")
    server.clock.set("2026-11-17 22:00")
    await server.ask(server.ada, "report")
    await server.minute()
    assert len(server.said("Daily report · Tue 17 Nov 2026")) == 2


async def test_a_recap_of_all_games_has_each_in_its_own_unit_with_the_rest_behind_a_button(server):
    await server.ask(server.admin, "admin games", game="wordle", follow=True)
    await server.post(server.ada, "0:21")
    for member, guesses in ((server.ada, 5), (server.bo, 3)):
        await server.post(member, f"Wordle 1,977 {guesses}/6")
    server.clock.advance(days=7)
    recap = await server.ask(server.ada, "recap", game="all")
    text = recap.text.replace("**", "")
    assert re.search(r"(?s)week of 16 Nov.*All-round.*Wordle.*🏆 \d\.\d\d Bo.*Mini.*🏆 0:\d\d Ada", text)
    assert "3/6** by Bo" in (await server.click(server.cy, recap.original, "Wordle")).text
    assert "Wordle" not in (await server.ask(server.ada, "recap")).text
    report = await server.ask(server.ada, "report")
    assert all(result in report.text for result in ("3/6", "0:21"))
    assert "anything on 2026-11-16" in (await server.ask(server.ada, "report", date="2026-11-16")).text


async def test_tomorrows_report_has_only_what_was_played_early(server):
    await server.ask(server.admin, "admin games", game="wordle", follow=True)
    await server.post(server.ada, "Wordle 1,977 5/6")
    assert "Nobody played" in (await server.ask(server.ada, "report", game="wordle", date="2026-11-18")).text
    await server.post(server.bo, "Wordle 1,978 3/6")
    text = (await server.ask(server.ada, "report", game="wordle", date="2026-11-18")).text
    assert ("18 Nov" in text, "3/6" in text, "5/6" in text) == (True, True, False)


def test_the_command_line_has_every_game_too(fiveby, tmp_path):
    for game, column, result in (("mini", "seconds", 40), ("wordle", "score", 3)):
        (file := tmp_path / f"{game}.csv").write_text(f"date,player,{column}\n2024-06-04,Ada,{result}\n")
        fiveby("admin", "games", "--game", game, "--follow")
        fiveby("import", str(file), "--game", game)
    recap = json.loads(fiveby("recap", "--game", "all", "--json"))
    assert (recap["game"], recap["first"], recap["results"][0]["points"]) == ("all", "2024-06-03", 2)
    assert [each["game"] for each in recap["games"]] == ["mini", "wordle"]
    assert json.loads(fiveby("report", "--json"))["game"] == "mini"
    assert all(result in fiveby("report") for result in ("0:40 Ada", "3/6 Ada"))
    assert "All-round" in fiveby("recap", "--game", "all")
