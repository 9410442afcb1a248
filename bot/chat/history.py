"""Reading a channel's past messages, and noticing which recorded ones have been deleted."""

from bisect import bisect
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import datetime
from http import HTTPStatus
from itertools import groupby

import discord

from bot.chat.recorder import Recorder
from bot.services import read_positions
from bot.services.app import App
from storage.leagues import League

Place = discord.TextChannel | discord.Thread
_UNAVAILABLE = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.NOT_IMPLEMENTED)
# If this many posts in a row are gone, with no message left between them, the channel was tidied and their times stay.
CLEARED_FROM = 3


async def places_in(channel: discord.TextChannel, active_since: datetime | None = None) -> list[Place]:
    """The channel and its threads, each of which has a history of its own."""
    places: list[Place] = [channel, *channel.threads]
    try:
        async for thread in channel.archived_threads(limit=None):  # the latest archived come first
            if active_since and thread.archive_timestamp < active_since:
                break
            places.append(thread)
    except discord.HTTPException as error:
        if error.status not in _UNAVAILABLE:
            raise
    return places


async def messages_in(
    app: App,
    recorder: Recorder,
    league: League,
    place: Place,
    after: int,
    on_missing: Callable[[set[int]], Awaitable[None]] | None = None,
) -> AsyncIterator[discord.Message]:
    """Yield the messages after the id `after`, oldest first.

    At the end, any stored post that was not among them must have been deleted. Their ids go to `on_missing`. Without it
    their times are withdrawn, unless they look deleted in bulk.
    """
    missing, surviving = await read_positions.known_messages(app, place.id, after), []
    try:
        async for message in place.history(limit=None, after=discord.Object(after), oldest_first=True):
            missing.discard(message.id)
            if missing and not on_missing:
                surviving.append(message.id)
            yield message
    except (discord.Forbidden, discord.NotFound):
        if isinstance(place, discord.Thread):  # private, or just deleted
            return
        raise
    # Without Read Message History, Discord gives an empty list and no error.
    if not missing or not place.permissions_for(place.guild.me).read_message_history:
        return
    if on_missing:
        await on_missing(missing)
        return
    # A bulk deletion may have begun before the part that was read.
    earlier = [message.id async for message in place.history(limit=1, before=discord.Object(after + 1))]
    gone_before = {
        known for known in await read_positions.known_messages(app, place.id, max(earlier, default=0)) if known <= after
    }
    runs = [list(run) for _, run in groupby(sorted(missing | gone_before), lambda gone: bisect(surviving, gone))]
    cleared = {gone for run in runs if len(run) >= CLEARED_FROM for gone in run}
    await recorder.let_go(league, cleared)
    await recorder.withdraw(league, missing - cleared)
