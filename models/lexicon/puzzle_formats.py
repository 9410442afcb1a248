"""The puzzle formats that have a library of their own: Across Lite's .puz and text files, and .xd."""

import re

import puz
import xdformat

from models.lexicon.clues import ClueSet, Square, plain_text, read_date, read_notes
from models.lexicon.grids import UnusableError, check_entries, check_squares, grid_of, make_entry, numbered, run_from

# A .puz is meant to be Latin-1, but Windows programs put curly quotes and dashes where that has control characters.
_WINDOWS_PUNCTUATION = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0xA0)}
_XD_IMAGE = re.compile(r"\{!!?\[[^{}]*\]!\}")
_XD_LINK_OR_COLOUR = re.compile(r"\{([@#])([^|{}]*)\|[^{}]*\1\}")  # {@text|address@}
_XD_EMPHASIS = re.compile(r"\{[*/_~^=-]|[*/_~^=-]\}")


def from_puz(data: bytes) -> ClueSet:
    try:
        puzzle = puz.load(data)
    except (puz.PuzzleFormatError, ValueError):
        raise UnusableError("is a damaged .puz file: its header or checksums do not match its content") from None
    if puzzle.is_solution_locked():
        raise UnusableError("is locked: its solution is scrambled. Unlock it in a crossword app and save it again")
    return _from_across_lite(puzzle)


def from_across_lite_text(text: str) -> ClueSet:
    text = text.replace("<ACROSS PUZZLE V2>", "<ACROSS PUZZLE v2>")
    sections = puz.text_file_as_dict(text)
    squares = len("".join(sections.get("GRID", "").split()))
    check_squares(squares)
    size = re.fullmatch(r"(\d{1,4}) ?x ?(\d{1,4})", sections.get("SIZE", "").strip())
    if not size or int(size[1]) * int(size[2]) != squares:
        raise UnusableError("has a <GRID> that does not match its <SIZE>")
    puzzle = _from_across_lite(puz.load_text(text))
    # The clues have no numbers, so one too few would give all that follow it to the wrong answers.
    for direction in ("Across", "Down"):
        clues = sum(map(bool, sections.get(direction.upper(), "").splitlines()))
        answers = sum(entry.label.endswith(direction) for entry in puzzle.entries)
        if clues != answers:
            raise UnusableError(f"has {clues} {direction} clues for the {answers} answers in its grid")
    return puzzle


def _from_across_lite(puzzle: puz.Puzzle) -> ClueSet:
    check_squares(puzzle.width * puzzle.height)
    rebus = puzzle.rebus() if puzzle.has_rebus() else None
    grid = {
        divmod(at, puzzle.width): (rebus and rebus.get_rebus_solution(at)) or letter
        for at, letter in enumerate(puzzle.solution)
        if not puz.is_blacksquare(letter)
    }
    numbering, entries = puzzle.clue_numbering(), []
    for direction, clues in (("Across", numbering.across), ("Down", numbering.down)):
        for clue in clues:
            squares = run_from(grid, (clue.row, clue.col), direction)
            entries.append(make_entry(clue.number, direction, clue.text.translate(_WINDOWS_PUNCTUATION), squares, grid))
    circles = puzzle.markup().get_markup_squares(puz.GridMarkup.Circled) if puzzle.has_markup() else ()
    return ClueSet(
        plain_text(puzzle.title.translate(_WINDOWS_PUNCTUATION)),
        entries,
        circled=frozenset(divmod(at, puzzle.width) for at in circles),
        is_diagramless=puzzle.puzzletype == puz.PuzzleType.Diagramless,
        notes=read_notes(puzzle.notes.translate(_WINDOWS_PUNCTUATION)),
    )


def from_xd(text: str) -> ClueSet:
    puzzle = xdformat.xdfile(text)
    check_squares(sum(map(len, puzzle.grid)))
    headers = {key.lower(): str(value) for key, value in puzzle.headers.items()}
    rebus = dict(pair.split("=", 1) for pair in re.split(r"[ ,]", headers.get("rebus", "")) if "=" in pair)
    grid = grid_of(puzzle.grid, "#_.■", rebus)
    runs = numbered(grid)
    entries = []
    for (letter, number), clue, answer in puzzle.clues:
        if direction := {"A": "Across", "D": "Down"}.get(letter):
            squares = runs.get((str(number), direction), [])
            entries.append(make_entry(number, direction, _unmarked(clue), squares, grid, answer.partition("//")[0]))
            check_entries(len(entries))
    title, date = plain_text(headers.get("title", "")), read_date(headers.get("date", ""))
    notes = read_notes(_unmarked(headers.get("notes", "")), puzzle.notes)
    return ClueSet(title, entries, date, _xd_circled(text, puzzle.grid), notes=notes)


def _xd_circled(text: str, rows: list[str]) -> frozenset[Square]:
    """Older files have them in lower case. Newer ones draw the grid again under "Design", with a style for each."""
    design = text.partition("\n## Design")[2].partition("</style>")[2].split()[: len(rows)]
    styled = grid_of(design, "#.") if [*map(len, design)] == [*map(len, rows)] else {}
    return frozenset(square for square, letter in grid_of(rows, "").items() if letter.islower() or square in styled)


def _unmarked(clue: str) -> str:
    return _XD_LINK_OR_COLOUR.sub(r"\2", _XD_EMPHASIS.sub("", _XD_IMAGE.sub("", clue)))
