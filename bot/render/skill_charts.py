"""Charts of one or two members' ratings, of the puzzles' difficulty, and of a day's results."""

import math
from datetime import date
from typing import TYPE_CHECKING, Any

from bot.games import Game
from bot.games.units import TIMED, Scored, Unit
from bot.render.canvas import BLUE, GREY, INK, ORANGE, PALETTE, PAPER, VERMILION, chart_name, draw
from bot.render.chart_axes import SCORE_STEPS, date_axis, label_axis, label_results, legend, span, time_axis, within
from models.api.skill import Expectation, Interval, Profile, PuzzleDifficulty

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_ROWS = 15
MAX_BARS = 120  # with more puzzles than this, their intervals would hide each other
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_CLASS_STYLES = ((BLUE, "o"), (ORANGE, "D"), (VERMILION, "s"), (GREY, "v"), (INK, "^"), (BLUE, "X"), (ORANGE, "P"))
_FACTOR_TICKS = ((0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6), (0.1, 0.25, 0.5, 1, 2, 4, 8, 16), (0.01, 0.1, 1, 10, 100))


def skill_chart(name: str, profile: Profile, game: Game) -> bytes:
    def paint(axes: "Axes") -> None:
        days, medians, lows, highs = _curve(profile)
        times = [seconds for _, seconds in profile.adjusted]
        low, high = span([*lows, *highs], times)
        dots: Any = [day for day, _ in profile.adjusted]
        size, alpha = (18, 0.6) if len(times) < 200 else (7, 0.4)
        axes.scatter(
            dots,
            within(times, low, high),
            size,
            GREY,
            alpha=alpha,
            lw=0,
            label=f"{game.unit.noun.capitalize()}s, allowing for hard days",
        )
        if len(days) > 1:
            axes.fill_between(days, lows, highs, color=BLUE, alpha=0.25, lw=0)
            axes.plot(days, medians, color=BLUE, lw=2.5, label="Rating")
        else:
            axes.vlines(days, lows, highs, color=BLUE, alpha=0.25, lw=14)
            axes.plot(days, medians, "_", color=BLUE, ms=14, mew=3, label="Rating")
        axes.set_title(f"{chart_name(name, 150, 15, bold=True)} on a typical {_typical(game)}")
        time_axis(axes, low, high, game.unit)
        date_axis(axes, days)
        legend(axes, columns=3)

    return draw(paint)


def league_chart(curves: list[tuple[str, Profile]], game: Game) -> bytes:
    """The first five members' ratings over time."""

    def paint(axes: "Axes") -> None:
        all_days: list[date] = []
        all_medians: list[float] = []
        for (name, profile), colour, dashes in zip(curves, PALETTE, _DASHES, strict=False):
            days, medians, lows, highs = _curve(profile)
            axes.fill_between(days, lows, highs, color=colour, alpha=0.1, lw=0)
            # The legend skips a label that starts with an underscore.
            label = f"\N{ZERO WIDTH SPACE}{chart_name(name, 100)}"
            axes.plot(days, medians, color=colour, ls=dashes, lw=2.5, marker="o", markevery=[-1], label=label)
            all_days += days
            all_medians += medians
        axes.set_title(f"Ratings: {game.unit.noun} on a typical {_typical(game)}")
        if all_days:
            time_axis(axes, *span(all_medians), game.unit)
            date_axis(axes, all_days)
            legend(axes, columns=3)

    return draw(paint, height=4.6)


