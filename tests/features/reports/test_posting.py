"""Reports reach the channel once, whatever goes wrong."""

import pytest

from bot.services import leagues
from tests.fakecord import ATTACH, SEND
from tests.services.league import fill

NAMES = ["@everyone", "**x**", "[a](b)", r"$\frac$", "=1+1", "🦊", "小明"]


async def play_and_close(server):
    await server.post(server.ada, "0:21")
    await server.post(server.bo, "0:58")
    server.clock.set("2026-11-17 22:00")


async def test_the_report_comes_at_its_time_with_a_chart_and_only_once(server):
    await server.ask(server.admin, "admin setup", channel=server.channel, timezone="europe/london", report_time="8:30")
    await play_and_close(server)
    await server.post(server.cy, "https://www.nytimes.com/badges/games/mini.html?d=2026-11-18&t=33")
    server.clock.set("2026-11-18 03:29")
    await server.minute()
    assert server.said() == []
    for _ in range(2):
        server.clock.advance(minutes=1)
        await server.minute()
    (report,) = server.discord.sent(server.channel)
    assert server.said("Daily report · Tue 17 Nov 2026") == server.said("0:58")
    assert server.said("0:33") == []
    assert report["flags"] & 1 << 12  # silent
    assert server.discord.files(report)["chart.png"].startswith(b"\x89PNG")


@pytest.mark.parametrize(("status", "got_through"), [(503, False), (503, True), (0, True)])
async def test_a_failed_send_gives_one_report_even_across_a_restart(server, status, got_through):
    await play_and_close(server)
    server.discord.fail("POST /channels/*/messages", status, commit=got_through)
    await server.minute()
    assert "Discord did not take the message" in (await server.league()).fault
    server.discord._nonces.clear()
    await server.restart()
    await server.minute()
    assert len(server.said("Daily report")) == 1
    assert (await server.league()).fault is None


async def test_the_results_go_out_when_the_models_hang(server):
    for worker in server.app.workers.all:
        worker.deadline = 0.01
    await server.ask(server.admin, "admin options", daily_clue=True)
    await play_and_close(server)
    await server.minute()
    assert len(server.said("0:21 Ada")) == 1
    await server.restart()
    status = (await server.ask(server.admin, "admin status")).text
    assert all(f"went without its {part}" in status for part in ("clue of the day", "chart", "ratings"))

    await server.ask(server.admin, "admin options", daily_clue=False)
    server.clock.advance(days=1)
    await server.minute()
    assert "went without" not in (await server.ask(server.admin, "admin status")).text


async def test_one_servers_broken_channel_leaves_the_others_alone(server):
    other = await server.discord.add_guild()
    channel, admin = (
        await server.discord.add_channel(other, "m"),
        await server.discord.add_member(other, "a", admin=True),
    )
    await server.discord.slash(admin, channel, "admin setup", channel=channel)
    await server.post(admin, "0:30", channel)
    await server.discord.deny(channel, ATTACH)
    await play_and_close(server)
    await server.discord.deny(server.channel, SEND)
    await server.settle()
    await server.minute()
    _welcome, report = server.discord.sent(channel)
    assert report["attachments"] == []
    assert "Send Messages" in (await server.ask(server.admin, "admin status")).text
    assert not any(call.status == 403 for call in server.discord.calls)

    elsewhere = await server.discord.add_channel(server.guild, "general")
    await server.discord.remove_channel(server.channel)
    await server.minute()
    assert "no longer exists" in (await server.discord.slash(server.admin, elsewhere, "admin status")).text


async def test_recaps_follow_the_daily_report_until_they_are_turned_off(server):
    for sunday, recaps in (("2027-01-31", True), ("2027-02-28", False)):
        await server.ask(server.admin, "admin options", recaps=recaps)
        server.clock.set(f"{sunday} 12:00")
        await fill(server.app, {"ann": [30] * 9, "ben": [40] * 9}, last=server.app.today, server=server.guild)
        server.clock.set(f"{sunday} 18:00")
        await server.minute()
        server.clock.advance(hours=28)  # a month that ends with a week has its recap a day later
        await server.minute()
    assert [text.splitlines()[0] for text in server.said()] == [
        "Daily report · Sun 31 Jan 2027",
        "Weekly recap · week of 25 Jan 2027",
        "Monthly recap · January 2027",
        "Daily report · Sun 28 Feb 2027",
    ]


async def test_odd_names_stay_plain_text_and_ping_nobody(server):
    for name in [*NAMES, f"<@{server.bo}>"]:
        await server.post(await server.member(name), "0:30")
    server.clock.set("2026-11-17 22:00")
    await server.minute()
    await server.ask(await server.member("@everyone"), "time", time="0:31")
    report, reply = server.discord.sent(server.channel)
    for escaped in (r"\@everyone", r"\*\*x\*\*", r"\[a\](b)", r"$\\frac$", "=1+1", "小明", r"\<\@"):
        assert escaped in report["embeds"][0]["description"]
    assert report["attachments"]
    assert (reply["mention_everyone"], reply["mentions"]) == (False, [])
    assert ("2026-11-17", "'=1+1", "30") in await server.times()


async def test_moving_the_report_time_never_repeats_a_report(server):
    await play_and_close(server)
    await server.minute()
    await leagues.set_up(server.app, server.guild, None, server.channel, None, "23:00")
    server.clock.advance(hours=2)
    await server.minute()
    assert len(server.said("Daily report")) == 1
