"""/help."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fiveby
from bot.chat.context import server_of
from bot.chat.replies import Interaction, answering
from bot.render.help import help_page
from bot.services import games, leagues


class Help(commands.Cog):
    @app_commands.command(description="How to use fiveby")
    async def help(self, interaction: Interaction) -> None:
        bot = interaction.client
        async with answering(interaction, private=True) as reply:
            league = await leagues.choose(bot.app, server_of(interaction))
            await reply.send(
                help_page(
                    league.channel_id,
                    reads_messages=bot.intents.message_content,
                    privacy_url=bot.app.settings.fiveby_privacy_url,
                    games=games.followed(league),
                )
            )


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Help())
