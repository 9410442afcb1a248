"""Keeping each league's scoreboards posted and up to date."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any

import discord
from discord.ext import commands

from bot.chat.client import Fiveby
from bot.chat.components import button
from bot.chat.context import league_of
from bot.chat.embeds import embed_of
from bot.chat.extension import Extension
from bot.chat.permissions import TO_REPORT, channel_of, fault_in
from bot.chat.posting import channel_to_post_in, find_posted, nonce_of
from bot.chat.replies import DISCORD_ERRORS, Interaction, answering, describe, view_of
from bot.features.own_mini.board import play_button
from bot.features.scoreboard import service, view
from bot.features.scoreboard.service import Planned, Scoreboard
from bot.games import FIVEBY
from bot.services import EXPLAINED_ERRORS
from bot.tasks import cancel_all, for_each
from storage.leagues import League
from storage.scoreboards import Posted

log = logging.getLogger(__name__)
# A round changes at most one message in each league, so this pause is also the least time between two edits in a
# channel. Discord allows about five in five seconds there, and 50 requests a second in all.
PAUSE_SECONDS: float = 3
REQUESTS_A_SECOND: float = 10
RETRY_AFTER = timedelta(minutes=1)
_LEAGUES_AT_ONCE = 4
_LEAGUE_DEADLINE_SECONDS = 30  # so that one channel's long rate limit cannot hold up the next round


@button("all-results")
async def all_results(interaction: Interaction, day: date) -> None:
    async with answering(interaction, private=True) as reply:
        scoreboard = await service.of_day(interaction.client.app, await league_of(interaction), day)
        await reply.send(view.all_results(scoreboard))


@dataclass(frozen=True)
class _Checked:
    """What was so when a league's scoreboards were last found up to date."""

    settings: object
    revision: int
    past_revision: int
    at: datetime
    holds_until: datetime


