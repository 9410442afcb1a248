"""Taking the Wordle app's messages from Discord, and finding out whom they name."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.client import Fiveby
from bot.chat.context import person_of
from bot.chat.extension import Extension
from bot.chat.member_search import MemberSearch
from bot.features.wordle_app import rules, service
from bot.games.wordle import WORDLE
from bot.rules.posts import Message
from bot.services import recording
from bot.services.members import Person
from bot.services.recording import Outcome, Unfollowed
from storage.leagues import League

log = logging.getLogger(__name__)
APP_ID = 1211781489931452447  # the same in every server
MOST_READINGS = 10  # of a summary whose names Discord does not look up in time; the league's reports wait meanwhile


class Reader:
    def __init__(self, bot: Fiveby) -> None:
        self._bot, self._search = bot, MemberSearch()
        self._unfinished_readings = Counter[int]()  # by message

    async def __call__(self, league: League, message: discord.Message) -> list[Outcome]:
        text = "\n".join(filter(None, [message.content, *_texts(message.components)]))
        plain = Message(message.id, message.channel.id, text, message.created_at, message.edited_at)
        if entries := rules.read_summary(text, WORDLE):
            return await self._record_summary(league, message, plain, entries)
        share, caller = rules.share_in(text), message.interaction_metadata
        if not (share and caller):
            return []
        return await recording.record_message(self._bot.app, league, person_of(caller.user), replace(plain, text=share))

    async def _record_summary(
        self, league: League, message: discord.Message, plain: Message, entries: list[rules.Entry]
    ) -> list[Outcome]:
        if WORDLE.id not in league.games:
            return [Unfollowed(WORDLE)]
        known = await service.known_people(self._bot.app, league)
        names = [player for player, _ in entries if isinstance(player, str)]
        now_called = dict(zip(names, await asyncio.gather(*(self._called(message, n) for n in names)), strict=True))
        players = []
        for player, result in entries:
            if isinstance(player, str):
                person = _only_one_called(player, [*known, *(now_called[player] or [])])
            else:
                person = await _mentioned(message, player, known)
            players += [(person, result)] if person else []
        outcomes = await service.record_summary(self._bot.app, league, plain, players)
        known_names = {each.name for each in known}
        if any(found is None and name not in known_names for name, found in now_called.items()):
            self._read_again(league, message)
        return outcomes

    async def _called(self, message: discord.Message, name: str) -> list[Person] | None:
        return await self._search.called(message.guild, name) if message.guild else []

    def _read_again(self, league: League, message: discord.Message) -> None:
        """A message whose reading raises a network error is read again, by the next catch-up or a resumed scan."""
        self._unfinished_readings[message.id] += 1
        if self._unfinished_readings[message.id] < MOST_READINGS:
            raise TimeoutError("the search for a member by name took too long")
        log.warning("Discord found no members in time for a Wordle summary in server %d. Scan later", league.server_id)


def _only_one_called(name: str, people: Iterable[Person]) -> Person | None:
    fitting = {each.discord_id: each for each in people if each.name == name}
    return fitting.popitem()[1] if len(fitting) == 1 else None


async def _mentioned(message: discord.Message, discord_id: int, known: list[Person]) -> Person | None:
    mentioned = [person_of(user) for user in message.mentions]
    if person := next((each for each in [*mentioned, *known] if each.discord_id == discord_id), None):
        return person
    with suppress(discord.NotFound):  # they have left the server
        return person_of(await message.guild.fetch_member(discord_id)) if message.guild else None
    return None


def _texts(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts(getattr(component, "children", ()))


EXTENSION = Extension(app_readers={APP_ID: Reader})
