"""Finding a server's members by name. Discord lists them all only with a privileged intent, but any bot may search."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.chat.context import person_of
from bot.chat.replies import DISCORD_ERRORS
from bot.rules.matching import stem
from bot.services.members import Person
from bot.services.name_linking import Candidate

WAIT_SECONDS: float = 5
_REMEMBERED_SECONDS = 600  # each search counts toward the gateway's 120 requests a minute
_MOST_RESULTS = 100  # Discord's limit
# Members. Searching by two letters finds more spellings, but in a larger server it could exceed _MOST_RESULTS, so three
# are used.
_LARGE_SERVER = 2000


class MemberSearch:
    def __init__(self) -> None:
        self._found: dict[tuple[int, str], list[Candidate]] = {}

    async def like(self, server: discord.Guild | None, names: Sequence[str]) -> list[Candidate]:
        """The members whose names start like any of these. If Discord is slow, only those found so far."""
        if server is None:
            return []
        letters = 2 if (server.member_count or 0) < _LARGE_SERVER else 3
        stems = {stem(name, letters) for name in names} - {""}
        with suppress(*DISCORD_ERRORS):
            async with asyncio.timeout(WAIT_SECONDS):
                await asyncio.gather(*(self._search(server, each) for each in stems))
        return [candidate for each in stems for candidate in self._found.get((server.id, each), [])]

    async def called(self, server: discord.Guild, name: str) -> list[Person] | None:
        """The members whose name in the server is exactly this. None if Discord did not say in time."""
        with suppress(*DISCORD_ERRORS):
            async with asyncio.timeout(WAIT_SECONDS):
                await self._search(server, name.lower())
        found = self._found.get((server.id, name.lower()))
        return None if found is None else [each.person for each in found if each.person.name == name]

    async def _search(self, server: discord.Guild, start: str) -> None:
        key = server.id, start
        if key not in self._found:
            self._found[key] = [
                Candidate(person_of(member), (member.name, member.global_name or member.name))
                for member in await server.query_members(start, limit=_MOST_RESULTS, cache=False)
                if not member.bot
            ]
            asyncio.get_running_loop().call_later(_REMEMBERED_SECONDS, self._found.pop, key, None)
