"""Retrying the requests that discord.py gives up on: a 5xx response or a dropped connection."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.replies import DISCORD_ERRORS, describe

log = logging.getLogger(__name__)
Result = TypeVar("Result")
_RETRY_AFTER_SECONDS = (0.5, 2)


async def with_retries(request: Callable[[], Awaitable[Result]]) -> Result | None:
    """A 404 is raised. Any other refusal returns None, since `/admin status` names the missing permission."""
    for wait in (*_RETRY_AFTER_SECONDS, None):
        try:
            return await request()
        except discord.NotFound:
            raise
        except DISCORD_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.status < 500:
                log.debug("Discord refused a reaction or a reply: %s", describe(error))
                break
            if wait is None:
                raise
            await asyncio.sleep(wait)
    return None
