"""The `fiveby` program."""

import gc
import sys
from importlib import import_module
from typing import Annotated

import typer

from bot import discovery
from bot.cli.commands import CORE_COMMANDS
from bot.cli.help import Program
from bot.cli.support import CLUES_PANEL, LEAGUE_PANEL, admin, note, train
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


def build(command: str | None = None) -> typer.Typer:
    """The program with just the code of one command loaded, or if there is no such command, with all of it."""
    app = typer.Typer(
        cls=Program,
        callback=_options,
        help="A Discord bot for groups who race each other on the NYT Mini and other daily games.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # they can show local variables, such as the token
    )
    modules = {
        f"bot.cli.commands.{name}": commands for name, commands in CORE_COMMANDS.items()
    } | discovery.cli_modules()
    needed = [module for module, commands in modules.items() if command in commands]
    for module in [] if command == "--version" else needed or modules:
        if commands := getattr(import_module(module), "app", None):
            app.add_typer(commands)
    app.add_typer(admin, name="admin", rich_help_panel=LEAGUE_PANEL)
    app.add_typer(train, name="train", rich_help_panel=CLUES_PANEL)
    return app


def main() -> None:
    gc.set_threshold(20_000)  # imports make many objects and no garbage, and the default of 700 would keep looking
    try:
        build(*sys.argv[1:2])(prog_name="fiveby")
    except EXPLAINED_ERRORS as error:
        note(str(error))
        sys.exit(1)
    except OSError as error:
        note(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        sys.exit(1)
