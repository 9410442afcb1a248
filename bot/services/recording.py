"""Recording the times in chat messages, and following edits and deletions. `bot.rules.posts` decides what to store."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TypeAlias

from bot.games import GAMES, Game
from bot.rules import posts as rules
from bot.rules.calendar import open_puzzle
from bot.rules.habits import RECENT_TIMES, fits_member
from bot.rules.posts import Known, Message
from bot.rules.shares import Posted, Reading, Rejected, Unsure, add_pictured, read_games
from bot.rules.talk import Said
from bot.services import games, members, results
from bot.services.app import App
from bot.services.leagues import NOT_SET_UP
from bot.services.members import Person
from bot.services.records import Feat, feat_of
from bot.services.results import Change, Withdrawal
from storage import claims, images, posts, times
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.posts import Context, Post
from storage.times import Key, Time

REMOVED = "An admin removed your result for that puzzle, so this message no longer counts."


@dataclass(frozen=True)
class Counted:
    """The message's time is the member's time for its puzzle."""

    time: Time
    post: Post
    is_new: bool  # False if this version of the message has been recorded before
    may_be_previous: bool = False  # it may have been meant for the previous puzzle
    feat: Feat | None = None  # the record that it sets; looked for only if something in the message is new


@dataclass(frozen=True)
class Outranked:
    """The member has a different time already, which still counts."""

    standing: Time
    post: Post


@dataclass(frozen=True)
class Doubted:
    """It may be a time, and the member has none for that puzzle, so it is worth a question."""

    post: Post


@dataclass(frozen=True)
class Refused:
    reason: str


@dataclass(frozen=True)
class Unfollowed:
    """It is a time in a game that the league does not follow."""

    game: Game


@dataclass(frozen=True)
class Retracted:
    """An edit took back the time that counted. The outcome of the message's new text follows this one."""

    removed: Time | None  # None if the new text counts, for another puzzle
    promoted: Post | None  # another message, which counts in its place


@dataclass(frozen=True)
class Ignored:
    """It does not count, and there is nothing to say about that."""

    is_new: bool


Outcome: TypeAlias = Counted | Outranked | Doubted | Refused | Unfollowed | Retracted | Ignored


def is_new(outcomes: Sequence[Outcome]) -> bool:
    """Whether this is the first time that a message, or an edit of it, is recorded."""
    return any(each.is_new if isinstance(each, Counted | Ignored) else True for each in outcomes)


async def record_message(
    app: App, league: League, author: Person, message: Message, *, by_author: bool = False, by_admin: bool = False
) -> list[Outcome]:
    """Record a message's times, with whatever has been found in its images so far. Chatter has no outcome.

    If its author or an admin asks for it to be recorded, whatever looks like a time is taken. At its author's request
    it is also recorded again if it was undone or overridden before.
    """
    lenient = by_author or by_admin
    readings = _read(league, message, league.main_game, lenient=lenient)
    if not (readings or message.images or (message.edited_at and await posts.of_message(app.db, message.id))):
        return []

    def read(main: str) -> list[Reading]:
        return readings if main == league.main_game else _read(league, message, main, lenient=lenient)

    async def store(tx: Transaction) -> list[Outcome]:
        # `league` may be out of date, since the command line can change it under a running bot.
        if not (context := await posts.context(tx, league.id, author.discord_id, message.id)):
            return [Refused(NOT_SET_UP)] if any(isinstance(each, Posted) for each in readings) else []
        if not by_author and _is_forgotten(context, message):
            return []
        known = await posts.of_message(tx, message.id) if context.has_posts else {}
        found = rules.with_first_main_game(read, context.main_game, known) if known else read(context.main_game)
        if message.images:
            found = await _with_images(tx, league, message, found, lenient=lenient)
        return await _Recording(app, tx, league, message, by_author, lenient).run(author, context, found, known)

    return await app.db.batched(store)


async def may_keep(db: Reader, league: League, author: Person, message: Message, *, by_author: bool) -> bool:
    """Whether anything may be stored about a message: its league exists, and its author was not forgotten since."""
    context = await posts.context(db, league.id, author.discord_id, message.id)
    return context is not None and (by_author or not _is_forgotten(context, message))


