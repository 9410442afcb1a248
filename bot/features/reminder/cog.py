"""Posting the daily reminder, and /remind."""

import logging
from datetime import date

from discord import app_commands

from bot.chat.client import Fiveby
from bot.chat.components import button
from bot.chat.context import league_of, person_of
from bot.chat.extension import Extension
from bot.chat.posting import NotPostedError, channel_to_post_in, post_once, where_caught_up
from bot.chat.replies import Interaction, answering
from bot.features.own_mini.board import play_button
from bot.features.reminder import service, view
from bot.rules.calendar import opens_at
from bot.services import games
from storage.leagues import League

log = logging.getLogger(__name__)


@app_commands.command(description="Have the daily reminder ping you when you have not played")
@app_commands.describe(ping="False stops the pings")
async def remind(interaction: Interaction, ping: bool = True) -> None:
    await _set_ping(interaction, ping)


async def _set_ping(interaction: Interaction, wanted: bool) -> None:
    async with answering(interaction, private=True) as reply:
        league = await league_of(interaction)
        await service.set_ping(interaction.client.app, league, person_of(interaction.user), wanted)
        await reply.send(view.ping_set(league, wanted))


set_ping = button("remind")(_set_ping)


async def post_reminders(bot: Fiveby) -> None:
    await where_caught_up(bot, await service.due(bot.app), _post)


async def _post(bot: Fiveby, league: League, puzzle: date) -> None:
    """This is the only message in which the bot pings anyone."""
    if reminder := await service.compose(bot.app, league, puzzle):
        buttons = [play_button("Play", bot.app.today_in(game)) for game in games.followed(league) if game.is_own]
        try:
            await post_once(
                channel_to_post_in(bot, league),
                view.reminder_card(reminder, league),
                since=opens_at(puzzle, games.main(league)),
                buttons=[*buttons, set_ping("Ping me", True), set_ping("Don't ping me", False)],
                pings=reminder.pings,
            )
        except NotPostedError as error:
            log.warning("Server %d's reminder is waiting: %s", league.server_id, error)
            return
    await service.mark_posted(bot.app, league, puzzle)


EXTENSION = Extension(
    commands=[remind],
    components=[set_ping],
    duties={"Reminding": post_reminders},
    help={"Your results": ["`/remind` get pinged"]},
)
