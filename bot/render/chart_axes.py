"""The axes that charts share. Times are on a logarithmic one, so that twice as fast is always the same distance.

Scores are drawn as the skill model's seconds, which on such an axis spaces them evenly.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from bot.games.units import TIMED, Scored, Unit
from bot.render.words import day_and_month

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

# Round values to label, from the finest choice to the coarsest.
TIME_TICKS = (
    (*range(1, 20), *range(20, 60, 5), *range(60, 120, 10), *range(120, 300, 30), *range(300, 1201, 60)),
    (2, 4, 6, 8, 10, 15, 20, 25, 30, 40, 50, 60, 75, 90, 120, 150, 180, 240, 300, 420, 600, 900, 1200, 1800),
    (3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600),
    (2, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600),
    (5, 20, 60, 300, 1200, 3600, 21600, 86400),
)
SCORE_STEPS = (0.1, 0.25, 0.5, 1, 2, 5)


def span(core: Sequence[float], others: Sequence[float] = ()) -> tuple[float, float]:
    """An axis's limits. They hold all of `core`, and stretch for `others` by at most a factor of three each way."""
    low, high = min(core), max(core)
    return max(min([low, *others]), low / 3) / 1.15, min(max([high, *others]), high * 3) * 1.15


def within(values: Iterable[float], low: float, high: float) -> list[float]:
    """Clamp values to an axis's limits, so that a time off the scale is drawn at its edge."""
    margin = math.pow(high / low, 0.025)
    return [min(max(value, low * margin), high / margin) for value in values]


def label_axis(
    axis: "Axis", choices: Sequence[Sequence[float]], low: float, high: float, text: Callable[[float], str], most: int
) -> None:
    """Label an axis with the first set of ticks in `choices` that puts from 2 to `most` labels on it."""
    inside = [[tick for tick in ticks if low <= tick <= high] for ticks in choices]
    ticks = next((ticks for ticks in inside if 2 <= len(ticks) <= most), [low * 1.1, high / 1.1])
    axis.set_ticks(ticks, [text(tick) for tick in ticks])
    axis.set_ticks([], minor=True)
    axis.grid(visible=True)


def label_results(axis: "Axis", low: float, high: float, unit: Unit, most: int) -> None:
    """Label a logarithmic axis of the skill model's seconds in a game's own unit."""
    if not isinstance(unit, Scored):
        label_axis(axis, TIME_TICKS, low, high, unit.show, most)
        return
    choices = [
        [unit.seconds_for(unit.best + step * place) for place in range(int((unit.loss - unit.best) / step) + 1)]
        for step in SCORE_STEPS
    ]
    label_axis(axis, choices, low, high, lambda seconds: f"{round(unit.score_for(seconds), 2) + 0:g}", most)
    axis.set_label_text(unit.many.capitalize())


def time_axis(axes: "Axes", low: float, high: float, unit: Unit = TIMED) -> None:
    axes.set(yscale="log", ylim=(low, high))
    label_results(axes.yaxis, low, high, unit, most=8)


def date_axis(axes: "Axes", days: Sequence[date], most: int = 5) -> None:
    first, last = min(days), max(days)
    length = (last - first).days
    if length > 150:
        months = range(first.year * 12 + first.month, last.year * 12 + last.month)
        step = next(step for step in (1, 2, 3, 6, 12, 24, 60, len(months)) if len(months) <= most * step)
        ticks = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
        labels = [f"{tick:%Y}" if step >= 12 else f"{tick:%b %Y}" for tick in ticks]
    else:
        ticks = [last - timedelta(back) for back in range(0, length + 1, length // most + 1)]
        labels = [day_and_month(tick) for tick in ticks]
    margin = timedelta(length // 40 + 1)
    axes.set(xlim=(first - margin, last + margin), xticks=ticks, xticklabels=labels)


def legend(axes: "Axes", columns: int, handles: "Sequence[Artist] | None" = None) -> None:
    handles = handles or axes.get_legend_handles_labels()[0]
    axes.figure.legend(handles=handles, loc="outside lower center", ncols=columns, columnspacing=1.2, handletextpad=0.5)