def _is_forgotten(context: Context, message: Message) -> bool:
    return context.forgotten_at is not None and message.created_at <= context.forgotten_at


def _read(league: League, message: Message, main: str, *, lenient: bool) -> list[Reading]:
    return read_games(
        message.text,
        message.created_at,
        GAMES[main],
        lenient=lenient,
        timezone=league.timezone,
        after_other_game=message.after_other_game,
        followed=league.games,
    )


async def _with_images(
    tx: Transaction, league: League, message: Message, readings: list[Reading], *, lenient: bool
) -> list[Reading]:
    stored = await images.of_message(tx, message.id)
    if message.awaits_images and not stored.keys() >= set(message.images):
        # Some images are not read yet. They may settle what the text leaves in doubt, so keep only its sure times.
        return [reading for reading in readings if isinstance(reading, Posted)]
    shown = [stored[image] for image in message.images if image in stored]
    pictured = [Said(GAMES[each.game], each.seconds, each.puzzle, each.sure) for each in shown if each.game]
    if lenient and pictured:  # a number in a caption does not outweigh the image
        readings = _read(league, message, league.main_game, lenient=False)
    return add_pictured(readings, pictured, message.text, message.created_at, lenient=lenient)


@dataclass(frozen=True)
class _Recording:
    """Brings the stored posts and claims into line with one version of a message, inside one transaction."""

    app: App
    tx: Transaction
    league: League
    message: Message
    by_author: bool
    lenient: bool

    async def run(self, author: Person, context: Context, readings: list[Reading], known: Known) -> list[Outcome]:
        if any(self.message.written_at < post.written_at for post in known.values()):
            # This copy came from the channel's history, and a later edit has been recorded already.
            return [await self._as_recorded(post) for post in known.values()]
        readings = [each for each in readings if each.game.id in context.games or not each.game.is_own]
        outcomes: list[Outcome] = []
        if by_game := rules.readings_by_game(self.message, readings, known, context.games):
            member = context.member
            if member is None or member.name != author.name:
                member = await members.enrol(self.tx, self.league, author)
            for game_id, reading in by_game.items():
                game = games.in_league(GAMES[game_id], self.league)
                outcomes += await self._record(member.id, game, reading, known.get(game_id))
        outcomes += map(Unfollowed, rules.unfollowed_games(readings, context.games, by_author=self.by_author))
        return [await self._with_feat(each) for each in outcomes] if is_new(outcomes) else outcomes

    async def _record(self, member_id: int, game: Game, reading: Reading | None, known: Post | None) -> list[Outcome]:
        if game.is_own and reading:
            reading = Rejected(games.not_on_trust(game), game)
        reading = await self._weighed(member_id, reading, known)
        post = rules.post_of(self.message, member_id, game, reading, known, by_author=self.by_author)
        repeated = known is not None and post == replace(known, written_at=post.written_at)
        if repeated and (isinstance(before := await self._as_recorded(post), Counted) or not self.by_author):
            return [before]
        old, new = known and known.key, post.key
        if new and self.by_author and await self._was_removed(new, known if known and repeated else post):
            return [Refused(REMOVED)]

        await posts.put(self.tx, post)
        at = self.app.clock() if repeated else post.written_at
        withdrawal = Withdrawal(post.message_id, at)
        if new:
            claim = rules.claim_of(post, at, hinted=isinstance(reading, Posted) and reading.hinted)
            change = await self._change(new, claim, withdrawal if old == new else None)
            outcome = await self._of_claim(post, change, game, is_edit=known is not None)
        else:
            outcome = Refused(reading.reason) if isinstance(reading, Rejected) else await self._of_no_claim(post)
        if old and old != new and (left := await self._change(old, None, withdrawal)).before != left.after:
            removed = None if isinstance(outcome, Counted) else left.before
            return [Retracted(removed, await post_behind(self.tx, left.after)), outcome]
        return [outcome]

    async def _weighed(self, member_id: int, reading: Reading | None, known: Post | None) -> Reading | None:
        """A typed time is sure only if it is believable for this member, whose record can also speak for a wild one."""
        if self.lenient or not (time := rules.typed_time(reading)):
            return reading
        if rules.is_awaiting_answer(self.message, known, time):
            return Unsure(time)
        if time.seconds is None:
            return reading
        if await self._is_of_own_puzzle(member_id, time):
            return Unsure(time)
        earlier = await times.recent(self.tx, self.league.id, member_id, time.puzzle, time.game.id, RECENT_TIMES)
        is_wild = isinstance(reading, Unsure)
        return time if fits_member(time.seconds, time.puzzle, earlier, time.game, is_wild=is_wild) else Unsure(time)

    async def _is_of_own_puzzle(self, member_id: int, time: Posted) -> bool:
        """Whether a typed time is just what the bot clocked for the member today in a main game of its own."""
        main = games.main(self.league)
        clocked = main.is_own and await self._time(Key(member_id, main.id, open_puzzle(self.message.created_at, main)))
        return bool(clocked and clocked.seconds == time.seconds)

    async def _change(self, key: Key, claim: claims.Claim | None, withdrawal: Withdrawal | None) -> Change:
        change = await results.change(self.app, self.tx, self.league, key, claim, withdrawal)
        await results.log(self.app, self.tx, self.league, change, key.member_id)
        return change

    async def _of_claim(self, post: Post, change: Change, game: Game, *, is_edit: bool) -> Outcome:
        if (time := change.after) is None:
            return Refused(REMOVED)
        if time.seconds != post.seconds:
            return Outranked(time, post)
        is_early = not is_edit and time.message_id == post.message_id and rules.is_just_after_opening(time, game)
        may_be_previous = is_early and not await self._time(change.key._replace(puzzle=time.puzzle - timedelta(1)))
        return Counted(time, post, is_new=True, may_be_previous=may_be_previous)

    async def _of_no_claim(self, post: Post) -> Outcome:
        if (
            post.status == "unsure"
            and post.puzzle
            and not await self._time(Key(post.member_id, post.game, post.puzzle))
        ):
            return Doubted(post)
        return Ignored(is_new=True)

    async def _as_recorded(self, post: Post) -> Counted | Ignored:
        time = post.key and await self._time(post.key)
        return Counted(time, post, is_new=False) if time and time.seconds == post.seconds else Ignored(is_new=False)

    async def _with_feat(self, outcome: Outcome) -> Outcome:
        """Asked inside the transaction, since a query of its own would cost as much as all the rest of recording."""
        if not (isinstance(outcome, Counted) and outcome.post.key) or outcome.time.message_id != self.message.id:
            return outcome  # saying a time again earns nothing
        feat = await feat_of(self.tx, outcome.post.key)
        return replace(outcome, feat=feat) if feat else outcome

    async def _was_removed(self, key: Key, post: Post) -> bool:
        return any(each.source == "removal" and each.at >= post.written_at for each in await claims.on(self.tx, key))

    async def _time(self, key: Key) -> Time | None:
        return await times.get(self.tx, self.league.id, key)


