"""Recording the times in chat messages, and following edits and deletions.

A post is what was read from one message for one game. A message may be seen any number of times, in any order, and the
result is the same.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.errors import UserError
from bot.games import GAMES, MINI, Game
from bot.rules.calendar import is_open_somewhere, open_puzzle, opens_at
from bot.rules.habits import RECENT_TIMES, fits_member
from bot.rules.shares import Posted, Reading, Rejected, Unsure, add_pictured, games_in, read_games, still_says
from bot.rules.talk import Said
from bot.services import games, members
from bot.services.app import App
from bot.services.claims import derive
from bot.services.claims import withdraw as withdraw_claim
from bot.services.corrections import Change, derive_and_log, note_deletion
from bot.services.leagues import NOT_SET_UP
from bot.services.members import Person
from bot.services.records import Feat, feat_of
from storage import claims, forgotten, images, leagues, posts, times
from storage.claims import Claim, Key
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.members import Member
from storage.posts import Post, Status
from storage.times import Source, Time

# This soon after a puzzle opens, a typed time may well be the previous one's.
DOUBTFUL_HOURS = timedelta(hours=3)
_DAY = timedelta(days=1)
REMOVED = "An admin removed your time for that puzzle, so this message no longer counts."


@dataclass(frozen=True)
class Message:
    id: int
    channel_id: int
    author: Person
    text: str
    created_at: datetime
    edited_at: datetime | None = None
    images: tuple[int, ...] = ()  # attachment ids
    after_other_game: bool = False  # its author has just posted about a game other than the main one

    @property
    def written_at(self) -> datetime:
        return self.edited_at or self.created_at


@dataclass(frozen=True)
class Outcome:
    """What became of a message in one game.

    `news` is true only the first time that a message, or an edit of it, is seen. Only then does the bot reply.
    """

    counted: Time | None = None
    news: bool = False
    rejected: str | None = None
    standing: Time | None = None  # a different time that the member has already, and that still counts
    doubtful: bool = False  # it may have been meant for the previous puzzle
    promoted: Post | None = None  # another message, which counts now that this one does not
    removed: Time | None = None  # what an edit took away
    unfollowed: Game | None = None  # it is a share of a game that the league does not follow
    post: Post | None = None  # what was read, if that is news
    to_ask: Post | None = None  # an unsure time, for a puzzle on which the member has none
    feat: Feat | None = None  # the record that it sets; looked for only if the message is news in some game


async def see(app: App, league: League, message: Message, *, insist: bool = False) -> Outcome | None:
    """The first of `see_all`'s outcomes, or None for chatter."""
    return next(iter(await see_all(app, league, message, insist=insist)), None)


async def see_all(
    app: App, league: League, message: Message, *, insist: bool = False, vouched: bool = False
) -> list[Outcome]:
    """Read a message and record its times, with whatever has been found in its images so far.

    `vouched` accepts whatever looks like a time, and is for an admin who asks for the message to be recorded. `insist`
    is for its author: it does the same, and also records the message again if it was undone or overridden before.
    """
    lenient = insist or vouched
    readings = _read(league, message, league.main_game, lenient=lenient)
    if not (readings or message.images or (message.edited_at and await posts.of_message(app.db, message.id))):
        return []

    async def store(tx: Transaction) -> list[Outcome]:
        # `league` may be out of date, since the command line can change it under a running bot.
        if not (settings := await leagues.games(tx, league.id)):
            return [Outcome(news=True, rejected=NOT_SET_UP)] if any(isinstance(r, Posted) for r in readings) else []
        if not insist and await is_forgotten(tx, league, message):
            return []
        (main, followed), known = settings, await posts.of_message(tx, message.id)
        # A time that names no game stays with the one that was the main game when it was first read. That is not
        # stored, so each possible one is tried, and the present one wins a tie.
        mains = dict.fromkeys([main, *(game for game, post in known.items() if not post.dated and not post.pictured)])
        tried = [readings if id_ == league.main_game else _read(league, message, id_, lenient=lenient) for id_ in mains]
        read = max(tried, key=lambda each: _agreement(each, known))
        if message.images:
            read = await _with_images(tx, league, message, read, lenient=lenient)
        return await _Sighting(app, tx, league, message, insist, lenient).record(read, known, followed)

    return await app.db.batched(store)


