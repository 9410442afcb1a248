"""Keeping the `times` table in step with the stored claims.

A claim is a post, command, import or admin's action that bears on one member's time for one puzzle. After a service
adds or drops one, it calls `derive`, which applies the rule in `bot.rules.claims` and stores the result.
"""

from collections.abc import Collection
from datetime import datetime
from typing import cast

from bot.games import GAMES
from bot.rules.calendar import closes_at
from bot.rules.claims import is_racing, standing
from storage import claims, times
from storage.claims import Claim, Key
from storage.database import Transaction
from storage.leagues import League
from storage.times import Source, Time


def _close(league: League, key: Key) -> datetime:
    return closes_at(key.puzzle, GAMES[key.game].in_zone(league.timezone, league.kept_hours))


def _time(league: League, key: Key, claimed: Collection[Claim]) -> Time | None:
    claim, _, late = standing(claimed, _close(league, key))
    if claim is None:
        return None
    source = cast(Source, claim.source)
    return Time(key.member_id, key.puzzle, claim.seconds, late, source, claim.at, claim.message_id, key.game)


async def derive(tx: Transaction, league: League, key: Key) -> tuple[Time | None, Time | None]:
    """Work out which time counts, and store it. Returns the member's time before and after."""
    before = await times.get(tx, league.id, key.member_id, key.puzzle, key.game)
    after = _time(league, key, await claims.on(tx, key))
    if after and after != before:
        await times.put(tx, league.id, after)
    elif before and not after:
        await times.delete(tx, league.id, key.member_id, key.puzzle, key.game)
    return before, after


async def derive_many(tx: Transaction, league: League, keys: Collection[Key]) -> set[Key]:
    """`derive` for many keys at once. Returns the keys that now have a time."""
    on_each = await claims.on_each(tx, keys)
    derived = {key: time for key, claimed in on_each.items() if (time := _time(league, key, claimed))}
    await times.replace_many(tx, league.id, (key.stored for key in keys), derived.values())
    return set(derived)


async def withdraw(tx: Transaction, league: League, key: Key, message_id: int, at: datetime) -> None:
    """Take back a message's claim, after an edit or a deletion.

    A claim that was in force when the puzzle closed is kept and marked as withdrawn, since it decides whether a later
    correction is late. Any other is deleted.
    """
    close = _close(league, key)
    for claim in await claims.on(tx, key):
        if claim.message_id == message_id and not claim.withdrawn_at:
            await (
                claims.withdraw(tx, claim.id, at)
                if at >= close and is_racing(claim, close)
                else claims.delete(tx, claim.id)
            )
