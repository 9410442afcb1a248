"""The command line's versions of /leaderboard, /ratings, /stats and the other commands that show results."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from bot.cli.leagues import (
    Chart,
    GameId,
    InPeriod,
    Name,
    Server,
    in_unit,
    present,
    standing_as_json,
    with_game,
    with_league,
)
from bot.cli.support import LEAGUE_PANEL, JsonFlag, emit, show
from bot.games import Game
from bot.games.units import Scored
from bot.render import boards as board_text
from bot.render import ratings as rating_text
from bot.render.card import Card
from bot.render.pages import PAGE_SIZE
from bot.render.records import records_page
from bot.rules.periods import Period
from bot.services import boards, games
from bot.services import ratings as rating_service
from bot.services.app import App
from bot.services.games import period_named
from bot.services.records import book
from models.api.skill import Rating
from storage.leagues import League

app = typer.Typer()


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
            emit(in_unit(standing_as_json(standing, board.names), board.game) | {"game": board.game.id})
    else:
        show(board_text.leaderboard(board).whole())


def _all_round(period: Period, day: str | None, server: int | None, as_json: bool) -> None:
    board = with_league(
        server, lambda app, at: boards.all_round(app, at, *boards.all_round_period(app, at, period, day))
    )
    if as_json:
        for standing in board.standings:
            emit(standing_as_json(standing, board.names) | {"game": games.ALL_ROUND})
    else:
        show(board_text.all_round(board).whole())


@app.command(rich_help_panel=LEAGUE_PANEL)
def ratings(server: Server = None, as_json: JsonFlag = False, game: GameId = None, chart: Chart = None) -> None:
    """Everyone's time on a typical puzzle. The chart shows how it has changed, for the first fifteen."""
    traced = slice(PAGE_SIZE) if chart else None
    table = with_game(server, game, lambda app, league, of: rating_service.table(app, league, of, traced))
    card = rating_text.ratings_table(table).whole()
    if chart and card.chart:
        chart.write_bytes(card.chart())
    if not as_json:
        show(card)
        return
    for idle, group in ((False, table.active), (True, table.idle)):
        for rating in group:
            emit(
                _rating(table.names[rating.member], rating, table.basis.game)
                | {"idle": idle, "game": table.basis.game.id}
            )


@app.command(rich_help_panel=LEAGUE_PANEL)
def stats(
    member: Name, chart: Chart = None, server: Server = None, as_json: JsonFlag = False, game: GameId = None
) -> None:
    """One member's rating and rank, recent times, personal bests, and how far they have come."""
    found = with_game(server, game, lambda app, league, of: rating_service.stats(app, league, member, of))
    of = found.basis.game
    fields = _rating(found.member.name, found.profile.rating, of) | in_unit(asdict(found.record), of) | {"game": of.id}
    fields["chance_improving"] = found.profile.chance_improving if found.profile.improving_days else None
    fields |= {"rank": found.rank, "recent": in_unit(list(map(asdict, found.recent)), of)}
    if isinstance(of.unit, Scored):
        fields["average"] = found.record.average and of.unit.score_of(found.record.average)
        fields["spread"] = [of.unit.as_fields(result) | {"games": games} for result, games in found.spread.items()]
    present(rating_text.stats_page(found), chart, fields if as_json else None)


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
    present(rating_text.versus_page(found), chart, fields | asdict(found.record) if as_json else None)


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

    present(with_game(server, game, build), chart, None)


def _rating(name: str, rating: Rating, game: Game) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "player": name,
        "seconds": rating.typical.median,
        "low": rating.typical.low,
        "high": rating.typical.high,
        "trend": rating.trend,
        "games": rating.games,
        "last_played": rating.last_played,
        "provisional": rating.provisional,
    }
    if isinstance(unit := game.unit, Scored):
        score, low, high = (unit.score_of(unit.from_model(fields[key])) for key in ("seconds", "low", "high"))
        fields |= {"seconds": None, "score": score, "low": low, "high": high, "trend": unit.gap_for(1 + rating.trend)}
    return fields


@app.command(rich_help_panel=LEAGUE_PANEL)
def records(server: Server = None, as_json: JsonFlag = False, game: GameId = None) -> None:
    """The fastest times, longest streaks and closest finishes."""
    found = with_game(server, game, book)
    if as_json:
        lists = {kind: [_named(each, found.names) for each in held] for kind, held in asdict(found.records).items()}
        emit(in_unit(lists, found.game) | {"game": found.game.id})
    else:
        show(records_page(found))


def _named(record: dict[str, Any], names: dict[int, str]) -> dict[str, Any]:
    if "member" in record:
        return {"player": names[record.pop("member")], **record}
    return record | {group: [names[member] for member in record[group]] for group in ("winners", "runners_up")}
