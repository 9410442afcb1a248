"""The messages that may hold a time but were not counted: listing them, and recording or dismissing them in bulk."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.services import members, results
from bot.services.app import App
from bot.services.members import Person, log_action
from bot.services.post_buttons import make_sure
from storage import images, posts
from storage import members as stored_members
from storage.database import Transaction
from storage.images import Image
from storage.leagues import League
from storage.posts import Post


@dataclass(frozen=True)
class Uncounted:
    """What the bot was unsure of or could not read, newest first. None of it counts."""

    unsure: list[Post]
    unread: list[Image]
    names: dict[int, str]

    @property
    def newest(self) -> int:
        return max((post.message_id for post in self.unsure), default=0)


async def uncounted(app: App, league: League, whose: Person | None = None) -> Uncounted:
    """One member's, or without `whose` the whole league's."""
    unsure, unread = await posts.still_open(app.db, league.id), await images.unread(app.db, league.id)
    member_id = await members.id_of(app.db, league, whose)
    return Uncounted(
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
        chosen = await _accept(app, tx, league, waiting) if accept else await _dismiss(tx, waiting)
        if chosen:
            action = f"{'recorded' if accept else 'dismissed'} {chosen:,} of the unsure times"
            await log_action(app, tx, league, actor, action, member)
    return chosen, len(waiting) - chosen


async def _accept(app: App, tx: Transaction, league: League, waiting: Collection[Post]) -> int:
    keyed = [(key, post) for post in waiting if (key := replace(post, status="sure").key)]
    different = Counter(key for key, _ in {(key, post.seconds) for key, post in keyed})
    clear = [(key, post) for key, post in keyed if different[key] == 1]
    for key, post in clear:
        await make_sure(app, tx, league, key, post)
    for game in {key.game for key, _ in clear}:  # so that a fit is due, however few they were
        await results.note_change(tx, league, game)
    return len(clear)


async def _dismiss(tx: Transaction, waiting: Collection[Post]) -> int:
    for post in waiting:
        await posts.put(tx, replace(post, status="declined"))
    return len(waiting)
