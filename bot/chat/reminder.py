"""Posting a league's daily reminder, once. It is the only message in which the bot pings anyone."""

import logging
from datetime import date

import discord

from bot.chat.base import BaseBot
from bot.chat.buttons import ActionButton, play_button
from bot.chat.embeds import embed_of
from bot.chat.permissions import TO_REPORT, channel_of, fault_in
from bot.chat.posting import is_posted, nonce_of
from bot.chat.replies import DISCORD_ERRORS, describe, view_of
from bot.render.reminders import reminder_card
from bot.rules.calendar import opens_at
from bot.services import reminders
from bot.services.reminders import Reminder
from storage.leagues import League

log = logging.getLogger(__name__)
PINGS_IN_A_MESSAGE = 80  # what fits in 2,000 characters
MOST_PINGS = 400


async def post_reminder(bot: BaseBot, league: League, puzzle: date) -> None:
    """If Discord refuses, the reminder stays due and the scheduler asks again."""
    channel = channel_of(bot, league)
    if channel is None or fault_in(channel, TO_REPORT):  # `/admin status` says why
        return
    try:
        if reminder := await reminders.compose(bot.app, league, puzzle):
            await _send(channel, league, reminder)
    except DISCORD_ERRORS as error:
        log.warning("Discord did not take server %d's reminder (%s)", league.server_id, describe(error))
    else:
        await reminders.settle(bot.app, league, puzzle)


async def _send(channel: discord.TextChannel, league: League, reminder: Reminder) -> None:
    card = reminder_card(reminder, league)
    if await is_posted(channel, card.title, opens_at(reminder.puzzle, reminder.game)):
        return
    pinged = [discord.Object(each.discord_id) for each in reminder.waiting if each.wants_ping][:MOST_PINGS]
    buttons = [ActionButton.of("Ping me", "remind", "on"), ActionButton.of("Don't ping me", "remind", "off")]
    if reminder.game.is_own:
        buttons.insert(0, play_button(reminder.puzzle))
    for start in range(0, len(pinged) or 1, PINGS_IN_A_MESSAGE):
        users = pinged[start : start + PINGS_IN_A_MESSAGE]
        await channel.send(
            " ".join(f"<@{user.id}>" for user in users),
            embeds=[] if start else [embed_of(card)[0]],
            view=view_of([] if start else buttons),
            allowed_mentions=discord.AllowedMentions(users=users),  # the client's own setting bars every other kind
            nonce=nonce_of(league, f"{card.title} {start}"),
        )
