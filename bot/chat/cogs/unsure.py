"""/unsure and /admin unsure: the messages that may hold a time but were not counted, to record or dismiss in bulk."""

from typing import Any

import discord
from discord import app_commands

from bot.chat.components import button
from bot.chat.context import NOT_ADMIN, is_admin, league_of, person_of
from bot.chat.extension import Extension
from bot.chat.replies import Interaction, answering
from bot.errors import UserError
from bot.render import unsure as text
from bot.services import unsure
from bot.services.members import Person
from bot.services.unsure import Uncounted

_EVERYONE = 0  # in a button's id, in place of a Discord user's


@app_commands.command(name="unsure", description="Your messages that may hold a time but were not counted")
async def list_own(interaction: Interaction) -> None:
    await _list(interaction, person_of(interaction.user))


@app_commands.command(
    name="unsure", description="Messages that may hold a time but were not counted, to record in bulk"
)
@app_commands.describe(member="Whose to list; without it, a count for each member")
async def list_anyones(interaction: Interaction, member: discord.User | None = None) -> None:
    await _list(interaction, person_of(member) if member else None)


async def _list(interaction: Interaction, whose: Person | None) -> None:
    async with answering(interaction, private=True) as reply:
        league = await league_of(interaction)
        uncounted = await unsure.uncounted(interaction.client.app, league, whose)
        shown = text.listing(uncounted, league.server_id, whose.name) if whose else text.by_member(uncounted)
        await reply.send(shown, buttons=settling_buttons(uncounted, whose))


def settling_buttons(uncounted: Uncounted, whose: Person | None = None) -> list[discord.ui.Item[Any]]:
    """The "Record all" and "Dismiss" buttons. They do not affect messages posted after the list was shown."""
    scope = whose.discord_id if whose else _EVERYONE, uncounted.newest
    record = settle(f"Record all {len(uncounted.unsure):,} unsure", True, *scope)
    record.style = discord.ButtonStyle.success
    return [record, settle("Dismiss them", False, *scope)] if uncounted.unsure else []


@button("settle")
async def settle(interaction: Interaction, accept: bool, whose: int, newest: int) -> None:
    async with answering(interaction, update=True) as reply:
        if whose != interaction.user.id and not is_admin(interaction):
            raise UserError(NOT_ADMIN)
        league, actor = await league_of(interaction), person_of(interaction.user)
        counts = await unsure.settle_all(interaction.client.app, league, actor, whose or None, newest, accept=accept)
        await reply.send(text.settled(*counts, accept=accept))


EXTENSION = Extension(
    commands=[list_own],
    admin_commands=[list_anyones],
    components=[settle],
    help={"Your results": ["`/unsure` missed ones"]},
)
