"""`fiveby play`: a new Mini in the user's browser. It needs no token or model, and leaves the user's data alone."""

import asyncio
import itertools
import signal
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.support import CLUES_PANEL, note
from bot.config import LOOPBACK, Settings, load_settings
from bot.services import leagues, links, puzzles, solving
from bot.services.app import App, open_app
from bot.services.members import Person
from bot.services.sheets import Way
from models.api.clues import Level

app = typer.Typer()
_CHANNEL = 1
_GUEST = Person(1, "a guest")


@app.command(rich_help_panel=CLUES_PANEL)
def play(
    level: Annotated[Level | None, typer.Option(case_sensitive=False, help="By default, that of the weekday.")] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default, FIVEBY_WEB_PORT if it is set, or a free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page as well as printing its link.")] = True,
) -> None:
    """Serve a new Mini on this machine alone, and open it in the browser. Ctrl-C stops it."""
    settings = load_settings()
    if port is None:
        port = settings.fiveby_web_port if "fiveby_web_port" in settings.model_fields_set else 0
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(_serve(settings.model_copy(update={"fiveby_home": Path(home)}), level, port, browser))


async def _serve(settings: Settings, level: Level | None, port: int, browser: bool) -> None:
    from bot.web.server import serving  # aiohttp is slow to import, and most commands do not need it

    stopped = asyncio.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
    async with open_app(settings) as app:
        new_token = partial(_new_token, app, level, itertools.count(1))
        async with serving(app, LOOPBACK, port, new_token) as port:
            link = f"http://{LOOPBACK}:{port}/#{await new_token()}"
            typer.echo(link)
            note("Your puzzle is at that link, and the page offers another when you are done. Ctrl-C stops it.")
            if browser:  # opening some browsers takes until they are closed
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            await stopped.wait()


async def _new_token(app: App, level: Level | None, servers: Iterator[int]) -> str:
    """Make a puzzle for the guest. A league has only one a day, so each gets a league of its own."""
    server = next(servers)
    await leagues.set_up(app, server, None, _CHANNEL, _local_zone(), None)
    league = await puzzles.set_level(app, server, None, level or puzzles.BY_WEEKDAY)
    sheet = await solving.join(app, league, _GUEST, Way.BROWSER)
    return links.token_for(app, league, _GUEST, sheet.day)


def _local_zone() -> str:
    """A zone within half an hour of the machine's, so that the puzzle has the user's own date.

    An Etc/GMT zone's sign is the reverse of its offset's.
    """
    return f"Etc/GMT{-round(time.localtime().tm_gmtoff / 3600):+}"
