"""Streaming the rows of a text table, plain or packed, as people really save it."""

import csv
import gzip
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, cast

from models.api import ModelError, OnProgress, Progress, ignore_progress
from models.api.files import (
    DAMAGE,
    ENCODING_ADVICE,
    ZIP_MAGIC,
    EncodingError,
    Zip,
    ZipRefusedError,
    decoding,
    encoding_of,
)
from models.lexicon.clues import plain_text

MAX_LINE_LENGTH = 50_000
MAX_UNPACKED_CHARACTERS = 2_000_000_000  # about eight times xd's clues
MAX_PACKING_RATIO = 200  # real tables shrink three to ten times
TABLE_SUFFIXES = (".tsv", ".csv", ".tab", ".txt")
UNPACKING_ERRORS = (gzip.BadGzipFile, *DAMAGE)

_HEAD = 1_000_000  # the bytes that show the encoding, since a table can be too large to hold
_LINES_ABOVE_HEADER = 20
_SYNONYMS = {"word": "answer", "solution": "answer", "entry": "answer", "answers": "answer", "clues": "clue"}
_QUOTED_BY_A_SPREADSHEET = re.compile(r'"(?:[^"]|"")*"')
_CELL = re.compile(r'(?:^|\t)("(?:[^"]|"")*+"(?=\t|$)|[^\t]*)')

Row = dict[str, str]


def guess_about(encoding: str, name: str) -> str | None:
    """What to tell the user if a file is not in Unicode, since any other encoding is a guess."""
    return None if encoding.startswith("utf") else f"Reading {name} as {encoding}. If that is wrong, save it as UTF-8"


def read_rows(
    path: Path,
    columns: Sequence[str],
    on_progress: OnProgress = ignore_progress,
    limit: int | None = None,
    encoding: str | None = None,
) -> Iterator[Row]:
    """Each row that is not blank, by lower-case column name. The header must have `columns`.

    A row with more cells than the header cannot be trusted, and comes with every value empty.
    """
    with _unpacked(path) as (file, stream):
        buffered = io.BufferedReader(cast("io.RawIOBase", stream), _HEAD)
        taken = encoding or encoding_of(buffered.peek())
        if not encoding and (guess := guess_about(taken, path.name)):
            on_progress(Progress(f"{guess}, or give `--encoding`"))
        lines = _lines(buffered, taken, path, file, on_progress)
        header, separator, quoted = _find_header(lines, columns, path.name)
        rows: Iterator[list[str]]
        if quoted:
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        else:
            rows = _with_broken_cells_joined((_unquoted_cells(line, len(header)) for line in lines), len(header))
        empty = dict.fromkeys(header, "")
        try:
            for number, cells in enumerate(rows, 1):
                if limit and number > limit:
                    raise ModelError(f"{path.name} has over {limit:,} rows, the limit for one run. Split it.")
                row = dict(zip(header, map(str.strip, cells), strict=False))
                if any(cell.strip() for cell in cells[len(header) :]):
                    yield empty
                elif any(row.values()):
                    yield row if len(cells) >= len(header) else empty | row
        except csv.Error as error:
            raise ModelError(f"{path.name} is not a valid table: {error}. Look for an unclosed quote.") from None


