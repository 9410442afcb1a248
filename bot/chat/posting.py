"""Guards against posting a scheduled message twice, as could happen if the bot dies just after sending it."""

import hashlib
from datetime import datetime, timedelta

import discord

from storage.leagues import League

_CLOCK_SKEW = timedelta(minutes=10)
_NONCE_LENGTH = 25  # Discord's limit


def nonce_of(league: League, subject: str) -> str:
    """Discord drops a second message with the same nonce, but only for a few minutes."""
    return hashlib.sha256(f"{league.server_id} {subject}".encode()).hexdigest()[:_NONCE_LENGTH]


async def is_posted(channel: discord.TextChannel, title: str, since: datetime) -> bool:
    """Whether the bot has posted an embed with this title."""
    async for message in channel.history(limit=None, after=since - _CLOCK_SKEW):
        is_scheduled = message.author.id == channel.guild.me.id and not message.interaction_metadata  # not a reply
        if is_scheduled and any(embed.title == title for embed in message.embeds):
            return True
    return False
