"""Extension: all that one part of the bot adds to Discord. A cog module declares it as EXTENSION."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from discord import app_commands
from discord.ext.commands import Cog

from bot.chat.components import Component
from bot.config import Settings
from bot.services.app import App

if TYPE_CHECKING:
    from bot.chat.client import Fiveby

Command = app_commands.Command[Any, ..., Any]


@dataclass(frozen=True)
class Extension:
    commands: Sequence[Command | app_commands.Group | app_commands.ContextMenu] = ()
    admin_commands: Sequence[Command] = ()  # these go under /admin, which checks the user's permission
    components: Sequence[Component[...]] = ()  # its buttons, menus and forms
    listeners: Sequence[Callable[["Fiveby"], Cog]] = ()  # cogs, for gateway events and background tasks
    # Each runs once a minute, and must work out for itself what is due. Its name appears in the log if it fails.
    duties: Mapping[str, Callable[["Fiveby"], Awaitable[None]]] = field(default_factory=dict)
    help: Mapping[str, Sequence[str]] = field(default_factory=dict)  # a few words on each command, by heading
    # Entered before the bot connects and left when it stops, for what must run even while Discord is down.
    lifespan: Callable[[App], AbstractAsyncContextManager[object]] = nullcontext
    is_offered: Callable[[Settings], bool] = lambda _: True  # if not, only the buttons already posted still work
