"""How `fiveby --help` is laid out: the commands in the order that a newcomer needs them, and no Python types."""

from collections.abc import Iterator
from typing import Any

from typer.core import TyperGroup, TyperOption

# Each panel is placed by its first command here. A command that is not named comes last in its panel.
_ORDER = (
    *("setup", "demo", "run", "doctor", "health", "backup", "restore"),
    *("import", "export", "leaderboard", "ratings", "stats", "versus", "records", "puzzles", "report", "recap"),
    *("status", "admin", "privacy", "refit", "backtest"),
    *("play", "make", "clue", "difficulty", "solve", "rate", "corpus", "train"),
)


class Program(TyperGroup):
    # `Any`, because typer keeps the classes of its commands and contexts private.
    def list_commands(self, ctx: Any) -> list[str]:
        return [name for name in dict.fromkeys([*_ORDER, *self.commands]) if name in self.commands]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for command in _with_subcommands(self):
            for parameter in command.get_params(ctx):
                _show_no_type(parameter)
        return super().parse_args(ctx, args)


def _with_subcommands(command: Any) -> Iterator[Any]:
    yield command
    for subcommand in getattr(command, "commands", {}).values():
        yield from _with_subcommands(subcommand)


def _show_no_type(parameter: Any) -> None:
    """Typer would write `--json <bool>`, though a flag takes no value, and `--year <int range>` for `--year YEAR`."""
    choices = " | ".join(map(str, parameter.type_descriptor.choices or ()))
    if not isinstance(parameter, TyperOption):
        parameter.display_type_rich = lambda ctx: choices  # an argument's metavar is its name, so it cannot be blank
    elif parameter.metavar is None:
        parameter.metavar = "" if parameter.is_flag else choices or parameter.opts[0].split("-")[-1].upper()
