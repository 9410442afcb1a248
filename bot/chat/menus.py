"""Drop-down menus that carry their state in their id, as buttons do, and so work after a restart."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self, cast

import discord
from discord.ui import Select, UserSelect

from bot.chat.replies import Interaction, RefusedError

MOST_OPTIONS = 25  # Discord's limit


class ActionMenu(discord.ui.DynamicItem[Select[Any] | UserSelect[Any]], template=r"pick:[a-z-]+(?::[^:]*)*"):
    """Picking calls the function in `bot.actions` with the menu's arguments, and then with each thing picked."""

    @classmethod
    def of(
        cls, prompt: str, options: Sequence[discord.SelectOption], action: str, *arguments: object, many: bool = False
    ) -> Self:
        most = len(options) if many else 1
        return cls(Select(custom_id=_id(action, arguments), placeholder=prompt, options=[*options], max_values=most))

    @classmethod
    def of_people(cls, prompt: str, action: str, *arguments: object) -> Self:
        """Discord fills this one with the server's members, and lets the user search them."""
        return cls(UserSelect(custom_id=_id(action, arguments), placeholder=prompt))

    @classmethod
    async def from_custom_id(
        cls, _: discord.Interaction[Any], item: discord.ui.Item[Any], __: re.Match[str], /
    ) -> Self:
        return cls(cast(Select[Any] | UserSelect[Any], item))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        _, action, *arguments = self.custom_id.split(":")
        with suppress(RefusedError):
            await cast(Interaction, interaction).client.actions[action](interaction, *arguments, *self.item.values)


def options_in(message: discord.Message | None, action: str) -> list[discord.SelectOption]:
    """What a message's menu for this action offers."""
    rows = [row for row in (message.components if message else []) if isinstance(row, discord.ActionRow)]
    menus = [part for row in rows for part in row.children if isinstance(part, discord.SelectMenu)]
    return [option for menu in menus if menu.custom_id.split(":")[1] == action for option in menu.options]


def _id(action: str, arguments: Sequence[object]) -> str:
    return ":".join(map(str, ("pick", action, *arguments)))
