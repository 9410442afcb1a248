"""The Discord client."""

import logging
import pkgutil
import ssl
from contextlib import suppress
from functools import cache
from pathlib import Path

import aiohttp
import certifi
import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.base import BaseBot
from bot.chat.buttons import Action, ActionButton
from bot.chat.catch_up import CatchUp
from bot.chat.forms import submit_form
from bot.chat.limits import Limits
from bot.chat.menus import ActionMenu
from bot.chat.permissions import invite_url
from bot.chat.recorder import Recorder
from bot.chat.replies import Interaction, RefusedError, answering
from bot.errors import UserError
from bot.services.app import App

log = logging.getLogger(__name__)
_NO_BOT_USER = "This app was added without its bot, so it cannot see any channel. An admin can add the bot here:"


class Tree(app_commands.CommandTree[BaseBot]):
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
        log.warning("A command could not be started: %s", error)
        with suppress(RefusedError):
            async with answering(interaction):
                raise UserError("That command or one of its options is out of date. Reload Discord and try again.")


@cache
def _trusted_roots() -> ssl.SSLContext:
    """The system's certificates, and certifi's too, since python.org's Python for macOS comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class Fiveby(BaseBot, commands.AutoShardedBot):  # the second base is redundant, but is public API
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
        self.actions: dict[str, Action] = {}
        self.recorder = Recorder(app, self)
        self.catch_up = CatchUp(app, self, self.recorder)
        self.connected_shards: set[int] = set()

    async def setup_hook(self) -> None:
        await self.recorder.load()
        self.add_dynamic_items(ActionButton, ActionMenu)
        for module in pkgutil.iter_modules([str(Path(__file__).with_name("cogs"))], f"{__package__}.cogs."):
            await self.load_extension(module.name)
        await self.tree.sync()

    async def close(self) -> None:
        await self.recorder.screenshots.close()
        await super().close()

    async def on_message(self, _: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_interaction(self, interaction: Interaction, /) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await submit_form(interaction)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.connected_shards.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.connected_shards.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.connected_shards.discard(shard_id)

    def shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self.shard_count or 1)
