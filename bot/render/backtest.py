"""How well the skill model would have predicted a history."""

from bot.games.units import Unit
from bot.render.card import Card
from models.api.skill import Hindcast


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
