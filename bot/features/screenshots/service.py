"""Reading posted images. What is found is stored, and the core records it along with the message's text."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.features.screenshots.rules import NO_ROW, read_faint, read_screenshot
from bot.games import Game
from bot.rules.posts import Message
from bot.rules.talk import Said
from bot.services import games, members
from bot.services.app import App
from bot.services.hooks import Hooks
from bot.services.members import Person
from bot.services.privacy import exported
from bot.services.recording import may_keep
from models.api import ModelError
from models.api.screenshots import Line, ReadImage, Refusal
from storage import images
from storage.database import Transaction
from storage.images import Image
from storage.leagues import League
from storage.members import Member


class NotNowError(Exception):
    """An image cannot be read at present, through no fault of its own. The message says why."""


async def to_read(app: App, league: League, author: Person, message: Message, *, by_author: bool) -> list[int]:
    """The message's images that have not been read yet."""
    if not league.screenshots or not await may_keep(app.db, league, author, message, by_author=by_author):
        return []
    known = await images.of_message(app.db, message.id)
    return [image for image in message.images if image not in known or known[image].retry]


async def faults_in(app: App, message: Message) -> list[str]:
    """The reasons why any of a message's images could not be read."""
    known = await images.of_message(app.db, message.id)
    return list(dict.fromkeys(image.fault for image in known.values() if image.fault))


async def drop(app: App, message_id: int, attachment_ids: Collection[int]) -> None:
    """Delete what was found in images that have been taken off their message."""

    async def store(tx: Transaction) -> None:
        for attachment_id in attachment_ids:
            await images.delete(tx, message_id, attachment_id)

    if attachment_ids:
        await app.db.batched(store)


async def read(
    app: App,
    league: League,
    author: Person,
    message: Message,
    attachment_id: int,
    fetch: Callable[[], Awaitable[bytes | Refusal]],
    *,
    by_author: bool,
) -> None:
    """Read one image and store what it shows, or why it could not be read. `fetch` may raise NotNowError."""
    image = Image(message.id, attachment_id, message.channel_id)
    found: Said | Refusal | None = None
    try:
        data = await fetch()
        if isinstance(data, Refusal):
            found = data
        else:
            ask = app.workers.screenshots.ask
            found = await find_time(data, ask, message.created_at, games.timed(league), author.name)
    except (NotNowError, ModelError) as error:
        image = replace(image, fault=f"I have not read that image. {error}", retry=True)
    if isinstance(found, Said):
        image = replace(image, game=found.game.id, puzzle=found.puzzle, seconds=found.seconds, sure=found.is_sure)
    elif found:
        image = replace(image, fault=found.reason)

    async def store(tx: Transaction) -> None:
        if await may_keep(tx, league, author, message, by_author=by_author):
            member = await members.enrol(tx, league, author) if image.game or image.fault else None
            await images.put(tx, league.id, replace(image, member_id=member.id if member else None))

    await app.db.batched(store)


async def find_time(
    data: bytes, ask: Callable[[ReadImage], Awaitable[list[Line] | Refusal]], at: datetime, main: Game, poster: str = ""
) -> Said | Refusal | None:
    """The poster's time in an image, or why it cannot be read. None if the image is no result."""
    if isinstance(lines := await ask(ReadImage(data)), Refusal):
        return lines
    found = read_screenshot(lines, at, main, poster)
    if found == NO_ROW and not isinstance(lines := await ask(ReadImage(data, faint=True)), Refusal):
        return read_faint(lines, at, main)
    return found


async def _export(app: App, _: League, member: Member) -> dict[str, Any]:
    return {"images_read": [exported(image) for image in await images.of_member(app.db, member.id)]}


HOOKS = Hooks(export=_export)
