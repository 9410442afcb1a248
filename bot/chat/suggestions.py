"""Autocomplete. It cannot be deferred, so nothing here waits for a model or the database's writer."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from discord.app_commands import Choice

from bot.chat.replies import Interaction
from bot.errors import UserError
from bot.games import GAMES, Game
from bot.render import words
from bot.render.card import one_line
from bot.rules.dates import parse_puzzle_date
from bot.services import games, leagues, members
from storage.leagues import League

MOST = 25
LONGEST = 100
_COMMON_ZONES = (
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "Europe/London",
    "Europe/Paris",
    "Asia/Kolkata",
    "Australia/Sydney",
    "UTC",
)


async def _league(interaction: Interaction) -> League:
    """A server with no league yet has one with nothing in it."""
    return await leagues.choose(interaction.client.app, interaction.guild_id or -1)


def _games(among: Iterable[Game], typed: str) -> list[Choice[str]]:
    wanted = typed.strip().lower()
    found = [game for game in among if wanted in f"{game.id} {game.publisher} {game.name}".lower()]
    return [Choice(name=game.name, value=game.id) for game in found[:MOST]]


async def any_game(_: Interaction, typed: str) -> list[Choice[str]]:
    return _games(GAMES.values(), typed)


async def followed_games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _games(games.followed(await _league(interaction)), typed)


async def boards(interaction: Interaction, typed: str) -> list[Choice[str]]:
    followed = games.followed(await _league(interaction))
    offered = len(followed) > 1 and typed.strip().lower() in "all-round"
    return ([Choice(name="All-round", value=games.ALL_ROUND)] * offered + _games(followed, typed))[:MOST]


async def dates(interaction: Interaction, typed: str) -> list[Choice[str]]:
    league = await _league(interaction)
    game = games.main(league)
    with suppress(UserError):
        game = games.chosen(league, interaction.namespace.game)
    today = interaction.client.app.today_in(game)
    recent = [today - timedelta(days=back) for back in range(MOST)]
    found = [day for day in recent if typed.strip().lower() in f"{day} {words.day(day)} {day:%A %B}".lower()]
    with suppress(UserError):
        found.insert(0, parse_puzzle_date(typed, today, game))
    return [
        Choice(name=words.day(day) + (" (open now)" if day == today else ""), value=day.isoformat())
        for day in list(dict.fromkeys(found))[:MOST]
    ]


async def timezones(_: Interaction, typed: str) -> list[Choice[str]]:
    wanted, known = typed.strip().replace(" ", "_").lower(), await asyncio.to_thread(leagues.timezones)
    found = [name for name in dict.fromkeys([*_COMMON_ZONES, *known.values()]) if wanted in name.lower()]
    return [Choice(name=name, value=name) for name in found[:MOST]]


async def imported_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    imported = await members.imported(interaction.client.app.db, await _league(interaction))
    found = [member for member in imported if typed.casefold() in member.name.casefold()]
    return [Choice(name=one_line(member.name, LONGEST) or "?", value=f"#{member.id}") for member in found[:MOST]]


async def linked_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    linked = await members.linked_names(interaction.client.app.db, await _league(interaction))
    found = [alias.name for alias in linked if alias.name and typed.casefold() in alias.name.casefold()]
    return [Choice(name=one_line(name, LONGEST) or "?", value=name[:LONGEST]) for name in found[:MOST]]
