"""Charts of ratings, difficulties and a day's results. Times are on a logarithmic axis, as the model sees them."""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

from bot.games import MINI, Game
from bot.render.canvas import BLUE, GREY, INK, ORANGE, PALETTE, PAPER, VERMILION, draw
from bot.render.card import one_line
from bot.rules.durations import format_seconds
from models.api.skill import Expectation, Profile, PuzzleDifficulty

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

MAX_CURVES = len(PALETTE)
MAX_ROWS = 15
MAX_BARS = 120  # with more puzzles than this, their intervals would hide each other
_NAME_LENGTH = 16
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_CLASS_STYLES = ((BLUE, "o"), (ORANGE, "D"), (VERMILION, "s"), (GREY, "v"), (INK, "^"), (BLUE, "X"), (ORANGE, "P"))
# Round values to label, from the finest choice to the coarsest.
_TIME_TICKS = (
    (*range(1, 20), *range(20, 60, 5), *range(60, 120, 10), *range(120, 300, 30), *range(300, 1201, 60)),
    (2, 4, 6, 8, 10, 15, 20, 25, 30, 40, 50, 60, 75, 90, 120, 150, 180, 240, 300, 420, 600, 900, 1200, 1800),
    (3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600),
    (2, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600),
    (5, 20, 60, 300, 1200, 3600, 21600, 86400),
)
_FACTOR_TICKS = ((0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6), (0.1, 0.25, 0.5, 1, 2, 4, 8, 16), (0.01, 0.1, 1, 10, 100))


def skill_chart(name: str, profile: Profile, game: Game = MINI) -> bytes:
    def paint(axes: "Axes") -> None:
        days, medians, lows, highs = _curve(profile)
        times = [seconds for _, seconds in profile.adjusted]
        low, high = _span([*lows, *highs], times)
        dots: Any = [day for day, _ in profile.adjusted]
        size, alpha = (18, 0.6) if len(times) < 200 else (7, 0.4)
        axes.scatter(dots, _within(times, low, high), size, GREY, alpha=alpha, lw=0, label="Times, adjusted")
        if len(days) > 1:
            axes.fill_between(days, lows, highs, color=BLUE, alpha=0.25, lw=0, label="90% band")
            axes.plot(days, medians, color=BLUE, lw=2.5, label="Rating")
        else:
            axes.vlines(days, lows, highs, color=BLUE, alpha=0.25, lw=14, label="90% band")
            axes.plot(days, medians, "_", color=BLUE, ms=14, mew=3, label="Rating")
        axes.set_title(f"{one_line(name, _NAME_LENGTH)} on a typical {_typical(game)}")
        _time_axis(axes, low, high)
        _date_axis(axes, days)
        _legend(axes, columns=3)

    return draw(paint)


def league_chart(curves: list[tuple[str, Profile]], game: Game = MINI) -> bytes:
    """The first five members' ratings over time."""

    def paint(axes: "Axes") -> None:
        all_days: list[date] = []
        all_medians: list[float] = []
        for (name, profile), colour, dashes in zip(curves, PALETTE, _DASHES, strict=False):
            days, medians, lows, highs = _curve(profile)
            axes.fill_between(days, lows, highs, color=colour, alpha=0.1, lw=0)
            # The legend skips a label that starts with an underscore.
            label = f"\N{ZERO WIDTH SPACE}{one_line(name, 12)}"
            axes.plot(days, medians, color=colour, ls=dashes, lw=2.5, marker="o", markevery=[-1], label=label)
            all_days += days
            all_medians += medians
        axes.set_title(f"Ratings: time on a typical {_typical(game)}")
        if all_days:
            _time_axis(axes, *_span(all_medians))
            _date_axis(axes, all_days)
            _legend(axes, columns=3)

    return draw(paint, height=4.6)


def difficulty_chart(puzzles: list[PuzzleDifficulty], game: Game = MINI) -> bytes:
    def paint(axes: "Axes") -> None:
        axes.set_title(f"Puzzles against a typical {_typical(game)}")
        if not puzzles:
            return
        few = len(puzzles) <= MAX_BARS
        for (label, weekdays, _), (colour, marker) in zip(game.day_classes, _CLASS_STYLES, strict=False):
            if kind := [puzzle for puzzle in puzzles if puzzle.puzzle.weekday() in weekdays]:
                days: Any = [puzzle.puzzle for puzzle in kind]
                factors = [puzzle.factor for puzzle in kind]
                if few:
                    axes.vlines(days, [f.low for f in factors], [f.high for f in factors], color=colour, alpha=0.4)
                axes.plot(days, [f.median for f in factors], marker, color=colour, ms=6 if few else 2.5, label=label)
        axes.axhline(1, color=GREY, lw=1, zorder=1)
        ends = [end for puzzle in puzzles for end in (puzzle.factor.low, puzzle.factor.high)]
        low, high = _span([1, *ends])
        axes.set(yscale="log", ylim=(low, high), ylabel="Times as long")
        _label(axes.yaxis, _FACTOR_TICKS, low, high, "{:g}×".format, most=8)
        _date_axis(axes, [puzzle.puzzle for puzzle in puzzles])
        _legend(axes, columns=min(4, len(game.day_classes)))

    return draw(paint)


