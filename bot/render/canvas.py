"""The style that all charts share, and drawing one as a PNG.

Charts are sized for a phone, are opaque so that they suit both of Discord's themes, and use colours that colour-blind
readers can tell apart.
"""

import io
import logging
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# From Okabe and Ito's palette.
BLUE, ORANGE, GREEN, SKY, VERMILION = "#0072B2", "#E69F00", "#009E73", "#56B4E9", "#D55E00"
PINK = "#CC79A7"
INK, GREY, PAPER = "#1F2328", "#6E7781", "#FFFFFF"
PALETTE = (BLUE, VERMILION, GREEN, ORANGE, SKY)
FONT_SIZE = 13
WIDTH_INCHES = 6.4

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titleweight": "bold",
    "axes.titlesize": 15,
    "font.size": FONT_SIZE,
    "grid.color": "#E1E4E8",
    "legend.frameon": False,
    "text.color": INK,
    "text.parse_math": False,  # a name may hold dollar signs
}
_FALLBACK_FONTS = ("Noto Sans CJK JP", "WenQuanYi Micro Hei", "Arial Unicode MS", "Symbola", "Noto Emoji")


@cache
def fonts() -> list[str]:
    """Matplotlib's own font, and then any installed fallbacks for Chinese, Japanese, Korean and emoji."""
    from matplotlib.font_manager import fontManager

    # The fallback fonts have no bold, which matplotlib would warn of for each size of text.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    installed = set(fontManager.get_font_names())
    return ["DejaVu Sans", *(font for font in _FALLBACK_FONTS if font in installed)]


def draw(paint: "Callable[[Axes], None]", *, height: float = 4.2) -> bytes:
    """A PNG of what `paint` draws. It takes a tenth of a second or more, so the bot runs it in a child process."""
    import matplotlib  # slow to import, and most commands draw nothing
    from matplotlib.figure import Figure

    style = _STYLE | {"font.family": fonts()}
    with matplotlib.rc_context(style):  # type: ignore[arg-type, unused-ignore]
        figure = Figure(figsize=(WIDTH_INCHES, height), dpi=150, facecolor=PAPER, layout="constrained")
        paint(figure.subplots())
        png = io.BytesIO()
        figure.savefig(png, format="png")
        return png.getvalue()
