"""Published clues from tables, puzzle files and folders of either, one at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from models.api import ModelError, OnProgress, Progress, ignore_progress
from models.api.files import DAMAGE, ZIP_MAGIC, Zip
from models.lexicon.answers import grid_form
from models.lexicon.clues import Clue, CluedAnswer, ClueSet, is_usable, plain_text, read_date
from models.lexicon.puzzle_files import PUZZLE_SUFFIXES, read_puzzle, starts_like_a_puzzle
from models.lexicon.tables import TABLE_SUFFIXES, read_rows

_TABLES = (*TABLE_SUFFIXES, ".gz", ".zip")
_SUFFIXES = (*_TABLES, *PUZZLE_SUFFIXES)
_DIRECTIONS = {"A": "Across", "D": "Down"}


@dataclass
class Skipped:
    clues: int = 0  # with no clue, no usable answer, either over its limit, or letters lost to a wrong encoding
    files: list[str] = field(default_factory=list)  # why each file in a folder was passed over


def read_all_clues(
    paths: list[Path], on_progress: OnProgress, skipped: Skipped, encoding: str | None
) -> Iterator[Clue]:
    """The usable clues in several files or folders. It is an error if there are none."""
    clues = (clue for path in paths for clue in read_clues(path, on_progress, skipped, encoding))
    if first := next(clues, None):
        yield first
        yield from clues
        return
    causes = skipped.files[:3]
    if skipped.clues:
        causes.append(f"Rows without a usable clue and answer, or with too many cells: {skipped.clues:,}.")
    raise ModelError(f"There are no clues to add. {' '.join(causes) or 'There are no rows below the header.'}")


def read_clues(
    path: Path, on_progress: OnProgress = ignore_progress, skipped: Skipped | None = None, encoding: str | None = None
) -> Iterator[Clue]:
    """The usable clues in a file, or in a folder's files. In a folder, a bad file is noted and passed over."""
    skipped = skipped or Skipped()
    for clue in _folder(path, on_progress, skipped, encoding) if path.is_dir() else _file(path, on_progress, encoding):
        if is_usable(clue.clue, clue.answer) and "\N{REPLACEMENT CHARACTER}" not in clue.clue:
            yield clue
        else:
            skipped.clues += 1


def read_puzzles(
    path: Path, on_progress: OnProgress = ignore_progress, limit: int | None = None, encoding: str | None = None
) -> list[ClueSet]:
    """A puzzle file's puzzle, or those of a table, told apart by `puzzle` or `date`, in order of first appearance."""
    if path.suffix.lower() not in _TABLES or _is_puzzle(path):
        return [read_puzzle(path, encoding)]
    entries: dict[str, list[CluedAnswer]] = defaultdict(list)
    for row in read_rows(path, ("clue", "answer"), on_progress, limit, encoding):
        if any(row.values()):
            label = f"{row.get('number', '')}-{_DIRECTIONS.get(row.get('direction', '')[:1].upper(), '')}".strip("-")
            entry = CluedAnswer(label, plain_text(row["clue"]), grid_form(row["answer"]))
            entries[row.get("puzzle", row.get("date", path.name))].append(entry)
    return [ClueSet(title, found, read_date(title)) for title, found in entries.items()]


def _folder(folder: Path, on_progress: OnProgress, skipped: Skipped, encoding: str | None) -> Iterator[Clue]:
    paths = sorted(p for p in folder.rglob("[!.]*") if p.suffix.lower() in _SUFFIXES and p.is_file())
    if not paths:
        raise ModelError(f"The folder {folder} holds no clue tables or puzzle files.")
    for done, path in enumerate(paths):
        on_progress(Progress(f"Reading {folder.name}", done, len(paths)))
        clues = iter(_file(path, on_progress, encoding))
        try:
            first = next(clues, None)
        except ModelError as error:
            skipped.files.append(str(error))
            continue
        if first:
            yield first
            yield from clues  # a fault after the start stops everything, so that no file is half read


def _is_puzzle(path: Path) -> bool:
    """Whether a file is a puzzle and not a table. One named .txt or .zip may be either."""
    if path.suffix.lower() in PUZZLE_SUFFIXES:
        return True
    if path.is_file():  # a pipe can be read only once
        with suppress(OSError, *DAMAGE), path.open("rb") as file:  # the table's reader will name the fault
            head = file.read(4096)
            if not head.startswith(ZIP_MAGIC):
                return starts_like_a_puzzle(head)
            return not any(name.lower().endswith((".tsv", ".csv", "workbook.xml")) for name in Zip(file).sizes)
    return False


def _file(path: Path, on_progress: OnProgress, encoding: str | None) -> Iterable[Clue]:
    if _is_puzzle(path):
        puzzle = read_puzzle(path, encoding)
        issue = str(puzzle.date or puzzle.title)
        yield from (Clue(entry.answer, entry.clue, puzzle.date, issue) for entry in puzzle.entries)
        return
    has_warned = False
    for row in read_rows(path, ("clue", "answer"), on_progress, encoding=encoding):
        date = read_date(written := row.get("date", ""))
        if written and not date and not has_warned:
            has_warned = True
            unread = f"Dates like {plain_text(written[:30])} in {path.name} are not read"
            on_progress(Progress(f"{unread}, so those clues have none. Write them like 2024-03-07"))
        issue = str(date or written or row.get("puzzle") or row.get("pubid", "") + row.get("year", ""))
        yield Clue(grid_form(row["answer"]), plain_text(row["clue"]), date, issue[:100])
