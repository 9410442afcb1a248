"""Buttons that carry their state in their id, and so work after a restart."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self, cast

import discord

from bot.chat.replies import Interaction, RefusedError

Action = Callable[..., Awaitable[None]]  # takes the interaction, then the button's arguments as text


class ActionButton(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=r"do:[a-z-]+(?::[^:]*)*"):
    """Pressing it calls the function that a cog has put in `bot.actions`. Anyone who sees it can press it."""

    @classmethod
    def of(
        cls,
        label: str,
        action: str,
        *arguments: object,
        style: discord.ButtonStyle = discord.ButtonStyle.secondary,
        disabled: bool = False,
    ) -> Self:
        custom_id = ":".join(map(str, ("do", action, *arguments)))
        return cls(discord.ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled))

    @classmethod
    async def from_custom_id(
        cls, _: discord.Interaction[Any], __: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        _, action, *arguments = self.custom_id.split(":")
        if action not in cast(Interaction, interaction).client.actions:
            return
        with suppress(RefusedError):
            await cast(Interaction, interaction).client.actions[action](interaction, *arguments)
