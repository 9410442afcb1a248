"""`fiveby import` and `fiveby export`."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.leagues import GameId, Server, with_league
from bot.cli.support import LEAGUE_PANEL, Encoding, JsonFlag, emit, note, progress_bars, show
from bot.errors import UserError
from bot.features.importing import service, view
from bot.games import game_named
from bot.history import Options
from bot.history.reading import DateOrder, NumberUnit
from bot.render.card import unmarked
from bot.services.app import App
from storage.leagues import League

app = typer.Typer()


@app.command("import", rich_help_panel=LEAGUE_PANEL)
def import_(
    files: Annotated[list[Path] | None, typer.Argument(help="Tables, JSON, chat exports, or folders of them.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and store nothing.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Let the files' times replace stored ones.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the latest import.")] = False,
    date_order: Annotated[DateOrder | None, typer.Option(help="How to read 03/04/2025.")] = None,
    year: Annotated[int | None, typer.Option(help="Of the first date, if dates have none.")] = None,
    timezone: Annotated[str | None, typer.Option(help="Of a chat export's clock, like Europe/London.")] = None,
    sheet: Annotated[str | None, typer.Option(help="Which sheet of a workbook, or file of a folder or zip.")] = None,
    unit: Annotated[NumberUnit | None, typer.Option(help="What plain numbers stand for.")] = None,
    server: Server = None,
    as_json: JsonFlag = False,
    game: GameId = None,
    encoding: Encoding = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Whose times, if the file has no names.")] = None,
    columns: Annotated[str | None, typer.Option(help="Which hold what, like date=A,player=Name,time=D.")] = None,
) -> None:
    """Add past times, all or none. Repeating an import changes nothing."""
    if undo:
        if files or dry_run:
            raise UserError("`--undo` takes back the latest import, and goes with neither files nor `--dry-run`.")
        typer.echo(unmarked(view.undone(*with_league(server, lambda app, league: service.undo(app, league, None)))))
        return
    if not files:
        raise UserError("Name the files to import.")
    given = Options(date_order, year, timezone, sheet, unit=unit, encoding=encoding, player=player, columns=columns)

    async def run(app: App, league: League) -> service.Imported:
        options = service.for_game(app, league, game, given)
        with progress_bars() as on_progress:
            reading = service.read_files(files, options, on_progress)
            return await service.import_rows(
                app, league.server_id, None, reading, replace=replace, dry_run=dry_run, on_progress=on_progress
            )

    result = with_league(server, run)
    if result.skipped:
        note("\n".join(f"Skipped {line}" for line in view.skipped_lines(result)))
    if as_json:
        counts = {key: getattr(result, key) for key in ("added", "replaced", "already_stored", "players", "dry_run")}
        ids = [each.id for each in result.games]
        games = {"game": ids[0] if len(ids) == 1 else None, "games": ids}
        emit(counts | {"skipped": len(result.skipped), "description": result.description} | games)
    else:
        show(view.summary(result, list_skipped=False))


@app.command(rich_help_panel=LEAGUE_PANEL)
def export(
    server: Server = None, game: Annotated[str | None, typer.Option(metavar="ID", help="Only this game.")] = None
) -> None:
    """Print the league's times as CSV, which `import` reads back whole."""
    out = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="")
    try:
        with_league(
            server, lambda app, league: service.export(app, league, None, out, game_named(game) if game else None)
        )
    finally:
        out.detach()
