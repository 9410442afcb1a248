"""The Stan engine: it picks a recent part of the history that is small enough, and samples its full posterior."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from models.api.skill import Priors
from models.skill.arrays import Ints
from models.skill.luck import Luck
from models.skill.parameters import DEFAULT_PRIORS, KNOT_DAYS, NOISE_FLOOR, Model
from models.skill.paths import Paths
from models.skill.sampler import Effort, Sample, sample
from models.skill.times import Times

MAX_DAYS = 365
MAX_MEMBERS = 30
MAX_TIMES = 4000


def window(times: Times) -> Times:
    """The last year of the most active members, less its oldest days if that is still too many times."""
    recent = times.select(times.day > times.day.max() - MAX_DAYS)
    busiest = np.argsort(-np.bincount(recent.member), kind="stable")[:MAX_MEMBERS]
    recent = recent.select(np.isin(recent.member, busiest))
    if len(recent) <= MAX_TIMES:
        return recent
    return recent.select(recent.day > np.sort(recent.day)[-MAX_TIMES - 1])


def posterior(
    compiled: Path,
    times: Times,
    effort: Effort,
    seed: int,
    rate: tuple[Ints, Ints] | None = None,
    priors: Priors = DEFAULT_PRIORS,
) -> Sample:
    """`rating` is in log seconds, for the given members and days; by default for every member on the last day."""
    everyone = np.arange(len(times.members))
    member, day = rate or (everyone, np.full(len(everyone), times.day.max()))
    usual = float(np.median(times.log_seconds))
    found = sample(compiled, _data(times, usual, member, day, Model.load(None, priors)), effort, seed)
    return replace(
        found,
        draws=found.draws | {"rating": found.draws["rating"] + usual, "saturday": found.draws["class_effect"][..., 0]},
    )


def _data(times: Times, usual: float, rated: Ints, rated_day: Ints, model: Model) -> dict[str, Any]:
    """As skill.stan describes it. Stan counts from 1."""
    paths, luck, effects = Paths(times), Luck(), model.class_effects[1:]
    order = np.argsort(times.gave_up, kind="stable")
    points = paths.locate(rated, rated_day, times.games_by(rated, rated_day))
    time_weights, time_unknowns = paths.terms(paths.played)
    point_weights, point_unknowns = paths.terms(points)
    return {
        "members": paths.members,
        "puzzles": len(times.puzzles),
        "times": len(times),
        "points": len(rated),
        "first_finish": np.append(0, times.by_member(~times.gave_up).cumsum()).astype(int) + 1,
        "first_knot": np.append(paths.first_knot, paths.knots) + 1,
        "member": times.member[order] + 1,
        "puzzle": times.puzzle[order] + 1,
        "log_seconds": times.log_seconds[order] - usual,
        "classes": len(effects),
        "in_class": np.equal.outer(model.class_of(times.puzzles), 1 + np.arange(len(effects))).astype(int),
        "usual_class_effect": effects,
        "class_doubt": model.priors.class_doubt,
        "time_weights": time_weights[order].ravel(),
        "time_unknowns": time_unknowns[order].ravel() + 1,
        "point_weights": point_weights.ravel(),
        "point_unknowns": point_unknowns.ravel() + 1,
        "days_past_end": points.days_past_end,
        "knot_days": KNOT_DAYS,
        "tail_degrees": luck.degrees,
        "skew": luck.skew,
        "mode": luck.mode,
        "noise_floor": NOISE_FLOOR,
    } | {f"usual_{name}": value for name, value in asdict(model.scales).items()}
