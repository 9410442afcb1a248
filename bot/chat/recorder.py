"""Passing a league's Discord messages to the services that record times, and answering with a reaction or a note."""

import asyncio
import logging
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

import discord

from bot.chat import notes
from bot.chat.context import person_of
from bot.chat.embeds import CONTENT_LIMIT, clip
from bot.chat.extension import AppReader, ImageReader
from bot.chat.limits import NOTICES_A_MINUTE
from bot.chat.reactions import Reactions, partial_message
from bot.chat.recent import Recent
from bot.chat.replies import DISCORD_ERRORS, describe, view_of
from bot.chat.retries import with_retries
from bot.rates import RateLimit
from bot.render.card import prose
from bot.rules.posts import Message
from bot.services import games, leagues, post_buttons, recording
from bot.services.app import App
from bot.services.recording import Counted, Doubted, Outcome, Outranked, Retracted, Unfollowed
from bot.tasks import cancel_all
from storage.errors import StorageError
from storage.leagues import League
from storage.posts import Question

log = logging.getLogger(__name__)
_IMAGE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/avif")


def images_in(message: discord.Message) -> list[discord.Attachment]:
    return [file for file in message.attachments if (file.content_type or "").startswith(_IMAGE_TYPES) or is_heic(file)]


def is_heic(file: discord.Attachment) -> bool:
    """The name is tried too, since Discord gives some files no type."""
    return (file.content_type or "").startswith("image/hei") or file.filename.lower().endswith((".heic", ".heif"))


def channel_id_of(message: discord.Message) -> int:
    """The channel that a message is in, or that its thread is in."""
    return getattr(message.channel, "parent_id", None) or message.channel.id


def message_of(message: discord.Message, *, awaits_images: bool = False) -> Message | None:
    """The services' form of a Discord message, or None if it is from a bot, a webhook or the system.

    A forwarded message's text is not in `content`, so it reads as empty.
    """
    if message.author.bot or message.webhook_id or message.is_system():
        return None
    images = tuple(file.id for file in images_in(message))
    return Message(
        message.id, message.channel.id, message.content, message.created_at, message.edited_at, images, awaits_images
    )


