"""`fiveby make`: our own Minis, on the screen or as files."""

import secrets
from datetime import date, timedelta
from itertools import count as counting
from pathlib import Path
from typing import Annotated

import typer
from boltons.fileutils import atomic_save

from bot.cli.support import CLUES_PANEL, JsonFlag, emit, note, show, stream_model
from bot.render.construction import mini_card
from bot.render.mini_files import as_fields, as_ipuz, as_puz
from models.api.clues import Level
from models.api.construction import MakeMinis, Mini, level_of

app = typer.Typer()
MAX_COUNT = 10_000
_A_MONDAY = date.min


@app.command(rich_help_panel=CLUES_PANEL)
def make(
    count: Annotated[int, typer.Option(min=1, max=MAX_COUNT, help="Puzzles, as on successive days.")] = 1,
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="By default, each week runs from easy to hard.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed gives the same puzzles.")] = None,
    word: Annotated[str | None, typer.Option(help="An answer of 3 to 5 letters to build each puzzle around.")] = None,
    clue: Annotated[str | None, typer.Option(help="Your own clue for that word.")] = None,
    out: Annotated[Path | None, typer.Option(file_okay=False, help="A folder for .ipuz and .puz files.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Construct 5x5 crosswords from the clue bank."""
    levels = tuple(level or level_of(_A_MONDAY + timedelta(days=day)) for day in range(count))
    numbers = counting(1)

    def present(mini: Mini) -> None:
        number = next(numbers)
        title = f"Mini {number}"
        if out:
            _save(mini, title, out / f"mini-{number:0{len(str(count))}}")
        if as_json:
            emit(as_fields(mini))
        else:
            show(mini_card(mini, title))
            typer.echo(nl=count > 1)

    stream_model(MakeMinis(secrets.randbits(128) if seed is None else seed, levels, word, clue), present)
    if out:
        note(f"The files are in {out}.")


def _save(mini: Mini, title: str, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    for suffix, contents in ((".ipuz", as_ipuz(mini, title)), (".puz", as_puz(mini, title))):
        with atomic_save(stem.with_suffix(suffix), overwrite_part=True) as file:
            file.write(contents)
