"""Helpers for commands: the league, game, person or admin that a Discord interaction refers to."""

from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.chat.replies import Interaction
from bot.errors import UserError
from bot.games import Game
from bot.services import games, leagues
from bot.services.members import Person, Who
from models.api.clues import Level
from storage.leagues import League

NOT_ADMIN = "That needs the Manage Server permission."
WHICH_GAME = "Which game, if not the main one"

if TYPE_CHECKING:
    Short = str
else:
    Short = app_commands.Range[str, 1, 100]  # Discord's own limit is 6,000 characters


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name, name_is_current=isinstance(user, discord.Member))


def server_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise UserError("This command works only in a server.")
    return interaction.guild_id


async def league_of(interaction: Interaction) -> League:
    return await leagues.find(interaction.client.app, server_of(interaction))


async def league_and_game(interaction: Interaction, game: str | None) -> tuple[League, Game]:
    league = await league_of(interaction)
    return league, games.chosen(league, game)


def is_admin(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def picked(member: discord.User | discord.Member | None, name: str | None) -> Who:
    """Whom a command's `member` or `name` option picks. `name` is for imported players, who are not Discord users."""
    if member and not name:
        return person_of(member)
    if name and not member:
        return name
    raise UserError("Give either `member`, or `name` for someone who is known only from an import.")


LEVELS = [app_commands.Choice(name=level.value, value=level.value) for level in Level]
