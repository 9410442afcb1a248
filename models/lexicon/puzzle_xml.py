"""The puzzle formats that are XML: Crossword Compiler's .jpz, CrossFire's .cfp, and Universal's (Uclick)."""

import re
from collections.abc import Iterator
from html.entities import name2codepoint
from itertools import chain, islice
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from models.lexicon.clues import ClueSet, Square, plain_text, read_notes
from models.lexicon.grids import (
    MAX_SQUARES,
    UnusableError,
    check_entries,
    check_nesting,
    check_squares,
    grid_of,
    make_entry,
    numbered,
)

_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#)(?:(\w{1,10});)?", re.DOTALL)


def from_xml(text: str) -> ClueSet:
    try:
        root: Element = ElementTree.fromstring(_AMPERSAND.sub(_escaped, text))
    except DefusedXmlException:
        raise UnusableError("defines XML entities, which no puzzle needs") from None
    except ParseError as error:
        raise UnusableError(f"is damaged XML, or a web page: see line {error.position[0]}") from None
    check_nesting(root)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    if root.tag == "crossfire":
        return _from_crossfire(root)
    if root.find("allanswer") is not None:
        return _from_uclick(root)
    if root.find(".//cell") is not None:
        return _from_jpz(root)
    raise UnusableError("is XML, but not a .jpz, CrossFire or Uclick puzzle")


def _escaped(match: re.Match[str]) -> str:
    """Puzzles are often written with HTML's entities and with bare ampersands, neither of which XML has."""
    if match[1] or match[2] == "apos":
        return match[0]
    return f"&#{name2codepoint[match[2]]};" if match[2] in name2codepoint else f"&amp;{match[0][1:]}"


def _text(element: Element | None) -> str:
    """With that of the formatting inside it."""
    return "" if element is None else "".join(element.itertext()).strip()


def _from_jpz(root: Element) -> ClueSet:
    cells = list(root.iter("cell"))
    check_squares(len(cells))
    check_entries(len(root.findall(".//clue")))
    grid = {square: cell.get("solution", "") for cell in cells for square in islice(_squares(cell), 1)}
    words = {word.get("id"): word for word in root.iter("word")}
    entries = []
    # In an arrow puzzle the clues stand in the grid's squares, and not in lists.
    for group in (*root.iter("clues"), *cells):
        direction = _text(group.find("title")).title()
        for clue in group.findall("clue"):
            word = words.get(clue.get("word"), Element("word"))
            squares = list(islice(chain.from_iterable(map(_squares, word.iter())), MAX_SQUARES + 1))
            check_squares(len(squares))
            if not clue.get("is-link"):  # "See 1", which has the same word as the clue that it points to
                number, lengths = clue.get("number", ""), clue.get("format", "")
                entries.append(make_entry(number, direction, _text(clue), squares, grid, lengths=lengths))
    marked = (cell for cell in cells if cell.get("background-shape") or cell.get("background-color"))
    circled = frozenset(square for cell in marked for square in islice(_squares(cell), 1))
    notes = read_notes(_text(root.find(".//instructions")), _text(root.find(".//metadata/description")))
    return ClueSet(plain_text(_text(root.find(".//metadata/title"))), entries, circled=circled, notes=notes)


def _squares(element: Element) -> Iterator[Square]:
    """Those that its `x` and `y` cover, if it has them."""
    if "x" in element.attrib and "y" in element.attrib:
        yield from ((row, column) for row in _span(element.attrib["y"]) for column in _span(element.attrib["x"]))


def _span(coordinates: str) -> range:
    """A coordinate such as 3, or a range such as 3-7 or 7-3, counted from 0 in place of 1."""
    ends = [int(end) - 1 for end in coordinates.split("-")]
    step = 1 if ends[0] <= ends[-1] else -1
    return range(ends[0], ends[-1] + step, step)


def _from_crossfire(root: Element) -> ClueSet:
    rows = _text(root.find("grid")).split()
    check_squares(sum(map(len, rows)))
    grid = grid_of(rows, ".", {each.get("input", ""): each.get("letters", "") for each in root.iter("rebus")})
    runs, entries = numbered(grid), []
    for word in root.iter("word"):
        number, direction = word.get("num", ""), word.get("dir", "").title()
        entries.append(make_entry(number, direction, _text(word), runs.get((number, direction), []), grid))
        check_entries(len(entries))
    circled = frozenset(divmod(int(at), len(rows[0])) for at in re.findall("[0-9]{1,4}", _text(root.find("circles"))))
    notes = read_notes(_text(root.find("notes")))
    return ClueSet(plain_text(_text(root.find("title"))), entries, circled=circled, notes=notes)


def _from_uclick(root: Element) -> ClueSet:
    """Its texts are percent-encoded, as in a web address."""
    fields = {element.tag: element.get("v", "") for element in root}
    letters, width = fields["allanswer"], int(fields["width"])
    check_squares(len(letters))
    grid = grid_of((letters[start : start + width] for start in range(0, len(letters), width)), "-")
    runs, entries = numbered(grid), []
    for direction in ("Across", "Down"):
        for clue in root.iterfind(f"{direction.lower()}/*"):
            number, text = clue.get("cn", ""), unquote(clue.get("c", ""))
            entries.append(
                make_entry(number, direction, text, runs.get((number, direction), []), grid, clue.get("a", ""))
            )
            check_entries(len(entries))
    return ClueSet(plain_text(unquote(fields.get("title", ""))), entries)
