"""Helpers for commands: the league, game, person or admin that a Discord interaction refers to."""

import discord

from bot.chat.replies import Interaction
from bot.errors import UserError
from bot.games import Game
from bot.services import games, leagues
from bot.services.members import Person
from storage.leagues import League

NOT_ADMIN = "That needs the Manage Server permission."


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
