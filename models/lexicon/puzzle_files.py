"""Whole puzzles from .puz, .ipuz, .jpz, .cfp, .xd and NYT JSON files. The content says which, not the name."""

import io
import json
import re
from pathlib import Path

from models.api import ModelError
from models.api.difficulty import MAX_PUZZLE_BYTES
from models.api.files import ZIP_MAGIC, Zip, ZipRefusedError
from models.lexicon import puzzle_formats
from models.lexicon.clues import MAX_CLUE_LENGTH, Puzzle
from models.lexicon.puzzle_formats import UnusableError
from models.lexicon.tables import as_text

PUZZLE_SUFFIXES = (".puz", ".ipuz", ".jpz", ".xml", ".cfp", ".xd", ".json")
MAX_ENTRIES = 1000
_KINDS = "a .puz, .ipuz, .jpz, .xd or NYT JSON file"


def read_puzzle(path: Path) -> Puzzle:
    try:
        with path.open("rb") as file:
            return parse_puzzle(file.read(MAX_PUZZLE_BYTES + 1), path.name)
    except OSError as error:
        raise ModelError(f"{path} cannot be read: {error.strerror}.") from None


def parse_puzzle(data: bytes, name: str) -> Puzzle:
    try:
        puzzle = _parse(data)
        _check(puzzle)
    except (UnusableError, ZipRefusedError) as error:
        raise ModelError(f"{name} {error}.") from None
    except Exception as error:  # the libraries trust their input, and fail in every way on a damaged file
        raise ModelError(f"{name} is damaged, or is not {_KINDS}.") from error
    return puzzle


def _parse(data: bytes) -> Puzzle:
    if data.startswith(ZIP_MAGIC) and len(data) <= MAX_PUZZLE_BYTES:
        data = _unzipped(data)
    if len(data) > MAX_PUZZLE_BYTES:
        raise UnusableError(f"is over the limit of {MAX_PUZZLE_BYTES // 1_000_000} MB for a puzzle")
    if b"ACROSS&DOWN\0" in data:
        return puzzle_formats.from_puz(data)
    text = as_text(io.BytesIO(data)).read().strip()
    if not text:
        raise UnusableError("is empty")
    if text.startswith("<"):
        return puzzle_formats.from_xml(text)
    if text.startswith(("{", "ipuz(")):
        try:
            return puzzle_formats.from_json(json.loads(text.removeprefix("ipuz(").rstrip(");")))
        except RecursionError:
            raise UnusableError(puzzle_formats.TOO_DEEP) from None
    if re.search(r"^[ \t]*[AD]\d+\.", text, re.MULTILINE):
        return puzzle_formats.from_xd(text)
    raise UnusableError(f"is not {_KINDS}")


def _unzipped(data: bytes) -> bytes:
    archive = Zip(io.BytesIO(data))
    if not archive.sizes:
        raise UnusableError("is not an ordinary zip file with a puzzle in it")
    if sum(name.lower().endswith(PUZZLE_SUFFIXES) for name in archive.sizes) > 1:
        raise UnusableError("holds several puzzles: unpack it first")
    return archive.open(next(iter(archive.sizes))).read(MAX_PUZZLE_BYTES + 1)


def _check(puzzle: Puzzle) -> None:
    if len(puzzle.entries) > MAX_ENTRIES:
        raise UnusableError(f"has over {MAX_ENTRIES:,} clues, the limit for a puzzle")
    if not any(entry.clue.strip(" -.?") for entry in puzzle.entries):
        raise UnusableError("has no clues")
    if any(len(entry.clue) > MAX_CLUE_LENGTH * 10 for entry in puzzle.entries):
        raise UnusableError(f"has a clue of over {MAX_CLUE_LENGTH * 10:,} characters")
    # Contest puzzles are published with every square an X.
    if len({letter for entry in puzzle.entries for letter in entry.answer}) < 2:
        raise UnusableError("has no solution in the letters A to Z")
