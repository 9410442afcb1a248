"""The building blocks of the year in review's picture, which are stacked from the top down. Lengths are in points."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.render.canvas import WIDTH_INCHES, chart_name, draw, text_width
from bot.render.words import day_and_month

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NIGHT, PANEL, WHITE, MUTED, GOLD = "#12203A", "#1F3254", "#FFFFFF", "#A9B8D3", "#FFC933"
_POINTS_AN_INCH = 72
_WIDTH, _MARGIN = WIDTH_INCHES * _POINTS_AN_INCH, 22
_ROOM = _WIDTH - 2 * _MARGIN
_HEADING = 26
_MEDALS = {1: GOLD, 2: "#D5DDEA", 3: "#E3A171"}


class Block(NamedTuple):
    height: float
    paint: "Callable[[Axes, float], None]"  # called with the y at which the block starts


class Fact(NamedTuple):
    label: str
    value: str
    detail: str
    names: tuple[str, ...] = ()  # each takes the place of a {} in the detail


def poster(blocks: Sequence[Block]) -> bytes:
    height = 2 * _MARGIN + sum(block.height for block in blocks)

    def paint(axes: "Axes") -> None:
        axes.figure.set_facecolor(NIGHT)
        axes.set(position=(0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(height, 0), in_layout=False)
        axes.set_axis_off()
        top: float = _MARGIN
        for block in blocks:
            block.paint(axes, top)
            top += block.height

    return draw(paint, height=height / _POINTS_AN_INCH)


def masthead(year: int, title: str, subtitle: str) -> Block:
    """The year is written in a crossword's squares. `title` may be a member's name."""
    side = 42
    left = _MARGIN + 4 * side + 14
    room = _WIDTH - _MARGIN - left

    def paint(axes: "Axes", top: float) -> None:
        for place, digit in enumerate(str(year)):
            x = _MARGIN + place * side
            _box(axes, x, top, side - 2, side + 2, GOLD if place == 3 else WHITE)
            _write(axes, x + side / 2 - 1, top + side / 2 + 3, digit, 28, NIGHT, bold=True, ha="center")
        size = 23 if text_width(chart_name(title, _WIDTH), 23, bold=True) <= room else 17
        _write(axes, left, top + 13, chart_name(title, room, size, bold=True), size, bold=True)
        _write(axes, left, top + 37, chart_name(subtitle, room, 13), 13, MUTED)

    return Block(side + 18, paint)


def big_numbers(numbers: Sequence[tuple[str, str]]) -> Block:
    """Each is a figure and what it counts."""
    width = _ROOM / len(numbers)
    size = min(28, *(28 * (width - 14) / text_width(figure, 28, bold=True) for figure, _ in numbers))

    def paint(axes: "Axes", top: float) -> None:
        for place, (figure, label) in enumerate(numbers):
            x = _MARGIN + (place + 0.5) * width
            _write(axes, x, top + 18, figure, size, GOLD, bold=True, ha="center")
            _write(axes, x, top + 43, label, 13, MUTED, ha="center")

    return Block(64, paint)


def podium(heading: str, rows: Sequence[tuple[int, str, str]]) -> Block:
    """Each row is a rank, a name and a time."""
    step = 34

    def paint(axes: "Axes", top: float) -> None:
        _heading(axes, top, heading)
        for row, (rank, name, time) in enumerate(rows):
            y, colour = top + _HEADING + row * step, _MEDALS.get(rank, MUTED)
            middle = y + step / 2 - 1
            _box(axes, _MARGIN, y, _ROOM, step - 4, PANEL)
            _box(axes, _MARGIN, y, step - 4, step - 4, colour)
            _write(axes, _MARGIN + step / 2 - 2, middle, str(rank), 18, NIGHT, bold=True, ha="center")
            _write(axes, _MARGIN + step + 8, middle, chart_name(name, _ROOM - 150, 18, bold=True), 18, bold=True)
            _write(axes, _WIDTH - _MARGIN - 10, middle, time, 18, colour, bold=True, ha="right")

    return Block(_HEADING + step * len(rows) + 6, paint)


def calendar(heading: str, colours: Mapping[date, str], key: Sequence[tuple[str, str, str]]) -> Block:
    """A row for each month from the first coloured day to the last. The key has colours, names and counts."""
    first, last = min(colours).replace(day=1), max(colours)
    months, left = last.month - first.month + 1, _MARGIN + 32
    side, key_step, key_columns = (_WIDTH - _MARGIN - left) / 31, 20, 3

    def paint(axes: "Axes", top: float) -> None:
        from matplotlib.collections import PatchCollection
        from matplotlib.patches import Rectangle

        _heading(axes, top, heading)
        squares = []
        for day in (first + timedelta(offset) for offset in range(31 * months)):
            row = day.month - first.month
            if day.year == first.year and row < months:
                x, y = left + (day.day - 1) * side, top + _HEADING + row * side
                squares.append(Rectangle((x, y), side - 1.5, side - 1.5, fc=colours.get(day, PANEL), lw=0))
                if day.day == 1:
                    _write(axes, _MARGIN, y + side / 2, f"{day:%b}", 11, MUTED)
        axes.add_collection(PatchCollection(squares, match_original=True))
        for place, (colour, name, count) in enumerate(key):
            row, column = divmod(place, key_columns)
            x, y = _MARGIN + column * _ROOM / key_columns, top + _HEADING + months * side + 8 + row * key_step
            _box(axes, x, y, 12, 12, colour)
            room = _ROOM / key_columns - 30 - text_width(count, 13)
            _write(axes, x + 17, y + 7, f"{chart_name(name, room, 13)} {count}", 13)

    return Block(_HEADING + months * side + 12 + key_step * -(-len(key) // key_columns), paint)


def line(heading: str, points: Sequence[tuple[date, float]], text: Callable[[float], str]) -> Block:
    """A value through the year, written out at both ends. A small change is drawn small."""
    height, inset = 70, 58
    values = [value for _, value in points]
    middle = (max(values) + min(values)) / 2
    reach = max(max(values) - min(values), middle / 4)
    days = (points[-1][0] - points[0][0]).days

    def paint(axes: "Axes", top: float) -> None:
        _heading(axes, top, heading)
        _box(axes, _MARGIN, top + _HEADING, _ROOM, height + 28, PANEL)
        xs = [_MARGIN + inset + (day - points[0][0]).days / days * (_ROOM - 2 * inset) for day, _ in points]
        ys = [top + _HEADING + 8 + height / 2 - (value - middle) / reach * (height - 12) for value in values]
        axes.plot(xs, ys, color=GOLD, lw=3, marker="o", ms=7, markevery=[0, -1], solid_capstyle="round")
        for end, shift, side in ((0, -8, "right"), (-1, 8, "left")):
            size = min(15, 66 / len(text(values[end])))
            _write(axes, xs[end] + shift, ys[end], text(values[end]), size, bold=True, ha=side)
            day = points[end][0]
            _write(axes, xs[end], top + _HEADING + height + 19, day_and_month(day), 11, MUTED, ha="center")

    return Block(_HEADING + height + 36, paint)


def tiles(facts: Sequence[Fact]) -> Block:
    """Two to a row. The last of an odd number has its row to itself."""
    step, gap = 76, 6

    def paint(axes: "Axes", top: float) -> None:
        for place, fact in enumerate(facts):
            row, column = divmod(place, 2)
            width = _ROOM if column == 0 and place == len(facts) - 1 else (_ROOM - gap) / 2
            x, y, room = _MARGIN + column * (width + gap), top + 8 + row * step, width - 20
            _box(axes, x, y, width, step - gap, PANEL)
            _write(axes, x + 10, y + 14, fact.label.upper(), 11, MUTED, bold=True)
            size = min(20, 20 * room / text_width(fact.value, 20, bold=True))
            _write(axes, x + 10, y + 35, fact.value, size, GOLD, bold=True)
            _write(axes, x + 10, y + 57, _detail(fact, room, 13), 13)

    return Block(8 + step * -(-len(facts) // 2), paint)


def _detail(fact: Fact, room: float, size: float) -> str:
    """A fact's detail, with its names cut to fit. They share the room, and a long name gets what a short one leaves."""
    room -= text_width(fact.detail.replace("{}", ""), size) + size
    cut: dict[str, str] = {}
    for place, name in enumerate(sorted(fact.names, key=len)):
        cut[name] = chart_name(name, room / (len(fact.names) - place), size)
        room -= text_width(cut[name], size)
    return fact.detail.format(*map(cut.get, fact.names))


def sign_off(text: str) -> Block:
    return Block(8, lambda axes, top: _write(axes, _WIDTH / 2, top + 12, text, 11, MUTED, ha="center"))


def _heading(axes: "Axes", top: float, text: str) -> None:
    _write(axes, _MARGIN, top + 14, text.upper(), 12, MUTED, bold=True)


def _box(axes: "Axes", x: float, y: float, width: float, height: float, colour: str) -> None:
    from matplotlib.patches import Rectangle

    axes.add_patch(Rectangle((x, y), width, height, fc=colour, lw=0))


def _write(
    axes: "Axes", x: float, y: float, text: str, size: float, colour: str = WHITE, *, bold: bool = False, **more: Any
) -> None:
    """`y` is the middle of a capital letter, so that texts in a row share a baseline whatever their letters."""
    axes.text(x, y + 0.36 * size, text, size=size, color=colour, weight="bold" if bold else "normal", **more)
