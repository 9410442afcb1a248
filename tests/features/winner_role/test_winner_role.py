"""The role for the latest winner. The clock starts on Tuesday, whose puzzle closes at 22:00."""

import pytest

from bot.services import members, privacy
from bot.services.members import Person
from storage import winners
from tests.fakecord import MANAGE_ROLES, MANAGE_SERVER, VIEW
from tests.services.league import fill


@pytest.fixture
async def role(server):
    """Ada won on Monday, and the bot is able to give the role."""
    await fill(server.app, {Person(server.ada, "Ada"): [40], Person(server.bo, "Bo"): [50]}, server=server.guild)
    await server.discord.add_role(server.guild, "fiveby", MANAGE_ROLES, position=5, holder=server.discord.bot_id)
    return await server.discord.add_role(server.guild, "Champion", 0, position=2)


async def choose(server, role, user=None):
    return (await server.ask(user or server.admin, "admin options", winner_role=role)).text


async def holders(server, role):
    await server.settle()
    await server.scheduler.duties["Moving winners' roles"]()
    return {each["user"]["username"] for each in server.discord.members.values() if str(role) in each["roles"]}


async def test_the_role_moves_at_the_report_and_follows_corrections(server, role):
    assert await holders(server, role) == set()
    assert f"<@&{role}>" in await choose(server, role)
    await server.post(server.bo, "0:30")
    await server.post(server.cy, "0:30")
    assert await holders(server, role) == {"Ada"}
    server.clock.set("2026-11-17 22:00")
    await server.restart()
    assert await holders(server, role) == {"Bo", "Cy"}

    await server.ask(server.ada, "time", time="0:10", date="2026-11-17")  # late, so no win
    await members.exclude(server.app, await server.league(), None, "Cy", True)
    server.clock.advance(days=3)
    assert await holders(server, role) == {"Bo"}
    requests = len(server.discord.calls)
    await holders(server, role)
    assert len(server.discord.calls) == requests

    await privacy.forget(server.app, await server.league(), "Bo")
    assert await holders(server, role) == {"Ada"}
    other = await server.discord.add_role(server.guild, "Speedy", 0, position=3)
    await choose(server, other)
    assert (await holders(server, role), await holders(server, other)) == (set(), {"Ada"})
    await server.ask(server.admin, "admin options", no_winner_role=True)
    assert await holders(server, other) == set()


async def test_a_role_with_power_or_out_of_reach_is_refused(server, role):
    add_role, guild = server.discord.add_role, server.guild
    assert "does not let" in await choose(server, guild)
    assert "not everyone has" in await choose(server, await add_role(guild, "Mod", MANAGE_SERVER, position=3))
    assert "above it" in await choose(server, await add_role(guild, "High", 0, position=6))
    await add_role(guild, "Organiser", MANAGE_SERVER, position=7, holder=server.cy)
    assert "you need the Manage Roles" in await choose(server, role, server.cy)
    assert (await server.league()).winner_role is None

    await choose(server, role)
    await server.discord.edit_role(guild, role, permissions=str(MANAGE_SERVER))
    assert await holders(server, role) == set()
    assert "not everyone has" in (await server.ask(server.admin, "admin status")).text
    await server.discord.edit_role(guild, role, permissions="0")
    assert await holders(server, role) == {"Ada"}
    assert (await server.league()).role_fault is None


async def test_a_lost_response_a_leaver_and_a_deleted_role_strand_nothing(server, role):
    await choose(server, role)
    league = await server.league()
    server.discord.fail("PUT /guilds/*/roles/*", 503, commit=True)
    assert await holders(server, role) == {"Ada"}
    assert "503" in (await server.league()).role_fault
    await members.exclude(server.app, league, None, "Ada", True)
    assert await holders(server, role) == {"Bo"}

    del server.discord.members[server.guild, server.bo]
    await members.exclude(server.app, league, None, "Ada", False)
    assert await holders(server, role) == {"Ada"}
    await server.discord.edit_role(server.guild, role, position=6)
    await privacy.forget(server.app, league, "Ada")
    await holders(server, role)
    assert "above it" in (await server.league()).role_fault
    await privacy.delete_expired(server.app)
    await server.discord.edit_role(server.guild, role, position=2)
    assert await holders(server, role) == set()
    assert server.ada not in {held.discord_id for held in await winners.holdings(server.app.db, league.id)}

    await server.discord.remove_role(server.guild, role)
    await holders(server, role)
    assert "has been deleted" in (await server.league()).role_fault


async def test_the_role_is_taken_from_a_member_who_was_forgotten_while_the_bot_was_stopped(server, role):
    await choose(server, role)
    assert await holders(server, role) == {"Ada"}
    await server.stop()
    await privacy.forget(server.app, await server.league(), "Ada")
    await server.start()
    await server.scheduler.duties["Backing up"]()
    assert await holders(server, role) == {"Bo"}


async def test_the_admin_confirms_a_role_that_hidden_channels_keep_the_bot_from_checking(server, role):
    await server.discord.deny(await server.discord.add_channel(server.guild, "mods"), VIEW)
    await server.settle()
    reply = await server.ask(server.admin, "admin options", winner_role=role)
    assert "cannot see 1 channel" in reply.text
    assert (await server.league()).winner_role is None
    await server.click(server.admin, reply.original, "Use this role")
    assert await holders(server, role) == {"Ada"}
