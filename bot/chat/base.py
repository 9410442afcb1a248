"""The part of the Discord client that answering an interaction needs. It is apart to avoid an import cycle."""

from collections.abc import Awaitable, Callable

from discord.ext import commands

from bot.chat.limits import Limits
from bot.services.app import App


class BaseBot(commands.AutoShardedBot):
    app: App
    limits: Limits
    actions: dict[str, Callable[..., Awaitable[None]]]  # the handlers of buttons, menus and forms, by action name
