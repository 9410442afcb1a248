"""`fiveby play`, `fiveby make`, `fiveby flags`, and the admin commands of a league's own Mini."""

import asyncio
import secrets
import signal
import tempfile
import threading
import time
import webbrowser
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial
from itertools import count as counting
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from boltons.fileutils import atomic_save

from bot.cli.leagues import Server, with_league
from bot.cli.support import CLUES_PANEL, JsonFlag, admin, emit, note, say, show, stream_model
from bot.config import LOOPBACK, Settings, load_settings
from bot.errors import UserError
from bot.features.own_mini import one_offs, review, service, solving, view
from bot.features.own_mini.files import as_fields, as_ipuz, as_puz
from bot.features.own_mini.one_offs import Upload
from bot.features.own_mini.sheets import Way
from bot.features.own_mini.view import mini_card
from bot.features.own_mini.web import tokens
from bot.services import leagues
from bot.services.app import App, open_app
from bot.services.members import Person
from models.api.clues import Level
from models.api.construction import MakeMinis, days_from_a_monday, level_of
from models.api.crossword import Crossword
from models.api.difficulty import MAX_PUZZLE_BYTES, PUZZLE_KINDS
from storage.flags import FlaggedClue
from storage.puzzles import Kind

app = typer.Typer()
_SERVER = _CHANNEL = 1
_GUEST = Person(1, "a guest")


@app.command(rich_help_panel=CLUES_PANEL)
def play(
    file: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False, help=f"A {PUZZLE_KINDS}.")] = None,
    level: Annotated[Level | None, typer.Option(case_sensitive=False, help="By default, that of the weekday.")] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default, FIVEBY_WEB_PORT if it is set, or a free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page as well as printing its link.")] = True,
    encoding: Annotated[str | None, typer.Option(help="The file's, such as cp1252, if it is misread.")] = None,
) -> None:
    """Serve a new Mini, or a puzzle file, on this machine alone, and open it in the browser. Ctrl-C stops it."""
    if file and level:
        raise UserError("Give `--level` for a fresh puzzle, or a file, but not both.")
    settings = load_settings()
    if port is None:
        port = settings.fiveby_web_port if "fiveby_web_port" in settings.model_fields_set else 0
    with tempfile.TemporaryDirectory() as home:
        upload = Upload(file.name, file.stat().st_size, partial(asyncio.to_thread, _start_of, file)) if file else None
        first = partial(_first_puzzle, level=level, file=upload, encoding=encoding)
        asyncio.run(_serve(settings.model_copy(update={"fiveby_home": Path(home)}), first, port, browser))


def _start_of(file: Path) -> bytes:
    """Enough to show that it is too large, since a pipe or a device does not state its size."""
    with file.open("rb") as opened:
        return opened.read(MAX_PUZZLE_BYTES + 1)


async def _serve(settings: Settings, first: Callable[[App], Awaitable[str]], port: int, browser: bool) -> None:
    from bot.features.own_mini.web.server import serving  # aiohttp is slow to import, and most commands do not need it

    stopped = asyncio.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
    async with open_app(settings) as app:
        token = await first(app)
        async with serving(app, LOOPBACK, port, solo=True) as port:
            link = f"http://{LOOPBACK}:{port}/#{token}"
            typer.echo(link)
            note("Your puzzle is at that link, and the page offers another when you are done. Ctrl-C stops it.")
            if browser:  # opening some browsers takes until they are closed
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            await stopped.wait()


async def _first_puzzle(app: App, level: Level | None, file: Upload | None, encoding: str | None) -> str:
    """Give the guest a league and a practice puzzle in it. Returns the puzzle's token."""
    league = await leagues.set_up(app, _SERVER, None, _CHANNEL, _local_zone(), None)
    if file:
        puzzle = await one_offs.add(app, league, _GUEST, Kind.PRACTICE, await one_offs.read(app, file, encoding))
    else:
        puzzle = await one_offs.practice(app, league, _GUEST, level)
    return tokens.token_for(app, league, _GUEST, await solving.enter(app, league, _GUEST, puzzle, Way.BROWSER))


def _local_zone() -> str:
    """A zone within half an hour of the machine's, so that the puzzle has the user's own date.

    An Etc/GMT zone's sign is the reverse of its offset's.
    """
    return f"Etc/GMT{-round(time.localtime().tm_gmtoff / 3600):+}"


MAX_COUNT = 10_000


@app.command(rich_help_panel=CLUES_PANEL)
def make(
    count: Annotated[int, typer.Option(min=1, max=MAX_COUNT, help="Puzzles, as on successive days.")] = 1,
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="By default, each week runs from easy to hard.")
    ] = None,
    size: Annotated[
        int | None, typer.Option(metavar="5|7", help="By default, Saturdays are 7x7 and other days 5x5.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed gives the same puzzles.")] = None,
    word: Annotated[str | None, typer.Option(help="An answer to build each puzzle around.")] = None,
    clue: Annotated[str | None, typer.Option(help="Your own clue for that word.")] = None,
    out: Annotated[Path | None, typer.Option(file_okay=False, help="A folder for .ipuz and .puz files.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Construct crosswords from the clue bank."""
    levels = tuple(level or level_of(day) for day in islice(days_from_a_monday(), count))
    numbers = counting(1)

    def present(mini: Crossword) -> None:
        number = next(numbers)
        title = f"Mini {number}"
        if out:
            _save(mini, title, out / f"mini-{number:0{len(str(count))}}")
        if as_json:
            emit(as_fields(mini))
        else:
            show(mini_card(mini, title))
            typer.echo(nl=count > 1)

    stream_model(MakeMinis(secrets.randbits(128) if seed is None else seed, levels, word, clue, size), present)
    if out:
        note(f"The files are in {out}.")


def _save(mini: Crossword, title: str, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    for suffix, contents in ((".ipuz", as_ipuz(mini, title)), (".puz", as_puz(mini, title))):
        with atomic_save(stem.with_suffix(suffix), overwrite_part=True) as file:
            file.write(contents)


@app.command(rich_help_panel=CLUES_PANEL)
def flags(
    server: Server = None,
    as_json: JsonFlag = False,
) -> None:
    """List the clues that members have flagged, the most flagged first. Without --server, every league's."""

    async def listed() -> list[FlaggedClue]:
        async with open_app(load_settings()) as app:
            return await review.flagged_clues(app, None)

    flagged = asyncio.run(listed()) if server is None else with_league(server, review.flagged_clues)
    if as_json:
        for each in flagged:
            emit(asdict(each))
    else:
        show(view.flags_card(flagged))


@admin.command()
def level(
    level: Annotated[str, typer.Argument(help="easy, medium or hard; or week, to run from easy to hard each week.")],
    server: Server = None,
) -> None:
    """Fix how hard the league's own daily Mini is."""
    say(view.puzzle_level(with_league(server, lambda app, at: service.set_level(app, at.server_id, None, level))))


@admin.command()
def word(
    word: Annotated[
        str | None, typer.Argument(help="3 to 5 letters, or up to 7 on a Saturday. Without it, a chosen word goes.")
    ] = None,
    clue: Annotated[str | None, typer.Option(help="By default the bank's, or else an anagram.")] = None,
    date: Annotated[str | None, typer.Option(help="The puzzle's date. By default, tomorrow.")] = None,
    server: Server = None,
) -> None:
    """Build a coming Mini of the league's own around a name or an in-joke."""
    say(view.chosen_word(with_league(server, lambda app, at: service.choose(app, at, None, word, clue, date))))
