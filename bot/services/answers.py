"""What members and admins say about posts: confirming an unsure time, undoing one, or putting it in another's place."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.errors import UserError
from bot.games import GAMES
from bot.rules.durations import format_seconds
from bot.services import members
from bot.services.app import App
from bot.services.claims import derive, derive_many, withdraw
from bot.services.members import Person, log_action
from bot.services.posts import REMOVED, claim_of, key_of, post_behind
from bot.services.times import Change, note_change
from storage import claims, images, leagues, posts, questions, times
from storage import members as stored_members
from storage.claims import Claim, Key
from storage.database import Transaction
from storage.images import Image
from storage.leagues import League
from storage.members import Member
from storage.posts import Post
from storage.questions import Question

QUESTION_LASTS = timedelta(minutes=15)
_CHANGED = "That message has been changed, deleted or settled since. Use `/time` to record or correct a time."


@dataclass(frozen=True)
class Shown:
    """A post as it was when its button was made. The message may have been edited since."""

    message_id: int
    game: str
    seconds: int | None


@dataclass(frozen=True)
class Backlog:
    """What the bot was unsure of or could not read, newest first. None of it counts."""

    unsure: list[Post]
    unread: list[Image]
    names: dict[int, str]

    @property
    def newest(self) -> int:
        return max((post.message_id for post in self.unsure), default=0)


async def confirm(app: App, league: League, person: Person, shown: Shown) -> Post:
    """Record an unsure time that its author has confirmed. It counts from when the message was written."""
    async with app.db.transaction() as tx:
        member, post, key = await _own(tx, league, person, shown, "unsure")
        if time := await times.get(tx, league.id, member.id, key.puzzle, key.game):
            raise UserError(f"You have {format_seconds(time.seconds)} for that puzzle by now. `/time` corrects it.")
        await _make_sure(tx, key, post)
        if (await _derive(app, tx, league, person, member, key)).after is None:
            raise UserError(REMOVED)
        return post


async def decline(app: App, league: League, person: Person, shown: Shown) -> None:
    async with app.db.transaction() as tx:
        _, post, _ = await _own(tx, league, person, shown, "unsure")
        await posts.put(tx, replace(post, status="declined"))


async def undo(app: App, league: League, person: Person, shown: Shown) -> tuple[Change, Post, Post | None]:
    """Take back one post's time, so that reading its message again does not restore it.

    Returns the change, the post, and any other post that now counts in its place.
    """
    async with app.db.transaction() as tx:
        member, post, key = await _own(tx, league, person, shown, "sure")
        time = await times.get(tx, league.id, member.id, key.puzzle, key.game)
        if not time or time.message_id != post.message_id:
            raise UserError(_CHANGED)
        await posts.put(tx, replace(post, status="declined"))
        await withdraw(tx, key, post.message_id, app.clock())
        change = await _derive(app, tx, league, person, member, key)
        return change, post, await post_behind(tx, change.after)


async def prefer(app: App, league: League, person: Person, shown: Shown) -> tuple[Change, Post, Post | None]:
    """Replace a member's time with the one in their second post, as `/time` would.

    Returns the change, that post, and any post that no longer counts.
    """
    async with app.db.transaction() as tx:
        member, post, key = await _own(tx, league, person, shown, "sure")
        await claims.add(tx, key, Claim("command", post.seconds, app.clock()))
        change = await _derive(app, tx, league, person, member, key)
        displaced = await post_behind(tx, change.before)
        return change, post, displaced if displaced != post else None


async def _own(tx: Transaction, league: League, person: Person, shown: Shown, status: str) -> tuple[Member, Post, Key]:
    post = await posts.get(tx, shown.message_id, shown.game)
    if post and post.member_id != await members.id_of(tx, league, person):
        raise UserError("Only the member who posted that can answer.")
    if not (post and post.puzzle and post.seconds == shown.seconds and post.status == status):
        raise UserError(_CHANGED)
    return await members.enrol(tx, league, person), post, Key(post.member_id, post.game, post.puzzle)


async def _make_sure(tx: Transaction, key: Key, post: Post) -> None:
    await posts.put(tx, replace(post, status="sure"))
    await claims.add(tx, key, claim_of(post, post.written_at))


async def _derive(app: App, tx: Transaction, league: League, person: Person, member: Member, key: Key) -> Change:
    change = Change(member, key.puzzle, *await derive(tx, league, key), GAMES[key.game])
    await note_change(app, tx, league, person, change)
    return change


async def backlog(app: App, league: League, whose: Person | None = None) -> Backlog:
    """One member's, or the whole league's."""
    unsure, unread = await posts.still_open(app.db, league.id), await images.unread(app.db, league.id)
    member_id = await members.id_of(app.db, league, whose)
    return Backlog(
        [post for post in unsure if post.game in league.games and (not whose or post.member_id == member_id)],
        [image for image in unread if not whose or image.member_id == member_id],
        await members.names(app.db, league),
    )


async def settle_all(
    app: App, league: League, actor: Person, whose: int | None, newest: int, *, accept: bool
) -> tuple[int, int]:
    """Record or dismiss the unsure posts up to a message id, of one Discord user or of all.

    Returns how many were settled, and how many were left since their author posted rival times for one puzzle.
    """
    async with app.db.transaction() as tx:
        member = await stored_members.by_discord_id(tx, league.id, whose) if whose else None
        waiting = [
            post
            for post in await posts.still_open(tx, league.id)
            if post.message_id <= newest
            and post.game in league.games
            and (not whose or (member and post.member_id == member.id))
        ]
        chosen = await _accept(tx, league, waiting) if accept else await _dismiss(tx, waiting)
        if chosen:
            action = f"{'recorded' if accept else 'dismissed'} {chosen:,} of the unsure times"
            await log_action(app, tx, league, actor, action, member)
    return chosen, len(waiting) - chosen


async def _accept(tx: Transaction, league: League, waiting: Collection[Post]) -> int:
    keyed = [(key, post) for post in waiting if (key := key_of(replace(post, status="sure")))]
    different = Counter(key for key, _ in {(key, post.seconds) for key, post in keyed})
    clear = [(key, post) for key, post in keyed if different[key] == 1]
    for key, post in clear:
        await _make_sure(tx, key, post)
    await derive_many(tx, league, {key for key, _ in clear})
    for game in {key.game for key, _ in clear}:
        await leagues.revise(tx, league.id, game=game)
    return len(clear)


async def _dismiss(tx: Transaction, waiting: Collection[Post]) -> int:
    for post in waiting:
        await posts.put(tx, replace(post, status="declined"))
    return len(waiting)


async def note_question(app: App, question: Question, message_id: int) -> None:
    await app.db.batched(lambda tx: questions.add(tx, question, message_id, app.clock()))


async def stale_questions(app: App) -> list[Question]:
    return await questions.stale(app.db, app.clock() - QUESTION_LASTS)


async def drop_question(app: App, reply_id: int) -> None:
    await app.db.batched(lambda tx: questions.delete(tx, reply_id))
