"""Posting the welcome message, once in each channel that a league is set up in."""

import discord

from bot.chat.base import BaseBot
from bot.chat.embeds import embed_of
from bot.chat.permissions import TO_REPORT, fault_in
from bot.chat.posting import nonce_of
from bot.chat.replies import DISCORD_ERRORS
from bot.render.welcome import welcome_card
from bot.services import leagues
from storage.leagues import League


async def welcome(bot: BaseBot, league: League, channel: discord.TextChannel) -> bool:
    """Post the welcome unless it has been posted. Returns whether the channel now has it."""
    if league.welcomed_in == channel.id:
        return True
    if fault_in(channel, TO_REPORT):
        return False
    embed, _ = embed_of(welcome_card(league, reads_messages=bot.intents.message_content))
    try:
        await channel.send(embed=embed, nonce=nonce_of(league, f"welcome {channel.id}"))
    except DISCORD_ERRORS:
        return False
    await leagues.note_welcome(bot.app, league, channel.id)
    return True
