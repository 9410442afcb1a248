"""The command line's version of /records."""

from dataclasses import asdict
from typing import Any

import typer

from bot.cli.leagues import GameId, Server, with_game
from bot.cli.support import LEAGUE_PANEL, JsonFlag, emit, show
from bot.render.records import records_page
from bot.services.records import book

app = typer.Typer()


@app.command(rich_help_panel=LEAGUE_PANEL)
def records(server: Server = None, as_json: JsonFlag = False, game: GameId = None) -> None:
    """The fastest times, longest streaks and closest finishes."""
    found = with_game(server, game, book)
    if as_json:
        lists = {kind: [_named(each, found.names) for each in held] for kind, held in asdict(found.records).items()}
        emit(lists | {"game": found.game.id})
    else:
        show(records_page(found))


def _named(record: dict[str, Any], names: dict[int, str]) -> dict[str, Any]:
    if "member" in record:
        return {"player": names[record.pop("member")], **record}
    return record | {group: [names[member] for member in record[group]] for group in ("winners", "runners_up")}
