"""The bot's reactions to a posted time: ✅ while it counts, and another emoji if it sets a record."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.chat.retries import with_retries
from bot.render.records import EMOJI
from bot.services import records
from bot.services.app import App
from bot.services.recording import Counted, Outcome, is_new
from storage.posts import Post

COUNTED = "✅"


def partial_message(client: discord.Client, channel_id: int, message_id: int) -> discord.PartialMessage:
    """A handle on a message that needs no request to fetch it."""
    return client.get_partial_messageable(channel_id).get_partial_message(message_id)


class Reactions:
    def __init__(self, app: App, client: discord.Client) -> None:
        self._app, self._client = app, client

    async def show(self, message: discord.Message, outcomes: Sequence[Outcome]) -> None:
        """Add or remove a message's reactions to match its outcomes. Raises NotFound if it has been deleted."""
        counted = [each for each in outcomes if isinstance(each, Counted)]
        marked = any(reaction.me and reaction.emoji == COUNTED for reaction in message.reactions)
        if counted and not marked:
            await with_retries(lambda: message.add_reaction(COUNTED))
        # An edit's event may leave the reactions out.
        elif not counted and (marked or (message.edited_at and is_new(outcomes))) and (me := self._client.user):
            await with_retries(lambda: message.remove_reaction(COUNTED, me))
        if is_new(outcomes):
            await self._cheer(message, {EMOJI[each.feat] for each in counted if each.feat})

    async def add(self, post: Post) -> None:
        message = partial_message(self._client, post.channel_id, post.message_id)
        with suppress(discord.NotFound):
            await with_retries(lambda: message.add_reaction(COUNTED))
            if post.key and (feat := await records.feat_of(self._app.db, post.key)):
                await with_retries(lambda: message.add_reaction(EMOJI[feat]))

    async def remove(self, post: Post) -> None:
        message = partial_message(self._client, post.channel_id, post.message_id)
        if me := self._client.user:
            with suppress(discord.NotFound):
                for emoji in (COUNTED, *set(EMOJI.values())):
                    await with_retries(partial(message.remove_reaction, emoji, me))

    async def _cheer(self, message: discord.Message, earned: set[str]) -> None:
        """React to a record or a personal best, and take back a reaction that an edit has made untrue."""
        for emoji in earned:
            await with_retries(partial(message.add_reaction, emoji))
        if message.edited_at and (me := self._client.user):
            for emoji in set(EMOJI.values()) - earned:
                await with_retries(partial(message.remove_reaction, emoji, me))
