import re
from importlib.metadata import version

import typer

from bot.cli.main import build


def commands_under(command, path=()):
    yield path, command
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands_under(subcommand, (*path, name))


def test_the_version(fiveby):
    assert fiveby("--version") == f"fiveby {version('fiveby')}\n"


def test_setup_is_the_first_command(fiveby):
    assert re.findall(r"(?m)^\W (\w+)  ", fiveby("--help"))[:3] == ["setup", "demo", "run"]


def test_no_help_shows_a_python_type_or_a_huge_range(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    program = typer.main.get_command(build())
    for path, _ in commands_under(program):
        program.main([*path, "--help"], standalone_mode=False)
        text = capsys.readouterr().out
        assert "Usage" in text
        assert not re.search(r"<(?:bool|str|int|float|list|path)|\d{10}", text, re.IGNORECASE), path


def test_every_option_and_argument_is_explained():
    commands = commands_under(typer.main.get_command(build()))
    assert not [(path, each.name) for path, command in commands for each in command.params if not each.help]


def test_help_names_the_true_default_game_and_every_kind_of_puzzle_file():
    commands = commands_under(typer.main.get_command(build()))
    said = {(*path, each.name): each.help for path, command in commands for each in command.params}
    assert "if not all" in said["report", "game"]
    assert "main" not in said["admin", "restore", "game"]
    assert all(kind in said[command, "file"] for command in ("play", "rate") for kind in (".cfp", "Lite", "Uclick"))


def test_a_server_id_that_cannot_be_stored_is_refused(fiveby):
    for number in (-1, 2**63):
        assert "not a Discord id" in fiveby("status", f"--server={number}", status=2)
