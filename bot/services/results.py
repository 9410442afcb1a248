"""Changing a member's result for a puzzle. Posts, commands, buttons and the bot's own clock all do it through `change`.

Each of them is stored as a claim. `bot.rules.claims` decides which claim counts, and that is stored in the `times`
table. Every change to what counts, of one result or of many, ends in `note_change`.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple, cast

from bot.games import GAMES
from bot.rules.calendar import closes_at
from bot.rules.claims import is_racing, standing
from bot.services.app import App
from storage import audit, claims, leagues, times
from storage.claims import Claim
from storage.database import Transaction
from storage.leagues import FIRST_GAME, League
from storage.times import Key, Mark, Source, Time

_MANY = 1000  # a link or an exclusion counts as this many changes, which is enough to make a fit due
_LOGGED_SOURCES = {"admin", *Mark} - {Mark.HINTED}  # even a first time from one of these is logged


class Withdrawal(NamedTuple):
    """A message no longer makes its claim, since it was edited, deleted or undone."""

    message_id: int
    at: datetime


@dataclass(frozen=True)
class Change:
    key: Key
    before: Time | None
    after: Time | None


async def change(
    app: App, tx: Transaction, league: League, key: Key, claim: Claim | None, withdrawal: Withdrawal | None = None
) -> Change:
    """Take back a message's claim, add a claim, or both, and store the time that then counts."""
    close, claimed = _close(league, key), await claims.on(tx, key)
    before = await times.get(tx, league.id, key) if claimed else None
    if withdrawal:
        await _withdraw(tx, claimed, withdrawal, close)
        claimed = await claims.on(tx, key)
    if claim:
        await claims.add(tx, key, claim)
        # Only the order of the ids matters, and a new one is the highest.
        claimed.append(replace(claim, id=max(each.id for each in claimed) + 1) if claimed else claim)
    after = _time(key, claimed, close)
    if after != before:
        await (times.put(tx, league.id, after) if after else times.delete(tx, league.id, key))
        await note_change(tx, league, key.game, 1, past=app.clock() >= close)
    return Change(key, before, after)


async def recompute(tx: Transaction, league: League, keys: Collection[Key]) -> set[Key]:
    """Store the times that count after claims were moved or deleted in bulk. Returns the keys that have a time."""
    on_each = await claims.on_each(tx, keys)
    counting = {key: time for key, claimed in on_each.items() if (time := _time(key, claimed, _close(league, key)))}
    await times.replace_many(tx, league.id, (key.stored for key in keys), counting.values())
    await note_change(tx, league)
    return set(counting)


async def note_change(
    tx: Transaction, league: League, game: str | None = None, count: int = _MANY, *, past: bool = True
) -> None:
    """Count a change to one game's results, or to all. `past` is false if it touched only the open puzzle.

    Whatever follows the results, such as a fit or a cached board, compares `storage.leagues.revisions` with what it
    last saw. A service calls this itself only if it changes results in bulk, as an import or an exclusion does.
    """
    await leagues.revise(tx, league.id, game, count, past=past)


async def log(app: App, tx: Transaction, league: League, change: Change, actor_id: int | None) -> None:
    """Add a change to the audit log, unless it is a member's own first time for a puzzle."""
    before, after = change.before, change.after
    if before and not after:
        action = f"removed {_shown(before)}"
    elif before and after and before.seconds != after.seconds:
        action = f"corrected {_shown(before)} to {_shown(after)}"
    elif after and not before and after.source in _LOGGED_SOURCES:
        action = f"set {_shown(after)}"
    else:
        return
    await audit.add(tx, league.id, app.clock(), actor_id, f"{action} for {_puzzle(change.key)}", change.key.member_id)
    if before and not after:
        await audit.keep_removed(tx, before)


async def log_deletion(app: App, tx: Transaction, league: League, change: Change) -> None:
    """Like `log`, for a deleted message. Discord does not say who deleted it, so the log names its author."""
    before, after = change.before, change.after
    if before is None or (after and after.seconds == before.seconds):
        return
    action = f"had {_shown(before)} removed for {_puzzle(change.key)}: its message was deleted"
    instead = f", and {_shown(after)} counts instead" if after else ""
    await audit.add(tx, league.id, app.clock(), before.member_id, action + instead, before.member_id)
    await audit.keep_removed(tx, before)


def _puzzle(key: Key) -> str:
    return str(key.puzzle) if key.game == FIRST_GAME else f"{GAMES[key.game].name} {key.puzzle}"


def _close(league: League, key: Key) -> datetime:
    return closes_at(key.puzzle, GAMES[key.game].in_zone(league.timezone, league.kept_hours))


def _time(key: Key, claimed: Collection[Claim], close: datetime) -> Time | None:
    claim, _, late = standing(claimed, close)
    if claim is None:
        return None
    source = cast(Source, claim.mark or claim.source)
    return Time(key.member_id, key.puzzle, claim.seconds, late, source, claim.at, claim.message_id, key.game)


async def _withdraw(tx: Transaction, claimed: list[Claim], withdrawal: Withdrawal, close: datetime) -> None:
    """A claim that was in force at the close is only marked, since it decides whether a correction is late."""
    for claim in claimed:
        if claim.message_id == withdrawal.message_id and not claim.withdrawn_at:
            if withdrawal.at >= close and is_racing(claim, close):
                await claims.withdraw(tx, claim.id, withdrawal.at)
            else:
                await claims.delete(tx, claim.id)


def _shown(time: Time) -> str:
    return GAMES[time.game].unit.show(time.seconds)
