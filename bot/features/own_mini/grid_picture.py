"""A picture of a grid.

Unlike a chart, it takes milliseconds and is drawn in the bot's own process, since the solver's clock is running.
"""

import io
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from bot.features.own_mini.fills import Fill
from bot.render.canvas import BLUE, GREY, INK, PAPER, VERMILION
from models.api.crossword import BLACK, EMPTY, Crossword, Direction

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont, ImageFont

_SQUARE, _LINE, _FRAME = 72, 2, 4  # in pixels
_PITCH = _SQUARE + _LINE


def grid_picture(crossword: Crossword, fill: Fill) -> bytes:
    """A PNG. A wrong letter is struck through, and a revealed one has a flag, so neither relies on colour."""
    from PIL import Image  # imported late, to save memory if no league plays

    numbers = {entry.squares[0]: entry.number for entry in crossword.entries}
    wrong, revealed = fill.wrong, fill.revealed
    mode = "RGB" if wrong or revealed else "L"  # grey leaves a third as much to compress
    across, down = (count * _PITCH - _LINE + 2 * _FRAME for count in (crossword.width, crossword.height))
    picture = Image.new(mode, (across, down), GREY)
    for square, letter in enumerate(fill.letters):
        row, column = divmod(square, crossword.width)
        tile = _tile(letter, numbers.get(square), square in wrong, square in revealed, square in crossword.circled)
        picture.paste(tile, (_FRAME + column * _PITCH, _FRAME + row * _PITCH))
    for direction in Direction:
        for square in crossword.bars(direction):
            picture.paste("black", _bar(*divmod(square, crossword.width), direction))
    picture.save(png := io.BytesIO(), "png", compress_level=1)
    return png.getvalue()


def _bar(row: int, column: int, direction: Direction) -> tuple[int, int, int, int]:
    """The box of a thick line where an entry ends without a black square."""
    right, bottom = (_FRAME + (count + 1) * _PITCH for count in (column, row))
    if direction is Direction.ACROSS:
        return right - _FRAME - _LINE, bottom - _PITCH, right + _FRAME, bottom
    return right - _PITCH, bottom - _FRAME - _LINE, right, bottom + _FRAME


@lru_cache(maxsize=512)
def _tile(letter: str, number: int | None, wrong: bool, revealed: bool, circled: bool) -> "Image":
    from PIL import Image, ImageDraw

    tile = Image.new("RGB", (_SQUARE, _SQUARE), "black" if letter == BLACK else PAPER)
    pen = ImageDraw.Draw(tile)
    if circled:
        pen.ellipse((1, 1, _SQUARE - 2, _SQUARE - 2), outline=GREY, width=2)
    if wrong:
        pen.line((_SQUARE, 0, 0, _SQUARE), VERMILION, 3)
    if revealed:
        pen.polygon((_SQUARE - 18, 0, _SQUARE, 0, _SQUARE, 18), BLUE)
    if number:
        pen.text((4, 1), str(number), INK, _font(18))
    if letter not in (BLACK, EMPTY):
        colour = BLUE if revealed else INK
        pen.text((_SQUARE / 2, _SQUARE - 13), letter, colour, _font(48), anchor="ms", stroke_width=0.4)
    return tile


@cache
def _font(size: int) -> "FreeTypeFont | ImageFont":
    from PIL import ImageFont

    return ImageFont.load_default(size)
