"""/help."""

from discord import app_commands

from bot.chat.context import server_of
from bot.chat.extension import Extension
from bot.chat.replies import Interaction, answering
from bot.render.help import help_page
from bot.services import games, leagues


@app_commands.command(description="How to use fiveby")
async def help(interaction: Interaction) -> None:
    bot = interaction.client
    async with answering(interaction, private=True) as reply:
        league = await leagues.choose(bot.app, server_of(interaction))
        await reply.send(
            help_page(
                league.channel_id,
                [each.help for each in bot.offered],
                reads_messages=bot.intents.message_content,
                privacy_url=bot.app.settings.fiveby_privacy_url,
                games=games.followed(league),
            )
        )


EXTENSION = Extension(commands=[help])