@contextmanager
def _unpacked(path: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The file on disk, and the table's own bytes."""
    try:
        with path.open("rb") as file:
            magic = file.peek(4)[:4]
            if magic.startswith(b"\x1f\x8b"):
                yield file, cast("IO[bytes]", gzip.GzipFile(fileobj=file))
            elif magic in ZIP_MAGIC:
                archive = Zip(file)
                yield file, archive.open(_table_in(archive, path.name))
            else:
                yield file, file
    except EncodingError as error:
        raise ModelError(f"{path.name} {error}. {ENCODING_ADVICE}") from None
    except ZipRefusedError as error:
        raise ModelError(f"{path.name} {error}.") from None
    except UNPACKING_ERRORS as error:
        raise ModelError(f"{path.name} cannot be unpacked: it is damaged or cut short.") from error
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise ModelError(f"{path} cannot be read: {error.strerror}.") from None


def _table_in(archive: Zip, name: str) -> str:
    if "xl/workbook.xml" in archive.sizes:
        raise ModelError(f"{name} is an Excel workbook. Save it as CSV.")
    members = [member for member in archive.sizes if not Path(member).name.startswith(".")]
    tables = [member for member in members if member.lower().endswith((".tsv", ".csv"))]
    named = [member for member in tables if Path(member).stem.lower() == "clues"] or tables
    if len(named) != 1:
        raise ModelError(f"{name} should hold clues.tsv, or one other table. Unpack it, and give the files you want.")
    return named[0]


def _lines(stream: IO[bytes], encoding: str, path: Path, file: IO[bytes], on_progress: OnProgress) -> Iterator[str]:
    size = path.stat().st_size if file.seekable() else 0
    limit = min(MAX_UNPACKED_CHARACTERS, max(size * MAX_PACKING_RATIO, 10_000_000)) if size else MAX_UNPACKED_CHARACTERS
    characters = 0
    for number, line in enumerate(_decoded(stream, encoding), 1):
        characters += len(line)
        if len(line) > MAX_LINE_LENGTH:
            raise ModelError(f"Line {number} of {path.name} is over the limit of {MAX_LINE_LENGTH:,} characters.")
        if characters > limit:
            raise ModelError(f"{path.name} unpacks to over {limit:,} characters, the limit for a file of its size.")
        if size and number % 20_000 == 0:
            on_progress(Progress(f"Reading {path.name}", file.tell(), size))
        yield line


def _decoded(stream: IO[bytes], encoding: str) -> Iterator[str]:
    with decoding(encoding):
        text = io.TextIOWrapper(stream, encoding)
        yield from iter(lambda: text.readline(MAX_LINE_LENGTH + 1), "")


def _find_header(lines: Iterator[str], columns: Sequence[str], name: str) -> tuple[list[str], str, bool]:
    """The columns' names, the separator, and whether cells are quoted. With tabs they are not: clues hold quotes."""
    nearest: list[str] = []
    for line in islice(lines, _LINES_ABOVE_HEADER):
        line = line.removeprefix("\ufeff")
        for separator in "\t,;|":
            names = [cell.strip().strip('"').strip().lower() for cell in line.split(separator)]
            if "answer" not in names:
                names = [_SYNONYMS.get(cell, cell) for cell in names]
            if twice := [column for column in columns if names.count(column) > 1]:
                raise ModelError(f"{name} has two columns for {twice[0]}. Remove or rename one.")
            if set(columns) <= set(names):
                return names, separator, separator != "\t" or line.startswith('"')
            nearest = max(nearest, names, key=lambda header: len(set(columns).intersection(header)))
    if nearest:
        missing = " or ".join(f"`{column}`" for column in columns if column not in nearest)
        found = ", ".join(plain_text(cell[:30]) for cell in nearest[:10] if cell)
        raise ModelError(f"{name} has no {missing} column. Its columns are: {found}.")
    raise ModelError(f"{name} needs a header line with the columns {', '.join(columns)}.")


def _unquoted_cells(line: str, width: int) -> list[str]:
    """A spreadsheet saves a cell that has quotes or a tab inside more quotes. No real clue looks like that."""
    cells = line.rstrip("\n").split("\t")
    if len(cells) > width and '"' in line:
        cells = [cell[1:-1] if "\t" in cell and '""' not in cell else cell for cell in _CELL.findall(line.rstrip("\n"))]
    if '""' not in line:
        return cells
    return [c[1:-1].replace('""', '"') if '""' in c and _QUOTED_BY_A_SPREADSHEET.fullmatch(c) else c for c in cells]


def _with_broken_cells_joined(rows: Iterator[list[str]], width: int) -> Iterator[list[str]]:
    """A spreadsheet quotes a cell with a line break in it.

    A real clue can open a quotation and not close it, so two lines are joined only if together they make one row.
    """
    held = next(rows, None)
    if held is None:
        return
    for cells in rows:
        if len(held) + len(cells) - 1 == width > 1 and held[-1].startswith('"') and cells[0].endswith('"'):
            whole = f"{held[-1]} {cells[0]}"[1:-1].replace('""', '"')
            held = [*held[:-1], whole, *cells[1:]]
        else:
            yield held
            held = cells
    yield held
