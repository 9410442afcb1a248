"""`fiveby report` and `recap`. Neither posts anything."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import typer

from bot.cli.leagues import Chart, Day, GameId, InPeriod, Server, in_unit, present, standing_as_json, with_league
from bot.cli.support import LEAGUE_PANEL, JsonFlag
from bot.features.reports import service, summary, view
from bot.render import words
from bot.rules.periods import Period
from bot.services.boards import Board
from bot.services.games import ALL_ROUND, is_all_round

app = typer.Typer()


@app.command(rich_help_panel=LEAGUE_PANEL)
def report(
    day: Day = None,
    chart: Chart = None,
    server: Server = None,
    as_json: JsonFlag = False,
    game: Annotated[
        str | None, typer.Option(metavar="ID", help="One game, if not all. With --json, the main one unless given.")
    ] = None,
) -> None:
    """The daily report of the last closed puzzles that anyone played. Nothing is posted."""
    name = game or (None if as_json else ALL_ROUND)  # a program that names no game gets the main one
    found = with_league(server, lambda app, at: service.report(app, at, day, service.game_asked_for(at, name)))
    for place, each in enumerate(found.reports):
        card = view.daily_report(each)
        if found.game is None:  # among several games, even the Mini is named
            card = replace(card, title=f"Daily report · {each.game.name} · {words.day(each.puzzle)}")
        card = view.so_far(card, is_open=found.is_open)
        if place and not as_json:
            typer.echo()
        present(card, None if place else chart, _report_as_json(each) if as_json else None)


def _report_as_json(daily: service.Report) -> dict[str, Any]:
    return {
        "date": daily.puzzle,
        "results": [in_unit(standing_as_json(standing, daily.names), daily.game) for standing in daily.standings],
        "against_usual": daily.review and daily.review.difficulty.against_usual,
        "group_streak": daily.group_streak,
        "game": daily.game.id,
    }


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
    found = with_league(
        server, lambda app, at: service.recap(app, at, Period(period), day, service.game_asked_for(at, game))
    )
    board = found.boards[0]
    card = view.so_far(view.recap(found.kind, board, found.handicap), is_open=board.is_open)
    winners = found.handicap and [board.names[each.member] for each in found.handicap.winners]
    fields = _board_as_json(board) | {"handicap_winners": winners}
    if is_all_round(game):
        results = [standing_as_json(each, board.names) for each in found.all_round.standings]
        fields |= {"results": results, "game": ALL_ROUND, "games": [_board_as_json(each) for each in found.boards]}
        card = replace(summary.recap_card(found), chart=card.chart)
    present(card, chart, fields if as_json else None)


def _board_as_json(board: Board) -> dict[str, Any]:
    return {
        "period": board.period,
        "first": board.first,
        "last": board.last,
        "results": [in_unit(standing_as_json(standing, board.names), board.game) for standing in board.standings],
        "game": board.game.id,
    }
