"""A league's members: finding them, excluding them, and logging what admins do."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from bot.errors import UserError
from bot.history.collector import name_key
from bot.services import results
from bot.services.app import App
from storage import audit, leagues, members
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.members import Member


@dataclass(frozen=True)
class Person:
    """A Discord user.

    An old message carries the account's name instead of the nickname in the server, so then `name_is_current` is False.
    """

    discord_id: int
    name: str
    name_is_current: bool = True


Who: TypeAlias = Person | str  # a string is a name, which picks an imported member, or anyone on the command line


async def enrol(tx: Transaction, league: League, person: Person) -> Member:
    return await members.ensure(tx, league.id, person.discord_id, person.name, rename=person.name_is_current)


async def find(db: Reader, league: League, who: Who) -> Member:
    if isinstance(who, str):
        return named(list((await members.of_league(db, league.id)).values()), who)
    if member := await members.by_discord_id(db, league.id, who.discord_id):
        return member
    raise UserError(f"{who.name} has no results in this league yet.")


async def find_or_enrol(tx: Transaction, league: League, who: Who) -> Member:
    return await (enrol(tx, league, who) if isinstance(who, Person) else find(tx, league, who))


def named(candidates: list[Member], name: str, among: str = "member") -> Member:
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


async def log_action(
    app: App, tx: Transaction, league: League, actor: Person | None, action: str, member: Member | None = None
) -> None:
    """Add an entry to the audit log. `action` must name nobody, so that forgetting a member leaves no trace of them."""
    await audit.add(
        tx, league.id, app.clock(), await actor_id(tx, league, actor), action, member.id if member else None
    )


async def actor_id(tx: Transaction, league: League, actor: Person | None) -> int | None:
    """The member whom the audit log names for an action. None is the command line."""
    if actor is None:
        return None
    await leagues.set_joined(tx, league.id)  # an actor is a Discord user, which shows that the bot is in this server
    return (await enrol(tx, league, actor)).id


async def exclude(app: App, league: League, actor: Person | None, who: Who, excluded: bool) -> Member:
    """An excluded member's times are kept, but count in no board, report or fit."""
    async with app.db.transaction() as tx:
        member = await find_or_enrol(tx, league, who)
        if member.excluded != excluded:
            await members.set_excluded(tx, member.id, excluded)
            await results.note_change(tx, league)
            await log_action(app, tx, league, actor, "excluded" if excluded else "included again", member)
    return member
