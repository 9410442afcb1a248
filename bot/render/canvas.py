"""What all charts share: their style, fitting members' names into them, and drawing one as a PNG.

Charts are sized for a phone, are opaque so that they suit both of Discord's themes, and use colours that colour-blind
readers can tell apart.
"""

import io
import logging
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from anyascii import anyascii

from bot.render.card import one_line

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


_LONGEST = 40
_MOST_ACCENTS = 2  # on one letter. A taller stack would reach into the next row
# Variation selectors, skin tones and the halves of flags. A font without colour draws these parts of emoji as boxes.
_EMOJI_PARTS = set(map(chr, [*range(0xFE00, 0xFE10), *range(0x1F3FB, 0x1F400), *range(0x1F1E6, 0x1F200)]))


def chart_name(name: str, width: float, size: float = FONT_SIZE, *, bold: bool = False) -> str:
    """A name that can be drawn within `width`. That and `size` are in points, and a chart is 460 points wide."""
    text = _drawable(one_line(name, _LONGEST), bold)
    if text_width(text, size, bold=bold) <= width:
        return text
    cuts = [text[:length].rstrip() + "…" for length in range(len(text))]
    fitting = bisect_right(cuts, width, lo=1, key=lambda cut: text_width(cut, size, bold=bold))
    return cuts[fitting - 1]


def text_width(text: str, size: float = FONT_SIZE, *, bold: bool = False) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(family=fonts(), size=size, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def _drawable(name: str, bold: bool) -> str:
    """Replace letters that no font has with Latin ones. Drop missing emoji, or spell them out if nothing is left."""
    kept, accents = [], 0
    for character in unicodedata.normalize("NFC", name):
        category = unicodedata.category(character)
        accents = accents + 1 if category.startswith("M") else 0
        if category == "Cf" or character in _EMOJI_PARTS or accents > _MOST_ACCENTS:
            continue
        if ord(character) in _characters(bold):
            kept.append(character)
        elif not (spelt := anyascii(character)).startswith(":"):  # anyascii writes an emoji as :fox:
            kept.append(spelt)
    return " ".join("".join(kept).split() or anyascii(name).replace(":", " ").replace("_", " ").split()) or "?"


@cache
def _characters(bold: bool) -> frozenset[int]:
    from matplotlib.font_manager import FontProperties, findfont, get_font

    files = (findfont(FontProperties(family=[font], weight="bold" if bold else "normal")) for font in fonts())
    return frozenset(code for file in files for code in get_font(file).get_charmap())
