"""The bot's reply to a posted time: a line for each game that needs one, and buttons such as Record and Undo."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import discord

from bot.chat.components import MOST_BUTTONS, Button, Component, button
from bot.chat.context import league_of, person_of, server_of
from bot.chat.reactions import partial_message
from bot.chat.replies import Interaction, answering
from bot.games import Game, game_named
from bot.render import times as text
from bot.render.card import prose
from bot.services import games, post_buttons
from bot.services.app import App
from bot.services.members import Person
from bot.services.post_buttons import Shown, Swap
from bot.services.recording import Counted, Outcome, Outranked, Refused, Retracted, Unfollowed
from storage.leagues import FIRST_GAME, League
from storage.posts import Post, Question
from storage.times import Time

Seconds = int | Literal["dnf"]


@dataclass
class Note:
    lines: list[str] = field(default_factory=list)
    buttons: list[discord.ui.Item[Any]] = field(default_factory=list)

    def add(self, line: str, *buttons: discord.ui.Item[Any]) -> None:
        self.lines.append(line)
        self.buttons = [*self.buttons, *buttons][:MOST_BUTTONS]


def explanation(outcomes: Sequence[Outcome]) -> Note:
    """What to tell a message's author unasked. A time that simply counts gets only a reaction."""
    note = Note()
    for outcome in outcomes:
        match outcome:
            case Retracted(removed) if removed:
                note.add(text.edited_away(removed))
            case Refused(reason):
                note.add(prose(reason))
            case Outranked(standing, post):
                note.add(text.stands(standing), _about(post, prefer, text.replace_label(post)))
            case Counted(time, post, is_new=True) if time.message_id == post.message_id:
                back = [_back_a_day(time, post)] if outcome.may_be_previous else []
                if post.pictured:
                    note.add(text.read_from_image(time), _about(post, undo, "Undo"), *back)
                elif back:
                    note.add(text.doubtful(time), *back)
    return note


def receipt(outcomes: Sequence[Outcome]) -> Note:
    """The times that a message has, for someone who asked for it to be recorded."""
    outranked = explanation([each for each in outcomes if isinstance(each, Outranked)])
    recorded = [text.recorded(each.time) for each in outcomes if isinstance(each, Counted)]
    return Note(recorded + outranked.lines, outranked.buttons)


def refusals(outcomes: Sequence[Outcome]) -> list[str]:
    """Why its other times do not count, in plain text."""
    refused = [each.reason for each in outcomes if isinstance(each, Refused)]
    return refused + [games.not_followed(each.game) for each in outcomes if isinstance(each, Unfollowed)]


def question(post: Post) -> Note:
    return Note([text.question(post)], [_about(post, confirm, text.record_label(post)), _about(post, decline, "No")])


def follow_button(game: Game, message_id: int) -> discord.ui.Item[Any]:
    return follow(f"Follow {game.name}", game.id, message_id)


def _back_a_day(time: Time, post: Post) -> discord.ui.Item[Any]:
    return move_back(text.move_back_label(time), post.message_id, post.game)


def _about(post: Post, action: Button[[int, str, Seconds]], label: str) -> discord.ui.Item[Any]:
    return action(label, post.message_id, post.game, "dnf" if post.seconds is None else post.seconds)


def _shown(message_id: int, game: str, seconds: Seconds) -> Shown:
    return Shown(message_id, game, None if seconds == "dnf" else seconds)


@button("confirm", discord.ButtonStyle.success)
async def confirm(interaction: Interaction, message_id: int, game: str, seconds: Seconds) -> None:
    async with answering(interaction, update=True) as reply:
        bot, league, person = interaction.client, await league_of(interaction), person_of(interaction.user)
        confirmed = await post_buttons.confirm(bot.app, league, person, _shown(message_id, game, seconds))
        await reply.defer()
        await bot.recorder.reactions.add(confirmed)
        await _remove_question(interaction)


@button("decline")
async def decline(interaction: Interaction, message_id: int, game: str, seconds: Seconds) -> None:
    async with answering(interaction, update=True) as reply:
        league, person = await league_of(interaction), person_of(interaction.user)
        await post_buttons.decline(interaction.client.app, league, person, _shown(message_id, game, seconds))
        await reply.defer()
        await _remove_question(interaction)


async def _remove_question(interaction: Interaction) -> None:
    if asked := interaction.message:
        await interaction.client.recorder.remove_question(Question(asked.id, asked.channel.id))


@button("undo-post")
async def undo(interaction: Interaction, message_id: int, game: str, seconds: Seconds) -> None:
    await _swap(interaction, post_buttons.undo, _shown(message_id, game, seconds))


@button("prefer")
async def prefer(interaction: Interaction, message_id: int, game: str, seconds: Seconds) -> None:
    await _swap(interaction, post_buttons.prefer, _shown(message_id, game, seconds))


async def _swap(
    interaction: Interaction, action: Callable[[App, League, Person, Shown], Awaitable[Swap]], shown: Shown
) -> None:
    async with answering(interaction, update=True) as reply:
        bot = interaction.client
        swap = await action(bot.app, await league_of(interaction), person_of(interaction.user), shown)
        await reply.send(text.changed(swap.correction))
        if swap.displaced:
            await bot.recorder.reactions.remove(swap.displaced)
        if swap.promoted:
            await bot.recorder.reactions.add(swap.promoted)


@button("move-back")
async def move_back(interaction: Interaction, message_id: int, game: str = FIRST_GAME) -> None:
    async with answering(interaction, update=True) as reply:
        bot, league, person = interaction.client, await league_of(interaction), person_of(interaction.user)
        moved, promoted = await post_buttons.move_back(bot.app, league, person, message_id, game)
        await reply.send(text.recorded(moved))
        if promoted:
            await bot.recorder.reactions.add(promoted)


@button("follow", discord.ButtonStyle.primary, admin=True)
async def follow(interaction: Interaction, game: str, message_id: int) -> None:
    """Follow a game, and record the message that it was first seen in."""
    async with answering(interaction, update=True) as reply:
        bot, admin = interaction.client, person_of(interaction.user)
        league = await games.change(bot.app, server_of(interaction), admin, game, True, None)
        bot.recorder.listen_to(league)
        await reply.send(f"This league now follows {game_named(game).name}. `/admin scan` brings in its past.")
        with suppress(discord.NotFound):
            message = await partial_message(bot, interaction.channel_id or 0, message_id).fetch()
            await bot.recorder.record_and_answer(league, message, explain=False, is_live=False)


COMPONENTS: list[Component[...]] = [confirm, decline, undo, prefer, move_back, follow]
