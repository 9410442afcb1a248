"""Ways in which a league has lost history or been misled, each with the right outcome."""

import asyncio
import logging
from datetime import timedelta

import discord

from bot.chat.limits import RateLimit
from bot.games import MINI
from bot.services import fits, leagues, privacy
from storage import leagues as stored_leagues
from tests.chat.test_recording import TODAY, share
from tests.services.league import fill

YESTERDAY = "2026-11-16"


async def admin(server, command, **options):
    return (await server.ask(server.admin, f"admin {command}", **options)).text


async def scan(server):
    server.app.workers.fits.deadline = 0.01  # its fit is not what is tested
    reply = await server.ask(server.admin, "admin scan")
    await server.discord.until(lambda: "is done" in reply.text)
    await server.settle()
    return reply.text


async def import_rows(server, text):
    preview = await server.ask(server.admin, "admin import", file=("times.csv", text.encode()))
    if " 0 times to add" not in preview.text.replace("*", " "):
        await server.click(server.admin, preview.original, "Import")
    return preview.text


async def forget(server, member, where="Yes, forget me here"):
    await server.click(member, (await server.ask(member, "privacy forget")).original, where)


async def ten_days(server, *members):
    messages = []
    for _ in range(10):
        server.clock.advance(days=1)
        messages += [await server.discord.say(member, server.channel, "0:40") for member in members]
    await server.settle()
    return messages


async def test_a_bulk_delete_removes_no_time_even_after_a_restart(server):
    await server.delete(*await ten_days(server, server.ada, server.bo, server.cy))
    await server.restart()
    assert len(await server.times()) == 30


async def test_a_time_that_a_deletion_removes_is_logged_and_an_admin_can_put_it_back(server):
    await server.delete(await server.post(server.ada, "0:42"))
    assert await server.times() == set()
    assert f"had 0:42 removed for {TODAY}: its message was deleted" in await admin(server, "log")
    server.clock.advance(days=2)
    assert "closed" not in await admin(server, "restore", member=server.ada)
    assert await server.times() == {(TODAY, "Ada", "42")}
    assert "no such removed time" in await admin(server, "restore", member=server.ada)


async def test_a_restored_time_is_as_late_as_it_was(server):
    await server.ask(server.ada, "time", time="0:42", date="yesterday")
    await server.ask(server.ada, "undo", date="yesterday")
    assert "not toward its win" in await admin(server, "restore", member=server.ada, date="yesterday")


async def test_messages_cleared_while_the_bot_is_down_keep_their_times_through_a_scan(server):
    messages = await ten_days(server, server.ada)
    await server.minute()
    await server.stop()
    await server.delete(*messages[:7])
    await server.start()
    assert "Times stay from 7 messages" in await scan(server)
    assert len(await server.times()) == 10


async def test_a_channel_emptied_while_the_bot_is_down_keeps_even_its_latest_times(server):
    messages = await ten_days(server, server.ada)
    await server.scheduler.duties["Reading messages"]()
    await server.stop()
    await server.delete(*messages)
    await server.start()
    assert len(await server.times()) == 10


async def test_a_message_deleted_while_a_scans_page_is_on_its_way_is_not_stored(server, monkeypatch):
    message = await server.discord.say(server.ada, server.channel, "talk")
    await server.settle()
    message["content"] = "0:42"
    history = discord.TextChannel.history

    async def slow_history(*arguments, **options):
        page = [each async for each in history(*arguments, **options)]
        await server.discord.delete(message)
        await server.discord.until(lambda: server.bot.recorder.recent.is_deleted(int(message["id"])))
        for each in page:
            yield each

    monkeypatch.setattr(discord.TextChannel, "history", slow_history)
    assert "1 message held 0 times" in await scan(server)
    assert await server.times() == set()


async def test_a_command_outlives_the_post_that_it_repeats(server):
    message = await server.post(server.ada, "0:42")
    await server.ask(server.ada, "time", time="0:42")
    await server.delete(message)
    assert await server.times() == {(TODAY, "Ada", "42")}


async def test_an_edit_that_adds_a_remark_keeps_the_time_and_one_that_removes_it_says_so(server):
    message = await server.post(server.ada, "0:42")
    await server.edit(message, "0:42 (typo cost me 10s)")
    await server.restart()
    assert (await server.times(), server.said()) == ({(TODAY, "Ada", "42")}, [])
    await server.edit(message, "~~0:42~~ that was 10:42")
    assert await server.times() == set()
    assert len(server.said("That edit removed your **0:42**")) == 1
    assert "removed 0:42" in await admin(server, "log")


async def test_a_time_that_an_admin_removed_cannot_be_recorded_again(server):
    message = await server.post(server.ada, "0:09")
    server.clock.advance(days=1)
    await admin(server, "remove", member=server.ada, date=TODAY)
    assert "An admin removed" in (await server.discord.context_menu(server.ada, message, "Record this time")).text
    assert await server.times() == set()
    assert "not toward its win" in (await server.ask(server.ada, "time", time="0:09", date=TODAY)).text


async def test_a_time_that_its_author_undid_can_be_recorded_again(server):
    message = await server.post(server.ada, "0:40")
    await server.ask(server.ada, "undo")
    assert "Recorded" in (await server.discord.context_menu(server.ada, message, "Record this time")).text


async def test_being_forgotten_ends_no_exclusion(server):
    await admin(server, "exclude", member=server.ada)
    for _ in range(2):
        await forget(server, server.ada)
    await server.post(server.ada, "0:09")
    assert "No times yet" in (await server.ask(server.bo, "leaderboard")).text


