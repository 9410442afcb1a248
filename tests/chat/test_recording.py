"""Times from messages."""

import asyncio
import json
from datetime import datetime
from pathlib import Path

from tests.clock import new_york
from tests.fakecord import REACT

TODAY = "2026-11-17"


def share(day, seconds):
    return f"https://www.nytimes.com/shared/v2/mini-xwd.html?d={day}&t={seconds}"


async def test_every_listed_message_is_stored_or_ignored(server):
    cases = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/messages.jsonl").read_text().splitlines()]
    for number, case in enumerate(cases):
        author = await server.member(f"case{number}")
        await server.discord.say(author, server.channel, case["text"], at=datetime.fromisoformat(case["at"]))
    await server.settle()
    expected = {(c["date"], f"case{n}", str(c["seconds"])) for n, c in enumerate(cases) if "date" in c}
    assert await server.times() == expected


async def test_a_time_gets_a_reaction_and_no_reply(server):
    message = await server.post(server.ada, "I solved the 11/17/2026 New York Times Mini Crossword in 1:10:25!")
    assert await server.times() == {(TODAY, "Ada", "4225")}
    assert server.discord.reactions(message) == ["✅"]
    assert server.said() == []


async def test_only_the_league_channel_and_its_threads_are_read(server):
    other = await server.discord.add_channel(server.guild, "general")
    await server.post(server.ada, "0:40", other)
    await server.post(server.bo, "0:41", await server.discord.add_channel(server.guild, "t", thread_of=server.channel))
    await server.post(server.cy, "0:42", await server.discord.add_channel(server.guild, "u", thread_of=other))
    assert await server.times() == {(TODAY, "Bo", "41")}


async def test_bots_and_forwards_never_count(server):
    original = await server.post(await server.discord.add_member(server.guild, "robot", bot=True), "0:30")
    await server.post(server.ada, "", forward=original)
    assert await server.times() == set()


async def test_a_second_time_leaves_the_first_standing_until_it_is_corrected(server):
    await server.post(server.bo, "0:50")
    second = await server.post(server.bo, "0:09")
    assert await server.times() == {(TODAY, "Bo", "50")}
    assert server.discord.reactions(second) == []
    (note,) = server.said()
    assert "0:50" in note
    assert "/time" in note

    assert "from 0:50 to **0:09**" in (await server.ask(server.bo, "time", time="0:09")).text
    assert "corrected 0:50 to 0:09" in (await server.ask(server.admin, "admin log")).text


async def test_a_share_replaces_a_typed_time_but_not_a_share(server):
    for text in ("0:50", share(TODAY, 48), share(TODAY, 20), "0:19"):
        await server.post(server.ada, text)
    assert await server.times() == {(TODAY, "Ada", "48")}


async def test_edits_and_deletes_change_the_time(server):
    message = await server.post(server.ada, "not a time")
    await server.edit(message, "0:40")
    assert await server.times() == {(TODAY, "Ada", "40")}
    await server.edit(message, share("2026-11-16", 44))
    assert await server.times() == {("2026-11-16", "Ada", "44")}
    await server.edit(message, "never mind")
    assert await server.times() == set()
    assert server.discord.reactions(message) == []

    both = await server.post(server.ada, "0:30"), await server.post(server.bo, "0:31")
    for message in both:
        await server.delete(message)
    assert await server.times() == set()


async def test_deleting_the_first_post_lets_the_second_count(server):
    first, second = await server.post(server.bo, "0:50"), await server.post(server.bo, "0:45")
    await server.delete(first)
    assert await server.times() == {(TODAY, "Bo", "45")}
    assert server.discord.reactions(second) == ["✅"]


async def test_an_event_that_arrives_twice_gives_one_row_and_one_reply(server):
    messages = await asyncio.gather(*(server.discord.say(server.ada, server.channel, t) for t in ("0:50", "0:09")))
    for message in messages:
        await server.discord._publish("MESSAGE_CREATE", message)
        await server.discord.edit(message)
    await server.settle()
    assert await server.times() == {(TODAY, "Ada", "50")}
    assert len(server.said()) == 1


async def test_an_unknown_mini_link_gets_a_notice_once(server):
    await server.post(server.ada, "https://www.nytimes.com/shared/v9/mini-xwd.html?solve=abc")
    await server.restart()
    assert len(server.said("no time in that Mini share")) == 1


async def test_a_summer_evening_belongs_to_tomorrow(server):
    server.clock.set("2027-07-14 22:30")
    assert "Thu 15 Jul 2027" in (await server.ask(server.ada, "time", time="42")).text
    assert await server.times() == {("2027-07-15", "Ada", "42")}


async def test_a_doubtful_time_can_be_moved_back_by_its_author_after_a_restart(server):
    server.clock.set("2026-11-17 22:20")
    message = await server.post(server.ada, "0:40")
    (note,) = server.discord.sent(server.channel)
    await server.restart()

    refused = await server.click(server.bo, note, "It was Tuesday's")
    assert refused.ephemeral
    assert await server.times() == {("2026-11-18", "Ada", "40")}
    await server.click(server.ada, note, "It was Tuesday's")
    await server.restart()
    assert await server.times() == {(TODAY, "Ada", "40")}
    await server.edit(message, "0:41")
    assert await server.times() == {(TODAY, "Ada", "41")}


async def test_no_note_for_someone_who_played_the_previous_puzzle(server):
    await server.post(server.ada, "0:40")
    await server.post(server.ada, "0:41", at=new_york("2026-11-17 22:20"))
    assert server.said() == []


async def test_an_undone_time_stays_gone_when_its_message_is_read_again(server):
    message = await server.post(server.ada, "0:40")
    assert "Removed" in (await server.ask(server.ada, "undo")).text
    await server.restart()
    assert await server.times() == set()
    assert server.discord.reactions(message) == []
    assert "nothing was removed" in (await server.ask(server.ada, "undo")).text


async def test_bad_input_gets_a_private_reason(server):
    for options in ({"time": "fast"}, {"time": "0:02"}, {"time": "0:40", "date": "2030-01-01"}):
        assert (await server.ask(server.ada, "time", **options)).ephemeral
    assert await server.times() == set()


async def test_a_renamed_member_keeps_one_history(server):
    await server.post(server.ada, share("2026-11-16", 30))
    await server.discord.rename(server.guild, server.ada, "Ace")
    await server.post(server.ada, "0:40")
    await server.restart()  # history carries no nicknames
    assert await server.times() == {("2026-11-16", "Ace", "30"), (TODAY, "Ace", "40")}


async def test_a_time_is_kept_when_the_reaction_is_refused_or_fails(server):
    server.discord.fail("PUT */reactions/*", 503)
    retried = await server.post(server.ada, "0:40")
    assert server.discord.reactions(retried) == ["✅"]
    await server.discord.deny(server.channel, REACT)
    await server.post(server.bo, "0:41")
    assert len(await server.times()) == 2


async def test_the_context_menu_works_without_the_message_content_intent(server):
    await server.stop()
    server.discord.privileged = 0
    await server.start(fiveby_message_content=False)
    message = await server.post(server.ada, "0:40")
    assert await server.times() == set()

    assert "only your own" in (await server.discord.context_menu(server.bo, message, "Record this time")).text
    assert "0:40" in (await server.discord.context_menu(server.ada, message, "Record this time")).text
    await server.edit(message, "0:40!")  # arrives blank, and must not erase the time
    await server.restart()
    assert await server.times() == {(TODAY, "Ada", "40")}
    assert "intent" in (await server.ask(server.admin, "admin scan")).text
    await server.delete(message)
    assert await server.times() == set()
