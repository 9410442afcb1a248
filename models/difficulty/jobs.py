"""Answers the requests of `models.api.difficulty`. One clue does not wait for the file readers or torch to load."""

from typing import Any

from models.api import OnProgress, Request, Workspace
from models.api import difficulty as api
from models.difficulty.solver import borrowed
from models.difficulty.typed_answers import is_plain
from models.lexicon.answers import read_answer, read_pattern
from models.lexicon.clues import read_clue


def handle(request: Request[Any], workspace: Workspace, on_progress: OnProgress) -> Any:
    """Input is read before the model is loaded, so that a refusal is quick."""
    workspace.require_clue_models()
    match request:
        case api.JudgeClue(clue, answer, pattern):
            clue, letters = read_clue(clue), read_answer(answer)
            if pattern:
                read_pattern(pattern, letters if is_plain(answer) else None)
            with borrowed(workspace) as solver:
                return solver.review(clue, answer, pattern)
        case api.SolveClue(clue, pattern):
            question = read_clue(clue), read_pattern(pattern)
            with borrowed(workspace) as solver:
                return solver.solve_one(*question)
        case api.Train():
            from models.difficulty.training.run import train

            return train(request, workspace, on_progress)
    from models.difficulty import file_jobs

    return file_jobs.handle(request, workspace, on_progress)
