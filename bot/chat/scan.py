"""/admin scan: reading a channel's whole past."""

import time
from contextlib import suppress

import discord

from bot.chat.backlog import settling_buttons
from bot.chat.client import Fiveby
from bot.chat.history import messages_in, places_in
from bot.chat.permissions import TO_READ, channel_of, fault_in
from bot.chat.replies import DISCORD_ERRORS, Reply, describe
from bot.chat.screenshots import images_in
from bot.errors import UserError
from bot.render import admin as text
from bot.render import unsure
from bot.render.admin import ScanTally
from bot.services import backlog, fits, games, leagues, posts, read_positions
from bot.services.app import Memo
from bot.services.members import Person
from storage.leagues import League

SAVE_EVERY = 100  # messages: one page of history
SHOW_EVERY_SECONDS = 3
_UNDER_WAY = Memo[bool]("scan")
_NO_INTENT = "A scan needs the Message Content intent, and this bot runs without it. Use `/admin import` instead."


class Scanner:
    def __init__(self, bot: Fiveby) -> None:
        self._bot, self._app = bot, bot.app

    async def run(self, league: League, actor: Person, reply: Reply) -> None:
        channel = channel_of(self._bot, league)
        if not self._bot.intents.message_content:
            raise UserError(_NO_INTENT)
        if (fault := fault_in(channel, TO_READ)) or channel is None:
            raise UserError(fault)
        if _UNDER_WAY.get(self._app, league.id):
            raise UserError("A scan of this league is already under way.")
        _UNDER_WAY.put(self._app, league.id, True)
        try:
            tally, played = await self._read(
                league, channel, await read_positions.begin_scan(self._app, league, actor), reply
            )
            await read_positions.finish_scan(self._app, league)
        except DISCORD_ERRORS as error:
            raise UserError(f"Discord stopped the scan ({describe(error)}). Run it again to resume.") from None
        finally:
            _UNDER_WAY.drop(self._app, league.id)

        uncounted = await backlog.backlog_of(self._app, league)
        summary = f"{text.scanned(tally)}\n{unsure.by_member(uncounted)}"
        if tally.times or tally.resumed:
            with suppress(*DISCORD_ERRORS):
                await reply.send(f"{summary}\nFitting the skill model…")
            # Any other game that needs a fit gets it in the night.
            league = await leagues.find(self._app, league.server_id)
            game = next((game for game in games.followed(league) if game.id in played), games.main(league))
            with suppress(UserError):  # a fit is already under way, and the nightly one follows
                summary += f"\n{text.fit_result(await fits.refit(self._app, league, game=game))}"
        await reply.conclude(summary, buttons=settling_buttons(uncounted))

    async def _read(
        self, league: League, channel: discord.TextChannel, positions: dict[int, int], reply: Reply
    ) -> tuple[ScanTally, set[str]]:
        """Read the channel and its threads. Returns the tally, and the games in which it found times."""
        tally, shown_at = ScanTally(resumed=bool(positions)), 0.0
        played = set()

        async def keep_times_of(message_ids: set[int]) -> None:
            await posts.let_go(self._app, message_ids)
            tally.gone += len(message_ids)

        for place in await places_in(channel):
            start = positions.get(place.id, 0)
            async for message in messages_in(self._app, self._bot.recorder, league, place, start, keep_times_of):
                tally.messages += 1
                if league.screenshots:
                    await self._bot.recorder.read_images(league, message, is_new=False)
                elif not message.author.bot:
                    tally.images_skipped += len(images_in(message))
                for outcome in await self._bot.recorder.see(league, message):
                    if outcome.counted:
                        played.add(outcome.counted.game)
                        tally.times += 1
                        tally.new += outcome.news
                if tally.messages % SAVE_EVERY == 0:
                    await read_positions.advance_scan(self._app, league, place.id, message.id)
                if time.monotonic() - shown_at >= SHOW_EVERY_SECONDS and not reply.expired:
                    shown_at = time.monotonic()
                    with suppress(*DISCORD_ERRORS):
                        await reply.send(text.scanning(tally, message.created_at.date()))
        return tally, played
