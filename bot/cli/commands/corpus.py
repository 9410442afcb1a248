"""`fiveby corpus`: adding published clues, which improve the difficulty model's estimates."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.support import CLUES_PANEL, Encoding, JsonFlag, ask_model, emit, note, show
from bot.render.card import one_line
from bot.render.difficulty import addition_line, corpus_card
from models.api.difficulty import XD_CLUES_URL, AddClues, Addition, DescribeCorpus, FetchClues

app = typer.Typer()
corpus = typer.Typer(help="Add published clues, which sharpen `difficulty`, `solve` and `rate`.", no_args_is_help=True)
app.add_typer(corpus, name="corpus", rich_help_panel=CLUES_PANEL)


@corpus.command()
def add(
    paths: Annotated[list[Path], typer.Argument(help="Tables of clue and answer (or .gz, .zip), puzzles, folders.")],
    as_json: JsonFlag = False,
    encoding: Encoding = None,
) -> None:
    """Add clue files. A repeat adds nothing, and an interruption changes nothing."""
    _report(ask_model(AddClues(paths, encoding)), as_json)


@corpus.command()
def fetch(
    url: Annotated[str, typer.Option(help="Another address of a clue table.")] = XD_CLUES_URL,
    as_json: JsonFlag = False,
    encoding: Encoding = None,
) -> None:
    """Download and add xd's six million published clues (67 MB, with no stated licence)."""
    _report(ask_model(FetchClues(url, encoding)), as_json)


@corpus.command()
def status(as_json: JsonFlag = False) -> None:
    """Show what the corpus holds."""
    found = ask_model(DescribeCorpus())
    emit(asdict(found)) if as_json else show(corpus_card(found))


def _report(addition: Addition, as_json: bool) -> None:
    for reason in addition.skipped_files:
        note(f"Skipped: {one_line(reason, 400)}")
    if as_json:
        emit(asdict(addition))
    else:
        typer.echo(addition_line(addition))
        show(corpus_card(addition.status))