def difficulty_chart(puzzles: list[PuzzleDifficulty], game: Game) -> bytes:
    """Each puzzle's time against the usual for its class of day: a Saturday is compared with Saturdays."""

    def paint(axes: "Axes") -> None:
        axes.set_title(f"Each puzzle against the usual {game.unit.noun}")
        if not puzzles:
            return
        few = len(puzzles) <= MAX_BARS
        for day_class, (colour, marker) in zip(game.day_classes, _CLASS_STYLES, strict=False):
            if kind := [puzzle for puzzle in puzzles if game.day_class(puzzle.puzzle) == day_class]:
                days: Any = [puzzle.puzzle for puzzle in kind]
                factors = list(map(_against_usual, kind))
                if few:
                    axes.vlines(days, [f.low for f in factors], [f.high for f in factors], color=colour, alpha=0.4)
                axes.plot(
                    days, [f.median for f in factors], marker, color=colour, ms=6 if few else 2.5, label=day_class.name
                )
        axes.axhline(1, color=GREY, lw=1, zorder=1)
        ends = [end for factor in map(_against_usual, puzzles) for end in (factor.low, factor.high)]
        low, high = span([1, *ends])
        axes.set(yscale="log", ylim=(low, high), ylabel="← easier      harder →")
        _label_factors(axes, low, high, game.unit)
        date_axis(axes, [puzzle.puzzle for puzzle in puzzles])
        legend(axes, columns=min(4, len(game.day_classes)))

    return draw(paint)


def _label_factors(axes: "Axes", low: float, high: float, unit: Unit) -> None:
    if not isinstance(unit, Scored):
        label_axis(axes.yaxis, _FACTOR_TICKS, low, high, "{:g}×".format, most=8)
        return
    choices = [[math.exp(unit.model_step * step * place) for place in range(-9, 10)] for step in SCORE_STEPS]
    label_axis(axes.yaxis, choices, low, high, lambda factor: f"{round(unit.gap_for(factor), 2):+g}", most=8)
    axes.set_ylabel(f"← fewer {unit.many}      more →")


def results_chart(rows: list[tuple[str, int | None, Expectation | None]], unit: Unit = TIMED) -> bytes:
    """The first fifteen results, each against what was expected of that member. A time of None is a dnf."""
    rows = rows[:MAX_ROWS]

    def paint(axes: "Axes") -> None:
        expected = {row: expectation.seconds for row, (_, _, expectation) in enumerate(rows) if expectation}
        times = {row: seconds for row, (_, result, _) in enumerate(rows) if (seconds := unit.to_model(result))}
        ends = [end for interval in expected.values() for end in (interval.low, interval.high)]
        low, high = span(ends or list(times.values()) or [60], list(times.values()))
        if expected:
            lows, medians, highs = zip(*((i.low, i.median, i.high) for i in expected.values()), strict=True)
            axes.hlines(list(expected), lows, highs, color=BLUE, alpha=0.25, lw=12, label="Expected range")
            axes.plot(medians, list(expected), "|", color=BLUE, ms=12, mew=2)
        if times:
            axes.plot(
                within(times.values(), low, high),
                list(times),
                "o",
                color=INK,
                mec=PAPER,
                ms=10,
                label=unit.noun.capitalize(),
            )
        if gave_up := [row for row in range(len(rows)) if row not in times]:
            axes.plot(within([high] * len(gave_up), low, high), gave_up, "X", color=VERMILION, ms=10, label="Gave up")
        axes.set(
            xscale="log",
            xlim=(low, high),
            ylim=(max(len(rows), 1) - 0.4, -0.6),
            title=f"Each {unit.noun}, and what was expected",
        )
        label_results(axes.xaxis, low, high, unit, most=6)
        axes.set_yticks(range(len(rows)), [chart_name(name, 110) for name, _, _ in rows])
        results = axes.secondary_yaxis("right")
        results.set_yticks(range(len(rows)), [unit.show(result, bare=True) for _, result, _ in rows])
        results.spines[:].set_visible(False)
        for side in (axes, results):
            side.tick_params(axis="y", length=0)
        if rows:
            legend(axes, columns=3)

    return draw(paint, height=1.5 + 0.34 * max(len(rows), 2))


def _against_usual(puzzle: PuzzleDifficulty) -> Interval:
    usual = puzzle.factor.median / puzzle.against_usual
    return Interval(puzzle.against_usual, puzzle.factor.low / usual, puzzle.factor.high / usual)


def _typical(game: Game) -> str:
    return game.typical.removesuffix(" puzzle")


def _curve(profile: Profile) -> tuple[Any, list[float], list[float], list[float]]:
    """The days, medians, lows and highs. The days are `Any`, since matplotlib's annotations leave out dates."""
    bands = [band for _, band in profile.curve]
    return [day for day, _ in profile.curve], [b.median for b in bands], [b.low for b in bands], [b.high for b in bands]
