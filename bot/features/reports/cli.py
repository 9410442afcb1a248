"""`fiveby report`, `recap` and `year`. None of them posts anything."""

from typing import Annotated, Literal

import typer

from bot.cli.leagues import Chart, Day, GameId, InPeriod, Server, in_unit, present, standing_as_json, with_game
from bot.cli.support import LEAGUE_PANEL, JsonFlag
from bot.features.reports import service, view
from bot.rules.periods import Period

app = typer.Typer()


@app.command(rich_help_panel=LEAGUE_PANEL)
def report(
    day: Day = None, chart: Chart = None, server: Server = None, as_json: JsonFlag = False, game: GameId = None
) -> None:
    """The daily report of the last closed puzzle that anyone played. Nothing is posted."""
    asked = with_game(server, game, lambda app, league, of: service.report(app, league, day, of))
    daily = asked.daily
    fields = {
        "date": daily.puzzle,
        "results": [in_unit(standing_as_json(standing, daily.names), daily.game) for standing in daily.standings],
        "against_usual": daily.review and daily.review.difficulty.against_usual,
        "group_streak": daily.group_streak,
        "game": daily.game.id,
    }
    present(view.report_on_demand(asked), chart, fields if as_json else None)


@app.command(rich_help_panel=LEAGUE_PANEL)
def recap(
    period: Annotated[Literal["week", "month"], typer.Option(help="How long a stretch.")] = "week",
    day: InPeriod = None,
    chart: Chart = None,
    server: Server = None,
    as_json: JsonFlag = False,
    game: GameId = None,
) -> None:
    """The recap of the last full week or month that anyone played in, or of a date's. Nothing is posted."""
    board = with_game(server, game, lambda app, league, of: service.recap(app, league, Period(period), day, of))
    fields = {
        "period": board.period,
        "first": board.first,
        "last": board.last,
        "results": [in_unit(standing_as_json(standing, board.names), board.game) for standing in board.standings],
        "game": board.game.id,
    }
    present(view.recap_on_demand(board), chart, fields if as_json else None)
