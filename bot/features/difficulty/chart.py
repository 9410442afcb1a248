"""The chances of a clue's likeliest answers, as bars. It names no word, so it spoils nothing."""

from typing import TYPE_CHECKING

from bot.render.canvas import GREY, SKY, VERMILION, draw
from bot.render.words import percent
from models.api.difficulty import ClueReview

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_RIVALS_SHOWN = 3


def distribution_chart(review: ClueReview) -> bytes:
    clue = review.judgement
    rivals = [(f"Rival {place}", rival.probability, SKY) for place, rival in enumerate(clue.rivals[:_RIVALS_SHOWN], 1)]
    bars = sorted([("This answer", clue.map, VERMILION), *rivals], key=lambda bar: -bar[1])
    if clue.fitting > len(bars):
        bars.append(("All other words", max(0.0, 1 - sum(chance for _, chance, _ in bars)), GREY))
    labels, chances, colours = zip(*bars, strict=True)

    def paint(axes: "Axes") -> None:
        drawn = axes.barh(labels, chances, color=colours, height=0.7)
        axes.bar_label(drawn, [percent(chance) for chance in chances], padding=6)
        axes.set(xlim=(0, 1.25), xticks=[])
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.spines["bottom"].set_visible(False)
        axes.get_yticklabels()[labels.index("This answer")].set_fontweight("bold")
        axes.figure.suptitle("Which word does the clue point to?", fontweight="bold")

    return draw(paint, height=3.0)
