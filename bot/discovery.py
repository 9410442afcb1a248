"""How the core finds what the features add, without knowing any of them by name.

A feature's folder may declare four things. Each is in a module of its own, which is imported only when it is needed,
since `make play` installs no discord.py and a command should not load the code of all the others.

    cog.py        EXTENSION     its slash commands, buttons, scheduled duties and lines in /help
    cli.py        app           its `fiveby` commands
    __init__.py   CLI_COMMANDS  the first word of each of those commands
    service.py    HOOKS         its part of a member's export and forgetting, the daily clean-up and the status,
                                and the results that it still expects
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

_FOLDER = "bot.features"


def packages() -> list[str]:
    return [f"{_FOLDER}.{name}" for name in import_module(_FOLDER).FEATURES]


def declared(module: str, name: str) -> list[Any]:
    """The value of `name` in that module of each feature that has one."""
    modules = (import_module(f"{package}.{module}") for package in packages() if find_spec(f"{package}.{module}"))
    return [getattr(each, name) for each in modules if hasattr(each, name)]


def cli_modules() -> dict[str, tuple[str, ...]]:
    """Each feature's `cli` module, not yet imported, with the commands that it defines or adds subcommands to."""
    commands = {package: getattr(import_module(package), "CLI_COMMANDS", ()) for package in packages()}
    return {f"{package}.cli": names for package, names in commands.items() if names}
