"""The puzzle formats that are JSON: ipuz, the NYT site's, and that of archives of the NYT."""

import json
import re
from collections.abc import Iterator
from typing import Any

from models.lexicon.clues import ClueSet, Square, plain_text, read_date, read_notes
from models.lexicon.grids import (
    TOO_DEEP,
    UnusableError,
    check_entries,
    check_nesting,
    check_squares,
    make_entry,
    numbered,
    run_from,
)

_Object = dict[str, Any]
_NYT_MARKED = (2, 3)  # the types of a circled square and a shaded one


def from_json(text: str) -> ClueSet:
    try:
        document = json.loads(text.removeprefix("ipuz(").rstrip(");"), strict=False)
    except RecursionError:
        raise UnusableError(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise UnusableError(f"is damaged JSON: see line {error.lineno}") from None
    check_nesting(document)
    if "body" in document:
        return _from_nyt_site(document)
    if "grid" in document and "size" in document:
        return _from_nyt_archive(document)
    if "dimensions" in document:
        return _from_ipuz(document)
    raise UnusableError("is JSON, but neither an ipuz nor an NYT puzzle")


def _first(letters: Any) -> str:
    """A square that takes any of several answers lists them."""
    first = letters[0] if isinstance(letters, list) and letters else letters
    return first if isinstance(first, str) else ""


def _from_nyt_site(document: _Object) -> ClueSet:
    body = document["body"][0]
    check_squares(len(body["cells"]))
    check_entries(len(body["clues"]))
    width = int(body["dimensions"]["width"])
    grid = {
        divmod(at, width): _first(cell.get("answer") or cell.get("moreAnswers", {}).get("valid"))
        for at, cell in enumerate(body["cells"])
    }
    entries = []
    for clue in body["clues"]:
        text = " ".join(part.get("plain") or part.get("formatted", "") for part in clue["text"])
        squares = [divmod(at, width) for at in clue["cells"]]
        entries.append(make_entry(clue.get("label", ""), clue["direction"], text, squares, grid))
    date = read_date(document.get("publicationDate", ""))
    circled = frozenset(divmod(at, width) for at, cell in enumerate(body["cells"]) if cell.get("type") in _NYT_MARKED)
    title = plain_text(document.get("title") or (f"NYT {date}" if date else ""))
    notes = read_notes(*(note.get("text") for note in document.get("notes") or () if isinstance(note, dict)))
    return ClueSet(title, entries, date, circled, notes=notes)


def _from_nyt_archive(document: _Object) -> ClueSet:
    check_squares(len(document["grid"]))
    width = int(document["size"]["cols"])
    grid = {divmod(at, width): _first(letters) for at, letters in enumerate(document["grid"]) if letters != "."}
    starts = {str(number): divmod(at, width) for at, number in enumerate(document.get("gridnums") or ())}
    starts = starts or {number: squares[0] for (number, _), squares in numbered(grid).items()}
    entries = []
    for direction in ("Across", "Down"):
        clues = (document.get("clues") or {}).get(direction.lower(), [])
        check_entries(len(clues))
        answers = (document.get("answers") or {}).get(direction.lower()) or [""] * len(clues)
        for text, answer in zip(clues, answers, strict=True):
            number, _, clue = text.partition(".")
            squares = run_from(grid, starts.get(number), direction)
            entries.append(make_entry(number, direction, clue, squares, grid, answer))
    date = re.sub(r"^(\d+)/(\d+)/(\d{4})$", r"\3-\1-\2", document.get("date") or "")
    circled = frozenset(divmod(at, width) for at, circle in enumerate(document.get("circles") or ()) if circle)
    title, notes = plain_text(document.get("title") or ""), read_notes(document.get("notepad"))
    return ClueSet(title, entries, read_date(date), circled, notes=notes)


def _from_ipuz(document: _Object) -> ClueSet:
    check_squares(int(document["dimensions"]["width"]) * int(document["dimensions"]["height"]))
    if not document.get("clues"):
        raise UnusableError("has no clues")
    if not document.get("solution"):
        raise UnusableError("has no solution in it")
    check_entries(sum(map(len, document["clues"].values())))
    layout = _IpuzGrid(document)
    clues = [
        (direction, clue)
        for name, listed in document["clues"].items()
        for direction in [_direction(name)]
        for clue in layout.with_numbers(listed, direction)
    ]
    # Writers disagree on whether squares count from 0 or from 1.
    first = int(all((y - 1, x - 1) in layout.grid for _, clue in clues for x, y in clue.get("cells") or ()))
    entries = []
    for direction, clue in clues:
        squares = [(y - first, x - first) for x, y in clue.get("cells") or ()] or layout.squares_of(clue, direction)
        text, lengths = clue.get("clue"), clue.get("enumeration", "")
        entries.append(make_entry(clue["number"], direction, text, squares, layout.grid, lengths=lengths))
    title, is_diagramless = plain_text(document.get("title") or ""), "diagramless" in str(document.get("kind"))
    notes = read_notes(document.get("intro"), document.get("notes"))  # not the explanation, which is for afterwards
    return ClueSet(title, entries, circled=frozenset(layout.circled), is_diagramless=is_diagramless, notes=notes)


def _direction(name: str) -> str:
    """A list of clues can have a label of its own, as in "Down:Vertical"."""
    return name.partition(":")[0].title()


class _IpuzGrid:
    """An ipuz file's white squares, with their letters, bars and numbers."""

    def __init__(self, document: _Object) -> None:
        block, empty = str(document.get("block", "#")), str(document.get("empty", 0))
        solution = {square: cell.get("value") for square, cell in _cells(document["solution"], "value")}
        self.grid: dict[Square, str] = {}
        self.circled: set[Square] = set()
        self._bars: dict[Square, str] = {}
        marks, numbers = dict[str, Square](), dict[str, Square]()
        for square, cell in _cells(document.get("puzzle") or document["solution"], "cell"):
            number, letters = cell.get("cell", empty), solution.get(square)
            if number is None or str(number) == block or letters in (block, "#"):
                continue
            self.grid[square] = _first(letters) or _first(cell.get("value"))
            style = cell.get("style") or {}
            style = document.get("styles", {}).get(style, {}) if isinstance(style, str) else style
            self._bars[square] = style.get("barred", "")
            if any(map(style.get, ("shapebg", "highlight", "color"))):
                self.circled.add(square)
            marks |= {str(mark): square for mark in (*style.get("mark", {}).values(), cell.get("value")) if mark}
            if str(number).isdecimal() or document.get("puzzle"):
                numbers[str(number)] = square
        numbers.pop(empty, None)
        self._usual = numbered(self.grid)
        self._starts = marks | (numbers or {number: squares[0] for (number, _), squares in self._usual.items()})

    def with_numbers(self, clues: list[Any], direction: str) -> Iterator[_Object]:
        """Each clue as an object with a `number`. One that is only a text is numbered by its place in the list."""
        usual = [number for number, way in self._usual if way == direction]
        for place, clue in enumerate(clues):
            if isinstance(clue, str):
                yield {"number": usual[place] if len(usual) == len(clues) else "", "clue": clue}
            elif isinstance(clue, list):
                yield {"number": clue[0], "clue": clue[1]}
            else:
                yield {"number": "/".join(map(str, clue.get("numbers", ()))), **clue}

    def squares_of(self, clue: _Object, direction: str) -> list[Square]:
        """An answer may go on in other entries: those under `continued`, or the others in a number such as "1/3"."""
        continued = [(str(part["number"]), _direction(part["direction"])) for part in clue.get("continued", ())]
        first, *others = re.split(r" ?[/,&] ?", str(clue["number"]))
        parts = [(first, direction), *(continued or ((number, self._way_of(number, direction)) for number in others))]
        check_entries(len(parts))
        # The first crossword numbered both ends of an entry, as in "2-3".
        starts = (self._starts.get(number) or self._starts.get(number.partition("-")[0]) for number, _ in parts)
        runs = [run_from(self.grid, start, way, self._bars) for start, (_, way) in zip(starts, parts, strict=True)]
        check_squares(sum(map(len, runs)))
        return [square for run in runs for square in run] if all(runs) else []

    def _way_of(self, number: str, likely: str) -> str:
        ways = (way for way in (likely, "Across", "Down") if (number, way) in self._usual)
        return next(ways, likely)


def _cells(rows: list[list[Any]], key: str) -> Iterator[tuple[Square, _Object]]:
    """Each cell as an object. The format lets one be written as just the value of `key`."""
    check_squares(sum(map(len, rows)))
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            yield (row, column), cell if isinstance(cell, dict) else {key: cell}
