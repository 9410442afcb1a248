"""Announcing a league's own Mini in its channel: the day's puzzle, once, and each member's finish."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.chat.client import Fiveby
from bot.chat.embeds import CONTENT_LIMIT, clip
from bot.chat.permissions import TO_REPORT, channel_of, fault_in
from bot.chat.posting import LEAGUES_AT_ONCE, NotPostedError, nonce_of, post_once
from bot.chat.replies import DISCORD_ERRORS, describe, view_of
from bot.features.own_mini import announcements, service, solving
from bot.features.own_mini.announcements import Finish
from bot.features.own_mini.board import play_button
from bot.features.own_mini.view import finish_lines, opening_card
from bot.rules.calendar import opens_at
from bot.tasks import for_each
from storage.errors import StorageError
from storage.leagues import League

log = logging.getLogger(__name__)
PAUSE_SECONDS: float = 2  # finishes this close together share a message, to stay under Discord's rate limit
RETRY_SECONDS: float = 60


async def announce_openings(bot: Fiveby) -> None:
    await for_each(await announcements.owed_openings(bot.app), partial(_announce_opening, bot), at_once=LEAGUES_AT_ONCE)


async def _announce_opening(bot: Fiveby, league: League) -> None:
    """If Discord refuses, the puzzle stays unannounced and the scheduler asks again."""
    channel = _channel(bot, league)
    if channel is None or (opening := await announcements.opening(bot.app, league)) is None:
        return
    since = opens_at(opening.day, service.game_of(league))
    try:
        await post_once(channel, opening_card(opening), since=since, buttons=[play_button("Play", opening.day)])
    except NotPostedError as error:
        log.warning("Server %d's puzzle is waiting: %s", league.server_id, error)
    else:
        await announcements.settle_opening(bot.app, opening)


async def keep_announcing_finishes(bot: Fiveby) -> None:
    """Announce finishes until cancelled, including those made in a browser and those from before a restart."""
    while True:
        solving.finished(bot.app).clear()
        try:
            await asyncio.gather(*(_announce(bot, *owed) for owed in await announcements.owed_finishes(bot.app)))
        except Exception as error:
            log.error("Announcing finishes failed: %s", error, exc_info=not isinstance(error, StorageError))
        await asyncio.sleep(PAUSE_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(RETRY_SECONDS):
                await solving.finished(bot.app).wait()


async def _announce(bot: Fiveby, league: League, finishes: list[Finish]) -> None:
    if (channel := _channel(bot, league)) is None:
        return
    ids, lines = [finish.sheet.id for finish in finishes], clip(finish_lines(finishes), CONTENT_LIMIT)
    view = view_of([play_button("Play", bot.app.today_in(service.game_of(league)))])
    try:
        await channel.send(lines, view=view, nonce=nonce_of(channel, f"solves {ids}"))
    except DISCORD_ERRORS as error:
        log.warning("Discord did not take a finish in server %d (%s)", league.server_id, describe(error))
    else:
        await announcements.settle_finishes(bot.app, ids)


def _channel(bot: Fiveby, league: League) -> discord.TextChannel | None:
    """The league's channel, or None while the bot cannot post there. `/admin status` says why."""
    channel = channel_of(bot, league)
    return None if fault_in(channel, TO_REPORT) else channel
