"""One small invented puzzle, in every format."""

import io
import json
import zipfile
from urllib.parse import quote

import puz

ROWS = ["#PAW", "SOFA", "ERAS", "TER#"]
ACROSS = {1: ("PAW", "Cat's foot"), 4: ("SOFA", "Living room couch"), 5: ("ERAS", "Long periods"), 6: ("TER", "Thrice")}
DOWN = {
    1: ("PORE", "Tiny skin opening"),
    2: ("AFAR", "At a distance"),
    3: ("WAS", "Used to be"),
    4: ("SET", "Café table task"),
}
NUMBERS = [[0, 1, 2, 3], [4, 0, 0, 0], [5, 0, 0, 0], [6, 0, 0, 0]]
LISTS = {"Across": ACROSS, "Down": DOWN}
ENTRIES = [(number, way, answer, clue) for way, found in LISTS.items() for number, (answer, clue) in found.items()]
GRID = {(row, column): letter for row, line in enumerate(ROWS) for column, letter in enumerate(line) if letter != "#"}


def squares(number, way):
    row, column = next((r, line.index(number)) for r, line in enumerate(NUMBERS) if number in line)
    length = len(LISTS[way][number][0])
    return [(row, column + at) if way == "Across" else (row + at, column) for at in range(length)]


def as_puz(*, key=None):
    puzzle = puz.Puzzle()
    puzzle.width = puzzle.height = 4
    puzzle.title, puzzle.solution = "Sample", "".join(ROWS).replace("#", ".")
    puzzle.fill = "".join("." if letter == "." else "-" for letter in puzzle.solution)
    puzzle.clues = [clue for *_, clue in sorted(ENTRIES)]
    if key:
        puzzle.lock_solution(key)
    return puzzle.tobytes()


def as_ipuz(**changes):
    document = {
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "Sample",
        "dimensions": {"width": 4, "height": 4},
        "puzzle": [[NUMBERS[r][c] if (r, c) in GRID else "#" for c in range(4)] for r in range(4)],
        "solution": [list(line) for line in ROWS],
        "clues": {way: [[number, clue] for number, (_, clue) in found.items()] for way, found in LISTS.items()},
    }
    return json.dumps(document | changes, ensure_ascii=False).encode()


def as_jpz():
    cells = "".join(f'<cell x="{c + 1}" y="{r + 1}" solution="{letter}"/>' for (r, c), letter in GRID.items())
    words = lists = ""
    for way, found in LISTS.items():
        lists += f"<clues><title><b>{way}</b></title>"
        for number, (answer, clue) in found.items():
            places = "".join(f'<cells x="{c + 1}" y="{r + 1}"/>' for r, c in squares(number, way))
            words += f'<word id="{answer}">{places}</word>'
            lists += f'<clue word="{answer}" number="{number}" format="4">{clue[:2]}<i>{clue[2:]}</i></clue>'
        lists += "</clues>"
    return (
        '<?xml version="1.0" encoding="UTF-8"?><applet xmlns="http://crossword.info/xml/crossword-compiler">'
        "<rectangular-puzzle><metadata><title>Sample</title></metadata>"
        f'<crossword><grid width="4" height="4">{cells}</grid>{words}{lists}</crossword></rectangular-puzzle></applet>'
    ).encode()


def as_xd():
    clues = "\n".join(f"{way[0]}{number}. {clue} ~ {answer}" for number, way, answer, clue in ENTRIES)
    return "\n\n\n".join(["Title: Sample\nDate: 2024-03-05", "\n".join(ROWS), clues]).encode()


def as_across_lite_text():
    sections = {"TITLE": ["Sample"], "SIZE": ["4x4"], "GRID": [line.replace("#", ".") for line in ROWS]}
    sections |= {way.upper(): [clue for _, clue in found.values()] for way, found in LISTS.items()}
    return (
        "<ACROSS PUZZLE V2>\n" + "".join(f"<{k}>\n\t" + "\n\t".join(v) + "\n" for k, v in sections.items())
    ).encode()


def as_crossfire():
    words = "".join(f'<WORD dir="{way.upper()}" num="{n}">{clue}</WORD>' for n, way, _, clue in ENTRIES)
    grid = "\n".join(ROWS).replace("#", ".").replace("W", "@")
    rebus = '<REBUSES><REBUS input="@" letters="w"/></REBUSES>'
    return f'<CROSSFIRE><GRID width="4">{grid}</GRID>{rebus}<WORDS>{words}</WORDS></CROSSFIRE>'.encode()


def as_uclick():
    lists = ""
    for way, found in LISTS.items():
        clues = (f'<c{n} a="{answer}" c="{quote(clue)}" cn="{n}"/>' for n, (answer, clue) in found.items())
        lists += f"<{way.lower()}>{''.join(clues)}</{way.lower()}>"
    return f'<crossword><Width v="4"/><AllAnswer v="{"".join(ROWS).replace("#", "-")}"/>{lists}</crossword>'.encode()


def as_nyt_site():
    cells = [{"answer": letter} if letter != "#" else {} for letter in "".join(ROWS)]
    clues = [
        {"label": str(n), "direction": way, "cells": [4 * r + c for r, c in squares(n, way)], "text": [{"plain": clue}]}
        for n, way, _, clue in ENTRIES
    ]
    body = {"dimensions": {"width": 4, "height": 4}, "cells": cells, "clues": clues}
    return json.dumps({"publicationDate": "2024-03-05", "body": [body]}).encode()


def as_nyt_archive():
    document = {
        "date": "3/5/2024",
        "size": {"cols": 4, "rows": 4},
        "grid": list("".join(ROWS).replace("#", ".")),
        "gridnums": [number for line in NUMBERS for number in line],
        "answers": {way.lower(): [answer for answer, _ in found.values()] for way, found in LISTS.items()},
        "clues": {way.lower(): [f"{n}. {clue}" for n, (_, clue) in found.items()] for way, found in LISTS.items()},
    }
    return json.dumps(document).encode()


def as_table(name):
    """Rows for the columns puzzle, number, direction, answer and clue."""
    return "".join(f"{name}\t{number}\t{way.lower()}\t{answer}\t{clue}\n" for number, way, answer, clue in ENTRIES)


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()
