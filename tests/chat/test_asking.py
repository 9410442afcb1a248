"""Unsure times, second times and unusual ones, and the buttons that settle them."""

from datetime import timedelta

from bot.services import privacy
from bot.services.members import Person
from tests.chat.test_recording import TODAY, share


def replies(server):
    return server.discord.sent(server.channel)


async def test_an_unsure_time_waits_for_its_author_even_across_a_restart(server):
    message = await server.post(server.ada, "42")
    (question,) = replies(server)
    await server.restart()
    assert "Only the member" in (await server.click(server.bo, question, "Record 0:42")).text
    assert await server.times() == set()

    await server.click(server.ada, question, "Record 0:42")
    await server.restart()
    await server.edit(message, "42, and I had no coffee")
    assert await server.times() == {(TODAY, "Ada", "42")}
    assert (replies(server), server.discord.reactions(message)) == ([], ["✅"])
    await server.delete(message)
    assert await server.times() == set()


async def test_an_unsure_time_blocks_nothing_and_its_question_goes(server):
    await server.post(server.ada, "7:30")
    deleted, _ = await server.post(server.bo, "43"), await server.post(server.cy, "44")
    await server.post(server.ada, "0:42 lol")
    await server.post(server.ada, "8:30")
    await server.delete(deleted)
    await server.minute()
    assert await server.times() == {(TODAY, "Ada", "42")}
    assert server.said() == ["Is **0:44** your time for Tue 17 Nov 2026?\nRecord 0:44\nNo"]
    server.clock.advance(minutes=16)
    await server.minute()
    assert server.said() == []
    assert "0:44" in (await server.ask(server.cy, "unsure")).text


async def test_no_means_no_until_the_author_insists(server):
    message = await server.post(server.ada, "7:30")
    await server.click(server.ada, replies(server)[0], "No")
    await server.restart()
    assert (server.said(), await server.times()) == ([], set())
    assert "Nothing" in (await server.ask(server.ada, "unsure")).text
    await server.discord.context_menu(server.ada, message, "Record this time")
    assert await server.times() == {(TODAY, "Ada", "450")}


async def test_a_question_does_not_record_what_an_edit_has_changed(server):
    message = await server.post(server.ada, "42")
    await server.edit(message, "45")
    assert "changed" in (await server.click(server.ada, replies(server)[0], "Record 0:42")).text
    assert await server.times() == set()


async def test_record_this_time_takes_whatever_looks_like_one(server):
    mine, theirs = await server.post(server.ada, "was it 1:07?"), await server.post(server.bo, "55")
    await server.discord.context_menu(server.ada, mine, "Record this time")
    await server.discord.context_menu(server.admin, theirs, "Record this time")
    await server.restart()
    assert await server.times() == {(TODAY, "Ada", "67"), (TODAY, "Bo", "55")}


async def test_a_second_time_can_replace_the_first(server):
    first, second = await server.post(server.bo, "0:50"), await server.post(server.bo, "0:45")
    (note,) = replies(server)
    await server.click(server.ada, note, "Replace it with 0:45")
    assert await server.times() == {(TODAY, "Bo", "50")}
    await server.click(server.bo, note, "Replace it with 0:45")
    assert await server.times() == {(TODAY, "Bo", "45")}
    assert (server.discord.reactions(first), server.discord.reactions(second)) == ([], ["✅"])
    assert "corrected 0:50 to 0:45" in (await server.ask(server.admin, "admin log")).text


async def test_a_time_far_from_the_members_own_is_asked_about(server):
    for day in range(9, 14):
        await server.discord.say(server.ada, server.channel, share(f"2026-11-{day:02}", 30 + day))
    await server.post(server.ada, "yesterday 1:20")
    assert server.said() == []
    message = await server.post(server.ada, "3:51")
    assert (TODAY, "Ada", "231") not in await server.times()
    await server.click(server.ada, replies(server)[0], "No")
    await server.restart()
    assert server.discord.reactions(message) == []
    await server.post(server.ada, "0:41")
    assert {(TODAY, "Ada", "41"), ("2026-11-16", "Ada", "80")} < await server.times()


async def test_a_scan_asks_nothing_and_its_doubts_are_settled_in_bulk(server, no_fits):
    await server.stop()
    for member, days_ago, text in [
        *[(server.ada, 5, "42"), (server.ada, 6, "1:30"), (server.ada, 7, "0:33"), (server.ada, 7, "7:30")],
        *[(server.bo, 5, "51"), (server.bo, 6, "52"), (server.bo, 6, "7:30"), (server.cy, 5, "8:00")],
    ]:
        await server.discord.say(member, server.channel, text, at=server.clock() - timedelta(days_ago))
    await server.discord.say(server.bo, server.channel, "53")
    await server.start()
    scan = await server.ask(server.admin, "admin scan")
    await server.discord.until(lambda: "Not counted" in scan.text and "Fitting" not in scan.text)
    assert all(part in scan.text for part in ("7 unsure messages", "Bo: 4 unsure", "Ada: 2 unsure", "Cy: 1 unsure"))
    assert server.said() == []

    await server.click(server.cy, (await server.ask(server.cy, "unsure")).original, "Dismiss them")
    await server.click(server.ada, (await server.ask(server.ada, "unsure")).original, "Record all 2 unsure")
    assert {seconds for *_, seconds in await server.times()} == {"42", "90", "33"}
    assert "Manage Server" in (await server.click(server.bo, scan.original, "Record all 7 unsure")).text
    server.clock.advance(minutes=1)
    await server.post(server.cy, "54")
    done = await server.click(server.admin, scan.original, "Record all 7 unsure")
    assert "Recorded 2 unsure messages. 2 more give different results" in done.text
    assert {seconds for *_, seconds in await server.times()} == {"42", "90", "33", "51", "53"}
    assert "Bo: 2 unsure" in (await server.ask(server.admin, "admin unsure")).text


async def test_an_unsure_time_is_the_members_data(server):
    await server.post(server.ada, "42")
    league, ada = await server.league(), Person(server.ada, "Ada")
    assert [post["status"] for post in (await privacy.export(server.app, league, ada))["messages_read"]] == ["unsure"]
    await privacy.forget(server.app, league, ada)
    await server.restart()
    await server.minute()
    assert server.said() == []
    assert "No message was unsure" in (await server.ask(server.admin, "admin unsure")).text


async def test_a_wild_time_is_sure_only_from_a_member_who_takes_that_long(server):
    for day in range(9, 14):
        await server.discord.say(server.ada, server.channel, share(f"2026-11-{day:02}", 30 * day))
    await server.post(server.ada, "6:40 for me")
    await server.post(server.bo, "6:40 for me")
    assert {name for day, name, _ in await server.times() if day == TODAY} == {"Ada"}
    assert server.said() == ["Is **6:40** your time for Tue 17 Nov 2026?\nRecord 6:40\nNo"]


async def test_giving_up_straight_after_ones_own_wordle_is_asked_about(server):
    for member in (server.ada, server.cy):
        await server.post(member, "Wordle 1,977 X/6\n\n⬛🟩🟩🟩🟩")
    await server.post(server.bo, "gave up")
    await server.post(server.ada, "gave up")
    assert len(server.said("Did you give up")) == 1
    server.clock.advance(minutes=11)
    await server.post(server.cy, "gave up")
    await server.restart()
    assert await server.times() == {(TODAY, "Bo", "dnf"), (TODAY, "Cy", "dnf")}
