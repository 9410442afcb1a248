"""Giving a Discord role to the latest winner. Anyone can claim a fast time, so the role must grant no permissions."""

import time
from contextlib import suppress

import discord

from bot.chat.client import Fiveby
from bot.chat.components import button
from bot.chat.context import person_of
from bot.chat.extension import Extension
from bot.chat.posting import where_caught_up
from bot.chat.replies import DISCORD_ERRORS, Interaction, answering, describe
from bot.errors import UserError
from bot.features.winner_role import service
from bot.services.app import App, Memo
from storage.leagues import League
from storage.winners import Holding

_PAUSE_AFTER_REFUSAL_SECONDS = 900  # Discord blocks an IP address whose requests are refused too often
_PAUSED_UNTIL = Memo[float]("role paused until")
_REASON = "The league's latest winner"  # for the server's audit log
_ROLE_GONE = "The winner's role has been deleted. Pick another, or switch it off, with `/admin options`."


def check_choice(role: discord.Role, admin: discord.User | discord.Member) -> None:
    """The bot must not hand out a role for an admin who could not hand it out themselves."""
    may_assign = isinstance(admin, discord.Member) and admin.guild_permissions.manage_roles and admin.top_role > role
    if not may_assign and admin.id != role.guild.owner_id:
        raise UserError("To pick a winner's role you need the Manage Roles permission, and a role above that one.")
    if fault := _unfit(role) or _out_of_reach(role):
        raise UserError(fault)


def hidden_channels(server: discord.Guild) -> int:
    """Discord does not show a bot what a role may do in a channel that the bot cannot view."""
    return sum(not channel.permissions_for(server.me).view_channel for channel in server.channels)


def _unfit(role: discord.Role) -> str | None:
    if role.is_default() or role.managed:
        return "Discord does not let that role be given to anyone. Make a new one for the winner."
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    moderates = any(allowed.value & discord.Permissions.elevated().value for allowed in in_channels)
    if moderates or not role.permissions <= role.guild.default_role.permissions:
        return "The winner's role has permissions that not everyone has, and anyone can claim a fast time. Clear them."
    return None


def _out_of_reach(role: discord.Role) -> str | None:
    me = role.guild.me
    if not (me.guild_permissions.manage_roles and me.top_role > role):
        return "To move the winner's role, the bot's own role needs Manage Roles, and must be above it in the list."
    return None


@button("winner-role", admin=True)
async def confirm(interaction: Interaction, role_id: int) -> None:
    """The admin's word for a role that the bot could not check in every channel."""
    async with answering(interaction, update=True) as reply:
        role = interaction.guild.get_role(role_id) if interaction.guild else None
        if role is None:
            raise UserError("That role has been deleted. Pick another with `/admin options`.")
        check_choice(role, interaction.user)
        await service.choose_role(interaction.client.app, role.guild.id, person_of(interaction.user), role.id)
        await reply.send(f"The winner's role is {role.mention}.")


async def move_roles(bot: Fiveby) -> None:
    in_use = [
        (league, server) for league in await service.in_use(bot.app) if (server := bot.get_guild(league.server_id))
    ]
    await where_caught_up(bot, in_use, _move)


async def _move(bot: Fiveby, league: League, server: discord.Guild) -> None:
    paused_until = _PAUSED_UNTIL.of(league.winner_role)
    if time.monotonic() < (paused_until.get(bot.app, league.id) or 0):
        return
    try:
        fault = await _hand_over(bot.app, league, server)
    except DISCORD_ERRORS as error:
        fault = f"Discord did not move the winner's role ({describe(error)}). The bot keeps trying."
        if isinstance(error, discord.Forbidden):
            paused_until.put(bot.app, league.id, time.monotonic() + _PAUSE_AFTER_REFUSAL_SECONDS)
    await service.note_fault(bot.app, league, fault)


async def _hand_over(app: App, league: League, server: discord.Guild) -> str | None:
    """Take the role from earlier winners and give it to the latest. Returns what prevented that, if anything."""
    handover, stuck = await service.handover(app, league), None
    for holding in handover.take:
        role = server.get_role(holding.role_id)
        if role and (fault := _out_of_reach(role)):
            stuck = fault
            continue
        if role:
            await _ask_discord(app, league, holding, role, give=False)
        await service.note_taken(app, league, holding)
    if league.winner_role is None:
        return stuck
    if (role := server.get_role(league.winner_role)) is None:
        return _ROLE_GONE
    if fault := _unfit(role) or _out_of_reach(role):
        return fault
    for holding in handover.give:
        await _ask_discord(app, league, holding, role, give=True)
        await service.note_given(app, league, holding)
    return stuck


async def _ask_discord(app: App, league: League, holding: Holding, role: discord.Role, *, give: bool) -> None:
    await service.note_attempt(app, league, holding)
    with suppress(discord.NotFound):  # they have left the server
        member = await role.guild.fetch_member(holding.discord_id)
        await (member.add_roles if give else member.remove_roles)(role, reason=_REASON)


EXTENSION = Extension(components=[confirm], duties={"Moving winners' roles": move_roles})