async def test_linking_an_excluded_name_says_what_changed(server):
    await fill(server.app, {"zed": [5]}, server=server.guild)
    await admin(server, "exclude", name="zed")
    assert "these results now count" in await admin(server, "link", name="zed", member=server.ada)


async def test_a_wrong_link_can_be_moved_or_undone_and_an_undo_frees_the_name(server):
    await fill(server.app, {"zed": [30, 31]}, server=server.guild)
    await server.post(server.ada, share(YESTERDAY, 50))
    own = {(YESTERDAY, "Ada", "50")}

    def under(name):
        return own | {("2026-11-15", name, "30"), (YESTERDAY, name, "31")}

    await admin(server, "link", name="zed", member=server.ada)
    assert await server.times() == own | {("2026-11-15", "Ada", "30")}
    assert "was linked to Ada" in await admin(server, "link", name="zed", member=server.bo)
    assert await server.times() == under("Bo")
    (choice,) = await server.discord.autocomplete(server.admin, server.channel, "admin unlink", "name", name="Z")
    assert "2 results back" in await admin(server, "unlink", name=choice["value"])
    assert await server.times() == under("zed")

    await admin(server, "link", name="zed", member=server.bo)
    await admin(server, "undo-import")
    await fill(server.app, {"zed": [30, 31]}, server=server.guild)
    assert await server.times() == under("zed")


async def test_a_name_is_one_player_in_any_case_or_spacing(server):
    league = await fill(server.app, {"Ada Lovelace": [30], "Zed": [40, 0]}, server=server.guild)
    await privacy.forget(server.app, league, "Ada Lovelace")
    await fill(server.app, {"ada  LOVELACE ": [30], "zed": [41]}, server=server.guild)
    assert await server.times() == {("2026-11-15", "Zed", "40"), (YESTERDAY, "Zed", "41")}


async def test_forgetting_in_every_server_binds_one_that_scans_later(server):
    other = await server.discord.add_guild()
    channel = await server.discord.add_channel(other, "mini")
    await server.discord.add_member(other, "Ada")
    await server.discord.add_member(other, "admin", admin=True)
    await server.post(server.ada, "0:42", channel)
    await forget(server, server.ada, "In every server")
    server.guild, server.channel = other, channel
    await admin(server, "setup", channel=channel)
    await scan(server)
    assert await server.times() == set()


async def test_a_forgotten_members_new_times_import(server):
    await forget(server, server.ada)
    await server.post(server.ada, "0:33")
    rows = "".join(f"{day},Ada,33,id:{server.ada},,mini\n" for day in (YESTERDAY, TODAY))
    await admin(server, "remove", member=server.ada)
    assert "asked to be forgotten" in await import_rows(server, f"date,player,seconds,discord_id,late,game\n{rows}")
    assert await server.times() == {(TODAY, "Ada", "33")}


async def test_talk_from_before_a_move_is_read_only_by_a_scan(server):
    general = await server.discord.add_channel(server.guild, "general")
    await server.post(server.ada, "4:31", general)
    server.clock.advance(minutes=1)
    await admin(server, "setup", channel=general)
    await server.restart()
    assert await server.times() == set()
    await scan(server)
    assert await server.times() == {(TODAY, "Ada", "271")}


async def test_a_clock_that_is_a_year_ahead_for_a_minute_stops_no_report_or_fit_and_deletes_nothing(server):
    await server.post(server.ada, "0:40")
    server.app.workers.fits.deadline = 0.01
    server.clock.advance(days=366)
    await server.scheduler.tick()
    await asyncio.gather(*server.scheduler._running.values())
    server.clock.set("2026-11-17 22:00")
    await server.minute()
    assert len(server.said("Daily report")) == 1
    assert await fits.due(server.app) == [(server.guild, MINI)]
    assert "set up the league" in await admin(server, "log")


async def test_a_server_that_only_imported_is_deleted_a_month_after_it_removes_the_bot(server):
    first, server.guild = server.guild, await server.discord.add_guild()
    server.channel = await server.discord.add_channel(server.guild, "mini")
    await server.discord.add_member(server.guild, "admin", admin=True)
    await server.settle()
    await import_rows(server, f"date,player,seconds\n{YESTERDAY},ann,40\n")
    await fill(server.app, {"ben": [40]}, server=77)  # from the command line, for a server yet to add the bot
    await server.stop()
    await server.discord.remove_guild(server.guild)
    await server.start()
    await server.settle()
    server.clock.advance(days=31)
    await privacy.delete_expired(server.app)
    assert [league.server_id for league in await stored_leagues.every(server.app.db)] == [first, 77]


async def test_a_time_posted_after_the_league_was_deleted_gets_a_hint_to_set_up(server, caplog):
    await privacy.note_presence(server.app, await server.league(), present=False)
    server.clock.now += timedelta(days=31)
    await privacy.delete_expired(server.app)
    await server.post(server.ada, "0:42")
    assert server.said() == [leagues.NOT_SET_UP]
    await admin(server, "setup", channel=server.channel)
    await server.post(server.ada, "0:43")
    assert len(await server.times()) == 1
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_passing_the_rate_limit_leaves_nothing_in_the_log(server, caplog):
    question = await server.ask(server.ada, "privacy forget")
    server.bot.limits._requests = RateLimit(1)
    await server.ask(server.ada, "help")
    caplog.clear()
    assert "Try again in" in (await server.ask(server.ada, "help")).text
    assert "Try again in" in (await server.click(server.ada, question.original, "Yes, forget me here")).text
    await server.settle()
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
