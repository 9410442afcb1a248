"""The `fiveby` program."""

import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from bot.cli import commands
from bot.cli.help import Program
from bot.cli.support import CLUES_PANEL, note, train
from bot.services import EXPLAINED_ERRORS


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # late, since it would slow every command's start

        typer.echo(f"fiveby {version('fiveby')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """The options that come before any command."""


def build() -> typer.Typer:
    app = typer.Typer(
        cls=Program,
        callback=_options,
        help="A Discord bot for groups who race each other on the NYT Mini and other daily games.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # they can show local variables, such as the token
    )
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        app.add_typer(import_module(module.name).app)
    app.add_typer(train, name="train", rich_help_panel=CLUES_PANEL)
    return app


def main() -> None:
    try:
        build()(prog_name="fiveby")
    except EXPLAINED_ERRORS as error:
        note(str(error))
        sys.exit(1)
    except OSError as error:
        note(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        sys.exit(1)
