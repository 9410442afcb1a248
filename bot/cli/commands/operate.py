"""Setting the bot up, running it, and keeping its data safe."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.logs import start_logging
from bot.cli.support import BOT_PANEL, ask_model, note
from bot.config import load_settings
from bot.errors import UserError
from bot.render import words
from bot.services import data_folder
from models.api.installation import Diagnose, Finding, Install
from storage import backups
from storage.files import own_words_path

app = typer.Typer()


@app.command(rich_help_panel=BOT_PANEL)
def setup() -> None:
    """Get CmdStan, the dictionary and the base models, and compile the Stan model. It is safe to repeat."""
    _judge(ask_model(Install()))


@app.command(rich_help_panel=BOT_PANEL)
def doctor() -> None:
    """Say what is missing, and how to mend it."""
    settings = load_settings()
    token = "set" if settings.discord_token else "not set; only `fiveby run` needs it (see .env.example)"
    _judge(
        [data_folder.check_data(settings.fiveby_home), *ask_model(Diagnose()), Finding("DISCORD_TOKEN", True, token)]
    )


def _judge(findings: list[Finding]) -> None:
    for finding in findings:
        typer.echo(f"{'ok     ' if finding.ok else 'MISSING'} {finding.name}: {finding.detail}")
    if not all(finding.ok for finding in findings):
        raise typer.Exit(1)


@app.command(rich_help_panel=BOT_PANEL)
def run() -> None:
    """Start the bot. SIGTERM or Ctrl-C stops it cleanly."""
    from bot.chat.run import run as run_bot  # discord.py is slow to import, and no other command needs it

    settings = load_settings()
    start_logging(settings)
    asyncio.run(run_bot(settings))


@app.command(rich_help_panel=BOT_PANEL)
def health() -> None:
    """Exit with 0 if the bot on this data folder is connected and well, or say what is wrong."""
    if fault := data_folder.health_fault(load_settings().fiveby_home):
        raise UserError(fault)
    typer.echo("The bot is well.")


@app.command(rich_help_panel=BOT_PANEL)
def backup(
    file: Annotated[Path | None, typer.Argument(help="Where to put it, if not among the rotating backups.")] = None,
) -> None:
    """Make a consistent copy of the database and your own words, also while the bot runs, and print its path."""
    home = load_settings().fiveby_home
    path = data_folder.back_up(home, file)
    typer.echo(path)
    if expiry := backups.expiry_of(home, path):
        note(f"The bot deletes this copy on {expiry.date()}. To keep one, name a file: `fiveby backup FILE`.")


@app.command(rich_help_panel=BOT_PANEL)
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    home = load_settings().fiveby_home
    restored = data_folder.restore(home, file)
    typer.echo(f"Restored {file}.")
    if restored.replaced:
        expiry = f"{backups.KEPT_FOR.days} days"
        typer.echo(f"The database that it replaced is kept for {expiry}, as {restored.replaced}.")
    if restored.forgotten is None:
        typer.echo("This data folder has no record of who was forgotten since the backup, so any such member is back.")
    elif restored.forgotten:
        typer.echo(f"Left out: {words.count(restored.forgotten, 'member')} who asked to be forgotten since the backup.")
    if restored.own_words == own_words_path(home):
        typer.echo(f"Your own words are back in {restored.own_words}.")
    elif restored.own_words:
        typer.echo(f"Your own words were left as they are. The backup's differ, and are in {restored.own_words}.")
