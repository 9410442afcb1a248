"""Passing a league's Discord messages to the services that record times, and answering with a reaction or a note."""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import notes, reactions
from bot.chat.context import person_of
from bot.chat.embeds import CONTENT_LIMIT, clip
from bot.chat.limits import NOTICES_A_MINUTE
from bot.chat.reactions import Reactions, partial_message
from bot.chat.recent import Recent
from bot.chat.replies import DISCORD_ERRORS, describe, view_of
from bot.chat.retries import with_retries
from bot.chat.screenshots import Screenshots, images_in
from bot.rates import RateLimit
from bot.render.card import prose
from bot.rules.shares import is_about_another_game
from bot.services import answers, games, leagues, posts, screenshots
from bot.services.app import App
from bot.services.posts import Message, Outcome
from storage.errors import StorageError
from storage.leagues import League
from storage.posts import Post
from storage.questions import Question

log = logging.getLogger(__name__)
COUNTED = reactions.COUNTED  # public under this name too


def message_of(message: discord.Message) -> Message | None:
    """The services' form of a Discord message, or None if it is from a bot, a webhook or the system.

    A forwarded message's text is not in `content`, so it reads as empty.
    """
    if message.author.bot or message.webhook_id or message.is_system():
        return None
    author, images = person_of(message.author), tuple(file.id for file in images_in(message))
    return Message(
        message.id, message.channel.id, author, message.content, message.created_at, message.edited_at, images
    )


class Recorder:
    def __init__(self, app: App, client: discord.Client) -> None:
        self._app, self._client = app, client
        self._notices = RateLimit(NOTICES_A_MINUTE)
        self.screenshots, self.reactions = Screenshots(app), Reactions(app, client)
        self.leagues: dict[int, League] = {}  # by server; in memory, since most messages are in other channels
        self.behind: set[int] = set()  # servers in which something may have been missed; only this class changes it
        self._recent = Recent()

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
        places = message.channel.id, getattr(message.channel, "parent_id", None)
        return league if league and league.channel_id and league.channel_id in places else None

    async def record(self, league: League, message: discord.Message) -> None:
        """Record a live message. If that fails, the next catch-up reads the message again."""
        if (message.edited_at or self.screenshots.is_reading(message.id)) and (plain := message_of(message)):
            self._recent.note_edit(plain)
        try:
            await self.take(league, message, is_new=True)
        except (StorageError, *DISCORD_ERRORS) as error:
            self._note_failure(league, error)

    async def see(
        self, league: League, message: discord.Message, *, insist: bool = False, vouched: bool = False
    ) -> list[Outcome]:
        """Store a message's times without answering it. A copy that a deletion or an edit has overtaken is skipped."""
        plain = message_of(message)
        if plain is None or self._recent.is_deleted(plain.id) or self._recent.is_superseded(plain):
            return []
        if self._recent.is_after_other_game(plain):
            plain = replace(plain, after_other_game=True)
        if is_about_another_game(plain.text, games.main(league)):
            self._recent.note_other_game(plain)
        return await posts.see_all(self._app, league, plain, insist=insist, vouched=vouched)

    async def read_images(
        self, league: League, message: discord.Message, *, is_new: bool, insist: bool = False
    ) -> list[str]:
        """Read a message's images and store what they show, for `see` to record. Returns why any could not be read."""
        if not ((plain := message_of(message)) and plain.images):
            return []
        await self.screenshots.read(league, message, plain, is_new=is_new, insist=insist)
        await screenshots.drop(self._app, message.id, self._recent.images_taken_off(plain))
        if self._recent.is_deleted(message.id):
            await posts.let_go(self._app, [message.id])
        return [] if self._recent.is_superseded(plain) else await screenshots.faults_in(self._app, plain)

    async def take(
        self, league: League, message: discord.Message, *, explain: bool = True, is_new: bool = False
    ) -> None:
        """Record a message and answer it.

        An unsure time is asked about only if the message `is_new`, not from history.
        """
        # Asked first, since a reading that is under way for an earlier version may finish while this one is stored.
        plain = message_of(message) if message.attachments else None
        has_unread = plain and plain.images and await screenshots.to_read(self._app, league, plain)
        await self._answer(league, message, explain=explain, ask=is_new)
        if has_unread:
            self.screenshots.in_background(lambda: self._take_images(league, message, explain=explain, is_new=is_new))

    async def _take_images(self, league: League, message: discord.Message, *, explain: bool, is_new: bool) -> None:
        try:
            faults = await self.read_images(league, message, is_new=is_new)
            await self._answer(league, message, explain=explain, ask=is_new, faults=faults if is_new else ())
        except (StorageError, *DISCORD_ERRORS) as error:
            self._note_failure(league, error)

    async def _answer(
        self, league: League, message: discord.Message, *, explain: bool, ask: bool, faults: Sequence[str] = ()
    ) -> None:
        if outcomes := await self.see(league, message):
            await self.mark(league, message, *outcomes)
        if not explain or not (outcomes or faults):
            return
        news = [outcome for outcome in outcomes if outcome.news]
        note, to_ask = notes.explanation(news), [outcome.to_ask for outcome in news if outcome.to_ask and ask]
        unfollowed = [outcome.unfollowed for outcome in news if outcome.unfollowed]
        note.lines += [
            games.not_followed(game) for game in unfollowed if await games.take_hint(self._app, league, game)
        ]
        if not (to_ask or any(outcome.counted or outcome.standing for outcome in outcomes)):
            note.lines += map(prose, faults)
        await self._reply(
            message, note, "i" if faults or any(each.post and each.post.pictured for each in news) else ""
        )
        for place, post in enumerate(to_ask):
            if reply := await self._reply(message, notes.question(post), f"{place:X}"):
                await answers.note_question(self._app, Question(reply.id, message.channel.id), message.id)

    async def let_go(self, league: League, message_ids: Collection[int]) -> None:
        """Stop following messages that were deleted in bulk. Their times stay."""
        try:
            await posts.let_go(self._app, message_ids)
        except StorageError as error:
            self._note_failure(league, error)

    async def withdraw(self, league: League, message_ids: set[int]) -> None:
        """Take back the times of deleted messages, and mark any posts that now count in their place."""
        for message_id in message_ids:
            self._recent.note_deletion(message_id)
        try:
            for post in await posts.withdraw(self._app, league, message_ids):
                await self.mark_post(post)
        except (StorageError, *DISCORD_ERRORS) as error:
            self._note_failure(league, error)

    async def mark(self, league: League, message: discord.Message, outcome: Outcome, *others: Outcome) -> None:
        """Add or remove the ✅, to show whether the message counts in any of its games."""
        outcomes = outcome, *others
        try:
            await self.reactions.show(message, outcomes)
        except discord.NotFound:  # it was deleted after its page of history was fetched
            await self.withdraw(league, {message.id})
        for promoted in filter(None, (each.promoted for each in outcomes)):
            await self.mark_post(promoted)

    async def mark_post(self, post: Post) -> None:
        await self.reactions.add(post)

    async def remove_question(self, question: Question) -> None:
        with suppress(discord.NotFound):
            await with_retries(partial_message(self._client, question.channel_id, question.reply_id).delete)
        await answers.drop_question(self._app, question.reply_id)

    async def remove_stale_questions(self) -> None:
        with suppress(*DISCORD_ERRORS):  # the rest go in a minute
            for question in await answers.stale_questions(self._app):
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
            cause = error if isinstance(error, StorageError) else describe(error)
            log.error("A message in server %d will be read again in a minute: %s", league.server_id, cause)
        self.fall_behind(league.server_id)
