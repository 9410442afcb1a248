"""The Discord client."""

import logging
import ssl
from collections.abc import Awaitable, Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

import aiohttp
import certifi
import discord
from discord import app_commands
from discord.ext import commands

from bot import discovery
from bot.chat.catch_up import CatchUp
from bot.chat.components import Form
from bot.chat.context import NOT_ADMIN, is_admin
from bot.chat.extension import Extension, ImageReader
from bot.chat.limits import Limits
from bot.chat.permissions import invite_url
from bot.chat.recorder import Recorder
from bot.chat.replies import OUT_OF_DATE, Interaction, RefusedError, reason_for, refuse
from bot.services.app import App
from storage.leagues import League

log = logging.getLogger(__name__)
_CORE_COGS = ("listening", "times", "unsure", "standings", "admin", "scan", "linking", "privacy", "help")
_NO_BOT_USER = "This app was added without its bot, so it cannot see any channel. An admin can add the bot here:"


class Tree(app_commands.CommandTree["Fiveby"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """An app that was added without its bot user gets commands, but cannot see the server's channels."""
        bot = interaction.client
        if interaction.guild_id is None or not bot.is_ready() or bot.get_guild(interaction.guild_id):
            return True
        if interaction.type is discord.InteractionType.application_command:
            link = invite_url(interaction.application_id)
            await interaction.response.send_message(f"{_NO_BOT_USER} <{link}>", ephemeral=True)
        return False

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Commands report their own errors, so this handles only a command that could not be started."""
        if isinstance(error, RefusedError):
            return
        if isinstance(error, app_commands.CommandInvokeError):
            await refuse(interaction, reason_for(error.original))
            return
        log.warning("A command could not be started: %s", error)
        await refuse(interaction, OUT_OF_DATE)


class AdminCommands(app_commands.Group):
    def __init__(self) -> None:
        permissions = discord.Permissions(manage_guild=True)
        super().__init__(name="admin", description="Run this server's league", default_permissions=permissions)

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        """A server can show these commands to anyone, so the permission is checked again when one runs."""
        if not is_admin(interaction):
            await refuse(interaction, NOT_ADMIN)
            raise RefusedError
        return True


@cache
def _trusted_roots() -> ssl.SSLContext:
    """The system's certificates, and certifi's too, since python.org's Python for macOS comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class Fiveby(commands.AutoShardedBot):
    def __init__(self, app: App) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(
                guilds=True, guild_messages=True, message_content=app.settings.fiveby_message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            connector=aiohttp.TCPConnector(limit=0, ssl=_trusted_roots()),
            max_messages=None,  # no message cache: raw events are used, and no text stays in memory
        )
        self.app = app
        self.limits = Limits()
        self.connected_shards: set[int] = set()
        declared: list[Extension] = [import_module(f"bot.chat.cogs.{name}").EXTENSION for name in _CORE_COGS]
        declared += discovery.declared("cog", "EXTENSION")
        self.components = [component for each in declared for component in each.components]
        self.offered = [each for each in declared if each.is_offered(app.settings)]
        images = next((each.image_reader(self) for each in self.offered if each.image_reader), ImageReader())
        apps = {user_id: reader(self) for each in self.offered for user_id, reader in each.app_readers.items()}
        self.recorder = Recorder(app, self, images, apps)
        self.catch_up = CatchUp(app, self, self.recorder)

    async def setup_hook(self) -> None:
        await self.recorder.load()
        self.add_dynamic_items(*(each.item_class for each in self.components))
        admin = AdminCommands()
        for extension in self.offered:
            for command in extension.commands:
                self.tree.add_command(command)
            for subcommand in extension.admin_commands:
                admin.add_command(subcommand)
            for listener in extension.listeners:
                await self.add_cog(listener(self))
        self.tree.add_command(admin)
        await self.tree.sync()

    async def close(self) -> None:
        await self.recorder.close()
        await super().close()

    async def on_message(self, message: discord.Message, /) -> None:
        """This replaces the search for prefix commands. A listener beside it would cost each message a second task."""
        if self.intents.message_content and (league := self.recorder.league_reading(message)):
            await self.recorder.record_live(league, message)
            self.catch_up.saw(league, message)

    async def on_interaction(self, interaction: Interaction, /) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            for component in self.components:
                if isinstance(component, Form):
                    await component.answer_if_submitted(interaction)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.connected_shards.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.connected_shards.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.connected_shards.discard(shard_id)

    def is_connected(self) -> bool:
        return len(self.connected_shards) == self.shard_count

    def is_up_to_date(self, league: League) -> bool:
        """Whether every time posted so far has been read. Until then a report could miss some."""
        server = self.get_guild(league.server_id)
        if server is None or server.unavailable or server.shard_id not in self.connected_shards:
            return False
        return self.catch_up.is_done(league)

    def duties(self) -> dict[str, Callable[[], Awaitable[None]]]:
        return {name: partial(duty, self) for each in self.offered for name, duty in each.duties.items()}

    def shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self.shard_count or 1)
