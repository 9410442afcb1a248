"""The command line's versions of /leaderboard, /ratings, /stats and the other commands that show results."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from bot.cli.leagues import Day, GameId, Name, Server, with_game, with_league
from bot.cli.support import LEAGUE_PANEL, JsonFlag, emit, show
from bot.games import Game
from bot.render import boards as board_text
from bot.render import ratings as rating_text
from bot.render import reports as report_text
from bot.render import years as year_text
from bot.render.card import Card
from bot.render.pages import PAGE_SIZE
from bot.rules.periods import Period
from bot.rules.standings import AllRounder, Standing
from bot.services import boards, games, on_demand, years
from bot.services import ratings as rating_service
from bot.services.app import App
from bot.services.times import period_named
from models.api.skill import Rating
from storage.leagues import League

app = typer.Typer()
Chart = Annotated[Path | None, typer.Option(metavar="PNG", dir_okay=False, help="Save the chart here.")]
InPeriod = Annotated[
    str | None, typer.Option("--date", help="A date in the period, or one like November or 'last week'.")
]


@app.command(rich_help_panel=LEAGUE_PANEL)
def leaderboard(
    period: Annotated[Period, typer.Option(help="How long a stretch.")] = Period.DAY,
    day: InPeriod = None,
    server: Server = None,
    as_json: JsonFlag = False,
    game: GameId = None,
) -> None:
    """Who is fastest on the open puzzle, or over a week, month, year or all time. `--game all` ranks across games."""
    if games.is_all_round(game):
        _all_round(period, day, server, as_json)
        return
    board = with_game(
        server, game, lambda app, league, of: boards.board(app, league, *period_named(app, league, period, day, of), of)
    )
    if as_json:
        for standing in board.standings:
            emit(_standing(standing, board.names) | {"game": board.game.id})
    else:
        show(board_text.leaderboard(board).whole())


def _all_round(period: Period, day: str | None, server: int | None, as_json: bool) -> None:
    board = with_league(
        server, lambda app, at: boards.all_round(app, at, *boards.all_round_period(app, at, period, day))
    )
    if as_json:
        for standing in board.standings:
            emit(_standing(standing, board.names) | {"game": games.ALL_ROUND})
    else:
        show(board_text.all_round(board).whole())


@app.command(rich_help_panel=LEAGUE_PANEL)
def ratings(server: Server = None, as_json: JsonFlag = False, game: GameId = None, chart: Chart = None) -> None:
    """Everyone's time on a typical puzzle. The chart shows how it has changed, for the first fifteen."""
    traced = slice(PAGE_SIZE) if chart else None
    table = with_game(server, game, lambda app, league, of: rating_service.table(app, league, of, traced))
    if chart and table.traces:
        chart.write_bytes(rating_text.ratings_chart(table))
    if not as_json:
        show(rating_text.ratings_table(table).whole())
        return
    for idle, group in ((False, table.active), (True, table.idle)):
        for rating in group:
            emit(_rating(table.names[rating.member], rating) | {"idle": idle, "game": table.basis.game.id})


@app.command(rich_help_panel=LEAGUE_PANEL)
def report(
    day: Day = None, chart: Chart = None, server: Server = None, as_json: JsonFlag = False, game: GameId = None
) -> None:
    """The daily report of the last closed puzzle that anyone played. Nothing is posted."""
    asked = with_game(server, game, lambda app, league, of: on_demand.report(app, league, day, of))
    daily = asked.daily
    fields = {
        "date": daily.puzzle,
        "results": [_standing(standing, daily.names) for standing in daily.standings],
        "against_usual": daily.review and daily.review.difficulty.against_usual,
        "group_streak": daily.group_streak,
        "game": daily.game.id,
    }
    _present(report_text.report_on_demand(asked), chart, fields if as_json else None)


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
    board = with_game(server, game, lambda app, league, of: on_demand.recap(app, league, Period(period), day, of))
    fields = {
        "period": board.period,
        "first": board.first,
        "last": board.last,
        "results": [_standing(standing, board.names) for standing in board.standings],
        "game": board.game.id,
    }
    _present(report_text.recap_on_demand(board), chart, fields if as_json else None)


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
            return year_text.member_year(await years.of_member(app, league, member, which, of))
        return year_text.league_year(await years.of_league(app, league, which, of))

    _present(with_game(server, game, build), chart, None)


@app.command(rich_help_panel=LEAGUE_PANEL)
def stats(
    member: Name, chart: Chart = None, server: Server = None, as_json: JsonFlag = False, game: GameId = None
) -> None:
    """One member's rating and rank, recent times, personal bests, and how far they have come."""
    found = with_game(server, game, lambda app, league, of: rating_service.stats(app, league, member, of))
    fields = _rating(found.member.name, found.profile.rating) | asdict(found.record) | {"game": found.basis.game.id}
    fields["chance_improving"] = found.profile.chance_improving if found.profile.improving_days else None
    fields |= {"rank": found.rank, "recent": list(map(asdict, found.recent))}
    _present(rating_text.stats_page(found), chart, fields if as_json else None)


@app.command(rich_help_panel=LEAGUE_PANEL)
def versus(
    first: Name,
    second: Name,
    chart: Chart = None,
    server: Server = None,
    as_json: JsonFlag = False,
    game: GameId = None,
) -> None:
    """Two members' record against each other, and their chances tomorrow."""
    found = with_game(server, game, lambda app, league, of: rating_service.versus(app, league, first, second, of))
    fields = {
        "first": found.first.name,
        "second": found.second.name,
        "chance_first": found.chance_first,
        "game": found.basis.game.id,
    }
    _present(rating_text.versus_page(found), chart, fields | asdict(found.record) if as_json else None)


@app.command(rich_help_panel=LEAGUE_PANEL)
def puzzles(
    days: Annotated[int, typer.Option(min=1, help="How far back from the last puzzle played.")] = 60,
    chart: Chart = None,
    server: Server = None,
    game: GameId = None,
) -> None:
    """How hard recent puzzles were, judged from the league's times."""

    async def build(app: App, league: League, of: Game) -> Card:
        return rating_text.puzzles_page(await rating_service.recent_puzzles(app, league, days, of), of)

    _present(with_game(server, game, build), chart, None)


def _present(card: Card, chart: Path | None, fields: dict[str, Any] | None) -> None:
    if chart and card.chart:
        chart.write_bytes(card.chart)
    if fields:
        emit(fields)
    else:
        show(card)


def _standing(standing: Standing | AllRounder, names: dict[int, str]) -> dict[str, Any]:
    fields = asdict(standing)
    return {"player": names[fields.pop("member")], **fields}


def _rating(name: str, rating: Rating) -> dict[str, Any]:
    return {
        "player": name,
        "seconds": rating.typical.median,
        "low": rating.typical.low,
        "high": rating.typical.high,
        "trend": rating.trend,
        "games": rating.games,
        "last_played": rating.last_played,
        "provisional": rating.provisional,
    }