class Recorder:
    def __init__(
        self, app: App, client: discord.Client, images: ImageReader, app_readers: Mapping[int, AppReader]
    ) -> None:
        self._app, self._client = app, client
        self.app_readers = app_readers
        self._notices = RateLimit(NOTICES_A_MINUTE)
        self.images, self.reactions, self.recent = images, Reactions(app, client), Recent()
        self.leagues: dict[int, League] = {}  # by server; in memory, since most messages are in other channels
        self.behind: set[int] = set()  # servers in which something may have been missed; only this class changes it
        self.awaiting_images: set[asyncio.Task[None]] = set()  # in the background, so that no report waits for them

    async def close(self) -> None:
        """Images that are still unread are found again when the bot next catches up."""
        await cancel_all([*self.awaiting_images])
        await self.images.close()

    async def load(self) -> None:
        for league in await leagues.on_discord(self._app):
            self.listen_to(league)
            self.fall_behind(league.server_id)

    def listen_to(self, league: League) -> None:
        self.leagues[league.server_id] = league

    def fall_behind(self, server_id: int) -> None:
        """Note that something may have been missed, so that the server is caught up with."""
        self.behind.add(server_id)

    def begin_catching_up(self, server_id: int) -> None:
        """Called before the reading, so that anything missed from now on calls for another pass."""
        self.behind.discard(server_id)

    def league_reading(self, message: discord.Message) -> League | None:
        league = self.leagues.get(message.guild.id) if message.guild else None
        return league if league and channel_id_of(message) in league.channel_ids else None

    async def record_live(self, league: League, message: discord.Message) -> None:
        """Record a message that has just arrived. If that fails, the next catch-up reads the message again."""
        if (message.edited_at or self.images.is_reading(message.id)) and (plain := message_of(message)):
            self.recent.note_edit(plain)
        try:
            await self.record_and_answer(league, message, explain=True, is_live=True)
        except (StorageError, *DISCORD_ERRORS) as error:
            self._note_failure(league, error)

    async def record(
        self, league: League, message: discord.Message, *, by_author: bool = False, by_admin: bool = False
    ) -> list[Outcome]:
        """Store a message's times without answering it. A copy that a deletion or an edit has overtaken is skipped."""
        if read_app := self.app_readers.get(message.author.id):
            return [] if self.recent.is_deleted(message.id) else await read_app(league, message)
        plain = message_of(message, awaits_images=not self.images.why_off(league))
        if plain is None or self.recent.is_deleted(plain.id) or self.recent.is_superseded(plain):
            return []
        plain, author = self.recent.in_context(plain, message.author.id, games.main(league)), person_of(message.author)
        return await recording.record_message(self._app, league, author, plain, by_author=by_author, by_admin=by_admin)

    async def record_and_answer(
        self, league: League, message: discord.Message, *, explain: bool, is_live: bool
    ) -> None:
        """An unsure time is asked about only if the message `is_live`, not from history."""
        # Asked first, since a reading that is under way for an earlier version may finish while this one is stored.
        has_unread = message.attachments and await self.images.has_unread(league, message)
        await self._answer(league, message, explain=explain, ask=is_live)
        if has_unread:
            task = asyncio.create_task(self._answer_images(league, message, explain=explain, is_live=is_live))
            self.awaiting_images.add(task)
            task.add_done_callback(self.awaiting_images.discard)

    async def _answer_images(self, league: League, message: discord.Message, *, explain: bool, is_live: bool) -> None:
        try:
            faults = await self.images.read(league, message, is_live=is_live, by_author=False)
            await self._answer(league, message, explain=explain, ask=is_live, image_faults=faults if is_live else [])
        except (StorageError, *DISCORD_ERRORS) as error:
            self._note_failure(league, error)
        except Exception:
            log.exception("An image could not be dealt with")

    async def _answer(
        self,
        league: League,
        message: discord.Message,
        *,
        explain: bool,
        ask: bool,
        image_faults: list[str] | None = None,
    ) -> None:
        """`image_faults` is given only once the message's images have been read."""
        if outcomes := await self.record(league, message):
            await self.mark(league, message, outcomes)
        if not explain or not (outcomes or image_faults):
            return
        note, to_ask = (
            notes.explanation(outcomes),
            [each.post for each in outcomes if isinstance(each, Doubted) and ask],
        )
        for each in outcomes:
            if isinstance(each, Unfollowed) and await games.take_hint(self._app, league, each.game):
                note.add(games.not_followed(each.game), notes.follow_button(each.game, message.id))
        if image_faults and not (to_ask or any(isinstance(each, Counted | Outranked) for each in outcomes)):
            note.lines += map(prose, image_faults)
        await self._reply(message, note, "" if image_faults is None else "i")
        for place, post in enumerate(to_ask):
            if reply := await self._reply(message, notes.question(post), f"{place:X}"):
                await post_buttons.note_question(self._app, Question(reply.id, message.channel.id), message.id)

    async def untrack(self, league: League, message_ids: Collection[int]) -> None:
        """Stop following messages that were deleted in bulk. Their times stay."""
        try:
            await recording.untrack(self._app, message_ids)
        except StorageError as error:
            self._note_failure(league, error)

    async def withdraw(self, league: League, message_ids: set[int]) -> None:
        """Take back the times of deleted messages, and mark any posts that now count in their place."""
        for message_id in message_ids:
            self.recent.note_deletion(message_id)
        try:
            for post in await recording.withdraw(self._app, league, message_ids):
                await self.reactions.add(post)
        except (StorageError, *DISCORD_ERRORS) as error:
            self._note_failure(league, error)

    async def mark(self, league: League, message: discord.Message, outcomes: Sequence[Outcome]) -> None:
        """Add or remove the ✅, to show whether the message counts in any of its games."""
        try:
            await self.reactions.show(message, outcomes)
        except discord.NotFound:  # it was deleted after its page of history was fetched
            await self.withdraw(league, {message.id})
        for each in outcomes:
            if isinstance(each, Retracted) and each.promoted:
                await self.reactions.add(each.promoted)

    async def remove_question(self, question: Question) -> None:
        with suppress(discord.NotFound):
            await with_retries(partial_message(self._client, question.channel_id, question.reply_id).delete)
        await post_buttons.drop_question(self._app, question.reply_id)

    async def remove_stale_questions(self) -> None:
        with suppress(*DISCORD_ERRORS):  # the rest go in a minute
            for question in await post_buttons.stale_questions(self._app):
                await self.remove_question(question)

    async def _reply(self, message: discord.Message, note: notes.Note, kind: str) -> discord.Message | None:
        """Reply with a note. `kind`, at most one character, goes in the nonce to tell replies to one message apart."""
        if not note.lines or self._notices.wait_for(message.author.id):
            return None
        content, version = clip("\n".join(note.lines), CONTENT_LIMIT), message.edited_at or message.created_at
        nonce = f"{message.id:x}{int(version.timestamp()):x}{kind}"  # so that a retry cannot reply twice
        with suppress(discord.NotFound):
            return await with_retries(lambda: message.reply(content, view=view_of(note.buttons), nonce=nonce))
        return None

    def _note_failure(self, league: League, error: Exception) -> None:
        if league.server_id not in self.behind:
            log.error("A message in server %d will be read again in a minute: %s", league.server_id, describe(error))
        self.fall_behind(league.server_id)
