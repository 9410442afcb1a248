"""Giving a Discord role to the latest winner. Anyone can claim a fast time, so the role must grant no permissions."""

import time
from contextlib import suppress

import discord

from bot.chat.base import BaseBot
from bot.chat.replies import DISCORD_ERRORS, describe
from bot.errors import UserError
from bot.services import winners
from storage.leagues import League
from storage.winners import Holding

_PAUSE_AFTER_REFUSAL_SECONDS = 900  # Discord blocks an IP address whose requests are refused too often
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


class WinnerRole:
    def __init__(self, bot: BaseBot) -> None:
        self._bot, self._app = bot, bot.app
        self._paused_until: dict[tuple[int, int | None], float] = {}  # by league and role

    async def move(self, league: League) -> None:
        server, key = self._bot.get_guild(league.server_id), (league.id, league.winner_role)
        if server is None or time.monotonic() < self._paused_until.get(key, 0):
            return
        try:
            fault = await self._hand_over(league, server)
        except DISCORD_ERRORS as error:
            fault = f"Discord did not move the winner's role ({describe(error)}). The bot keeps trying."
            if isinstance(error, discord.Forbidden):
                self._paused_until[key] = time.monotonic() + _PAUSE_AFTER_REFUSAL_SECONDS
        await winners.note_fault(self._app, league, fault)

    async def _hand_over(self, league: League, server: discord.Guild) -> str | None:
        """Take the role from earlier winners and give it to the latest. Returns what prevented that, if anything."""
        handover, stuck = await winners.handover(self._app, league), None
        for holding in handover.take:
            role = server.get_role(holding.role_id)
            if role and (fault := _out_of_reach(role)):
                stuck = fault
                continue
            if role:
                await self._ask_discord(league, holding, role, give=False)
            await winners.note_taken(self._app, league, holding)
        if league.winner_role is None:
            return stuck
        if (role := server.get_role(league.winner_role)) is None:
            return _ROLE_GONE
        if fault := _unfit(role) or _out_of_reach(role):
            return fault
        for holding in handover.give:
            await self._ask_discord(league, holding, role, give=True)
            await winners.note_given(self._app, league, holding)
        return stuck

    async def _ask_discord(self, league: League, holding: Holding, role: discord.Role, *, give: bool) -> None:
        await winners.note_attempt(self._app, league, holding)
        with suppress(discord.NotFound):  # they have left the server
            member = await role.guild.fetch_member(holding.discord_id)
            await (member.add_roles if give else member.remove_roles)(role, reason=_REASON)
