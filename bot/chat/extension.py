"""Extension: all that one part of the bot adds to Discord. A cog module declares it as EXTENSION."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.chat.components import Component
from bot.config import Settings
from bot.services.app import App
from bot.services.recording import Outcome
from storage.leagues import League

if TYPE_CHECKING:
    from bot.chat.client import Fiveby

Command = app_commands.Command[Any, ..., Any]
# Records the results in another bot's message, whether it has just arrived or comes from the channel's history.
AppReader = Callable[[League, discord.Message], Awaitable[list[Outcome]]]


class ImageReader:
    """Finds the times in posted images, and puts them in `storage.images`, from where they are recorded.

    This one reads none. A feature may replace it.
    """

    def why_off(self, league: League) -> str | None:
        """Why this league's images are not read. None if they are."""
        return "This bot reads no images. Use `/time`."

    async def has_unread(self, league: League, message: discord.Message) -> bool:
        return False

    async def read(self, league: League, message: discord.Message, *, is_live: bool, by_author: bool) -> list[str]:
        """Read those of a message's images that are unread. Returns why any could not be."""
        return []

    def is_reading(self, message_id: int) -> bool:
        return False

    async def close(self) -> None:
        """Stop all reading."""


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
    image_reader: Callable[["Fiveby"], ImageReader] | None = None
    # By the other bot's user id. Messages from any bot that has no reader are ignored.
    app_readers: Mapping[int, Callable[["Fiveby"], AppReader]] = field(default_factory=dict)
    is_offered: Callable[[Settings], bool] = lambda _: True  # if not, only the buttons already posted still work
