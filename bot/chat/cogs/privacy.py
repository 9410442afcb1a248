"""/privacy."""

import json

import discord
from discord import app_commands

from bot.chat.components import button
from bot.chat.context import league_of, person_of
from bot.chat.extension import Extension
from bot.chat.replies import Interaction, answering
from bot.chat.uploads import Upload
from bot.render import words
from bot.services import privacy
from storage.backups import KEPT_FOR

_WARNING = (
    "This deletes your results, your grids and challenges, your name and your part of the skill model. It cannot be "
    "undone, and a scan will not bring them back. `/privacy export` gives you a copy first."
)


group = app_commands.Group(name="privacy", description="See or delete what the bot holds about you")


@group.command(description="Get a file of everything that this server's league holds about you")
async def export(interaction: Interaction) -> None:
    async with answering(interaction, private=True) as reply:
        held = await privacy.export(interaction.client.app, await league_of(interaction), person_of(interaction.user))
        data = json.dumps(held, default=str, indent=1, ensure_ascii=False).encode()
        await reply.send(
            f"Here is what this league holds about you, with {words.count(len(held['times']), 'result')}.",
            files=[Upload(data, "fiveby-my-data.json")],
        )


@group.command(description="Delete your results and everything else about you")
async def forget(interaction: Interaction) -> None:
    async with answering(interaction, private=True) as reply:
        await league_of(interaction)
        buttons = [
            confirm_forget(label, interaction.user.id, scope)
            for label, scope in (("Yes, forget me here", "here"), ("In every server", "everywhere"))
        ]
        await reply.send(_WARNING, buttons=buttons)


@button("forget", discord.ButtonStyle.danger)
async def confirm_forget(interaction: Interaction, owner: int, scope: str) -> None:
    async with answering(interaction, update=True) as reply:
        if owner != interaction.user.id:
            await reply.refuse("That button is someone else's.")
            return
        deleted = await privacy.forget(
            interaction.client.app, await league_of(interaction), person_of(interaction.user)
        )
        if scope == "everywhere":
            await privacy.forget_everywhere(interaction.client.app, interaction.user.id)
        await reply.send(
            f"Done: you and your {words.count(deleted, 'result')} are gone from this league"
            f"{', and from every other' if scope == 'everywhere' else ''}. Backups age out within "
            f"{KEPT_FOR.days} days. Posting a new result starts afresh."
        )


EXTENSION = Extension(commands=[group], components=[confirm_forget])
