"""Reading what was posted, edited or deleted while the bot was not listening."""

import asyncio
import logging
from bisect import bisect
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import datetime, timedelta
from http import HTTPStatus
from itertools import groupby

import discord
from discord.utils import snowflake_time, time_snowflake

from bot.chat.permissions import readable_channels
from bot.chat.recorder import Recorder, channel_id_of
from bot.chat.replies import DISCORD_ERRORS, describe
from bot.services import channels, leagues
from bot.services.app import App
from storage.errors import StorageError
from storage.leagues import Channel, League

log = logging.getLogger(__name__)
# Discord replays no edits or deletes, so this much before the last message seen is read again.
LOOK_BACK = timedelta(hours=48)
SERVERS_AT_ONCE = 3  # keeps a restart far below Discord's 50 requests a second
Place = discord.TextChannel | discord.Thread
_UNAVAILABLE = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.NOT_IMPLEMENTED)
# If this many posts in a row are gone, with no message left between them, the channel was tidied and their times stay.
CLEARED_FROM = 3


class CatchUp:
    def __init__(self, app: App, client: discord.Client, recorder: Recorder) -> None:
        self._app, self._client, self._recorder = app, client, recorder
        self._turns = asyncio.Semaphore(SERVERS_AT_ONCE)
        self._under_way: set[int] = set()
        self._newest: dict[tuple[int, int], int] = {}  # the newest message read by league and channel, not yet saved
        self._shut_out_of: set[int] = set()  # channels that could not be read, and have not been caught up with since

    def is_done(self, league: League) -> bool:
        """Whether there is nothing more that could be read."""
        return not (self._is_behind(league) and self._readable(league))

    def saw(self, league: League, message: discord.Message) -> None:
        """Note a live message. It advances the saved reading position only if nothing before it was missed."""
        if not self._is_behind(league) and (channel_id := channel_id_of(message)) not in self._shut_out_of:
            self._advance(league, channel_id, message.id)

    async def save(self) -> None:
        if newest := self._newest:
            self._newest = {}
            await channels.mark_read(self._app, newest)

    async def everywhere(self) -> None:
        # The command line can change a league's games and channels under a running bot.
        for league in await leagues.on_discord(self._app):
            known = self._recorder.leagues.get(league.server_id)
            if known and known.channel_id == league.channel_id:
                self._recorder.listen_to(league)
                if league.channel_ids - known.channel_ids:
                    self._recorder.fall_behind(league.server_id)
        for league in self._recorder.leagues.values():
            readable = self._readable(league)
            self._shut_out_of.update(league.channel_ids.difference(readable))
            if not readable or self._shut_out_of.intersection(readable):
                self._recorder.fall_behind(league.server_id)
        await asyncio.gather(*map(self.server, list(self._recorder.behind)))

    async def server(self, server_id: int) -> None:
        league = self._recorder.leagues.get(server_id)
        if not (league and self._is_behind(league) and self._readable(league)) or server_id in self._under_way:
            return
        self._under_way.add(server_id)
        self._recorder.begin_catching_up(server_id)
        done = False
        try:
            async with self._turns:
                await self._read(await leagues.choose(self._app, server_id))
            done = True
        except (StorageError, *DISCORD_ERRORS) as error:
            log.warning(
                "Catching up in server %d failed, and is tried again in a minute: %s", server_id, describe(error)
            )
        finally:
            self._under_way.discard(server_id)
            if not done:
                self._recorder.fall_behind(server_id)

    async def _read(self, league: League) -> None:
        readable = self._readable(league)
        self._shut_out_of.update(league.channel_ids.difference(readable))
        for stored in league.channels:
            if stored.id in readable and league.set_up_at:
                await self._read_channel(league, league.set_up_at, stored, readable[stored.id])
                self._shut_out_of.discard(stored.id)

    async def _read_channel(
        self, league: League, set_up_at: datetime, stored: Channel, channel: discord.TextChannel
    ) -> None:
        since = (snowflake_time(stored.read_up_to) if stored.read_up_to else set_up_at) - LOOK_BACK
        since = max(since, stored.reads_from or since)
        newest = 0
        for place in await places_in(channel, since):
            async for message in messages_in(self._app, self._recorder, league, place, time_snowflake(since)):
                explain = message.created_at >= set_up_at
                await self._recorder.record_and_answer(league, message, explain=explain, is_live=False)
                newest = max(newest, message.id)
        if newest and league.server_id not in self._recorder.behind:
            self._advance(league, channel.id, newest)

    def _advance(self, league: League, channel_id: int, message_id: int) -> None:
        self._newest[league.id, channel_id] = max(self._newest.get((league.id, channel_id), 0), message_id)

    def _is_behind(self, league: League) -> bool:
        return league.server_id in self._recorder.behind or league.server_id in self._under_way

    def _readable(self, league: League) -> dict[int, discord.TextChannel]:
        return readable_channels(self._client, league) if self._client.intents.message_content else {}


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
    missing, surviving = await channels.known_messages(app, place.id, after), []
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
        known for known in await channels.known_messages(app, place.id, max(earlier, default=0)) if known <= after
    }
    runs = [list(run) for _, run in groupby(sorted(missing | gone_before), lambda gone: bisect(surviving, gone))]
    cleared = {gone for run in runs if len(run) >= CLEARED_FROM for gone in run}
    await recorder.untrack(league, cleared)
    await recorder.withdraw(league, missing - cleared)
