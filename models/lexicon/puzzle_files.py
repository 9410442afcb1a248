"""Whole puzzles from files of any format that fiveby reads. The content says which, not the name."""

import io
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from models.api import ModelError
from models.api.difficulty import MAX_PUZZLE_BYTES, PUZZLE_KINDS
from models.api.files import ENCODING_ADVICE, ZIP_MAGIC, EncodingError, Zip, ZipRefusedError, decode
from models.lexicon.clues import MAX_CLUE_LENGTH, ClueSet
from models.lexicon.grids import UnusableError, check_entries
from models.lexicon.puzzle_formats import from_across_lite_text, from_puz, from_xd
from models.lexicon.puzzle_json import from_json
from models.lexicon.puzzle_xml import from_xml

PUZZLE_SUFFIXES = (".puz", ".ipuz", ".jpz", ".xml", ".cfp", ".xd", ".json")
_PUZ_MAGIC = b"ACROSS&DOWN\0"
_XD_CLUE = re.compile(r"^[ \t]*[AD]\d+\.", re.MULTILINE)
_PUZZLE_START = re.compile(rb'\A\W{0,20}?(?:<ACROSS PUZZLE|<\?xml|ipuz\(|\{\s*")|[\r\n] *A1\. [^\t\r\n]* ~ ')


def read_puzzle(path: Path, encoding: str | None = None) -> ClueSet:
    try:
        with path.open("rb") as file:
            return parse_puzzle(file.read(MAX_PUZZLE_BYTES + 1), path.name, encoding)
    except OSError as error:
        raise ModelError(f"{path} cannot be read: {error.strerror}.") from None


def parse_puzzle(data: bytes, name: str, encoding: str | None = None) -> ClueSet:
    try:
        puzzle = _parse(data, encoding)
        _check(puzzle)
    except (UnusableError, ZipRefusedError) as error:
        raise ModelError(f"{name} {error}.") from None
    except EncodingError as error:
        raise ModelError(f"{name} is not a {PUZZLE_KINDS} that can be read: it {error}. {ENCODING_ADVICE}") from None
    except Exception as error:  # a damaged file can have any value in any place, and the libraries trust their input
        raise ModelError(f"{name} is damaged, or is not a {PUZZLE_KINDS}.") from error
    return puzzle


def starts_like_a_puzzle(head: bytes) -> bool:
    """Whether a file's first bytes are a puzzle's, and not a table's."""
    return _PUZ_MAGIC in head or bool(_PUZZLE_START.search(head.replace(b"\0", b"")))  # UTF-16 is half zeros


def _puzzles_among(names: Iterable[str]) -> list[str]:
    """The files of a zip that are named like puzzles."""
    return [name for name in names if name.lower().endswith(PUZZLE_SUFFIXES) and PurePosixPath(name).name[0] != "."]


def _parse(data: bytes, encoding: str | None) -> ClueSet:
    if data.startswith(ZIP_MAGIC) and len(data) <= MAX_PUZZLE_BYTES:
        data = _unzipped(data)
    if len(data) > MAX_PUZZLE_BYTES:
        raise UnusableError(f"is over the limit of {MAX_PUZZLE_BYTES // 1_000_000} MB for a puzzle")
    if _PUZ_MAGIC in data:
        return from_puz(data)
    text = re.sub(r"\r\n?", "\n", decode(data, encoding).text).strip()
    if not text:
        raise UnusableError("is empty")
    if text.startswith("<ACROSS PUZZLE"):
        return from_across_lite_text(text)
    if text.startswith("<"):
        return from_xml(text)
    if text.startswith(("{", "ipuz(")):
        return from_json(text)
    if _XD_CLUE.search(text):
        return from_xd(text)
    raise UnusableError(f"is not a {PUZZLE_KINDS}")


def _unzipped(data: bytes) -> bytes:
    """The one puzzle in a zip, whatever else it holds."""
    archive = Zip(io.BytesIO(data))
    found = list(archive.sizes) if len(archive.sizes) == 1 else _puzzles_among(archive.sizes)
    # Beside a file that can only be a puzzle, other XML and JSON is a manifest or the like.
    found = [name for name in found if not name.lower().endswith((".xml", ".json"))] or found
    found = found or [name for name in archive.sizes if starts_like_a_puzzle(archive.open(name).read(4096))]
    if not found:
        raise UnusableError("is a zip file with no puzzle in it")
    if len(found) > 1:
        raise UnusableError("holds several puzzles: unpack it first")
    return archive.open(found[0]).read(MAX_PUZZLE_BYTES + 1)


def _check(puzzle: ClueSet) -> None:
    check_entries(len(puzzle.entries))
    if not any(entry.clue.strip(" -.?") for entry in puzzle.entries):
        raise UnusableError("has no clues")
    if any(len(entry.clue) > MAX_CLUE_LENGTH * 10 for entry in puzzle.entries):
        raise UnusableError(f"has a clue of over {MAX_CLUE_LENGTH * 10:,} characters")
    # Contest puzzles are published with every square an X.
    if len({letter for entry in puzzle.entries for letter in entry.answer if letter.isalpha()}) < 2:
        raise UnusableError("has no solution in the letters A to Z")
