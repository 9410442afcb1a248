"""Try the skill model on a history file, storing nothing."""

from array import array
from collections import Counter
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.support import LEAGUE_PANEL, JsonFlag, ask_model, emit, note, show
from bot.csv_cells import csv_field
from bot.errors import UserError
from bot.games import Game, game_named
from bot.games.units import Unit
from bot.history import Options, Row, read_history
from bot.history.reading import DateOrder, NumberUnit
from bot.render.card import Card
from bot.services.league_times import priors_of
from models.api.skill import Backtest, Hindcast, History, Predictions
from storage.leagues import FIRST_GAME

app = typer.Typer()


@app.command(rich_help_panel=LEAGUE_PANEL)
def backtest(
    file: Annotated[Path, typer.Argument(help="A history in any form that `import` reads.")],
    predictions: Annotated[Path | None, typer.Option(dir_okay=False, help="Write each pair's chance as CSV.")] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="As for `import`.")] = None,
    year: Annotated[int | None, typer.Option(help="As for `import`.")] = None,
    timezone: Annotated[str | None, typer.Option(help="As for `import`.")] = None,
    sheet: Annotated[str | None, typer.Option(help="As for `import`.")] = None,
    unit: Annotated[NumberUnit | None, typer.Option(help="As for `import`.")] = None,
    as_json: JsonFlag = False,
    game: Annotated[str, typer.Option(metavar="ID", help="Whose times these are.")] = FIRST_GAME,
    encoding: Annotated[str | None, typer.Option(help="As for `import`.")] = None,
    columns: Annotated[str | None, typer.Option(help="As for `import`.")] = None,
) -> None:
    """How well the model predicts a history, beside Elo, averages and TrueSkill (if installed). Stores nothing."""
    chosen = game_named(game)
    options = Options(date_order, year, timezone, sheet, unit=unit, game=chosen, encoding=encoding, columns=columns)
    reading = read_history(file, options)
    if predictions and not predictions.parent.is_dir():
        raise UserError(f"There is no folder {predictions.parent} to write the predictions in.")
    if predictions and predictions.exists() and predictions.samefile(file):
        raise UserError("The predictions would overwrite the history. Give them another file.")
    note("\n".join([reading.description, *(f"Skipped {row.where}: {row.reason}" for row in reading.skipped)]))
    history, names = _numbered([row for row in reading.rows if row.game == chosen.id], chosen)
    hindcast = ask_model(Backtest(history, priors_of(chosen)))
    if predictions:
        _write(predictions, hindcast.predictions, names)
    if as_json:
        scores = list(map(asdict, hindcast.scores))
        emit({"pairs": hindcast.pairs, "coverage": hindcast.coverage, "scores": scores, "game": chosen.id})
    else:
        show(backtest_card(hindcast, chosen.unit))


def _numbered(rows: list[Row], game: Game) -> tuple[History, list[str]]:
    """The history with players as numbers, and their names. Namesakes are told apart by their Discord ids."""
    names = {row.discord_id or row.player: row.player for row in rows}
    numbers = {player: number for number, player in enumerate(names)}
    history = History(
        array("q", (numbers[row.discord_id or row.player] for row in rows)),
        array("q", (row.puzzle.toordinal() for row in rows)),
        array("q", (round(game.unit.to_model(row.seconds)) for row in rows)),
    )
    uses = Counter(names.values())
    return history, [
        name if uses[name] == 1 or player == name else f"{name} ({player})" for player, name in names.items()
    ]


def _write(path: Path, predictions: Predictions, names: list[str]) -> None:
    fields = [csv_field(name) for name in names]
    columns = predictions.days, predictions.first_members, predictions.second_members, predictions.chances
    with path.open("w", encoding="utf-8", newline="") as out:
        out.write("date,player_a,player_b,p_a_faster\n")
        for day, first, second, chance in zip(*columns, strict=True):
            out.write(f"{date.fromordinal(day)},{fields[first]},{fields[second]},{chance:.6f}\n")


def backtest_card(hindcast: Hindcast, unit: Unit) -> Card:
    title = f"Who is {unit.better} today, from earlier days only"
    results = f"{unit.noun}s"
    if not hindcast.scores:
        return Card(title, f"Nothing to score: that takes two players on one day, each with three earlier {results}.")
    table = [f"{'Method':<14}{'Log loss':>8}{'Right':>8}"]
    table += [f"{score.method:<14}{score.log_loss:>8.4f}{score.accuracy:>8.1%}" for score in hindcast.scores]
    notes = f"Pairs scored: {hindcast.pairs:,}. A lower log loss is better, and a coin scores 0.6931."
    if hindcast.coverage is not None:
        notes += (
            f"\nGiven the others' {results} that day, {hindcast.coverage:.1%} of {results} fell in their 90% interval."
        )
    return Card(title, "\n".join(table), footer=notes)
