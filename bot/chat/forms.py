"""Forms (Discord's modals) that carry their state in their id, as buttons do, and so work after a restart."""

import logging
import secrets
from contextlib import suppress
from typing import Any, cast

import discord

from bot.chat.replies import DISCORD_ERRORS, Interaction, RefusedError, describe

log = logging.getLogger(__name__)
_PREFIX = "form"


async def open_form(
    interaction: Interaction, title: str, fields: list[discord.ui.Item[Any]], action: str, *arguments: object
) -> None:
    """Show a form, which must be the interaction's first response. Submitting it calls `bot.actions[action]`."""
    unique = f"{_PREFIX}-{secrets.token_hex(4)}"  # a phone may keep showing the first form that had an id
    form = discord.ui.Modal(title=title, custom_id=":".join(map(str, (unique, action, *arguments))))
    for field in fields:
        form.add_item(field)
    form.stop()  # so that the library need not remember it
    try:
        await interaction.response.send_modal(form)
    except DISCORD_ERRORS as error:  # Discord itself tells the member that their press failed
        log.warning("Discord did not take a form (%s)", describe(error))


async def submit_form(interaction: Interaction) -> None:
    """Call the form's action with its arguments, and then with what was typed in each field."""
    data = cast(dict[str, Any], interaction.data)
    _, action, *arguments = data["custom_id"].split(":")
    if action not in interaction.client.actions:
        return
    typed = [label["component"]["value"] for label in data["components"] if "component" in label]
    with suppress(RefusedError):
        await interaction.client.actions[action](interaction, *arguments, *typed)
