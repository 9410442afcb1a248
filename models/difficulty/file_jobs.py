"""Answers the difficulty model's requests that read a file: tables, puzzles, and clues for the corpus."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from models.api import ModelError, OnProgress, Request, Workspace
from models.api import difficulty as api
from models.difficulty.puzzles import rate
from models.difficulty.solver import borrowed, load
from models.lexicon.clue_files import Skipped, read_all_clues, read_puzzles
from models.lexicon.clues import ClueSet
from models.lexicon.corpus import Corpus
from models.lexicon.puzzle_files import parse_puzzle
from models.lexicon.tables import Row, read_rows
from models.streaming import in_parts

MAX_TABLE_ROWS = 250_000  # results are held in memory until the last is ready
MAX_DOWNLOAD_BYTES = 500_000_000


def handle(request: Request[Any], workspace: Workspace, on_progress: OnProgress) -> Any:
    """Input is read before the model is loaded, so that a refusal is quick."""
    match request:
        case api.JudgeTable(path, thorough, encoding):
            rows = list(read_rows(path, ("clue", "answer"), limit=MAX_TABLE_ROWS, encoding=encoding))
            return in_parts("Judging clues", rows, partial(_judge, workspace, thorough), on_progress, _part(thorough))
        case api.SolveTable(path, thorough, encoding):
            table = read_rows(path, ("clue", "pattern"), limit=MAX_TABLE_ROWS, encoding=encoding)
            questions = [(row["clue"], row["pattern"]) for row in table]
            solve = partial(load(workspace).solve, thorough=thorough)
            return in_parts("Solving clues", questions, solve, on_progress, _part(thorough))
        case api.RateFile(path, thorough, encoding):
            return _rate(read_puzzles(path, limit=MAX_TABLE_ROWS, encoding=encoding), workspace, on_progress, thorough)
        case api.RateUpload(name, data):
            return _rate_upload(parse_puzzle(data, name), workspace)
        case api.AddClues(paths, encoding):
            return _add(paths, encoding, workspace, on_progress)
        case api.FetchClues(url, encoding):
            return _fetch(url, encoding, workspace, on_progress)
        case api.DescribeCorpus():
            return Corpus(workspace.home).status()
    raise TypeError(request)


def _part(thorough: bool) -> int:
    """Rows for a few seconds' work. Quick readings are made together, since those of one length share much of it."""
    return 1 if thorough else 256


def _judge(workspace: Workspace, thorough: bool, rows: Sequence[Row]) -> list[api.Judgement]:
    pairs, patterns = [(row["clue"], row["answer"]) for row in rows], [row.get("pattern", "") for row in rows]
    return load(workspace).judge(pairs, patterns, thorough=thorough)


def _rate(
    puzzles: list[ClueSet], workspace: Workspace, on_progress: OnProgress, thorough: bool
) -> list[api.PuzzleRating]:
    solver = load(workspace)
    return in_parts(
        "Rating puzzles", puzzles, lambda part: [rate(solver, puzzle, thorough) for puzzle in part], on_progress
    )


def _rate_upload(puzzle: ClueSet, workspace: Workspace) -> api.PuzzleRating:
    with borrowed(workspace) as solver:
        return rate(solver, puzzle, frugal=True)


def _add(paths: list[Path], encoding: str | None, workspace: Workspace, on_progress: OnProgress) -> api.Addition:
    if missing := [path for path in paths if not path.exists()]:
        raise ModelError(f"There is no file or folder {missing[0]}.")
    corpus, skipped = Corpus(workspace.home), Skipped()
    added, repeated = corpus.add(read_all_clues(paths, on_progress, skipped, encoding), on_progress)
    return api.Addition(added, repeated, skipped.clues, skipped.files, corpus.status())


def _fetch(url: str, encoding: str | None, workspace: Workspace, on_progress: OnProgress) -> api.Addition:
    from models.lexicon.download import download  # here, so that a rating need not load an HTTP client

    if not url.lower().startswith(("http://", "https://")):
        raise ModelError("The address must start with http:// or https://. For a file, use `fiveby corpus add`.")
    workspace.cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=workspace.cache, prefix=".clues-") as scratch:
        download(url, archive := Path(scratch, "clues.zip"), max_bytes=MAX_DOWNLOAD_BYTES, on_progress=on_progress)
        return _add([archive], encoding, workspace, on_progress)
