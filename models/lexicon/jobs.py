"""Answers the request of `models.api.lexicon`."""

from models.api import ModelError, OnProgress, Workspace
from models.api.crossword import Crossword
from models.api.lexicon import ReadCrossword
from models.lexicon.grids import UnusableError
from models.lexicon.playable import as_crossword
from models.lexicon.puzzle_files import parse_puzzle


def handle(request: ReadCrossword, workspace: Workspace, on_progress: OnProgress) -> Crossword:
    try:
        return as_crossword(parse_puzzle(request.data, request.name, request.encoding))
    except UnusableError as error:
        raise ModelError(f"{request.name} cannot be played: it {error}.") from None
