"""Linking imported names to members: suggesting who each name is, merging its history, and undoing that."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.games import GAMES
from bot.history.collector import name_key
from bot.rules import matching
from bot.rules.matching import Likeness, Overlap
from bot.services import results
from bot.services.app import App
from bot.services.members import Person, Who, enrol, log_action, named
from storage import members
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.members import Alias, Member

NAMES_ON_A_PAGE = 20
# A name's latest finishes are compared with members' times, since a file usually ends where the channel's times begin.
_TIMED_GAMES = [game.id for game in GAMES.values() if not game.is_scored]  # two people often have the same scores
_FINISHES_COMPARED = 60


@dataclass(frozen=True)
class Candidate:
    """Someone in the server, who need not have played yet."""

    person: Person
    other_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class ImportedName:
    member: Member
    times: int
    suggested: Person | None = None
    likeness: Likeness = Likeness.NONE


@dataclass(frozen=True)
class Page:
    names: list[ImportedName]
    place: int  # of the name being asked about, among all the unlinked names
    total: int

    @property
    def start(self) -> int:
        return self.place - self.place % NAMES_ON_A_PAGE

    @property
    def asked(self) -> ImportedName:
        return self.names[self.place - self.start]

    @property
    def suggestions(self) -> list[tuple[ImportedName, Person]]:
        return [(name, name.suggested) for name in self.names if name.suggested]


async def page(
    app: App, league: League, place: int, search: Callable[[Sequence[str]], Awaitable[list[Candidate]]]
) -> Page:
    """The page that holds the unlinked name at `place`. A `place` past the end starts again from the top.

    `search` looks in the Discord server for people with names like those that it is given.
    """
    unlinked = await members.imported_by_times(app.db, league.id)
    place = place if place < len(unlinked) else 0
    shown = unlinked[place - place % NAMES_ON_A_PAGE :][:NAMES_ON_A_PAGE]
    candidates = {
        member.discord_id: Candidate(Person(member.discord_id, member.name))
        for member in (await members.of_league(app.db, league.id)).values()
        if member.discord_id
    }
    candidates |= {found.person.discord_id: found for found in await search([member.name for member, _ in shown])}
    overlaps = {
        (member.id, discord_id): Overlap(*counts)
        for member, _ in shown
        for discord_id, counts in (await members.overlaps(app.db, member.id, _FINISHES_COMPARED, _TIMED_GAMES)).items()
    }
    matches = await asyncio.to_thread(
        matching.suggest,
        {member.id: member.name for member, _ in shown},
        {discord_id: (each.person.name, *each.other_names) for discord_id, each in candidates.items()},
        overlaps,
    )
    names = [
        ImportedName(member, times, candidates[match.discord_id].person, match.likeness)
        if (match := matches.get(member.id))
        else ImportedName(member, times)
        for member, times in shown
    ]
    return Page(names, place, len(unlinked))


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


async def imported(db: Reader, league: League) -> list[Member]:
    return [member for member in (await members.of_league(db, league.id)).values() if member.discord_id is None]


async def linked_names(db: Reader, league: League) -> list[Alias]:
    return [alias for alias in await members.every_alias(db, league.id) if alias.is_linked]


async def link(app: App, league: League, actor: Person | None, name: str, to: Who) -> Linked:
    """Merge an imported name's history into a member's. Later imports of that name go to the member too.

    A name that is linked already moves.
    """
    async with app.db.transaction() as tx:
        unlinked = await imported(tx, league)
        is_free = any(member.name == name for member in unlinked)
        alias = None if is_free else await _linked_name(tx, league, name)
        freed = await _unlink(app, tx, league, actor, alias) if alias else None
        source = freed.member if freed else named(unlinked, name, among="imported name")
        if isinstance(to, Person):
            target = await enrol(tx, league, to)
        else:
            others = [member for member in (await members.of_league(tx, league.id)).values() if member != source]
            target = named(others, to, among="other member")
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
    await results.note_change(tx, league)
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
    count = len(await results.recompute(tx, league, keys))
    await results.recompute(tx, league, {key._replace(member_id=holder.id) for key in keys})
    await log_action(app, tx, league, actor, f"unlinked an imported name, with {count} times", holder)
    return Unlinked(freed, holder, count)
