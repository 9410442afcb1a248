"""A feature is one new folder and one line of the list. This is the example in docs/architecture.md."""

import json
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest
import typer

from bot import discovery, features
from bot.cli.commands import CORE_COMMANDS
from bot.cli.main import build

MANUAL = Path(__file__).parents[2] / "docs/architecture.md"


@pytest.fixture
def cheers(tmp_path, monkeypatch):
    (folder := tmp_path / "cheers").mkdir()
    files = re.findall(r"(?s)```python\n# bot/features/cheers/(\S+)\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    for name, code in files:
        (folder / name).write_text(code, encoding="utf-8")
    monkeypatch.setattr(features, "__path__", [*features.__path__, str(tmp_path)])
    monkeypatch.setattr(features, "FEATURES", (*features.FEATURES, "cheers"))
    yield
    for name in [name for name in sys.modules if name.startswith("bot.features.cheers")]:
        del sys.modules[name]


async def test_it_adds_a_command_a_duty_and_a_row_of_the_export(cheers, server):
    await server.post(server.ada, "0:42")
    assert "Go, Ada!" in (await server.ask(server.ada, "cheer")).text
    assert "/cheer" in (await server.ask(server.ada, "help")).text
    for _ in range(2):
        await server.scheduler.duties["Cheering"]()
    assert len(server.said("Good luck")) == 1
    export = await server.ask(server.ada, "privacy export")
    assert json.loads(export.files["fiveby-my-data.json"])["cheer"] == "Go, Ada!"


def test_every_folder_is_in_the_list():
    folders = {path.parent.name for path in Path(features.__file__).parent.glob("*/__init__.py")}
    assert folders == set(features.FEATURES)


def test_each_module_declares_the_commands_that_it_has():
    declared = {f"bot.cli.commands.{name}": names for name, names in CORE_COMMANDS.items()} | discovery.cli_modules()
    assert {name for names in declared.values() for name in names} == set(typer.main.get_command(build()).commands)
    for module, names in declared.items():
        own = typer.main.get_group(getattr(import_module(module), "app", typer.Typer())).commands
        assert set(own) == set(names) - {"admin", "train"}, module
