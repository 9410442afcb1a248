"""What the commands about a league share: their options, running a service on the league, and showing its result."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from bot.cli.support import emit, save_chart, show
from bot.config import load_settings
from bot.games import Game
from bot.render.card import Card
from bot.rules.standings import AllRounder, Handicapped, Standing
from bot.services import games, leagues
from bot.services.app import App, open_app
from storage.leagues import League

Result = TypeVar("Result")
LARGEST_ID = 2**63 - 1


def discord_id(number: int | None) -> int | None:
    """Check the id's range here, since typer's help would print a `min` and a 19-digit `max`."""
    if number is not None and not 0 <= number <= LARGEST_ID:
        raise typer.BadParameter("That is not a Discord id.")
    return number


Server = Annotated[
    int | None,
    typer.Option(callback=discord_id, metavar="ID", help="The Discord server's id, if there are several leagues."),
]
Day = Annotated[str | None, typer.Option("--date", help="The puzzle's date, like 2026-11-17 or yesterday.")]
GameId = Annotated[
    str | None, typer.Option("--game", metavar="ID", help="Which game, if not the main one. See `fiveby admin games`.")
]
Name = Annotated[str, typer.Argument(help="A member's name or Discord id.")]


def with_league(server: int | None, service: Callable[[App, League], Awaitable[Result]]) -> Result:
    async def run() -> Result:
        async with open_app(load_settings()) as app:
            return await service(app, await leagues.choose(app, server))

    return asyncio.run(run())


def with_game(
    server: int | None, name: str | None, service: Callable[[App, League, Game], Awaitable[Result]]
) -> Result:
    return with_league(server, lambda app, league: service(app, league, games.chosen(league, name)))


Chart = Annotated[Path | None, typer.Option(metavar="PNG", dir_okay=False, help="Save the chart here.")]
InPeriod = Annotated[
    str | None, typer.Option("--date", help="A date in the period, or one like November or 'last week'.")
]


def present(card: Card, chart: Path | None, fields: dict[str, Any] | None) -> None:
    save_chart(card, chart)
    if fields:
        emit(fields)
    else:
        show(card)


def standing_as_json(standing: Standing | AllRounder | Handicapped, names: dict[int, str]) -> dict[str, Any]:
    fields = asdict(standing)
    return {"player": names[fields.pop("member")], **fields}


def in_unit(fields: Any, game: Game) -> Any:
    """JSON in which each result, at any depth, is in its game's own unit: a score goes beside a null `seconds`."""
    if isinstance(fields, list):
        return [in_unit(each, game) for each in fields]
    if not isinstance(fields, dict):
        return fields
    converted = {key: in_unit(value, game) for key, value in fields.items()}
    return converted | game.unit.as_fields(fields["seconds"]) if "seconds" in fields else converted
