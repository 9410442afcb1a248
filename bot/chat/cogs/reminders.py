"""/remind, and the reminder's buttons."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fiveby
from bot.chat.context import league_of, person_of
from bot.chat.replies import Interaction, answering
from bot.render.reminders import ping_set
from bot.services import reminders


class Reminders(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.app = bot.app
        bot.actions["remind"] = self.press

    @app_commands.command(description="Have the daily reminder ping you when you have not played")
    @app_commands.describe(ping="False stops the pings")
    async def remind(self, interaction: Interaction, ping: bool = True) -> None:
        await self._set_ping(interaction, ping)

    async def press(self, interaction: Interaction, state: str) -> None:
        await self._set_ping(interaction, state == "on")

    async def _set_ping(self, interaction: Interaction, wanted: bool) -> None:
        async with answering(interaction, private=True) as reply:
            league = await league_of(interaction)
            await reminders.set_ping(self.app, league, person_of(interaction.user), wanted)
            await reply.send(ping_set(league, wanted))


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Reminders(bot))
