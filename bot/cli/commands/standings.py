"""The command line's versions of /leaderboard, /ratings, /stats and the other commands that show results."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Annotated, Any

import typer

from bot.cli.leagues import (
    Chart,
    GameId,
    Name,
    Server,
    in_unit,
    present,
    standing_as_json,
    with_game,
    with_league,
)
from bot.cli.support import LEAGUE_PANEL, JsonFlag, emit, save_chart, show
from bot.games import Game
from bot.games.units import Scored
from bot.render import boards as board_text
from bot.render import ratings as rating_text
from bot.render.card import PAGE_SIZE, Card
from bot.render.records import records_page
from bot.rules.periods import Period
from bot.services import boards, games
from bot.services import ratings as rating_service
from bot.services.app import App
from bot.services.boards import AllRound, Board, HandicapBoard
from bot.services.records import book
from models.api.skill import Rating
from storage.leagues import League

app = typer.Typer()


@app.command(rich_help_panel=LEAGUE_PANEL)
def leaderboard(
    period: Annotated[Period | None, typer.Option(help="How long a stretch: a day, or a week with --handicap.")] = None,
    day: Annotated[
        str | None, typer.Option("--date", help="A date in the period, or one like 'last week' or 'Jan 4 to Jan 8'.")
    ] = None,
    server: Server = None,
    as_json: JsonFlag = False,
    game: GameId = None,
    handicap: Annotated[bool, typer.Option("--handicap", help="Rank against what was expected of each.")] = False,
) -> None:
    """Who is fastest on the open puzzle, or over a week, month, year or all time. `--game all` ranks across games."""

    async def run(app: App, league: League) -> None:
        shown, puzzle = boards.covered(app, league, period, day, game, handicap=handicap)
        board = await boards.of_kind(app, league, shown, puzzle, game, handicap=handicap)
        if not as_json:
            show(board_text.leaderboard(board).whole())
            return
        for row in _rows(board):
            emit(row | {"game": games.id_for_board(league, game)})

    with_league(server, run)


def _rows(board: Board | AllRound | HandicapBoard) -> Iterable[dict[str, Any]]:
    if isinstance(board, HandicapBoard):
        return _against_par(board)
    rows = (standing_as_json(each, board.names) for each in board.standings)
    return rows if isinstance(board, AllRound) else (in_unit(row, board.game) for row in rows)


def _against_par(board: HandicapBoard) -> Iterator[dict[str, Any]]:
    def change(game: Game, ratio: float) -> float:
        return game.unit.gap_for(ratio) if isinstance(game.unit, Scored) else ratio - 1

    for each in board.standings:
        played = {game: results[each.member] for game, results in board.by_game.items() if each.member in results}
        changes = {game.id: change(game, result.ratio) for game, result in played.items()}
        yield standing_as_json(each, board.names) | {"against_par": changes}
    for member in board.without_par:
        yield {"player": board.names[member], "points": None, "games": 0, "rank": None, "against_par": {}}


@app.command(rich_help_panel=LEAGUE_PANEL)
def ratings(server: Server = None, as_json: JsonFlag = False, game: GameId = None, chart: Chart = None) -> None:
    """Everyone's time on a typical puzzle. The chart shows how it has changed, for the first fifteen."""
    traced = slice(PAGE_SIZE) if chart else None
    table = with_game(server, game, lambda app, league, of: rating_service.table(app, league, of, traced))
    card = rating_text.ratings_table(table).whole()
    save_chart(card, chart)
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
