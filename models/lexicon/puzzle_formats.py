"""Reading each puzzle format into a `Puzzle`, mostly through the format's own library."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree.ElementTree import Element, tostring

import puz
import pypuz.pypuz as pypuz
import xdformat
from defusedxml import DefusedXmlException, ElementTree

from models.lexicon.answers import grid_form
from models.lexicon.clues import Entry, Puzzle, Square, plain_text, read_date, without_enumeration

MAX_SQUARES = 2500  # 50 by 50; a Sunday puzzle has 441
MAX_NESTING = 40
TOO_DEEP = f"is nested over {MAX_NESTING} levels deep"

_XD_MARKUP = re.compile(r"\{[*/_~^-]|[*/_~^-]\}")

Grid = Mapping[Square, str]


class UnusableError(Exception):
    """Why a file cannot be used, in words that follow its name."""


def from_puz(data: bytes) -> Puzzle:
    try:
        puzzle = puz.load(data)
    except (puz.PuzzleFormatError, ValueError):
        raise UnusableError("is a damaged .puz file: its header or checksums do not match its content") from None
    if puzzle.is_solution_locked():
        raise UnusableError("is locked: its solution is scrambled. Unlock it in a crossword app and save it again")
    _check_size(puzzle.width * puzzle.height)
    rebus = puzzle.rebus() if puzzle.has_rebus() else None
    grid = {
        divmod(at, puzzle.width): (rebus and rebus.get_rebus_solution(at)) or letter
        for at, letter in enumerate(puzzle.solution)
        if not puz.is_blacksquare(letter)
    }
    numbering = puzzle.clue_numbering()
    entries = [
        _entry(clue.number, direction, clue.text, _run(grid, (clue.row, clue.col), direction), grid)
        for direction, clues in (("Across", numbering.across), ("Down", numbering.down))
        for clue in clues
    ]
    return Puzzle(plain_text(puzzle.title), entries)


def from_xd(text: str) -> Puzzle:
    puzzle = xdformat.xdfile(text)
    _check_size(sum(map(len, puzzle.grid)))
    headers = {key.lower(): str(value) for key, value in puzzle.headers.items()}
    rebus = dict(pair.split("=", 1) for pair in re.split(r"[ ,]", headers.get("rebus", "")) if "=" in pair)
    grid = {
        (row, column): rebus.get(letter, letter)
        for row, line in enumerate(puzzle.grid)
        for column, letter in enumerate(line)
        if letter not in "#_.■"
    }
    runs = _numbered(grid)
    entries = []
    for (letter, number), marked_clue, written in puzzle.clues:
        if direction := {"A": "Across", "D": "Down"}.get(letter):
            clue = _XD_MARKUP.sub("", marked_clue)
            entry = _entry(number, direction, clue, runs.get((str(number), direction), []), grid)
            answer = grid_form(written.partition("//")[0])
            entries.append(entry if answer in ("", entry.answer) else Entry(entry.label, entry.clue, answer))
    return Puzzle(plain_text(headers.get("title", "")), entries, read_date(headers.get("date", "")))


def from_xml(text: str) -> Puzzle:
    """pypuz neither guards against hostile XML nor reads a clue with formatting whole, so it gets a tidied copy."""
    try:
        root: Element = ElementTree.fromstring(text.replace("&nbsp;", " "))
    except DefusedXmlException:
        raise UnusableError("defines XML entities, which no puzzle needs") from None
    _check_nesting(root)
    elements = list(root.iter())
    for element in elements:
        element.tag = element.tag.rpartition("}")[2]
        if element.tag in ("clue", "title"):
            element.text, element[:] = "".join(element.itertext()).strip() or "-", []
            element.attrib.pop("format", None)
    _check_size(len(root.findall(".//cell")), sum(len(grid.text or "") for grid in root.iter("grid")) // 20)
    _check_size(sum(_span(element.get("x", "")) + _span(element.get("y", "")) for element in elements) // 4)
    if root.find(".//clue") is None and root.tag != "CROSSFIRE":
        raise UnusableError("has no clues")
    return _through_pypuz(tostring(root), ".cfp" if root.tag == "CROSSFIRE" else ".jpz")


def from_json(document: dict[str, Any]) -> Puzzle:
    _check_nesting(document)
    if "body" in document:
        return _from_nyt_site(document)
    if "gridnums" in document:
        return _from_nyt_archive(document)
    if "dimensions" in document:
        return _from_ipuz(document)
    raise UnusableError("is JSON, but neither an ipuz nor an NYT puzzle")


def _from_nyt_site(document: dict[str, Any]) -> Puzzle:
    body = document["body"][0]
    _check_size(len(body["cells"]))
    width = body["dimensions"]["width"]
    grid = {divmod(at, width): cell.get("answer", "") for at, cell in enumerate(body["cells"])}
    entries = []
    for clue in body["clues"]:
        text = " ".join(part.get("plain") or part.get("formatted", "") for part in clue["text"])
        squares = [divmod(at, width) for at in clue["cells"]]
        entries.append(_entry(clue.get("label", ""), clue["direction"], text, squares, grid))
    date = read_date(document.get("publicationDate", ""))
    return Puzzle(plain_text(document.get("title") or (f"NYT {date}" if date else "")), entries, date)


def _from_nyt_archive(document: dict[str, Any]) -> Puzzle:
    _check_size(len(document["grid"]))
    width = document["size"]["cols"]
    grid = {divmod(at, width): letters for at, letters in enumerate(document["grid"]) if letters != "."}
    starts = {str(number): divmod(at, width) for at, number in enumerate(document["gridnums"])}
    entries = []
    for direction in ("Across", "Down"):
        for text, answer in zip(*(document[key][direction.lower()] for key in ("clues", "answers")), strict=True):
            number, _, clue = text.partition(".")
            entry = _entry(number, direction, clue, _run(grid, starts.get(number, (-1, -1)), direction), grid)
            entries.append(
                entry if entry.answer == grid_form(answer) else Entry(entry.label, entry.clue, grid_form(answer))
            )
    date = re.sub(r"^(\d+)/(\d+)/(\d{4})$", r"\3-\1-\2", document.get("date") or "")
    return Puzzle(plain_text(document.get("title") or ""), entries, read_date(date))


def _from_ipuz(document: dict[str, Any]) -> Puzzle:
    _check_size(document["dimensions"]["width"] * document["dimensions"]["height"])
    if not document.get("clues"):
        raise UnusableError("has no clues")
    if not document.get("solution"):
        raise UnusableError("has no solution in it")
    # pypuz renumbers the grid and takes the first list as Across, so the clues are read here from the file itself.
    puzzle = _load_with_pypuz(json.dumps(document | {"clues": {}}).encode(), ".ipuz")
    white = [cell for cell in puzzle.grid.cells if not (cell.isBlock or cell.isEmpty or cell.solution == "#")]
    grid = {(cell.y, cell.x): cell.solution or "" for cell in white}
    styles = {(cell.y, cell.x): cell.style for cell in white if isinstance(cell.style, dict)}
    bars = {square: style.get("barred", "") for square, style in styles.items()}
    starts = {str(mark): square for square, style in styles.items() for mark in style.get("mark", {}).values()}
    starts |= {cell.number: (cell.y, cell.x) for cell in white}
    lists = {
        name.partition(":")[0].title(): [_ipuz_clue(clue) for clue in clues]
        for name, clues in document["clues"].items()
    }
    # Writers disagree on whether squares count from 0 or from 1.
    first = int(all((y - 1, x - 1) in grid for clues in lists.values() for _, _, cells in clues for x, y in cells))
    entries = []
    for direction, clues in lists.items():
        for number, text, cells in clues:
            squares = [(y - first, x - first) for x, y in cells]
            start = starts.get(number) or starts.get(number.partition("-")[0], (-1, -1))
            entries.append(_entry(number, direction, text, squares or _run(grid, start, direction, bars), grid))
    return Puzzle(plain_text(puzzle.metadata.title or ""), entries)


def _ipuz_clue(clue: Any) -> tuple[str, str, list[list[int]]]:
    if isinstance(clue, dict):
        return str(clue.get("number", "")), clue.get("clue", ""), clue.get("cells") or []
    return ("", clue, []) if isinstance(clue, str) else (str(clue[0]), clue[1], [])


def _load_with_pypuz(data: bytes, suffix: str) -> Any:
    with TemporaryDirectory() as folder:
        (path := Path(folder, f"puzzle{suffix}")).write_bytes(data)
        return pypuz.load(str(path))


def _through_pypuz(data: bytes, suffix: str) -> Puzzle:
    puzzle = _load_with_pypuz(data, suffix)
    grid = {(cell.y, cell.x): cell.solution or "" for cell in puzzle.grid.cells}
    entries = [
        _entry(clue.number or "", str(group["title"]).title(), clue.clue, [(y, x) for x, y in clue.cells or ()], grid)
        for group in puzzle.clues
        for clue in group["clues"]
    ]
    return Puzzle(plain_text(puzzle.metadata.title or ""), entries)


def _entry(number: object, direction: str, clue: str | None, squares: Iterable[Square], grid: Grid) -> Entry:
    filled = tuple((square, grid_form(grid.get(square, ""))) for square in squares)
    label, text = plain_text(f"{number}-{direction}".strip("-"))[:40], without_enumeration(plain_text(clue or ""))
    if not all(letters for _, letters in filled):
        return Entry(label, text, "")
    return Entry(label, text, "".join(letters for _, letters in filled), filled)


def _run(grid: Grid, start: Square, direction: str, bars: Grid | None = None) -> list[Square]:
    """The squares from `start` to the next block, bar or edge."""
    (down, right), near, far = ((1, 0), "B", "T") if direction == "Down" else ((0, 1), "R", "L")
    bars, squares, square = bars or {}, [], start
    while square in grid:
        squares.append(square)
        square = (square[0] + down, square[1] + right)
        if near in bars.get(squares[-1], "") or far in bars.get(square, ""):
            break
    return squares


def _numbered(grid: Grid) -> dict[tuple[str, str], list[Square]]:
    runs: dict[tuple[str, str], list[Square]] = {}
    number = 1
    for row, column in sorted(grid):
        before = {"Across": (row, column - 1), "Down": (row - 1, column)}
        starting = {way: _run(grid, (row, column), way) for way, square in before.items() if square not in grid}
        entries = {(str(number), way): squares for way, squares in starting.items() if len(squares) > 1}
        runs |= entries
        number += bool(entries)
    return runs


def _span(coordinates: str) -> int:
    """How many squares a range such as 3-7 covers."""
    ends = re.fullmatch(r"\s*(\d+)\s*-\s*(\d+)\s*", coordinates)
    return abs(int(ends[2]) - int(ends[1])) + 1 if ends else 0


def _check_size(*squares: int) -> None:
    if max(squares) > MAX_SQUARES:
        raise UnusableError(f"has over {MAX_SQUARES:,} squares, the limit for a puzzle")


def _check_nesting(root: object) -> None:
    level = [root]
    for _ in range(MAX_NESTING):
        nodes = (
            node.values() if isinstance(node, dict) else node
            for node in level
            if isinstance(node, dict | list | Element)
        )
        level = [child for node in nodes for child in node]
    if level:
        raise UnusableError(TOO_DEEP)
