"""What narrows a clue down to its answer: the length, the clue, and crossing letters. It names no word or letter."""

from typing import TYPE_CHECKING

from bot.render.canvas import BLUE, GREY, ORANGE, draw
from bot.render.words import count, percent
from models.api.difficulty import ClueReview, Crossings, Judgement

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LETTERS_SHOWN = 7  # of those still unknown. By then hardly any answer is in doubt


def information_chart(review: ClueReview) -> bytes:
    def paint(whole: "Axes") -> None:
        figure = whole.figure
        whole.remove()
        rows = figure.add_gridspec(2, height_ratios=(2, 3))
        top, bottom = (figure.add_subfigure(rows[at]) for at in range(2))
        top.suptitle(f"{count(review.judgement.fitting, 'word')} would fit the squares", fontweight="bold")
        _paint_bits(top.subplots(), review.judgement)
        bottom.suptitle("The answer's chance with each crossing letter", fontweight="bold")
        _paint_crossings(bottom.subplots(), review.crossings[: 1 + _MOST_LETTERS_SHOWN])

    return draw(paint, height=5.7)


def _paint_bits(axes: "Axes", clue: Judgement) -> None:
    """The first three bars step down like a subtraction. The last is the figure that the reply gives in words."""
    left = max(0.0, clue.structure_bits - clue.clue_bits)
    squares = "The length leaves" if set(clue.pattern) == {"?"} else "The pattern leaves"
    bits = {
        squares: clue.structure_bits,
        "The clue gives": clue.clue_bits,
        "Left, on average": left,
        "Left for this answer": clue.surprisal_bits,
    }
    colors = GREY, BLUE, GREY, ORANGE
    bars = axes.barh(list(bits), list(bits.values()), left=(0, left, 0, 0), color=colors, height=0.7)
    axes.bar_label(bars, [f"{each:.1f} bits" for each in bits.values()], padding=6)
    axes.set(xlim=(0, 1.3 * max(1, *bits.values())), xticks=[])
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)


def _paint_crossings(axes: "Axes", crossings: list[Crossings]) -> None:
    letters, chances = [each.letters for each in crossings], [each.chance for each in crossings]
    axes.plot(letters, chances, "o-", color=BLUE, linewidth=2.5, label="With the clue", zorder=3)
    axes.plot(letters, [each.chance_without_clue for each in crossings], "o--", color=GREY, label="Without it")
    labels = ["100%" if chance == 1 else percent(chance) for chance in chances]
    for at, label in enumerate(labels):
        if label not in labels[:at]:
            point = letters[at], chances[at]
            offset = (0, 9) if at else (-10, 9)  # the line climbs steeply from the first point
            axes.annotate(label, point, offset, textcoords="offset points", ha="center", color=BLUE, fontsize=11)
    axes.set(xticks=letters, xlabel="Letters known", xlim=(letters[0] - 0.6, letters[-1] + 0.4), ylim=(-0.05, 1.16))
    axes.set_yticks((0, 0.5, 1), ("0%", "50%", "100%"))
    axes.grid(axis="y")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=2)
