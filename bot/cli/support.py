"""Helpers that the commands share: printing, progress bars and asking a model.

Results go to standard output, and everything else to standard error.
"""

import asyncio
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from bot.render.card import Card, unmarked
from models.api import OnProgress, Progress, Ready, Request, ignore_progress

Result = TypeVar("Result")
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Encoding = Annotated[str | None, typer.Option(help="Of text files, like utf-8 or cp1252.")]
_SLEEPING_THREADS = {"OMP_WAIT_POLICY": "PASSIVE"}  # busy-waiting threads would slow a loaded machine

# The groups in which `fiveby --help` lists the commands.
BOT_PANEL, LEAGUE_PANEL, CLUES_PANEL = "Running the bot", "The league", "Clues and puzzles"

admin = typer.Typer(
    help="Correct times, follow games, link and exclude members, and switch the extras.", no_args_is_help=True
)
train = typer.Typer(help="Rebuild the shipped weights from a corpus.", no_args_is_help=True)


def show(card: Card) -> None:
    typer.echo(card.as_text())


def say(markdown: str) -> None:
    typer.echo(unmarked(markdown))


def save_chart(card: Card, path: Path | None) -> None:
    if path and card.chart:
        path.write_bytes(card.chart())


def emit(fields: dict[str, Any]) -> None:
    typer.echo(json.dumps(fields, default=str, allow_nan=False))


def note(text: str) -> None:
    typer.echo(text, err=True)


@contextmanager
def progress_bars() -> Iterator[OnProgress]:
    """Bars on a terminal. In a log, a line for each task and each further tenth of it."""
    if not sys.stderr.isatty():
        tenths: dict[str, int] = {}

        def log_progress(progress: Progress) -> None:
            tenth = 10 * progress.done // progress.total if progress.total else 0
            if tenths.get(progress.task) != tenth:
                tenths[progress.task] = tenth
                note(f"{progress.task}: {10 * tenth}%" if tenth else progress.task)

        yield log_progress
        return

    # Late, as are the other imports in this module: a command that does without them should not wait for them.
    from rich.console import Console
    from rich.progress import BarColumn, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bars

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Bars(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        shown: dict[str, TaskID] = {}

        def draw_progress(progress: Progress) -> None:
            if progress.task not in shown:
                for finished in shown.values():
                    bars.remove_task(finished)
                shown.clear()
                shown[progress.task] = bars.add_task(progress.task, total=progress.total)
            bars.update(shown[progress.task], completed=progress.done, total=progress.total)

        yield draw_progress


def ask_model(request: Request[Result], *, every_core: bool = False) -> Result:
    """Run one request in a process of its own, with no deadline: the user can interrupt."""
    with progress_bars() as on_progress:
        return asyncio.run(_ask(request, on_progress, _SLEEPING_THREADS if every_core else None))


def stream_model(request: Request[list[Result]], on_item: Callable[[Result], None]) -> int:
    """Hand over each item of a request's result as soon as it is ready, and return how many there were."""
    handed = 0
    # On a terminal the items show the progress themselves, and a bar would be drawn over them.
    with nullcontext(ignore_progress) if sys.stdout.isatty() else progress_bars() as show_progress:

        def on_progress(progress: Progress) -> None:
            nonlocal handed
            for item in progress.items if isinstance(progress, Ready) else ():
                on_item(item)
                handed += 1
            if progress.total != 1:
                show_progress(progress)

        items = asyncio.run(_ask(request, on_progress, None))
    for item in items[handed:]:
        on_item(item)
    return len(items)


async def _ask(request: Request[Result], on_progress: OnProgress, environment: dict[str, str] | None) -> Result:
    from bot.config import load_settings
    from bot.workers import Worker

    worker = Worker("model", load_settings().workspace, environment=environment)
    try:
        return await worker.ask(request, on_progress)
    finally:
        await worker.close()