def _read(league: League, message: Message, main: str, *, lenient: bool) -> list[Reading]:
    return read_games(
        message.text,
        message.created_at,
        GAMES[main],
        lenient=lenient,
        timezone=league.timezone,
        after_other_game=message.after_other_game,
    )


def _agreement(readings: list[Reading], known: dict[str, Post]) -> tuple[int, int]:
    """How many of a message's stored posts these readings give again: with the same time, and with any."""
    again = [each.posted if isinstance(each, Unsure) else each for each in readings if each.game.id in known]
    return sum(isinstance(each, Posted) and each.seconds == known[each.game.id].seconds for each in again), len(again)


async def is_forgotten(db: Reader, league: League, message: Message) -> bool:
    """Whether the message's author has asked to be forgotten since they sent it."""
    forgotten_at = await forgotten.when(db, league.id, message.author.discord_id)
    return forgotten_at is not None and message.created_at <= forgotten_at


async def _with_images(
    tx: Transaction, league: League, message: Message, readings: list[Reading], *, lenient: bool
) -> list[Reading]:
    stored = await images.of_message(tx, message.id)
    if league.screenshots and not stored.keys() >= set(message.images):
        # Some images are not read yet. They may settle what the text leaves in doubt, so keep only its sure times.
        return [reading for reading in readings if isinstance(reading, Posted)]
    shown = [stored[image] for image in message.images if image in stored]
    pictured = [Said(GAMES[each.game], each.seconds, each.puzzle, each.sure) for each in shown if each.game]
    if lenient and pictured:  # a number in a caption does not outweigh the screenshot
        readings = _read(league, message, league.main_game, lenient=False)
    return add_pictured(readings, pictured, message.text, message.created_at, lenient=lenient)


