"""`fiveby year`."""

from typing import Annotated

import typer

from bot.cli.leagues import Chart, GameId, Server, present, with_game
from bot.cli.support import LEAGUE_PANEL
from bot.features.year import service, view
from bot.games import Game
from bot.render.card import Card
from bot.services.app import App
from storage.leagues import League

app = typer.Typer()


@app.command(rich_help_panel=LEAGUE_PANEL)
def year(
    member: Annotated[str | None, typer.Argument(help="A member's name or Discord id, for their own year.")] = None,
    which: Annotated[int | None, typer.Option("--year", metavar="YEAR", help="If not the latest with times.")] = None,
    chart: Chart = None,
    server: Server = None,
    game: GameId = None,
) -> None:
    """The year in review, of the league or of one member. Its chart is a picture to share. Nothing is posted."""

    async def build(app: App, league: League, of: Game) -> Card:
        if member:
            return view.member_year(await service.of_member(app, league, member, which, of))
        return view.league_year(await service.of_league(app, league, which, of))

    present(with_game(server, game, build), chart, None)
