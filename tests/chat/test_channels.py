"""A league that reads several channels."""

import pytest

from bot.errors import UserError
from bot.services import channels
from tests.chat.test_recording import TODAY
from tests.fakecord import REACT, VIEW, text_of


@pytest.fixture
async def games(server):
    return await server.discord.add_channel(server.guild, "games")


async def test_an_added_channel_and_its_threads_are_read_and_reports_stay_put(server, games, no_fits):
    await server.post(server.cy, "0:50", games)
    assert f"<#{games}>" in (await server.ask(server.admin, "admin channels", add=games)).text
    await server.post(server.ada, "0:30", games)
    await server.post(server.bo, "0:40", await server.discord.add_channel(server.guild, "t", thread_of=games))
    await server.restart()
    assert await server.times() == {(TODAY, "Ada", "30"), (TODAY, "Bo", "40")}
    scan = await server.ask(server.admin, "admin scan")
    await server.discord.until(lambda: "is done" in scan.text)
    assert (TODAY, "Cy", "50") in await server.times()

    await server.ask(server.admin, "admin channels", remove=games)
    await server.post(server.admin, "0:20", games)
    assert len(await server.times()) == 3
    server.clock.set("2026-11-17 22:00")
    await server.minute()
    assert (len(server.said("Daily report")), server.discord.sent(games)) == (1, [])


async def test_a_channel_that_was_hidden_for_days_is_caught_up_with_while_the_other_moved_on(server, games):
    await server.ask(server.admin, "admin channels", add=games)
    await server.discord.deny(games, VIEW)
    await server.post(server.ada, "0:30", games)
    server.clock.advance(days=5)
    await server.post(server.bo, "0:40")
    await server.minute()
    assert server.bot.is_up_to_date(await server.league())
    assert "in #games: View Channel" in (await server.ask(server.admin, "admin status")).text
    await server.stop()
    await server.discord.deny(games, 0)
    await server.start()
    assert (TODAY, "Ada", "30") in await server.times()


async def test_a_channel_added_by_another_process_is_read_from_that_moment(server, games):
    await channels.change(server.app, server.guild, None, games, None)
    await server.post(server.ada, "0:30", games)
    await server.minute()
    assert await server.times() == {(TODAY, "Ada", "30")}


async def test_faults_are_named_and_a_deleted_channel_can_be_removed(server, games):
    await server.discord.deny(games, REACT)
    assert "#games: Add Reactions" in (await server.ask(server.admin, "admin channels", add=games)).text
    await server.discord.remove_channel(games)
    listed = await server.ask(server.admin, "admin channels")
    assert "no longer exists" in listed.text
    await server.click(server.admin, listed.original, f"Remove {games}")
    assert str(games) not in text_of(listed.original)


async def test_what_cannot_be_changed_is_refused_whole(server, games):
    for add, remove, reason in ((games, server.channel, "gets the reports"), (games, 5, "not read"), (7, 7, "both")):
        with pytest.raises(UserError, match=reason):
            await channels.change(server.app, server.guild, None, add, remove)
    for channel in (games, games, *range(1, channels.MOST_CHANNELS - 1)):
        await channels.change(server.app, server.guild, None, channel, None)
    with pytest.raises(UserError, match="up to 10 channels"):
        await channels.change(server.app, server.guild, None, 99, None)
    await server.ask(server.admin, "admin setup", channel=games)
    assert [each.id for each in (await server.league()).channels] == [games, *range(1, channels.MOST_CHANNELS - 1)]
