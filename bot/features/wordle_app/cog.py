"""Taking the Wordle app's messages from Discord, and finding out whom they name."""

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

APP_ID = 1211781489931452447  # the same in every server


class Reader:
    def __init__(self, bot: Fiveby) -> None:
        self._bot, self._search = bot, MemberSearch()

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
        players = [
            (person, result) for player, result in entries if (person := await self._person(message, player, known))
        ]
        return await service.record_summary(self._bot.app, league, plain, players)

    async def _person(self, message: discord.Message, player: rules.Player, known: list[Person]) -> Person | None:
        """None unless exactly one member fits."""
        if message.guild is None:
            return None
        if isinstance(player, str):
            now_called = await self._search.called(message.guild, player)
            fitting = {each.discord_id: each for each in [*known, *(now_called or [])] if each.name == player}
            return fitting.popitem()[1] if now_called is not None and len(fitting) == 1 else None
        mentioned = [person_of(user) for user in message.mentions]
        if person := next((each for each in [*mentioned, *known] if each.discord_id == player), None):
            return person
        with suppress(discord.NotFound):  # they have left the server
            return person_of(await message.guild.fetch_member(player))
        return None


def _texts(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts(getattr(component, "children", ()))


EXTENSION = Extension(app_readers={APP_ID: Reader})