def results_chart(rows: list[tuple[str, int | None, Expectation | None]]) -> bytes:
    """The first fifteen results, each against what was expected of that member. A time of None is a dnf."""
    rows = rows[:MAX_ROWS]

    def paint(axes: "Axes") -> None:
        expected = {row: expectation.seconds for row, (_, _, expectation) in enumerate(rows) if expectation}
        times = {row: seconds for row, (_, seconds, _) in enumerate(rows) if seconds is not None}
        ends = [end for interval in expected.values() for end in (interval.low, interval.high)]
        low, high = _span(ends or list(times.values()) or [60], list(times.values()))
        if expected:
            lows, medians, highs = zip(*((i.low, i.median, i.high) for i in expected.values()), strict=True)
            axes.hlines(list(expected), lows, highs, color=BLUE, alpha=0.25, lw=12, label="Expected (90%)")
            axes.plot(medians, list(expected), "|", color=BLUE, ms=12, mew=2)
        if times:
            axes.plot(_within(times.values(), low, high), list(times), "o", color=INK, mec=PAPER, ms=10, label="Time")
        if gave_up := [row for row in range(len(rows)) if row not in times]:
            axes.plot(_within([high] * len(gave_up), low, high), gave_up, "X", color=VERMILION, ms=10, label="Gave up")
        axes.set(xscale="log", xlim=(low, high), ylim=(max(len(rows), 1) - 0.4, -0.6), title="Against expectation")
        _label(axes.xaxis, _TIME_TICKS, low, high, format_seconds, most=6)
        axes.set_yticks(range(len(rows)), [one_line(name, _NAME_LENGTH) for name, _, _ in rows])
        results = axes.secondary_yaxis("right")
        results.set_yticks(range(len(rows)), ["dnf" if time is None else format_seconds(time) for _, time, _ in rows])
        results.spines[:].set_visible(False)
        for side in (axes, results):
            side.tick_params(axis="y", length=0)
        if rows:
            _legend(axes, columns=3)

    return draw(paint, height=1.5 + 0.34 * max(len(rows), 2))


def _typical(game: Game) -> str:
    return game.typical.removesuffix(" puzzle")


def _curve(profile: Profile) -> tuple[Any, list[float], list[float], list[float]]:
    """The days are untyped because matplotlib takes dates, while its annotations do not."""
    bands = [band for _, band in profile.curve]
    return [day for day, _ in profile.curve], [b.median for b in bands], [b.low for b in bands], [b.high for b in bands]


def _span(core: Sequence[float], others: Sequence[float] = ()) -> tuple[float, float]:
    """Limits that hold all of `core`, and as many of `others` as they can without squashing it."""
    low, high = min(core), max(core)
    return max(min([low, *others]), low / 3) / 1.15, min(max([high, *others]), high * 3) * 1.15


def _within(values: Iterable[float], low: float, high: float) -> list[float]:
    """A time off the scale is drawn at its edge."""
    margin = math.pow(high / low, 0.025)
    return [min(max(value, low * margin), high / margin) for value in values]


def _label(
    axis: "Axis", choices: Sequence[Sequence[float]], low: float, high: float, text: Callable[[float], str], most: int
) -> None:
    inside = [[tick for tick in ticks if low <= tick <= high] for ticks in choices]
    ticks = next((ticks for ticks in inside if 2 <= len(ticks) <= most), [low * 1.1, high / 1.1])
    axis.set_ticks(ticks, [text(tick) for tick in ticks])
    axis.set_ticks([], minor=True)
    axis.grid(visible=True)


def _time_axis(axes: "Axes", low: float, high: float) -> None:
    axes.set(yscale="log", ylim=(low, high))
    _label(axes.yaxis, _TIME_TICKS, low, high, format_seconds, most=8)


def _date_axis(axes: "Axes", days: Sequence[date]) -> None:
    first, last = min(days), max(days)
    span = (last - first).days
    if span > 150:
        months = range(first.year * 12 + first.month, last.year * 12 + last.month)
        step = next(step for step in (1, 2, 3, 6, 12, 24, 60, len(months)) if len(months) <= 5 * step)
        ticks = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
        labels = [f"{tick:%Y}" if step >= 12 else f"{tick:%b %Y}" for tick in ticks]
    else:
        ticks = [last - timedelta(back) for back in range(0, span + 1, span // 5 + 1)]
        labels = [f"{tick.day} {tick:%b}" for tick in ticks]
    margin = timedelta(span // 40 + 1)
    axes.set(xlim=(first - margin, last + margin), xticks=ticks, xticklabels=labels)


def _legend(axes: "Axes", columns: int) -> None:
    axes.figure.legend(loc="outside lower center", ncols=columns, columnspacing=1.2, handletextpad=0.5)
