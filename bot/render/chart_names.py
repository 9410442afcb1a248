"""Fitting members' names into charts: only characters that the fonts have, and cut to the width available."""

import unicodedata
from bisect import bisect_right
from functools import cache

from anyascii import anyascii

from bot.render.canvas import FONT_SIZE, fonts
from bot.render.card import one_line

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
