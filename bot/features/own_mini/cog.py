"""What the own Mini adds to Discord: its commands and the page's server."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager, nullcontext

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fiveby
from bot.chat.context import league_of, person_of, server_of
from bot.chat.extension import Extension
from bot.chat.options import LEVELS, Short
from bot.chat.replies import Interaction, answering
from bot.features.own_mini import board, challenge_posts, presence, service, view
from bot.features.own_mini.web import server
from bot.services.app import App
from bot.tasks import cancel_all


@app_commands.command(description="Fix how hard the league's own daily Mini is")
@app_commands.describe(level="It holds from the next puzzle that nobody has seen")
@app_commands.choices(
    level=[app_commands.Choice(name="easy to hard through the week", value=service.BY_WEEKDAY), *LEVELS]
)
async def level(interaction: Interaction, level: str) -> None:
    async with answering(interaction, private=True) as reply:
        league = await service.set_level(
            interaction.client.app, server_of(interaction), person_of(interaction.user), level
        )
        await reply.send(view.puzzle_level(league))


@app_commands.command(description="Build a coming Mini of the league's own around a name or an in-joke")
@app_commands.describe(
    word="3 to 5 letters, or up to 7 on a Saturday. Leave it out to get an ordinary puzzle back",
    clue="Its clue. Without one, a word that the bot does not know is clued as an anagram",
    date="The puzzle's date, if not tomorrow",
)
async def word(
    interaction: Interaction, word: Short | None = None, clue: Short | None = None, date: Short | None = None
) -> None:
    async with answering(interaction, private=True, heavy=True) as reply:
        admin, league = person_of(interaction.user), await league_of(interaction)
        await reply.send(
            view.chosen_word(await service.choose(interaction.client.app, league, admin, word, clue, date))
        )


log = logging.getLogger(__name__)


def _page(app: App) -> AbstractAsyncContextManager[object]:
    """Serve the puzzle's page, if it is switched on. It runs even while Discord is down, so solvers can play on."""
    settings = app.settings
    if settings.fiveby_public_url is None:
        return nullcontext()
    log.info(
        "Serving the page for %s on %s, port %d",
        settings.fiveby_public_url,
        settings.fiveby_web_host,
        settings.fiveby_web_port,
    )
    return server.serving(app, settings.fiveby_web_host, settings.fiveby_web_port)


class Watching(commands.Cog):
    """Follows the connection to Discord, and updates challenges' boards, for as long as the client runs."""

    def __init__(self, bot: Fiveby) -> None:
        self._bot, self._presence = bot, presence.start_afresh(bot.app)

    async def cog_load(self) -> None:
        jobs = (self._presence.watch(), challenge_posts.keep_boards_current(self._bot))
        self._tasks = [asyncio.create_task(job) for job in jobs]

    async def cog_unload(self) -> None:
        await cancel_all(self._tasks)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def note_back(self, shard: int) -> None:
        self._presence.note_back(shard)

    @commands.Cog.listener("on_shard_disconnect")
    async def note_left(self, shard: int) -> None:
        self._presence.note_left(shard)


EXTENSION = Extension(
    commands=[board.play, challenge_posts.challenge],
    admin_commands=[level, word],
    components=[*board.COMPONENTS, *challenge_posts.COMPONENTS],
    listeners=[Watching],
    duties={
        "Making puzzles": lambda bot: service.make_ahead(bot.app),
    },
    help={"Your results": ["`/play` our own Mini", "`/challenge` friends"]},
    lifespan=_page,
)
