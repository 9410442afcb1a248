"""Listing the messages that may hold a time but were not counted, with buttons that record or dismiss them all."""

import discord

from bot.chat.buttons import ActionButton
from bot.chat.replies import Reply
from bot.render import unsure as text
from bot.services.app import App
from bot.services.backlog import Backlog, backlog_of
from bot.services.members import Person
from storage.leagues import League


def settling_buttons(backlog: Backlog, whose: Person | None = None) -> list[ActionButton]:
    """The "Record all" and "Dismiss" buttons. They do not affect messages posted after the list was shown."""
    if not backlog.unsure:
        return []
    scope = whose.discord_id if whose else 0, backlog.newest
    label = f"Record all {len(backlog.unsure):,} unsure"
    return [
        ActionButton.of(label, "settle", "yes", *scope, style=discord.ButtonStyle.success),
        ActionButton.of("Dismiss them", "settle", "no", *scope),
    ]


async def show_backlog(app: App, league: League, whose: Person | None, reply: Reply) -> None:
    backlog = await backlog_of(app, league, whose)
    shown = text.listing(backlog, league.server_id, whose.name) if whose else text.by_member(backlog)
    await reply.send(shown, buttons=settling_buttons(backlog, whose))
