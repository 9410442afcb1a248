"""A member's answers to the bot about one of their posts: confirming or declining it, undoing it, or preferring it."""

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.errors import UserError
from bot.rules.durations import format_seconds
from bot.services import games, members
from bot.services.app import App
from bot.services.claims import withdraw
from bot.services.corrections import Change, derive_and_log
from bot.services.members import Person
from bot.services.posts import REMOVED, claim_of, post_behind
from storage import claims, posts, questions, times
from storage.claims import Claim, Key
from storage.database import Transaction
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


async def confirm(app: App, league: League, person: Person, shown: Shown) -> Post:
    """Record an unsure time that its author has confirmed. It counts from when the message was written."""
    async with app.db.transaction() as tx:
        member, post, key = await _own(tx, league, person, shown, "unsure")
        if time := await times.get(tx, league.id, member.id, key.puzzle, key.game):
            raise UserError(f"You have {format_seconds(time.seconds)} for that puzzle by now. `/time` corrects it.")
        await make_sure(tx, key, post)
        if (await derive_and_log(app, tx, league, person, member, key, games.chosen(league, key.game))).after is None:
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
        await withdraw(tx, league, key, post.message_id, app.clock())
        change = await derive_and_log(app, tx, league, person, member, key, games.chosen(league, key.game))
        return change, post, await post_behind(tx, change.after)


async def prefer(app: App, league: League, person: Person, shown: Shown) -> tuple[Change, Post, Post | None]:
    """Replace a member's time with the one in their second post, as `/time` would.

    Returns the change, that post, and any post that no longer counts.
    """
    async with app.db.transaction() as tx:
        member, post, key = await _own(tx, league, person, shown, "sure")
        await claims.add(tx, key, Claim("command", post.seconds, app.clock()))
        change = await derive_and_log(app, tx, league, person, member, key, games.chosen(league, key.game))
        displaced = await post_behind(tx, change.before)
        return change, post, displaced if displaced != post else None


async def _own(tx: Transaction, league: League, person: Person, shown: Shown, status: str) -> tuple[Member, Post, Key]:
    post = await posts.get(tx, shown.message_id, shown.game)
    if post and post.member_id != await members.id_of(tx, league, person):
        raise UserError("Only the member who posted that can answer.")
    if not (post and post.puzzle and post.seconds == shown.seconds and post.status == status):
        raise UserError(_CHANGED)
    return await members.enrol(tx, league, person), post, Key(post.member_id, post.game, post.puzzle)


async def make_sure(tx: Transaction, key: Key, post: Post) -> None:
    """Mark an unsure post as sure, and store its claim as of when the message was written."""
    await posts.put(tx, replace(post, status="sure"))
    await claims.add(tx, key, claim_of(post, post.written_at))


async def note_question(app: App, question: Question, message_id: int) -> None:
    await app.db.batched(lambda tx: questions.add(tx, question, message_id, app.clock()))


async def stale_questions(app: App) -> list[Question]:
    return await questions.stale(app.db, app.clock() - QUESTION_LASTS)


async def drop_question(app: App, reply_id: int) -> None:
    await app.db.batched(lambda tx: questions.delete(tx, reply_id))
