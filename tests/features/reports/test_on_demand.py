"""/report and /recap."""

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
