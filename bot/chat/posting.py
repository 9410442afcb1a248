"""Posting in a league's channel unprompted: once, and only when the bot has read every time posted so far."""

import hashlib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, TypeVar

import discord

from bot.chat.embeds import NO_PICTURES, Pictures, embed_of
from bot.chat.permissions import TO_REPORT, channel_of, fault_in
from bot.chat.replies import DISCORD_ERRORS, describe, view_of
from bot.errors import UserError
from bot.render.card import Card
from bot.tasks import for_each
from storage.leagues import League

if TYPE_CHECKING:
    from bot.chat.client import Fiveby

Due = TypeVar("Due")
LEAGUES_AT_ONCE = 3  # at two requests each, far below Discord's 50 a second
PINGS_IN_A_MESSAGE = 80  # what fits in 2,000 characters
_CLOCK_SKEW = timedelta(minutes=10)
_NONCE_LENGTH = 25  # Discord's limit


class NotPostedError(UserError):
    """The bot may not post in the channel, or Discord refused. What was due stays due."""


async def where_caught_up(
    bot: "Fiveby", due: Iterable[tuple[League, Due]], job: Callable[["Fiveby", League, Due], Awaitable[None]]
) -> None:
    """Run a job for each league, a few at once, unless some of its times may still be unread."""

    async def run(each: tuple[League, Due]) -> None:
        if bot.is_up_to_date(each[0]):
            await job(bot, *each)

    await for_each(due, run, at_once=LEAGUES_AT_ONCE)


def channel_to_post_in(bot: discord.Client, league: League) -> discord.TextChannel:
    channel = channel_of(bot, league)
    if (fault := fault_in(channel, TO_REPORT)) or channel is None:
        raise NotPostedError(fault)
    return channel


async def post_once(
    channel: discord.TextChannel,
    card: Card,
    pictures: Pictures = NO_PICTURES,
    *,
    since: datetime | None,
    buttons: Sequence[discord.ui.Item[Any]] = (),
    pings: Sequence[int] = (),
) -> None:
    """Post a card unless its title has been posted `since` then, as it may have been just before a crash.

    It notifies nobody, unless it has `pings`. Those that do not fit follow it, and a second try sends any still owed.
    """
    try:
        posted = await find_posted(channel, card.title, since) if since else None
        if posted is None:
            embed, files = embed_of(card, pictures)
            first, pings = pings[:PINGS_IN_A_MESSAGE], pings[PINGS_IN_A_MESSAGE:]
            await _send(channel, card.title, first, embed=embed, files=files, view=view_of(buttons))
        elif pings:
            pinged = await _pinged_from(channel, posted)
            pings = [each for each in pings if each not in pinged]
        for start in range(0, len(pings), PINGS_IN_A_MESSAGE):
            await _send(channel, f"{card.title} {pings[start]}", pings[start : start + PINGS_IN_A_MESSAGE])
    except DISCORD_ERRORS as error:
        raise NotPostedError(
            f"Discord did not take the message ({describe(error)}). It is tried every minute."
        ) from None


async def _send(channel: discord.TextChannel, subject: str, pings: Sequence[int], **parts: Any) -> None:
    users = [discord.Object(each) for each in pings]
    await channel.send(
        " ".join(f"<@{user.id}>" for user in users) or None,
        allowed_mentions=discord.AllowedMentions(users=users),  # the client's own setting bars every other kind
        nonce=nonce_of(channel, subject),
        silent=not users,
        **parts,
    )


async def _pinged_from(channel: discord.TextChannel, first: discord.Message) -> set[int]:
    """Whom the bot has pinged unprompted, in this message and those after it."""
    later = [message async for message in channel.history(limit=None, after=first) if _is_unprompted(channel, message)]
    return {user for message in (first, *later) for user in message.raw_mentions}


def _is_unprompted(channel: discord.TextChannel, message: discord.Message) -> bool:
    return message.author.id == channel.guild.me.id and not (message.interaction_metadata or message.reference)


def nonce_of(channel: discord.TextChannel, subject: str) -> str:
    """Discord drops a second message with the same nonce, but only for a few minutes."""
    return hashlib.sha256(f"{channel.id} {subject}".encode()).hexdigest()[:_NONCE_LENGTH]


async def find_posted(
    channel: discord.TextChannel, title: str, since: datetime, before: discord.Object | None = None
) -> discord.Message | None:
    """The bot's unprompted message with this title, if it has posted one since then."""
    async for message in channel.history(limit=None, after=since - _CLOCK_SKEW, before=before):
        if _is_unprompted(channel, message) and any(embed.title == title for embed in message.embeds):
            return message
    return None
