"""Autocomplete for commands' options.

Discord does not let it be deferred, so nothing here waits for a model or the database's writer. Discord's clients
sometimes submit a suggestion's label in place of its value, so commands must accept either.
"""

import asyncio
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from discord.app_commands import Choice

from bot.chat.replies import Interaction
from bot.errors import UserError
from bot.games import GAMES, Game
from bot.render import words
from bot.render.boards import period_name
from bot.render.card import one_line
from bot.rules.dates import OPEN_NOW, AmbiguousDateError
from bot.rules.periods import Period, span
from bot.rules.zones import every_zone, parse_zone
from bot.services import games, leagues, members, name_linking
from storage.leagues import League
from storage.members import Member

MOST = 25
LONGEST = 100
_RECENT_PERIODS = ("this week", "last week", "this month", "last month")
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
    """The server's league, or an empty one if it has none yet."""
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


async def _league_and_game(interaction: Interaction) -> tuple[League, Game]:
    league = await _league(interaction)
    with suppress(UserError):
        return league, games.chosen(league, interaction.namespace.game)
    return league, games.main(league)


async def dates(interaction: Interaction, typed: str) -> list[Choice[str]]:
    league, game = await _league_and_game(interaction)
    today = interaction.client.app.today_in(game)
    recent = [today - timedelta(days=back) for back in range(MOST)]
    found = [day for day in recent if typed.strip().lower() in f"{day} {words.day(day)} {day:%A %B}".lower()]
    try:
        found.insert(0, games.puzzle_named(interaction.client.app, typed, game, league))
    except AmbiguousDateError as error:
        found[:0] = (day for day in error.readings if day <= today)
    except UserError:
        pass
    return [
        Choice(name=words.day(day) + (f" {OPEN_NOW}" if day == today else ""), value=day.isoformat())
        for day in list(dict.fromkeys(found))[:MOST]
    ]


async def periods(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest whole weeks, months, years and ranges, and then single dates."""
    league, game = await _league_and_game(interaction)
    names = [name for name in _RECENT_PERIODS if typed.strip().lower() in name]
    with suppress(UserError):
        period, puzzle = games.stretch_named(interaction.client.app, league, Period.DAY, typed, game)
        if period is not Period.DAY and not names:
            names = [period_name(period, span(period, puzzle, game)[0])]
    return [*(Choice(name=name, value=name) for name in names), *await dates(interaction, typed)][:MOST]


async def timezones(_: Interaction, typed: str) -> list[Choice[str]]:
    wanted = typed.strip().replace(" ", "_").lower()
    found = [name for name in (*_COMMON_ZONES, *every_zone()) if wanted in name.lower()]
    with suppress(UserError):
        found.insert(0, await asyncio.to_thread(parse_zone, typed))
    return [Choice(name=name, value=name) for name in list(dict.fromkeys(found))[:MOST]]


async def imported_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    db, league = interaction.client.app.db, await _league(interaction)
    uses = Counter((await members.names(db, league)).values())
    found = [member for member in await name_linking.imported(db, league) if typed.casefold() in member.name.casefold()]
    return [
        Choice(name=_label(member, is_shared=uses[member.name] > 1), value=f"#{member.id}") for member in found[:MOST]
    ]


def _label(member: Member, *, is_shared: bool) -> str:
    """A member's name, with their `#number` added if the name alone is shared or had to be shortened."""
    if not is_shared and one_line(member.name, LONGEST) == member.name:
        return member.name
    number = f" (#{member.id})"
    return one_line(member.name, LONGEST - len(number)) + number


async def linked_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    linked = await name_linking.linked_names(interaction.client.app.db, await _league(interaction))
    found = [alias.name for alias in linked if alias.name and typed.casefold() in alias.name.casefold()]
    return [Choice(name=name[:LONGEST], value=name[:LONGEST]) for name in found[:MOST]]
