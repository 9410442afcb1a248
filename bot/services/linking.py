"""The data for `/admin link`'s screen: a page of imported names, each with the Discord member that it may belong to."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.rules import matching
from bot.rules.matching import Likeness, Overlap
from bot.services.app import App
from bot.services.members import Person
from storage import members
from storage.leagues import League
from storage.members import Member

NAMES_ON_A_PAGE = 20
# A name's latest finishes are compared with members' times, since a file usually ends where the channel's times begin.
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
        for discord_id, counts in (await members.overlaps(app.db, member.id, _FINISHES_COMPARED)).items()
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