async def withdraw(app: App, league: League, message_ids: set[int]) -> list[Post]:
    """Follow the deletion of messages, and log each time that goes. Returns the posts that count in their place."""

    async def store(tx: Transaction) -> list[Post]:
        changes: dict[Key, Change] = {}  # several of the messages may be about one puzzle
        for message_id in message_ids:
            for key in filter(None, (post.key for post in (await posts.of_message(tx, message_id)).values())):
                change = await results.change(app, tx, league, key, None, Withdrawal(message_id, app.clock()))
                changes[key] = replace(changes.get(key, change), after=change.after)
            await posts.delete(tx, message_id)
        changed = [change for _, change in sorted(changes.items()) if change.before != change.after]
        for change in changed:
            await results.log_deletion(app, tx, league, change)
        return [post for change in changed if (post := await post_behind(tx, change.after))]

    # In the same queue as `record_message`, so that a deletion cannot overtake the message itself.
    return await app.db.batched(store) if message_ids else []


async def untrack(app: App, message_ids: Collection[int]) -> None:
    """Stop following messages that were deleted in bulk. Their times stay, since tidying a channel retracts nothing."""

    async def store(tx: Transaction) -> None:
        for message_id in message_ids:
            await posts.delete(tx, message_id)

    if message_ids:
        await app.db.batched(store)


async def post_behind(db: Reader, time: Time | None) -> Post | None:
    """The post that a time came from, if it came from one."""
    return await posts.get(db, time.message_id, time.game) if time and time.message_id else None
