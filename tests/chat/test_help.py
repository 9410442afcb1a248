import re
import textwrap

from bot.games import GAMES
from bot.render.help import help_page

PHONE_COLUMNS, PHONE_LINES = 42, 26


async def test_help_fits_a_phones_screen_with_every_game_followed(server):
    card = help_page(
        1, [each.help for each in server.bot.offered], reads_messages=True, privacy_url=None, games=list(GAMES.values())
    )
    lines = card.as_text().replace("`", "").splitlines()
    assert sum(len(textwrap.wrap(line, PHONE_COLUMNS)) for line in lines) <= PHONE_LINES


async def test_help_names_every_command(server):
    named = set(re.findall(r"/([a-z]+)", (await server.ask(server.ada, "help")).text))
    commands = {command.name for command in server.bot.tree.get_commands() if hasattr(command, "description")}
    assert commands - named == {"help", "guess"}  # a quiz has a button for guessing
