"""/privacy."""

import io
import json

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.buttons import ActionButton
from bot.chat.client import Fiveby
from bot.chat.context import league_of, person_of
from bot.chat.replies import Interaction, answering
from bot.render import words
from bot.services import privacy
from storage.backups import KEPT_FOR

_WARNING = (
    "This deletes your times, your grids, your name and your part of the skill model. It cannot be undone, and a scan "
    "will not bring them back. `/privacy export` gives you a copy first."
)


class Privacy(commands.GroupCog, name="privacy", description="See or delete what the bot holds about you"):
    def __init__(self, bot: Fiveby) -> None:
        self.app = bot.app
        bot.actions["forget"] = self.confirm_forget

    @app_commands.command(description="Get a file of everything that this server's league holds about you")
    async def export(self, interaction: Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            held = await privacy.export(self.app, await league_of(interaction), person_of(interaction.user))
            data = json.dumps(held, default=str, indent=1, ensure_ascii=False).encode()
            await reply.send(
                f"Here is what this league holds about you, with {words.count(len(held['times']), 'time')}.",
                files=[discord.File(io.BytesIO(data), "fiveby-my-data.json")],
            )

    @app_commands.command(description="Delete your times and everything else about you")
    async def forget(self, interaction: Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await league_of(interaction)
            buttons = [
                ActionButton.of(label, "forget", interaction.user.id, scope, style=discord.ButtonStyle.danger)
                for label, scope in (("Yes, forget me here", "here"), ("In every server", "everywhere"))
            ]
            await reply.send(_WARNING, buttons=buttons)

    async def confirm_forget(self, interaction: Interaction, owner: str, scope: str) -> None:
        async with answering(interaction, update=True) as reply:
            if int(owner) != interaction.user.id:
                await reply.refuse("That button is someone else's.")
                return
            deleted = await privacy.forget(self.app, await league_of(interaction), person_of(interaction.user))
            if scope == "everywhere":
                await privacy.forget_everywhere(self.app, interaction.user.id)
            await reply.send(
                f"Done: you and your {words.count(deleted, 'time')} are gone from this league"
                f"{', and from every other' if scope == 'everywhere' else ''}. Backups age out within "
                f"{KEPT_FOR.days} days. Posting a new time starts afresh."
            )


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Privacy(bot))
