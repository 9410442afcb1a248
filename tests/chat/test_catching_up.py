"""Downtime, dropped connections, and scans."""

import asyncio
import sqlite3

from storage.files import database_path
from tests.chat.test_recording import TODAY, share
from tests.clock import new_york
from tests.fakecord import HISTORY, VIEW


async def test_six_hours_down_over_a_close_loses_nothing_and_delays_the_report(server):
    server.clock.set("2026-11-17 17:00")
    edited, deleted = await server.post(server.ada, "0:40"), await server.post(server.bo, "0:41")
    await server.minute()
    await server.stop()

    thread = await server.discord.add_channel(server.guild, "spoilers", thread_of=server.channel)
    for number in range(9):
        server.clock.advance(minutes=20)
        await server.post(await server.member(f"m{number}"), f"1:1{number}", thread if number == 4 else None)
    await server.discord.archive(thread)
    await server.edit(edited, "0:35")
    await server.delete(deleted)
    server.clock.set("2026-11-17 23:00")
    await server.start()
    await server.minute()

    assert await server.times() == {(TODAY, "Ada", "35")} | {(TODAY, f"m{n}", str(70 + n)) for n in range(9)}
    (report,) = server.said("Daily report")
    assert "0:35 Ada 🏆" in report
    assert "**8.** 1:16 m6\nand 2 more" in report


async def test_no_report_goes_out_until_catching_up_succeeds(server):
    await server.post(server.ada, "0:40")
    server.bot.recorder.fall_behind(server.guild)
    server.clock.set("2026-11-17 22:01")
    server.discord.fail("GET /channels/*/messages", 503)
    await server.minute()
    assert server.said() == []
    await server.minute()
    assert len(server.said("Daily report")) == 1


async def test_a_week_down_gives_every_time_and_the_latest_report_alone(server):
    await server.stop()
    for day in range(17, 25):
        server.clock.set(f"2026-11-{day} 15:00")
        await server.post(server.ada, f"0:{day}")
    await server.start()
    await server.minute()
    assert len(await server.times()) == 8
    assert [text.splitlines()[0] for text in server.said()] == ["Daily report · Mon 23 Nov 2026"]


async def test_a_dropped_gateway_loses_nothing_whether_or_not_it_resumes(server, monkeypatch):
    monkeypatch.setattr(server.bot, "before_identify_hook", lambda *_, **__: asyncio.sleep(0))
    for member, resumable in ((server.ada, True), (server.bo, False)):
        await server.discord.drop(4000, resumable=resumable, hold=True)
        message = await server.post(member, "0:40")
        await server.discord.wait_ready()
        await server.discord.until(lambda message=message: server.discord.reactions(message))
    assert len(await server.times()) == 2


async def test_a_hidden_history_is_not_taken_for_deletion(server):
    await server.post(server.ada, "0:40")
    await server.discord.deny(server.channel, HISTORY)
    await server.restart()
    await server.discord.deny(server.channel, VIEW)
    await server.post(server.bo, "0:41")
    await server.discord.deny(server.channel, 0)
    await server.settle()
    assert await server.times() == {(TODAY, "Ada", "40"), (TODAY, "Bo", "41")}


async def test_a_time_posted_while_the_database_is_locked_is_recorded_afterwards(server):
    async with server.app.db.exclusive() as writer:
        await writer.rows("PRAGMA busy_timeout = 50")
    other = sqlite3.connect(database_path(server.app.settings.fiveby_home))
    other.execute("BEGIN IMMEDIATE")
    message = await server.post(server.ada, "0:40")
    assert server.discord.reactions(message) == []
    assert "locked by another program" in (await server.ask(server.bo, "time", time="0:41")).text
    other.close()
    await server.minute()
    assert server.discord.reactions(message) == ["✅"]


async def test_a_scan_dates_old_times_by_their_messages_resumes_and_refits(server):
    await server.stop()
    thread = await server.discord.add_channel(server.guild, "old", thread_of=server.channel)
    await server.discord.say(server.ada, server.channel, "0:31", at=new_york("2026-03-03 09:00"))
    for _ in range(150):
        await server.discord.say(server.bo, server.channel, "chat", at=new_york("2026-03-04 09:00"))
    await server.discord.say(server.bo, server.channel, share("2026-03-05", 50), at=new_york("2026-03-05 09:00"))
    await server.discord.say(server.cy, thread, "0:44", at=new_york("2026-03-05 10:00"))
    await server.discord.archive(thread)
    await server.start()
    assert await server.times() == set()

    pages = server.discord._channel

    async def fail_on_second_page(call, *rest):
        if call.query.get("after", "0") != "0":
            server.discord._channel = pages
            call.query["limit"] = "0"  # which Discord refuses
        return await pages(call, *rest)

    server.discord._channel = fail_on_second_page
    stopped = await server.ask(server.admin, "admin scan")
    await server.discord.until(lambda: "resume" in stopped.text)
    assert "scan has not finished" in (await server.ask(server.admin, "admin status")).text

    resumed = await server.ask(server.admin, "admin scan")
    await server.discord.until(lambda: "for this league of 3 results" in resumed.text)
    assert "resumed" in resumed.text
    assert "53 messages" in resumed.text
    assert await server.times() == {("2026-03-03", "Ada", "31"), ("2026-03-05", "Bo", "50"), ("2026-03-05", "Cy", "44")}
    assert server.said() == []


async def test_a_scan_picks_up_a_share_that_an_older_parser_could_not_read(server):
    message = await server.post(server.ada, "https://www.nytimes.com/shared/v9/mini-xwd.html?solve=abc")
    message["content"] = share(TODAY, 33)  # the same message, as a newer parser would understand it
    scan = await server.ask(server.admin, "admin scan")
    await server.discord.until(lambda: "1 of them new" in scan.text)
    assert await server.times() == {(TODAY, "Ada", "33")}
