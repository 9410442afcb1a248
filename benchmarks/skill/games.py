"""The backtest in other games, on each history's later half: their priors were chosen on the earlier half."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.skill.common import read
from bot.games import Game, game_named
from bot.services.league_times import priors_of
from models.api import ignore_progress
from models.skill.backtest import Pairs, replay, replay_model
from models.skill.baselines import Elo, TrueSkill
from models.skill.parameters import Model
from models.skill.times import Times


def compare(game: Game, file: Path) -> None:
    model = Model.load(None, priors_of(game))
    times = Times.read(read(file, game), model)
    pairs, size = Pairs.of(times), len(times.members)
    is_later = times.day >= np.sort(times.day)[len(times) // 2]
    ours, inside = replay_model(times, model, ignore_progress)
    methods = {"fiveby": ours, "Elo": replay(times, Elo(size)), "TrueSkill": replay(times, TrueSkill(size))}
    for part, rows in (("later half", is_later), ("whole", np.ones(len(times), dtype=bool))):
        kept = rows[pairs.first]
        scored = Pairs(pairs.first[kept], pairs.second[kept])
        losses = (f"{name} {scored.score(times, name, each[kept]).log_loss:.4f}" for name, each in methods.items())
        print(f"{game.id}, {part}:", *losses, f"coverage {np.nanmean(inside[rows]):.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("histories", nargs="+", metavar="GAME=FILE")
    for history in parser.parse_args().histories:
        game, _, file = history.partition("=")
        compare(game_named(game), Path(file))


if __name__ == "__main__":
    main()
