"""Charts of a whole league: everyone's rating over time, and who placed where on each day of a recap."""

import math
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import cycle
from typing import TYPE_CHECKING, Any

from bot.games.units import TIMED, Unit
from bot.render.canvas import BLUE, GREEN, INK, ORANGE, PAPER, PINK, SKY, VERMILION, chart_name, draw
from bot.render.chart_axes import date_axis, legend, span, time_axis
from bot.render.words import day_and_month
from bot.rules.standings import Standing
from models.api.skill import Trace

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLOURS = (BLUE, VERMILION, GREEN, PINK, ORANGE, INK, SKY)
_LINE_STYLES = [(colour, dashes) for dashes in ("-", "--", ":") for colour in _COLOURS]
_FAINT = "#C4CAD1"
_PLACES = {1: ("1st", "#F5B800"), 2: ("2nd", "#5BA7DB"), 3: ("3rd", "#BBDDF4")}
_PLAYED = "#E3E6EA"
_ROW_INCHES = 0.3
_MOST_DAYS_WITH_TIMES = 7  # with more, a square is too narrow to hold one


def everyone_chart(
    title: str, named: Sequence[tuple[str, Trace]], background: Sequence[Trace] = (), unit: Unit = TIMED
) -> bytes:
    """Each of `named` is a line with the name at its end. `background` are drawn faintly, with no names."""
    height = max(4.6, 1.2 + _ROW_INCHES * len(named))

    def paint(axes: "Axes") -> None:
        axes.figure.suptitle(title, fontweight="bold", fontsize=min(15, 600 / len(title)))
        time_axis(axes, *span([seconds for _, trace in named for _, seconds in trace]), unit)
        date_axis(axes, [day for _, trace in named for day, _ in trace], most=3)
        for trace in background:
            axes.plot(*zip(*trace, strict=True), color=_FAINT, lw=1.2)
        named_lines(axes, named, _LINE_STYLES, gap=0.25 / (height - 0.9), unit=unit)

    return draw(paint, height=height)


def named_lines(
    axes: "Axes", named: Sequence[tuple[str, Trace]], styles: Sequence[tuple[str, str]], gap: float, unit: Unit = TIMED
) -> None:
    """Draw each line with its name to the right. Call this after the time axis is set.

    Names are kept at least `gap` apart, as a share of the axis's height.
    """
    low, high = axes.get_ylim()
    ordered = sorted(named, key=lambda line: line[1][-1][1])
    heights = _spread([math.log(trace[-1][1] / low, high / low) for _, trace in ordered], gap)
    for (name, trace), height, (colour, dashes) in zip(ordered, heights, cycle(styles), strict=False):
        end: Any = trace[-1]
        axes.plot(*zip(*trace, strict=True), color=colour, ls=dashes, lw=2.4, marker="o", ms=5, markevery=[-1])
        axes.annotate(
            f"{unit.show_estimate(end[1], bare=True)} {chart_name(name, 84, 12, bold=True)}",
            end,
            (1.04, height),
            textcoords="axes fraction",
            va="center",
            color=colour,
            fontsize=12,
            fontweight="bold",
            arrowprops={"arrowstyle": "-", "color": colour, "lw": 0.7, "alpha": 0.6, "relpos": (0, 0.5)},
        )


def _spread(ascending: Sequence[float], gap: float) -> list[float]:
    """Move labels' heights, which run from 0 to 1, until they are `gap` apart.

    Labels that would overlap form a crowd, which is centred on their mean height.
    """
    crowds: list[list[float]] = []

    def bottom(crowd: list[float]) -> float:
        reach = gap * (len(crowd) - 1)
        return min(max(sum(crowd) / len(crowd) - reach / 2, 0), 1 - reach)

    for height in ascending:
        crowds.append([height])
        while len(crowds) > 1 and bottom(crowds[-2]) + gap * len(crowds[-2]) > bottom(crowds[-1]):
            crowds[-2:] = [crowds[-2] + crowds[-1]]
    return [bottom(crowd) + gap * place for crowd in crowds for place in range(len(crowd))]


def places_chart(
    rows: Sequence[tuple[str, Mapping[date, Standing]]], first: date, last: date, unit: Unit = TIMED
) -> bytes:
    """A row for each member and a square for each day that they played, in the colour of their place."""
    days = [first + timedelta(offset) for offset in range((last - first).days + 1)]
    roomy = len(days) <= _MOST_DAYS_WITH_TIMES

    def paint(axes: "Axes") -> None:
        from matplotlib.collections import PatchCollection
        from matplotlib.patches import Patch, Rectangle

        squares = []
        for row, (_, results) in enumerate(rows):
            for day, result in results.items():
                column, (_, colour) = (day - first).days, _PLACES.get(result.rank or 0, ("", _PLAYED))
                squares.append(Rectangle((column - 0.5, row - 0.44), 1, 0.88, fc=colour, ec=PAPER, lw=1.5))
                if roomy:
                    time, weight = unit.show(result.seconds, bare=True), "bold" if result.rank == 1 else "normal"
                    axes.text(column, row, time, ha="center", va="center", size=min(13, 58 / len(time)), weight=weight)
        axes.add_collection(PatchCollection(squares, match_original=True))
        axes.set(xlim=(-0.5, len(days) - 0.5), ylim=(len(rows) - 0.5, -0.5))
        axes.set_yticks(range(len(rows)), [chart_name(name, 96) for name, _ in rows])
        marked = [day for day in days if roomy or day.weekday() == 0]
        labels = [f"{day:%a}" if roomy else day_and_month(day) for day in marked]
        axes.set_xticks([(day - first).days for day in marked], labels)
        axes.xaxis.tick_top()
        axes.tick_params(axis="y", length=0)
        axes.tick_params(axis="x", length=0 if roomy else 4)
        axes.spines[:].set_visible(False)
        axes.figure.suptitle("Who won each day", fontweight="bold", fontsize=15)
        keys = [Patch(fc=colour, label=label) for label, colour in (*_PLACES.values(), ("Played", _PLAYED))]
        legend(axes, columns=4, handles=keys)

    return draw(paint, height=1.2 + 0.4 * len(rows))