class Keeper(commands.Cog):
    """It compares what is stored with what it last saw, so it also follows changes made by another process."""

    def __init__(self, bot: Fiveby) -> None:
        self._bot, self._app, self._started_at = bot, bot.app, bot.app.clock()
        self._checked: dict[int, _Checked] = {}
        self._failures: dict[int, tuple[datetime, str]] = {}
        self._updated_last: dict[int, date] = {}
        self._next_request_at = 0.0
        self._first_heard: discord.Object | None = None  # an earlier run's scoreboards all come before this message

    async def cog_load(self) -> None:
        self._tasks = [asyncio.create_task(self._keep_going()), asyncio.create_task(self._note_first_message())]

    async def cog_unload(self) -> None:
        await cancel_all(self._tasks)

    async def _note_first_message(self) -> None:
        self._first_heard = discord.Object((await self._bot.wait_for("message")).id)

    async def _keep_going(self) -> None:
        while True:
            await asyncio.sleep(PAUSE_SECONDS)
            try:
                await self.do_a_round()
            except Exception as error:
                log.error("The scoreboards failed: %s", error, exc_info=not isinstance(error, EXPLAINED_ERRORS))
                await asyncio.sleep(RETRY_AFTER.total_seconds())

    async def do_a_round(self) -> bool:
        """Returns whether any league needed a look."""
        revisions, now, stale = await service.revisions(self._app), self._app.clock(), []
        for league in self._bot.recorder.leagues.values():
            revision, past_revision = revisions.get(league.id, (0, 0))
            found = _Checked((league.channel_id, league.games, league.timezone), revision, past_revision, now, now)
            if league.channel_id and self._is_stale(league, found) and self._bot.is_up_to_date(league):
                stale.append((league, found))
        await for_each(stale, lambda each: self._attend_to(*each), at_once=_LEAGUES_AT_ONCE)
        return bool(stale)

    def _is_stale(self, league: League, found: _Checked) -> bool:
        if (failure := self._failures.get(league.id)) and abs(found.at - failure[0]) < RETRY_AFTER:
            return False
        last = self._checked.get(league.id)
        if last is None or not last.at <= found.at < last.holds_until:
            return True
        return (last.settings, last.revision) != (found.settings, found.revision)

    async def _attend_to(self, league: League, found: _Checked) -> None:
        """A failure in one league, even a bug, must not stop the others' scoreboards."""
        last = self._checked.get(league.id)
        with_older = last is None or (last.settings, last.past_revision) != (found.settings, found.past_revision)
        try:
            async with asyncio.timeout(_LEAGUE_DEADLINE_SECONDS):
                holds_until = await service.next_change(self._app, league)
                if await self._update_one(league, with_older=with_older):
                    self._checked[league.id] = replace(found, holds_until=holds_until)
            self._failures.pop(league.id, None)
        except Exception as error:
            cause = describe(error) if isinstance(error, DISCORD_ERRORS) else str(error)
            if league.id not in self._failures or self._failures[league.id][1] != cause:
                is_bug = not isinstance(error, (*EXPLAINED_ERRORS, *DISCORD_ERRORS))
                log.warning("Server %d's scoreboard is waiting: %s", league.server_id, cause, exc_info=is_bug)
            self._failures[league.id] = self._app.clock(), cause

    async def _update_one(self, known: League, *, with_older: bool) -> bool:
        """Update one scoreboard that is out of date, taking busy ones in turn. Returns whether none is left."""
        if (league := await service.current(self._app, known)) is None:
            return True
        channel = channel_to_post_in(self._bot, league)
        planned = await service.plan(self._app, league, with_older=with_older)
        outdated = [
            (each, message)
            for each in planned
            if (message := _Message.of(each.scoreboard)).digest != (each.posted and each.posted.digest)
        ]
        last = self._updated_last.get(league.id)
        outdated.sort(key=lambda pair: (pair[0].scoreboard.day == last, pair[0].scoreboard.day))
        for each, message in outdated[:1]:
            self._updated_last[league.id] = each.scoreboard.day
            await service.note(self._app, league, each.scoreboard, await self._publish(league, channel, each, message))
        return len(outdated) <= 1

    async def _publish(
        self, league: League, channel: discord.TextChannel, planned: Planned, message: "_Message"
    ) -> Posted | None:
        """Edit the scoreboard's message, or post one if it has none and is news. Returns where it then is."""
        posted = await self._locate(league, channel, planned)
        if posted and posted.message_id:
            # If the edit's answer is lost, the message may show either version.
            await service.note(self._app, league, planned.scoreboard, replace(posted, digest=""))
            if await self._edit(league, posted.channel_id, posted.message_id, message):
                return replace(posted, digest=message.digest)
            posted = None
        if not planned.is_news:
            return None
        if posted is None or posted.channel_id != channel.id:
            # Noted before it is sent, so that after a crash the bot knows to look for it.
            posted = Posted(channel.id, self._app.clock())
            await service.note(self._app, league, planned.scoreboard, posted)
        await self._wait_for_turn()
        nonce = nonce_of(channel, f"scoreboard {planned.scoreboard.day} {posted.sent_at}")
        sent = await channel.send(embed=message.embed, view=view_of(message.buttons), nonce=nonce, silent=True)
        return replace(posted, message_id=sent.id, digest=message.digest)

    async def _locate(self, league: League, channel: discord.TextChannel, planned: Planned) -> Posted | None:
        """Where a scoreboard is. The channel is searched if it may hold one that the database does not know of."""
        posted, opened_at = planned.posted, service.first_opening(league, planned.scoreboard.day)
        if posted and posted.message_id:
            return posted
        if posted is None and opened_at > self._started_at:  # otherwise a backup may have been restored since
            return None
        await self._wait_for_turn()
        place = (channel_of(self._bot, league, posted.channel_id) if posted else None) or channel
        since, before = (posted.sent_at, None) if posted else (opened_at, self._first_heard)
        found = await find_posted(place, view.title(planned.scoreboard), since, before)
        return Posted(place.id, found.created_at, found.id) if found else posted

    async def _edit(self, league: League, channel_id: int, message_id: int, message: "_Message") -> bool:
        """Returns False if the message is gone, or is in a channel that the league has left and the bot has lost."""
        channel = channel_of(self._bot, league, channel_id)
        if channel is None or fault_in(channel, TO_REPORT):
            return False
        await self._wait_for_turn()
        try:
            await channel.get_partial_message(message_id).edit(embed=message.embed, view=view_of(message.buttons))
        except discord.NotFound:
            return False
        return True

    async def _wait_for_turn(self) -> None:
        now = time.monotonic()
        turn = max(now, self._next_request_at)
        self._next_request_at = turn + 1 / REQUESTS_A_SECOND
        await asyncio.sleep(turn - now)


@dataclass(frozen=True)
class _Message:
    embed: discord.Embed
    buttons: Sequence[discord.ui.Button[Any]]
    digest: str

    @classmethod
    def of(cls, scoreboard: Scoreboard) -> "_Message":
        card, buttons = view.scoreboard_card(scoreboard), []
        if own_day := scoreboard.own_day:
            label = "Play" if own_day == scoreboard.day else f"Play {own_day:%A}'s {FIVEBY.name}"
            buttons.append(play_button(label, own_day))
        if any(race.standings for race in scoreboard.races):
            buttons.append(all_results("All results", scoreboard.day))
        shown = repr((card.title, card.body, [each.custom_id for each in buttons]))
        return cls(embed_of(card)[0], buttons, hashlib.sha256(shown.encode()).hexdigest()[:16])


EXTENSION = Extension(components=[all_results], listeners=[Keeper])
