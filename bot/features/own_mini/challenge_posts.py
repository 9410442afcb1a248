"""/challenge, and its message in the channel, which is edited as members finish."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from bot.chat.client import Fiveby
from bot.chat.components import Component, button
from bot.chat.context import is_admin, league_of, person_of
from bot.chat.embeds import embed_of
from bot.chat.options import LEVELS
from bot.chat.replies import DISCORD_ERRORS, Interaction, answering, describe, view_of
from bot.errors import UserError
from bot.features.own_mini import challenges, one_offs, solving
from bot.features.own_mini.board import play_challenge
from bot.features.own_mini.challenges import Challenge
from bot.features.own_mini.view import challenge_card
from bot.render.card import Card
from models.api.clues import Level
from models.api.difficulty import PUZZLE_KINDS
from storage.errors import StorageError
from storage.puzzles import OneOff

log = logging.getLogger(__name__)
PAUSE_SECONDS: float = 2  # finishes this close together share an edit, to stay under Discord's rate limit
LOOK_AGAIN_SECONDS: float = 60  # for a close, a change of name, a forgotten member, or an edit that failed


@app_commands.command(description="Post a one-off puzzle to race on, with a board of its own. It is open for a day")
@app_commands.describe(
    level="How hard a fresh puzzle is",
    file=f"Or your own puzzle: a {PUZZLE_KINDS}",
)
@app_commands.choices(level=LEVELS)
async def challenge(interaction: Interaction, level: str | None = None, file: discord.Attachment | None = None) -> None:
    """The reply is private, and the challenge is a message of its own: a public reply would show everyone the file."""
    async with answering(interaction, private=True, heavy=True) as reply:
        app, league = interaction.client.app, await league_of(interaction)
        upload = one_offs.Upload(file.filename, file.size, file.read) if file else None
        puzzle = await one_offs.challenge(
            app, league, person_of(interaction.user), Level(level) if level else None, upload
        )
        await _post(interaction, puzzle.id)
        await reply.send(
            f"Your challenge is posted. {'You wrote it, so you do not race.' if file else 'You race too.'}"
        )


async def _post(interaction: Interaction, puzzle_id: int) -> None:
    app, channel = interaction.client.app, interaction.client.get_partial_messageable(interaction.channel_id or 0)
    if (made := await challenges.look(app, puzzle_id)) is None:
        raise UserError("That challenge could not be stored. Try again.")
    try:
        message = await channel.send(**_message(made))
    except DISCORD_ERRORS as error:
        await challenges.discard(app, puzzle_id)
        if isinstance(error, discord.Forbidden):
            raise UserError("The bot needs to see this channel, send messages and embed links here.") from None
        raise
    await challenges.note_posted(app, puzzle_id, channel.id, message.id)


def _message(shown: Challenge) -> dict[str, Any]:
    number = shown.one_off.number
    buttons = [play_challenge("My result" if shown.is_final else "Play", number), ask_to_take_down("Take down", number)]
    return {"embed": embed_of(challenge_card(shown))[0], "view": view_of(buttons)}


def _posted(bot: Fiveby, one_off: OneOff) -> discord.PartialMessage:
    return bot.get_partial_messageable(one_off.channel_id or 0).get_partial_message(one_off.message_id or 0)


@button("challenge-ask")
async def ask_to_take_down(interaction: Interaction, number: int) -> None:
    async with answering(interaction, private=True) as reply:
        asker = interaction.client.app, await league_of(interaction), person_of(interaction.user)
        await challenges.to_take_down(*asker, number, is_admin=is_admin(interaction))
        warning = "This deletes the challenge, its message and everyone's progress on it."
        await reply.send(warning, buttons=[take_down("Yes, take it down", number)])


@button("challenge-take-down", ButtonStyle.danger)
async def take_down(interaction: Interaction, number: int) -> None:
    async with answering(interaction, update=True) as reply:
        asker = interaction.client.app, await league_of(interaction), person_of(interaction.user)
        one_off, said = await challenges.take_down(*asker, number, is_admin=is_admin(interaction)), "It is taken down."
        try:
            with suppress(discord.NotFound):
                await _posted(interaction.client, one_off).delete()
        except DISCORD_ERRORS:
            said += " Discord did not let the bot delete its message, so a moderator will have to."
        await reply.send(said)


async def keep_boards_current(bot: Fiveby) -> None:
    """Edit each challenge's message when it would read differently, until cancelled. An edit notifies nobody."""
    finished, shown, looked_at = solving.finished_challenges(bot.app), dict[int, Card | None](), -math.inf
    stale = set[int]()
    while True:
        stale.update(finished.get_nowait() for _ in range(finished.qsize()))
        try:
            if time.monotonic() - looked_at >= LOOK_AGAIN_SECONDS:
                looked_at = time.monotonic()
                shown = {puzzle_id: shown.get(puzzle_id) for puzzle_id in await challenges.unsettled(bot.app)}
                stale.update(shown)
                await _delete_orphans(bot)
            while stale:
                puzzle_id = stale.pop()
                shown[puzzle_id] = await _update(bot, puzzle_id, shown.get(puzzle_id))
        except Exception as error:
            log.error("Updating challenges failed: %s", error, exc_info=not isinstance(error, StorageError))
        await asyncio.sleep(PAUSE_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(LOOK_AGAIN_SECONDS):
                stale.add(await finished.get())


async def _delete_orphans(bot: Fiveby) -> None:
    for channel_id, message_id in await challenges.orphaned_messages(bot.app):
        try:
            with suppress(discord.NotFound):
                await bot.get_partial_messageable(channel_id).get_partial_message(message_id).delete()
        except discord.Forbidden:
            log.warning("The bot may not delete message %d, a forgotten member's challenge", message_id)
        except DISCORD_ERRORS as error:
            log.warning("Discord did not delete a forgotten member's challenge (%s)", describe(error))
            continue
        await challenges.drop_orphaned_message(bot.app, message_id)


async def _update(bot: Fiveby, puzzle_id: int, shown: Card | None) -> Card | None:
    """Returns the card that needs no further try."""
    if (current := await challenges.look(bot.app, puzzle_id)) is None or not current.one_off.message_id:
        return None
    card, is_settled = challenge_card(current), current.is_final
    if card != shown:
        try:
            await _posted(bot, current.one_off).edit(**_message(current))
        except discord.NotFound:
            is_settled = True
        except discord.Forbidden:
            log.warning("The bot may no longer edit a challenge's message")
        except DISCORD_ERRORS as error:
            log.warning("Discord did not take a challenge's board (%s)", describe(error))
            return None
    if is_settled:
        await challenges.settle(bot.app, puzzle_id)
    return card


COMPONENTS: list[Component[...]] = [ask_to_take_down, take_down]
