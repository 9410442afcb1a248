"""What the buttons under a member's post do: confirm or decline it, undo it, prefer it, or move it back a day."""

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.errors import UserError
from bot.games import GAMES
from bot.rules.posts import claim_of
from bot.services import members, results
from bot.services.app import App
from bot.services.corrections import Correction, correct
from bot.services.members import Person
from bot.services.recording import REMOVED, post_behind
from bot.services.results import Change, Withdrawal
from storage import posts, times
from storage.claims import Claim
from storage.database import Transaction
from storage.leagues import League
from storage.members import Member
from storage.posts import Post, Question, Status
from storage.times import Key, Time

QUESTION_LASTS = timedelta(minutes=15)
_CHANGED = "That message has been changed, deleted or settled since. Use `/time` to record or correct a result."


@dataclass(frozen=True)
class Shown:
    """A post as it was when its button was made. The message may have been edited since."""

    message_id: int
    game: str
    seconds: int | None


@dataclass(frozen=True)
class Swap:
    """A correction that changes which of a member's messages counts."""

    correction: Correction
    displaced: Post | None
    promoted: Post | None


async def confirm(app: App, league: League, person: Person, shown: Shown) -> Post:
    """Record an unsure time that its author has confirmed."""
    async with app.db.transaction() as tx:
        _, post, key = await _own(tx, league, person, shown, "unsure")
        if time := await times.get(tx, league.id, key):
            held = GAMES[time.game].unit.show(time.seconds)
            raise UserError(f"You have {held} for that puzzle by now. `/time` corrects it.")
        if (await make_sure(app, tx, league, key, post)).after is None:
            raise UserError(REMOVED)
        return replace(post, status="sure")


async def make_sure(app: App, tx: Transaction, league: League, key: Key, post: Post) -> Change:
    """Count an unsure post, as of when its message was written."""
    await posts.put(tx, replace(post, status="sure"))
    return await results.change(app, tx, league, key, claim_of(post, post.written_at))


async def decline(app: App, league: League, person: Person, shown: Shown) -> None:
    async with app.db.transaction() as tx:
        _, post, _ = await _own(tx, league, person, shown, "unsure")
        await posts.put(tx, replace(post, status="declined"))


async def undo(app: App, league: League, person: Person, shown: Shown) -> Swap:
    """Take back one post's time, so that reading its message again does not restore it."""
    async with app.db.transaction() as tx:
        member, post, key = await _own(tx, league, person, shown, "sure")
        time = await times.get(tx, league.id, key)
        if not time or time.message_id != post.message_id:
            raise UserError(_CHANGED)
        await posts.put(tx, replace(post, status="declined"))
        undone = await correct(app, tx, league, person, member, key, None, Withdrawal(post.message_id, app.clock()))
        return Swap(undone, post, await post_behind(tx, undone.after))


async def prefer(app: App, league: League, person: Person, shown: Shown) -> Swap:
    """Replace a member's time with the one in their second post, as `/time` would."""
    async with app.db.transaction() as tx:
        member, post, key = await _own(tx, league, person, shown, "sure")
        replaced = await correct(app, tx, league, person, member, key, Claim("command", post.seconds, app.clock()))
        displaced = await post_behind(tx, replaced.before)
        return Swap(replaced, displaced if displaced != post else None, post)


async def move_back(app: App, league: League, person: Person, message_id: int, game: str) -> tuple[Time, Post | None]:
    """Move a typed time to the previous puzzle. Returns it, and any post that now counts for the puzzle it left."""
    noun = GAMES[game].unit.noun if game in GAMES else "result"
    async with app.db.transaction() as tx:
        post = await posts.get(tx, message_id, game)
        if post and post.member_id != await members.id_of(tx, league, person):
            raise UserError(f"Only the member who posted that {noun} can move it.")
        key = post.key if post and not post.moved and not post.dated else None
        time = key and await times.get(tx, league.id, key)
        if not (post and key and time and time.message_id == message_id):
            raise UserError(
                f"That {noun} has been moved, changed or removed since. Use `/time` with its `date` option."
            )
        previous = key._replace(puzzle=key.puzzle - timedelta(days=1))
        if await times.get(tx, league.id, previous):
            raise UserError(f"You have a {noun} for the previous puzzle by now. Use `/time` to correct it.")
        await posts.put(tx, post := replace(post, puzzle=previous.puzzle, moved=True))
        left = await results.change(app, tx, league, key, None, Withdrawal(message_id, post.written_at))
        moved = await results.change(app, tx, league, previous, claim_of(post, post.written_at))
        if moved.after is None:
            raise UserError(REMOVED)
        return moved.after, await post_behind(tx, left.after)


async def _own(
    tx: Transaction, league: League, person: Person, shown: Shown, status: Status
) -> tuple[Member, Post, Key]:
    post = await posts.get(tx, shown.message_id, shown.game)
    if post and post.member_id != await members.id_of(tx, league, person):
        raise UserError("Only the member who posted that can answer.")
    if not (post and post.puzzle and post.seconds == shown.seconds and post.status == status):
        raise UserError(_CHANGED)
    return await members.enrol(tx, league, person), post, Key(post.member_id, post.game, post.puzzle)


async def note_question(app: App, question: Question, message_id: int) -> None:
    await app.db.batched(lambda tx: posts.add_question(tx, question, message_id, app.clock()))


async def stale_questions(app: App) -> list[Question]:
    return await posts.stale_questions(app.db, app.clock() - QUESTION_LASTS)


async def drop_question(app: App, reply_id: int) -> None:
    await app.db.batched(lambda tx: posts.delete_question(tx, reply_id))
