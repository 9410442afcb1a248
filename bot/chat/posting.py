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

    It notifies nobody, unless it has `pings`.
    """
    try:
        if since and await find_posted(channel, card.title, since):
            return
        embed, files = embed_of(card, pictures)
        for start in range(0, len(pings) or 1, PINGS_IN_A_MESSAGE):
            users = [discord.Object(each) for each in pings[start : start + PINGS_IN_A_MESSAGE]]
            await channel.send(
                " ".join(f"<@{user.id}>" for user in users) or None,
                embeds=[] if start else [embed],
                files=[] if start else files,
                view=view_of([] if start else buttons),
                allowed_mentions=discord.AllowedMentions(users=users),  # the client's own setting bars every other kind
                nonce=nonce_of(channel, f"{card.title} {start}"),
                silent=not users,
            )
    except DISCORD_ERRORS as error:
        raise NotPostedError(
            f"Discord did not take the message ({describe(error)}). It is tried every minute."
        ) from None


def nonce_of(channel: discord.TextChannel, subject: str) -> str:
    """Discord drops a second message with the same nonce, but only for a few minutes."""
    return hashlib.sha256(f"{channel.id} {subject}".encode()).hexdigest()[:_NONCE_LENGTH]


async def find_posted(channel: discord.TextChannel, title: str, since: datetime) -> discord.Message | None:
    """The bot's unprompted message with this title, if it has posted one since then."""
    async for message in channel.history(limit=None, after=since - _CLOCK_SKEW):
        is_unprompted = message.author.id == channel.guild.me.id and not message.interaction_metadata
        if is_unprompted and any(embed.title == title for embed in message.embeds):
            return message
    return None
