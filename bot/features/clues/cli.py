"""`fiveby clue`, and training the models that write clues."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.support import CLUES_PANEL, Encoding, JsonFlag, ask_model, emit, show, stream_model, train
from bot.errors import UserError
from bot.features.clues.view import clues_card, training_card
from models.api.clues import (
    DEFAULT_COUNT,
    MAX_COUNT,
    Level,
    Network,
    Source,
    TrainDeepDown,
    Trained,
    TrainWriter,
    WriteClues,
    WriteForFile,
    Written,
)

app = typer.Typer()
ClueFiles = Annotated[
    list[Path], typer.Argument(exists=True, help="Tables of published clues, puzzle files or folders.")
]


@app.command(rich_help_panel=CLUES_PANEL)
def clue(
    words: Annotated[list[str] | None, typer.Argument(help="Answers. Put a phrase in quotes.")] = None,
    file: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="One answer on each line.")] = None,
    count: Annotated[int, typer.Option(min=1, max=MAX_COUNT, help="Clues for each answer.")] = DEFAULT_COUNT,
    level: Annotated[Level | None, typer.Option(case_sensitive=False, help="How hard they should be.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same clues.")] = 0,
    as_json: JsonFlag = False,
    source: Annotated[
        list[Source] | None, typer.Option(case_sensitive=False, help="Take clues only from this source. Repeatable.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Write crossword clues."""
    if bool(words) == bool(file):
        raise UserError("Give either some answers or `--file`, as in `fiveby clue glacier`.")
    choices = count, level, seed, frozenset(source or Source)
    request = WriteForFile(file, *choices, encoding) if file else WriteClues(tuple(words or ()), *choices)

    def present(written: Written) -> None:
        if as_json:
            emit({"answer": written.answer, "clues": [*map(vars, written.clues)], "reason": written.reason})
        else:
            show(clues_card(written, count, level))
            typer.echo(nl=len(words or ()) != 1)

    stream_model(request, present)


@train.command("clues")
def train_clues(
    files: Annotated[
        list[Path] | None, typer.Argument(exists=True, help="Published clues to learn from. By default, the bank's.")
    ] = None,
    epochs: Annotated[float, typer.Option(min=0.001, max=100, help="Passes over the clues.")] = 1.0,
    out: Annotated[Path | None, typer.Option(dir_okay=False, help="By default, where fiveby will use them.")] = None,
    as_json: JsonFlag = False,
    further: Annotated[bool, typer.Option("--further", help="Go on from the weights in use.")] = False,
    least_clues: Annotated[int, typer.Option(min=1, help="Skip meanings with fewer clues, which saves time.")] = 1,
    decoder_only: Annotated[
        bool, typer.Option("--decoder-only", help="With --further: keep the encoder, which halves the time.")
    ] = False,
) -> None:
    """Tune the clue writer. If interrupted, the same command resumes."""
    request = TrainWriter(tuple(files or ()), epochs, out, further, least_clues, decoder_only)
    _report([ask_model(request, every_core=True)], as_json)


@train.command("deepdown")
def train_deepdown(
    files: ClueFiles,
    network: Annotated[list[Network] | None, typer.Option(case_sensitive=False, help="By default, all three.")] = None,
    epochs: Annotated[int, typer.Option(min=1, max=1000, help="Passes over the clues.")] = 6,
    out: Annotated[Path | None, typer.Option(file_okay=False, help="By default, in the data folder.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Train the DeepDowNN paper's networks, the clue writer's baseline. If interrupted, the same command resumes."""
    request = TrainDeepDown(tuple(files), tuple(network or Network), epochs, out)
    _report(ask_model(request, every_core=True), as_json)


def _report(results: Iterable[Trained], as_json: bool) -> None:
    for trained in results:
        if as_json:
            emit(vars(trained))
        else:
            show(training_card(trained))
