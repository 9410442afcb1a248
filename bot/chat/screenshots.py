"""The queue of posted images. They are read in the background, so that no message or report waits for one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial

import discord

from bot.chat.limits import IMAGES_A_MINUTE
from bot.chat.replies import DISCORD_ERRORS
from bot.rates import RateLimit
from bot.services import screenshots
from bot.services.app import App
from bot.services.posts import Message
from bot.services.screenshots import NotNowError
from bot.tasks import cancel_all
from models.api.screenshots import HEIC, MAX_BYTES, MAX_PIXELS, TOO_LARGE, Refusal
from storage.leagues import League

log = logging.getLogger(__name__)
MOST_WAITING = 500  # messages
_KINDS = ("image/png", "image/jpeg", "image/webp", "image/avif")
_LATER = "Pick Apps → Record this time on it in a minute."


def images_in(message: discord.Message) -> list[discord.Attachment]:
    return [file for file in message.attachments if (file.content_type or "").startswith(_KINDS) or _is_heic(file)]


class Screenshots:
    def __init__(self, app: App) -> None:
        self._app, self._rate = app, RateLimit(IMAGES_A_MINUTE)
        # An image is fetched only when its turn comes. Images from history queue apart, so they never delay new ones.
        self._new, self._old = asyncio.Semaphore(2), asyncio.Semaphore(1)
        self._reading: dict[int, asyncio.Task[None]] = {}  # by message id
        self._background: set[asyncio.Task[None]] = set()

    async def read(
        self, league: League, message: discord.Message, plain: Message, *, is_new: bool, insist: bool = False
    ) -> None:
        """Read and store those of its images that have not been read, or wait for the reading that is under way."""
        if message.id not in self._reading:
            task = asyncio.create_task(self._read(league, message, plain, is_new=is_new, insist=insist))
            self._reading[message.id] = task
            task.add_done_callback(lambda _: self._reading.pop(message.id))
        await asyncio.shield(self._reading[message.id])

    def is_reading(self, message_id: int) -> bool:
        return message_id in self._reading

    def in_background(self, work: Callable[[], Awaitable[None]]) -> None:
        async def guarded() -> None:
            try:
                await work()
            except Exception:
                log.exception("A screenshot could not be dealt with")

        self._background.add(task := asyncio.create_task(guarded()))
        task.add_done_callback(self._background.discard)

    async def settle(self) -> None:
        while self._background:
            await asyncio.wait(self._background)

    async def close(self) -> None:
        """Cancel all reading. Images still waiting are found again when the bot next catches up."""
        await cancel_all([*self._background, *self._reading.values()])

    async def _read(
        self, league: League, message: discord.Message, plain: Message, *, is_new: bool, insist: bool
    ) -> None:
        unread = await screenshots.to_read(self._app, league, plain, insist=insist)
        for file in (file for file in images_in(message) if file.id in unread):
            excuse = None
            if len(self._reading) > MOST_WAITING:
                excuse = f"Too many are waiting. {_LATER}"
            elif is_new and self._rate.wait_for(message.author.id):
                excuse = f"That is over {IMAGES_A_MINUTE} images in a minute. {_LATER}"
            turn: AbstractAsyncContextManager[None] = self._new if is_new else self._old
            async with nullcontext() if excuse or _refusal(file) else turn:
                await screenshots.read(self._app, league, plain, file.id, partial(_fetch, file, excuse), insist=insist)


def _is_heic(file: discord.Attachment) -> bool:
    """The name is tried too, since Discord gives some files no type."""
    return (file.content_type or "").startswith("image/hei") or file.filename.lower().endswith((".heic", ".heif"))


def _refusal(file: discord.Attachment) -> Refusal | None:
    """Why an image is not worth fetching."""
    if file.size > MAX_BYTES or (file.width or 0) * (file.height or 0) > MAX_PIXELS:
        return TOO_LARGE
    return HEIC if _is_heic(file) else None


async def _fetch(file: discord.Attachment, excuse: str | None) -> bytes | Refusal:
    if refusal := _refusal(file):
        return refusal
    if excuse:
        raise NotNowError(excuse)
    try:
        return await file.read()
    except DISCORD_ERRORS:
        raise NotNowError(f"Discord did not hand it over. {_LATER}") from None
