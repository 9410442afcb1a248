"""The queue of posted images, which are fetched from Discord and read a few at a time."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial

import discord

from bot.chat.client import Fiveby
from bot.chat.context import person_of
from bot.chat.extension import Extension, ImageReader
from bot.chat.recorder import images_in, is_heic, message_of
from bot.chat.replies import DISCORD_ERRORS
from bot.features.screenshots import service
from bot.features.screenshots.service import NotNowError
from bot.rates import RateLimit
from bot.rules.posts import Message
from bot.services import recording
from bot.tasks import cancel_all
from models.api.screenshots import HEIC, MAX_BYTES, MAX_PIXELS, TOO_LARGE, Refusal
from storage.leagues import League

IMAGES_A_MINUTE = 10  # from one member
MOST_WAITING = 500  # messages
_LATER = "Pick Apps → Record this time on it in a minute."


class Screenshots(ImageReader):
    def __init__(self, bot: Fiveby) -> None:
        self._bot, self._app, self._rate = bot, bot.app, RateLimit(IMAGES_A_MINUTE)
        # An image is fetched only when its turn comes. Images from history queue apart, so they never delay new ones.
        self._live, self._past = asyncio.Semaphore(2), asyncio.Semaphore(1)
        self._reading: dict[int, asyncio.Task[None]] = {}  # by message id

    def why_off(self, league: League) -> str | None:
        return None if league.screenshots else "This league's admins have switched screenshots off. Use `/time`."

    async def has_unread(self, league: League, message: discord.Message) -> bool:
        plain, author = message_of(message), person_of(message.author)
        return bool(plain and plain.images and await service.to_read(self._app, league, author, plain, by_author=False))

    async def read(self, league: League, message: discord.Message, *, is_live: bool, by_author: bool) -> list[str]:
        if not ((plain := message_of(message)) and plain.images):
            return []
        if message.id not in self._reading:
            task = asyncio.create_task(self._read(league, message, plain, is_live=is_live, by_author=by_author))
            self._reading[message.id] = task
            task.add_done_callback(lambda _: self._reading.pop(message.id))
        await asyncio.shield(self._reading[message.id])
        # The message may have been edited or deleted in the meantime.
        recent = self._bot.recorder.recent
        await service.drop(self._app, message.id, recent.images_taken_off(plain))
        if recent.is_deleted(message.id):
            await recording.untrack(self._app, [message.id])
        return [] if recent.is_superseded(plain) else await service.faults_in(self._app, plain)

    def is_reading(self, message_id: int) -> bool:
        return message_id in self._reading

    async def close(self) -> None:
        await cancel_all([*self._reading.values()])

    async def _read(
        self, league: League, message: discord.Message, plain: Message, *, is_live: bool, by_author: bool
    ) -> None:
        author = person_of(message.author)
        unread = await service.to_read(self._app, league, author, plain, by_author=by_author)
        for file in (file for file in images_in(message) if file.id in unread):
            excuse = None
            if len(self._reading) > MOST_WAITING:
                excuse = f"Too many are waiting. {_LATER}"
            elif is_live and self._rate.wait_for(author.discord_id):
                excuse = f"That is over {IMAGES_A_MINUTE} images in a minute. {_LATER}"
            turn: AbstractAsyncContextManager[None] = self._live if is_live else self._past
            async with nullcontext() if excuse or _refusal(file) else turn:
                fetch = partial(_fetch, file, excuse)
                await service.read(self._app, league, author, plain, file.id, fetch, by_author=by_author)


def _refusal(file: discord.Attachment) -> Refusal | None:
    """Why an image is not worth fetching."""
    if file.size > MAX_BYTES or (file.width or 0) * (file.height or 0) > MAX_PIXELS:
        return TOO_LARGE
    return HEIC if is_heic(file) else None


async def _fetch(file: discord.Attachment, excuse: str | None) -> bytes | Refusal:
    if refusal := _refusal(file):
        return refusal
    if excuse:
        raise NotNowError(excuse)
    try:
        return await file.read()
    except DISCORD_ERRORS:
        raise NotNowError(f"Discord did not hand it over. {_LATER}") from None


EXTENSION = Extension(image_reader=Screenshots)