@dataclass(frozen=True)
class _Sighting:
    """Brings the stored posts and claims into line with one version of a message, inside one transaction."""

    app: App
    tx: Transaction
    league: League
    message: Message
    insist: bool
    lenient: bool

    async def record(self, readings: list[Reading], known: dict[str, Post], followed: Collection[str]) -> list[Outcome]:
        readings = [reading for reading in readings if reading.game.id in followed or not reading.game.is_own]
        hints = [
            Outcome(news=True, unfollowed=reading.game)
            for reading in readings
            if reading.game.id not in followed
            and isinstance(reading, Posted)
            and (reading.dated or reading.pictured or self.insist)
        ]
        by_game = {reading.game.id: reading for reading in readings if reading.game.id in (*followed, *known)}
        if not by_game and not known:
            return hints
        if any(self.message.written_at < post.written_at for post in known.values()):
            # This copy came from the channel's history, and a later edit has been recorded already.
            return [Outcome(counted=await self._shown(post)) for post in known.values()]
        member = await members.enrol(self.tx, self.league, self.message.author)
        if all(isinstance(reading, Unsure) for reading in readings) or self._is_share_retold(readings, known):
            # The edit may only have added a remark.
            by_game = {game: reading for game, post in known.items() if (reading := self._as_before(post))} or by_game
        elif all(self.message.written_at == post.written_at for post in known.values()):
            # Nothing has been edited, so a change of rules or of the league's zone must not take a time away.
            shares = {game: each for game, each in by_game.items() if isinstance(each, Posted) and each.dated}
            by_game |= {game: reading for game, post in known.items() if (reading := self._as_before(post))} | shares
        in_play = dict.fromkeys([*by_game, *known])
        outcomes = [await self._record(member, self._game(id_), by_game.get(id_), known.get(id_)) for id_ in in_play]
        outcomes += hints
        return [await self._with_feat(each) for each in outcomes] if any(each.news for each in outcomes) else outcomes

    async def _with_feat(self, outcome: Outcome) -> Outcome:
        """Asked inside the transaction, since a query of its own would cost as much as all the rest of recording."""
        time = outcome.counted
        if not time or time.message_id != self.message.id:  # saying a time again earns nothing
            return outcome
        feat = await feat_of(self.tx, time.member_id, time.game, time.puzzle)
        return replace(outcome, feat=feat) if feat else outcome

    async def _record(self, member: Member, game: Game, reading: Reading | None, known: Post | None) -> Outcome:
        if game.is_own and reading:
            reading = Rejected(games.not_on_trust(game), game)
        post = self._post(member, game, await self._weighed(member, reading, known), known)
        rejected = reading.reason if isinstance(reading, Rejected) else None
        repeated = known is not None and post == replace(known, written_at=post.written_at)
        if repeated and ((counted := await self._shown(post)) or not self.insist):
            return Outcome(counted=counted)
        old, new = known and key_of(known), key_of(post)
        if new and self.insist and await self._was_removed(new, known if repeated else post):
            return Outcome(news=True, rejected=REMOVED)

        await posts.put(self.tx, post)
        at = self.app.clock() if repeated else post.written_at
        if old:
            await withdraw_claim(self.tx, self.league, old, post.message_id, at)
        outcome = Outcome(news=True, rejected=rejected)
        if new:
            await claims.add(self.tx, new, claim_of(post, at))
            time = (await self._derive(member, new)).after
            if time and time.seconds == post.seconds:
                doubtful = not known and await self._is_doubtful(time, game)
                outcome = Outcome(time, news=True, doubtful=doubtful, post=post)
            else:
                outcome = Outcome(news=True, standing=time, rejected=None if time else REMOVED, post=post)
        if old and old != new and (change := await self._derive(member, old)).before != change.after:
            removed = None if outcome.counted else change.before
            outcome = replace(outcome, removed=removed, promoted=await post_behind(self.tx, change.after))
        if post.status == "unsure" and post.puzzle:
            has_time = await times.get(self.tx, self.league.id, member.id, post.puzzle, game.id)
            outcome = replace(outcome, to_ask=None if has_time else post)
        return outcome

    def _is_share_retold(self, readings: list[Reading], known: dict[str, Post]) -> bool:
        """Whether a share was edited into plain talk with the same time but no game.

        It then keeps its game and puzzle.
        """
        shared = {post.seconds for post in known.values() if post.dated}
        retold = all(isinstance(each, Posted) and not each.dated and each.seconds in shared for each in readings)
        return retold and not games_in(self.message.text)

    def _as_before(self, known: Post) -> Posted | None:
        """The post's earlier reading, if the edited message still holds the same time."""
        if known.puzzle is None or known.status == "unsure" or not still_says(self.message.text, known.seconds):
            return None
        return Posted(known.puzzle + known.moved * _DAY, known.seconds, known.dated, GAMES[known.game], known.pictured)

    def _post(self, member: Member, game: Game, reading: Reading | None, known: Post | None) -> Post:
        message = self.message
        post = Post(message.id, message.channel_id, member.id, None, None, False, message.written_at, game=game.id)
        read = reading.posted if isinstance(reading, Unsure) else reading
        if not isinstance(read, Posted):
            return post
        moved = bool(known and known.moved and not read.dated and read.puzzle == open_puzzle(message.created_at, game))
        puzzle = read.puzzle - _DAY if moved else read.puzzle
        status: Status = "unsure" if isinstance(reading, Unsure) else "sure"
        # If the author has confirmed or declined this same time, that answer holds until they insist.
        if known and known.status != "unsure" and (known.puzzle, known.seconds) == (puzzle, read.seconds):
            status = "sure" if self.insist else known.status
        return replace(
            post,
            puzzle=puzzle,
            seconds=read.seconds,
            dated=read.dated,
            moved=moved,
            status=status,
            pictured=read.pictured,
        )

    async def _derive(self, member: Member, key: Key) -> Change:
        return await derive_and_log(
            self.app, self.tx, self.league, self.message.author, member, key, self._game(key.game)
        )

    async def _shown(self, post: Post) -> Time | None:
        """The member's time, if it is the one in this post."""
        key = key_of(post)
        time = key and await times.get(self.tx, self.league.id, key.member_id, key.puzzle, key.game)
        return time if time and time.seconds == post.seconds else None

    async def _was_removed(self, key: Key, post: Post | None) -> bool:
        removals = [claim for claim in await claims.on(self.tx, key) if claim.source == "removal"]
        return post is not None and any(removal.at >= post.written_at for removal in removals)

    async def _weighed(self, member: Member, reading: Reading | None, known: Post | None) -> Reading | None:
        """A typed time is sure only if it is believable for this member, whose record can also speak for a wild one."""
        is_wild = isinstance(reading, Unsure) and reading.is_only_wild
        read = reading.posted if isinstance(reading, Unsure) and is_wild else reading
        if self.lenient or not isinstance(read, Posted) or read.dated or read.pictured:
            return reading
        if known and (known.status, known.seconds, known.written_at) == (
            "unsure",
            read.seconds,
            self.message.written_at,
        ):
            return Unsure(read)  # only a person settles a doubt, though its cause may have passed
        if read.seconds is None:
            return reading
        earlier = await times.recent(self.tx, self.league.id, member.id, read.puzzle, read.game.id, RECENT_TIMES)
        return read if fits_member(read.seconds, read.puzzle, earlier, read.game, is_wild=is_wild) else Unsure(read)

    def _game(self, game_id: str) -> Game:
        return games.in_league(GAMES[game_id], self.league)

    async def _is_doubtful(self, time: Time, game: Game) -> bool:
        if time.source == "share" or time.message_id != self.message.id:
            return False
        if time.recorded_at >= opens_at(time.puzzle, game) + DOUBTFUL_HOURS:
            return False
        return await times.get(self.tx, self.league.id, time.member_id, time.puzzle - _DAY, game.id) is None


