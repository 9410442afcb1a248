"""Whether fits recover the true values of simulated leagues: first the blog's (see blog.stan), then our own."""

from array import array
from dataclasses import replace
from datetime import date

import numpy as np

from benchmarks.skill import blog
from benchmarks.skill.common import compiled, history_of, timed
from models.skill import stan
from models.skill.parameters import Model, Scales, is_saturday
from models.skill.refit import EFFORTS, Diagnostics
from models.skill.sampler import Effort, sample
from models.skill.simulation import simulate
from models.skill.times import Times

PLAYERS, DAYS = 9, 60
LAST = date(2026, 6, 30)


def show(label: str, draws: np.ndarray, truth: np.ndarray) -> None:
    low, median, high = np.quantile(draws, [0.05, 0.5, 0.95], axis=0)
    correlation, error = np.corrcoef(median.ravel(), truth.ravel())[0, 1], np.sqrt(np.mean((median - truth) ** 2))
    covered = np.mean((low <= truth) & (truth <= high))
    print(f"  {label:<22} correlation {correlation:.3f}, error {error:.3f}, 90% intervals cover {covered:.0%}")


def centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=-1, keepdims=True)


def blogs_simulation() -> None:
    """With the blog's parameters, in seconds. It has no Saturdays, so our calendar skips them."""
    random = np.random.default_rng(5)
    steps = np.column_stack([random.normal(0, 10, PLAYERS), random.normal(0, 3, (PLAYERS, DAYS - 1))])
    skill, difficulty = 60 + steps.cumsum(axis=1), random.normal(0, 20, DAYS)
    seconds = (skill + difficulty + random.normal(0, 10, skill.shape)).round().astype(int)
    player, day = np.nonzero((seconds >= 10) & (random.random(skill.shape) < 0.6))
    calendar = LAST.toordinal() + np.arange(2 * DAYS)
    calendar = calendar[~is_saturday(calendar)][:DAYS]
    history = history_of(zip(player, calendar[day], seconds[player, day], strict=True))
    rating, played = skill + difficulty.mean(), np.unique(day)

    program = compiled(blog.PROGRAM)
    found, cost = timed(lambda: sample(program, blog.data(history, day), Effort(1000, 1000, 0.8, 600), seed=1))
    print(f"The blog's program on its simulation: {len(day)} times, {cost:.0f} s")
    usual = found.pooled("usual") + found.pooled("difficulty").mean(axis=1)
    show("skill, seconds", found.pooled("skill") + usual[:, None, None], rating)
    show("difficulty, seconds", centred(found.pooled("difficulty")[:, played]), centred(difficulty[played]))

    everywhere = np.repeat(np.arange(PLAYERS), DAYS), np.tile(calendar, PLAYERS)
    times = Times.read(history, Model())
    found, cost = timed(lambda: stan.posterior(compiled(), times, EFFORTS[0], 1, everywhere))
    print(f"Ours on the same: {cost:.0f} s")
    typical, factor = np.exp(found.pooled("rating")).reshape(-1, PLAYERS, DAYS), np.exp(found.pooled("difficulty"))
    show("skill, seconds", typical * factor.mean(axis=1)[:, None, None], rating)
    show("difficulty, seconds", centred(factor * typical.mean(axis=(1, 2))[:, None]), centred(difficulty[played]))


def own_simulation() -> None:
    """With more practice, sensitivity and giving up than the priors expect."""
    scales = Scales(practice=0.5, practice_spread=0.4, sensitivity_spread=0.15)
    truth = simulate(16, 200, LAST, 1, scales, quitting=0.8)
    times = Times.read(truth.history, Model())
    found = stan.posterior(compiled(), times, EFFORTS[0], seed=1)
    print(f"Ours on its own simulation: {len(times):,} times, {times.gave_up.sum()} dnf, {Diagnostics.of(found)}")
    show("rating, log seconds", found.pooled("rating"), truth.skill[:, -1])
    show("difficulty", found.pooled("difficulty"), truth.difficulty[times.puzzles - truth.days[0]])
    show("beginner's handicap", found.pooled("handicap"), truth.handicap)
    show("sensitivity", found.pooled("sensitivity"), truth.sensitivity)
    show("own noise", found.pooled("own_noise"), truth.noise)
    for name in ("practice", "sensitivity_spread", "skill_drift"):
        low, high = np.quantile(found.draws[name], [0.05, 0.95])
        print(f"  {name}: {getattr(scales, name)} in truth, {low:.3g} to {high:.3g}")

    quitter = int(np.argmax(times.by_member(times.gave_up)))
    own = times.member == quitter
    path = np.full(own.sum(), quitter), times.day[own]
    constant = array("q", (seconds or 600 for seconds in truth.history.seconds))
    treatments: dict[str, Times] = {
        "censored": times,
        "dropped": times.select(~times.gave_up),
        "set to 10:00": Times.read(replace(truth.history, seconds=constant), Model()),
    }
    print(f"  Error in the skill of the member who gave up most, on {times.gave_up[own].mean():.0%} of days:")
    for name, treated in treatments.items():
        skill = stan.posterior(compiled(), treated, replace(EFFORTS[0], draws=200), 1, path).pooled("rating")
        print(f"    dnf {name}: {np.expm1(skill.mean() - truth.skill[quitter, path[1] - truth.days[0]].mean()):+.1%}")


if __name__ == "__main__":
    blogs_simulation()
    own_simulation()
