"""Answering a command or a button: in time, within limits, and with a private reason when it fails."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import aiohttp
import discord

from bot.chat.embeds import CONTENT_LIMIT, NO_PICTURES, Pictures, clip, draw, embed_of
from bot.chat.uploads import Upload
from bot.render.card import Card, prose
from bot.services import EXPLAINED_ERRORS
from models.api import ModelError

if TYPE_CHECKING:
    from bot.chat.client import Fiveby

log = logging.getLogger(__name__)
Interaction: TypeAlias = discord.Interaction["Fiveby"]

# discord.py retries neither a 503 nor a dropped connection, and the latter is no HTTPException.
DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
# A command's reply is deferred after this long. That leaves time to refuse bad input first: once a reply is deferred in
# public, it cannot be made private.
DEFER_AFTER_SECONDS = 0.2
# A card's text is shown by itself if its chart takes longer than this, as it does when the drawing process is cold.
TEXT_FIRST_AFTER_SECONDS = 0.5
OUT_OF_DATE = "That command or button is out of date. Reload Discord and try again."
_TOKEN_LASTS_SECONDS = 15 * 60
_ALREADY_ACKNOWLEDGED, _TOKEN_EXPIRED = 40060, 50027


class RefusedError(discord.app_commands.AppCommandError):
    """Stops a callback before its `answering` block begins. The member has been told why."""


class Reply:
    """The response to one interaction. It tracks whether Discord has had a first response, and answers accordingly."""

    def __init__(
        self, interaction: Interaction, *, private: bool, update: bool, on_answered: Callable[[], None]
    ) -> None:
        self._on_answered = on_answered
        self._interaction, self._private, self._update = interaction, private, update
        self._turn = asyncio.Lock()
        self._acknowledged = self._filled = False
        self._started = time.monotonic()

    @property
    def expired(self) -> bool:
        return time.monotonic() - self._started > _TOKEN_LASTS_SECONDS

    async def send(
        self,
        content: Card | str,
        *,
        buttons: Sequence[discord.ui.Item[Any]] = (),
        files: Sequence[Upload] = (),
    ) -> None:
        """Show a card, or a line of Markdown. Sending again replaces it."""
        if isinstance(content, str) or not (content.chart or content.thumbnail):
            await self.show(content, buttons=buttons, files=files)
            return
        drawing = asyncio.create_task(self._draw(content))
        await asyncio.wait([drawing], timeout=TEXT_FIRST_AFTER_SECONDS)
        if not drawing.done():
            await self.show(content, buttons=buttons)
            self._on_answered()
        await self.show(content, await drawing, buttons=buttons, files=files)

    async def _draw(self, card: Card) -> Pictures:
        try:
            return await draw(self._interaction.client.app, card)
        except ModelError as error:
            log.warning("A reply goes without its chart: %s", error)
            return NO_PICTURES

    async def show(
        self,
        content: Card | str,
        pictures: Pictures = NO_PICTURES,
        *,
        buttons: Sequence[discord.ui.Item[Any]] = (),
        files: Sequence[Upload] = (),
        small_files: bool = False,
    ) -> None:
        """As `send`, with pictures that are drawn already.

        `small_files` lets an update carry its files at once, which saves the member a round trip to Discord.
        """
        message: dict[str, Any] = {"content": None, "embed": None, "view": view_of(buttons)}
        if isinstance(content, Card):
            message["embed"], charts = embed_of(content, pictures)
        else:
            message["content"], charts = clip(content, CONTENT_LIMIT), []
        uploads = [*charts, *files]
        if uploads and not (small_files and self._update):
            await self.defer()  # an upload may not fit in the three seconds
        async with self._turn:
            if self._acknowledged:
                await self._interaction.edit_original_response(**message, attachments=uploads)
            elif self._update:
                await self._interaction.response.edit_message(**message, attachments=uploads)
            else:
                await self._interaction.response.send_message(**message, ephemeral=self._private)
            self._acknowledged = self._filled = True

    async def conclude(
        self, text: str, *, buttons: Sequence[discord.ui.Item[Any]] = (), in_public: str | None = None
    ) -> None:
        """Send the result of a long job. If the interaction has expired, `in_public` or `text` goes to the channel."""
        channel = self._interaction.channel
        try:
            await self.send(text, buttons=buttons)
        except discord.HTTPException as error:
            if error.code != _TOKEN_EXPIRED or not isinstance(channel, discord.abc.Messageable):
                raise
            await channel.send(clip(in_public or text, CONTENT_LIMIT), view=view_of(buttons))

    async def defer(self) -> None:
        async with self._turn:
            if self._acknowledged:
                return
            try:
                await self._interaction.response.defer(ephemeral=self._private, thinking=not self._update)
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:  # the library's retry of a request that had got through
                    raise
            self._acknowledged = True

    async def refuse(self, reason: str) -> None:
        interaction, text = self._interaction, prose(reason)
        async with self._turn:
            if not self._acknowledged:
                await interaction.response.send_message(text, ephemeral=True)
                self._acknowledged = True
            elif self._update or self._filled:
                await interaction.followup.send(text, ephemeral=True)
            elif self._private:
                await interaction.edit_original_response(content=text)
            else:  # a follow-up can be private only once the public placeholder is filled
                await interaction.edit_original_response(content="…")
                await interaction.followup.send(text, ephemeral=True)
                await interaction.delete_original_response()


def is_private(interaction: Interaction) -> bool:
    """Whether the member asked for a private reply, or has pressed something on one."""
    return bool(interaction.namespace.private or (interaction.message and interaction.message.flags.ephemeral))


async def refuse(interaction: Interaction, reason: str) -> None:
    """Turn down an interaction that has had no response yet."""
    with suppress(*DISCORD_ERRORS):
        await interaction.response.send_message(prose(reason), ephemeral=True)


def view_of(buttons: Sequence[discord.ui.Item[Any]]) -> discord.ui.View:
    """A view that discord.py does not keep in memory. Its items are found by their ids, even after a restart."""
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(button)
    view.stop()
    return view


@asynccontextmanager
async def answering(
    interaction: Interaction, *, private: bool = False, update: bool = False, heavy: bool = False
) -> AsyncIterator[Reply]:
    """Wrap the whole of a command or a button's callback in this. It defers if the block is slow.

    `update` replaces the message that the button is on. `heavy` marks work for a model, which has tighter limits.
    An error in the block becomes a private reply.
    """
    place = ExitStack()  # among the member's requests that may run at once. A chart that follows its text needs none
    reply = Reply(interaction, private=private or is_private(interaction), update=update, on_answered=place.close)

    async def defer_soon() -> None:
        await asyncio.sleep(DEFER_AFTER_SECONDS)
        with suppress(*DISCORD_ERRORS):
            await reply.defer()

    timer, admitted = asyncio.create_task(defer_soon()), False
    try:
        with place:
            place.enter_context(interaction.client.limits.request(interaction.user.id, heavy=heavy))
            admitted = True
            yield reply
    except Exception as error:
        with suppress(*DISCORD_ERRORS):
            await reply.refuse(reason_for(error))
        if not admitted:  # a `with` block can be skipped only by an exception
            raise RefusedError from error
    finally:
        timer.cancel()


def reason_for(error: Exception) -> str:
    if isinstance(error, EXPLAINED_ERRORS):
        return str(error)
    if isinstance(error, DISCORD_ERRORS):
        log.warning("A request to Discord failed while answering a command: %s", describe(error))
        return "Discord failed to take a request from the bot. Try again."
    log.error("A command failed", exc_info=error)
    return "Something went wrong inside the bot. Its operator can find the details in the log."


def describe(error: Exception) -> str:
    """A failure in a few words. aiohttp's own message would include the URL, which can hold a token."""
    if isinstance(error, EXPLAINED_ERRORS):
        return str(error)
    return f"{error.status} {error.text[:100]}" if isinstance(error, discord.HTTPException) else type(error).__name__
