"""/admin scan: reading the whole past of a league's channels."""

import time
from contextlib import suppress

from discord import app_commands

from bot.chat.catch_up import messages_in, places_in
from bot.chat.client import Fiveby
from bot.chat.cogs.unsure import settling_buttons
from bot.chat.context import league_of, person_of
from bot.chat.extension import Extension
from bot.chat.permissions import TO_READ, channel_of, fault_in, faults_in_other_channels, readable_channels
from bot.chat.recorder import images_in
from bot.chat.replies import DISCORD_ERRORS, Interaction, Reply, answering, describe
from bot.errors import UserError
from bot.render import admin as text
from bot.render.admin import ScanTally
from bot.render.card import prose
from bot.render.unsure import by_member
from bot.services import channels, fits, games, recording, unsure
from bot.services.app import one_at_a_time
from storage.leagues import League

SAVE_EVERY = 100  # messages: one page of history
SHOW_EVERY_SECONDS = 3
_NO_INTENT = "A scan needs the Message Content intent, and this bot runs without it. Use `/admin import` instead."


@app_commands.command(description="Read the whole history of the league's channels. An interrupted scan resumes")
async def scan(interaction: Interaction) -> None:
    async with answering(interaction, private=True) as reply:
        bot, app, league = interaction.client, interaction.client.app, await league_of(interaction)
        if not bot.intents.message_content:
            raise UserError(_NO_INTENT)
        if fault := fault_in(channel_of(bot, league), TO_READ):
            raise UserError(fault)
        try:
            with one_at_a_time(app, league.id, "scan", "A scan of this league is already under way."):
                positions = await channels.begin_scan(app, league, person_of(interaction.user))
                tally, played = await _read(bot, league, positions, reply)
                await channels.finish_scan(app, league)
        except DISCORD_ERRORS as error:
            raise UserError(f"Discord stopped the scan ({describe(error)}). Run it again to resume.") from None

        uncounted = await unsure.uncounted(app, league)
        summary = "\n".join(
            [text.scanned(league, tally), *map(prose, faults_in_other_channels(bot, league)), by_member(uncounted)]
        )
        if tally.times or tally.resumed:
            with suppress(*DISCORD_ERRORS):
                await reply.send(f"{summary}\nFitting the skill model…")
            # Any other game that needs a fit gets it in the night.
            league = await league_of(interaction)
            game = next((game for game in games.followed(league) if game.id in played), games.main(league))
            with suppress(UserError):  # a fit is already under way, and the nightly one follows
                summary += f"\n{text.fit_result(await fits.refit(app, league, game=game))}"
        await reply.conclude(summary, buttons=settling_buttons(uncounted))


async def _read(bot: Fiveby, league: League, positions: dict[int, int], reply: Reply) -> tuple[ScanTally, set[str]]:
    """Read the channels and their threads. Returns the tally, and the games in which it found times."""
    app, recorder = bot.app, bot.recorder
    tally, played, shown_at = ScanTally(resumed=bool(positions)), set(), 0.0

    async def keep_times_of(message_ids: set[int]) -> None:
        await recording.untrack(app, message_ids)
        tally.gone += len(message_ids)

    places = [place for channel in readable_channels(bot, league).values() for place in await places_in(channel)]
    for place in places:
        async for message in messages_in(app, recorder, league, place, positions.get(place.id, 0), keep_times_of):
            tally.messages += 1
            if not recorder.images.why_off(league):
                await recorder.images.read(league, message, is_live=False, by_author=False)
            elif not message.author.bot:
                tally.images_skipped += len(images_in(message))
            for outcome in await recorder.record(league, message):
                if isinstance(outcome, recording.Counted):
                    played.add(outcome.time.game)
                    tally.times += 1
                    tally.new += outcome.is_new
            if tally.messages % SAVE_EVERY == 0:
                await channels.advance_scan(app, league, place.id, message.id)
            if time.monotonic() - shown_at >= SHOW_EVERY_SECONDS and not reply.expired:
                shown_at = time.monotonic()
                with suppress(*DISCORD_ERRORS):
                    await reply.send(text.scanning(league, tally, message.created_at.date()))
    return tally, played


EXTENSION = Extension(admin_commands=[scan])
