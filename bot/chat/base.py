"""The part of the client that answering an interaction needs. The client imports `replies`, which imports this."""

from collections.abc import Awaitable, Callable

from discord.ext import commands

from bot.chat.limits import Limits
from bot.services.app import App


class BaseBot(commands.AutoShardedBot):
    app: App
    limits: Limits
    actions: dict[str, Callable[..., Awaitable[None]]]  # what each kind of ActionButton does