async def withdraw(app: App, league: League, message_ids: set[int]) -> list[Post]:
    """Follow the deletion of messages, and log each time that goes. Returns the posts that count in their place."""

    async def store(tx: Transaction) -> list[Post]:
        keys = set()
        for message_id in message_ids:
            for key in filter(None, map(key_of, (await posts.of_message(tx, message_id)).values())):
                await withdraw_claim(tx, league, key, message_id, app.clock())
                keys.add(key)
            await posts.delete(tx, message_id)
        promoted = []
        for key in sorted(keys):
            before, after = await derive(tx, league, key)
            if before and before != after:
                await note_deletion(app, tx, league, before, after)
                promoted.append(await post_behind(tx, after))
        return list(filter(None, promoted))

    # In the same queue as `see_all`, so that a deletion cannot overtake the message itself.
    return await app.db.batched(store) if message_ids else []


async def let_go(app: App, message_ids: Collection[int]) -> None:
    """Stop following messages that were deleted in bulk. Their times stay, since tidying a channel retracts nothing."""

    async def store(tx: Transaction) -> None:
        for message_id in message_ids:
            await posts.delete(tx, message_id)

    if message_ids:
        await app.db.batched(store)


async def move_back(
    app: App, league: League, person: Person, message_id: int, game: Game = MINI
) -> tuple[Time, Post | None]:
    """Move a typed time to the previous puzzle. Returns it, and any post that now counts for the puzzle it left."""
    async with app.db.transaction() as tx:
        post = await posts.get(tx, message_id, game.id)
        if post and post.member_id != await members.id_of(tx, league, person):
            raise UserError("Only the member who posted that time can move it.")
        key = key_of(post) if post and not post.moved and not post.dated else None
        time = key and await times.get(tx, league.id, key.member_id, key.puzzle, game.id)
        if not (post and key and time and time.message_id == message_id):
            raise UserError("That time has been moved, changed or removed since. Use `/time` with its `date` option.")
        previous = key._replace(puzzle=key.puzzle - _DAY)
        if await times.get(tx, league.id, key.member_id, previous.puzzle, game.id):
            raise UserError("You have a time for the previous puzzle by now. Use `/time` to correct it.")
        post = replace(post, puzzle=previous.puzzle, moved=True)
        await posts.put(tx, post)
        await withdraw_claim(tx, league, key, message_id, post.written_at)
        await claims.add(tx, previous, claim_of(post, post.written_at))
        (_, moved), (_, instead) = await derive(tx, league, previous), await derive(tx, league, key)
        if moved is None:
            raise UserError(REMOVED)
        await leagues.revise(tx, league.id, game=game.id, changes=1)
        return moved, await post_behind(tx, instead)


def key_of(post: Post) -> Key | None:
    """The member, game and puzzle that a post claims a time for. None unless it is a sure time."""
    return Key(post.member_id, post.game, post.puzzle) if post.puzzle and post.status == "sure" else None


def claim_of(post: Post, at: datetime) -> Claim:
    source: Source = "share" if post.dated else "screenshot" if post.pictured else "typed"
    # A numbered share shows which day its author is in, and that day may end after the league's does.
    is_on_time = post.dated and post.puzzle and is_open_somewhere(post.puzzle, at, GAMES[post.game])
    return Claim(source, post.seconds, at, False if is_on_time else post.moved or None, post.message_id)


async def post_behind(tx: Transaction, time: Time | None) -> Post | None:
    """The post that a time came from, if it came from one."""
    return await posts.get(tx, time.message_id, time.game) if time and time.message_id else None
