"""A league's members: finding them, linking imported names to them, excluding them, and logging what admins do."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from bot.errors import UserError
from bot.history.collector import name_key
from bot.services.app import App
from bot.services.claims import derive_many
from storage import audit, leagues, members
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.members import Alias, Member


@dataclass(frozen=True)
class Person:
    """A Discord user.

    An old message carries the account's name instead of the nickname in the server, so then `name_is_current` is False.
    """

    discord_id: int
    name: str
    name_is_current: bool = True


Who: TypeAlias = Person | str  # a string is a name, which picks an imported member, or anyone on the command line


@dataclass(frozen=True)
class Linked:
    name: str
    member: Member
    moved: int
    differing: int  # puzzles on which the member had a different time, which was kept
    taken_from: Member | None = None  # to whom the name was linked before
    was_excluded: bool = False  # the imported name was excluded; the member's own setting applies from now on


@dataclass(frozen=True)
class Unlinked:
    member: Member  # the imported name, on its own again
    taken_from: Member
    times: int


async def enrol(tx: Transaction, league: League, person: Person) -> Member:
    return await members.ensure(tx, league.id, person.discord_id, person.name, rename=person.name_is_current)


async def find(db: Reader, league: League, who: Who) -> Member:
    if isinstance(who, str):
        return _named(list((await members.of_league(db, league.id)).values()), who)
    if member := await members.by_discord_id(db, league.id, who.discord_id):
        return member
    raise UserError(f"{who.name} has no times in this league yet.")


def _named(candidates: list[Member], name: str, among: str = "member") -> Member:
    """Find one member by exact name, else by name in any case or spacing, else by Discord id or `#number`.

    Autocomplete tells members of the same name apart by that number, in labels such as "Ada (#12)".
    """
    wanted, labelled = name_key(name), re.search(r"\((#\d+)\)$", name)
    number = labelled[1] if labelled else wanted
    found = (
        [member for member in candidates if member.name == name]
        or [member for member in candidates if name_key(member.name) == wanted]
        or [member for member in candidates if number in (str(member.discord_id or "#"), f"#{member.id}")]
    )
    if not found:
        raise UserError(f"This league has no {among} called “{name[:100]}”.")
    if len(found) > 1:
        choices = ", ".join(f"`#{m.id}` ({'on Discord' if m.discord_id else 'imported'})" for m in found[:10])
        raise UserError(f"Several members are called “{name[:100]}”. Use one of these for the name: {choices}.")
    return found[0]


async def names(db: Reader, league: League) -> dict[int, str]:
    return await members.names(db, league.id)


async def id_of(db: Reader, league: League, person: Person | None) -> int | None:
    member = person and await members.by_discord_id(db, league.id, person.discord_id)
    return member.id if member else None


async def imported(db: Reader, league: League) -> list[Member]:
    return [member for member in (await members.of_league(db, league.id)).values() if member.discord_id is None]


async def linked_names(db: Reader, league: League) -> list[Alias]:
    return [alias for alias in await members.every_alias(db, league.id) if alias.is_linked]


async def log_action(
    app: App, tx: Transaction, league: League, actor: Person | None, action: str, member: Member | None = None
) -> None:
    """Add an entry to the audit log. `action` must name nobody, so that forgetting a member leaves no trace of them."""
    actor_id = (await enrol(tx, league, actor)).id if actor else None
    if actor:  # an actor is a Discord user, which shows that the bot is in this server
        await leagues.set_joined(tx, league.id)
    await audit.add(tx, league.id, app.clock(), actor_id, action, member.id if member else None)


async def link(app: App, league: League, actor: Person | None, name: str, to: Who) -> Linked:
    """Merge an imported name's history into a member's. Later imports of that name go to the member too.

    A name that is linked already moves.
    """
    async with app.db.transaction() as tx:
        unlinked = await imported(tx, league)
        is_free = any(member.name == name for member in unlinked)
        alias = None if is_free else await _linked_name(tx, league, name)
        freed = await _unlink(app, tx, league, actor, alias) if alias else None
        source = freed.member if freed else _named(unlinked, name, among="imported name")
        if isinstance(to, Person):
            target = await enrol(tx, league, to)
        else:
            others = [member for member in (await members.of_league(tx, league.id)).values() if member != source]
            target = _named(others, to, among="other member")
        linked = await _merge(app, tx, league, actor, source, target)
    return replace(linked, taken_from=freed.taken_from if freed else None)


async def link_many(app: App, league: League, actor: Person | None, people: Mapping[int, Person]) -> list[Linked]:
    """Link several names in one transaction. `people` is keyed by the ids of the imported members.

    A name that has been linked or removed in the meantime is skipped.
    """
    async with app.db.transaction() as tx:
        return [
            await _merge(app, tx, league, actor, source, await enrol(tx, league, people[source.id]))
            for source in await imported(tx, league)
            if source.id in people
        ]


async def _merge(
    app: App, tx: Transaction, league: League, actor: Person | None, source: Member, target: Member
) -> Linked:
    moved, differing = await members.merge(tx, source.id, target.id)
    await leagues.revise(tx, league.id)
    await log_action(app, tx, league, actor, f"linked an imported name, with {moved} times", target)
    return Linked(source.name, target, moved, differing, was_excluded=source.excluded)


async def unlink(app: App, league: League, actor: Person | None, name: str) -> Unlinked:
    """Undo a link: the name stands alone again, with every time that was imported under it."""
    async with app.db.transaction() as tx:
        if alias := await _linked_name(tx, league, name):
            return await _unlink(app, tx, league, actor, alias)
    raise UserError(f"This league has no linked name “{name[:100]}”.")


async def _linked_name(db: Reader, league: League, name: str) -> Alias | None:
    alike = [alias for alias in await linked_names(db, league) if name_key(alias.name) == name_key(name)]
    return min(alike, key=lambda alias: alias.name != name, default=None)


async def _unlink(app: App, tx: Transaction, league: League, actor: Person | None, alias: Alias) -> Unlinked:
    holder, freed = (
        (await members.of_league(tx, league.id))[alias.member_id],
        await members.add(tx, league.id, None, alias.name),
    )
    keys = await members.split_off(tx, alias, freed.id)
    count = len(await derive_many(tx, league, keys))
    await derive_many(tx, league, {key._replace(member_id=holder.id) for key in keys})
    await leagues.revise(tx, league.id)
    await log_action(app, tx, league, actor, f"unlinked an imported name, with {count} times", holder)
    return Unlinked(freed, holder, count)


async def exclude(app: App, league: League, actor: Person | None, who: Who, excluded: bool) -> Member:
    """An excluded member's times are kept, but count in no board, report or fit."""
    async with app.db.transaction() as tx:
        member = await enrol(tx, league, who) if isinstance(who, Person) else await find(tx, league, who)
        if member.excluded != excluded:
            await members.set_excluded(tx, member.id, excluded)
            await leagues.revise(tx, league.id)
            await log_action(app, tx, league, actor, "excluded" if excluded else "included again", member)
    return member
