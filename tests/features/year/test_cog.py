"""The year in review, on demand and when the year ends."""

from datetime import date

from tests.fakecord import ATTACH, text_of
from tests.services.league import fill


async def test_the_year_is_posted_once_when_it_ends_and_each_member_can_get_their_own(server):
    server.clock.set("2026-12-31 12:00")
    await fill(server.app, {"Ann": [30] * 9}, last=date(2026, 12, 30), server=server.guild)
    await server.post(server.ada, "0:21")
    server.clock.set("2026-12-31 22:00")
    await server.minute()
    await server.restart()
    await server.minute()
    *earlier, review = server.discord.sent(server.channel)
    assert [text_of(message).split(" · ")[0] for message in earlier] == ["Daily report", "Monthly recap"]
    assert text_of(review).startswith("Year in review · 2026\n")
    assert "Fastest time: **0:21**, Ada on 31 Dec" in text_of(review)
    assert server.discord.files(review)["chart.png"].startswith(b"\x89PNG")

    own = await server.click(server.ada, review, "My year")
    assert "Year in review · 2026 · Ada" in own.text
    assert own.files["chart.png"].startswith(b"\x89PNG")
    assert "no results" in (await server.click(server.bo, review, "My year")).text
    assert len(server.discord.sent(server.channel)) == 3


async def test_the_year_goes_out_in_words_where_the_bot_cannot_attach(server):
    await fill(server.app, {"Ann": [30] * 9}, server=server.guild)
    await server.discord.deny(server.channel, ATTACH)
    await server.settle()
    server.clock.set("2027-01-03 12:00")
    await server.minute()
    (review,) = server.discord.sent(server.channel)
    assert review["attachments"] == []
    assert "Longest streak: **9 days**, Ann" in text_of(review)


async def test_a_year_on_demand(server):
    assert "no times yet" in (await server.ask(server.ada, "year")).text
    await fill(server.app, {"*Ann*": [30] * 5, "{0}": [45] * 5}, last=date(2024, 1, 2), server=server.guild)
    latest = await server.ask(server.ada, "year")
    assert "Year in review · 2024" in latest.text
    assert r"**0:30**, \*Ann\* on 1 Jan" in latest.text
    assert "**2nd** of 2 · **3** puzzles" in (await server.ask(server.ada, "year", name="{0}", year=2023)).text
    assert "Nobody played the Mini in 9999" in (await server.ask(server.ada, "year", year=9999)).text
    assert "Try 2023, 2024" in (await server.ask(server.ada, "year", name="{0}", year=2025)).text
