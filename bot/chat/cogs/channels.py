"""/admin channels."""

import discord
from discord import app_commands

from bot.chat.components import button
from bot.chat.context import person_of, server_of
from bot.chat.extension import Extension
from bot.chat.permissions import channel_of, faults_in_other_channels
from bot.chat.replies import Interaction, answering
from bot.render.admin import channels_page
from bot.services import channels


@app_commands.command(name="channels", description="List the channels that the league reads, or add or remove one")
@app_commands.describe(add="Read this channel too. Reports stay where they are", remove="Stop reading this one")
async def channels_(
    interaction: Interaction, add: discord.TextChannel | None = None, remove: discord.TextChannel | None = None
) -> None:
    await _change(interaction, add.id if add else None, remove.id if remove else None, update=False)


@button("remove-channel", admin=True)
async def remove_gone(interaction: Interaction, channel_id: int) -> None:
    """A channel that has been deleted cannot be picked in the command."""
    await _change(interaction, None, channel_id, update=True)


async def _change(interaction: Interaction, add: int | None, remove: int | None, *, update: bool) -> None:
    async with answering(interaction, private=True, update=update) as reply:
        bot = interaction.client
        league = await channels.change(bot.app, server_of(interaction), person_of(interaction.user), add, remove)
        bot.recorder.listen_to(league)
        gone = [each.id for each in league.other_channels if not channel_of(bot, league, each.id)]
        await reply.send(
            channels_page(league, faults_in_other_channels(bot, league)),
            buttons=[remove_gone(f"Remove {channel_id}", channel_id) for channel_id in gone],
        )


EXTENSION = Extension(admin_commands=[channels_], components=[remove_gone])
