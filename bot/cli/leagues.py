"""The options that pick a league, a game or a date, and running a service on that league."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import typer

from bot.config import load_settings
from bot.games import Game
from bot.services import games, leagues
from bot.services.app import App, open_app
from storage.leagues import League

Result = TypeVar("Result")
LARGEST_ID = 2**63 - 1


def _server_id(number: int | None) -> int | None:
    """Check the id's range here, since typer's help would print a `min` and a 19-digit `max`."""
    if number is not None and not 0 <= number <= LARGEST_ID:
        raise typer.BadParameter("That is not a Discord server's id.")
    return number


Server = Annotated[
    int | None,
    typer.Option(callback=_server_id, metavar="ID", help="The Discord server's id, if there are several leagues."),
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
