"""Answers `fiveby setup` and `fiveby doctor`, by calling `prepare` and `check` in each part's `installation` module."""

import os
from concurrent.futures import ThreadPoolExecutor

from models.api import ModelError, OnProgress, Workspace
from models.api.installation import Diagnose, Finding, Install
from models.bank import installation as bank
from models.clues import installation as clues
from models.difficulty import installation as difficulty
from models.lexicon import indexing
from models.lexicon import installation as lexicon
from models.loading import return_free_memory
from models.screenshots import installation as screenshots
from models.skill import installation as skill

_CLUE_MODELS = {
    "Dictionary": lexicon,
    "Word tables": indexing,
    "Clue writer": clues,
    "Difficulty model": difficulty,  # its second reader is the writer's language model
}
PARTS = {"Skill model": skill, **_CLUE_MODELS, "Clue bank": bank, "Screenshot reader": screenshots}
_MEMORY_FOR_TWO_PARTS = 3_800_000_000  # bytes; a smaller machine sets up one part at a time


def handle(request: Diagnose | Install, workspace: Workspace, on_progress: OnProgress) -> list[Finding]:
    def look_at(name: str) -> list[Finding]:
        try:
            if isinstance(request, Install):
                PARTS[name].prepare(workspace, on_progress)
                return_free_memory()
            return list(PARTS[name].check(workspace))
        except ModelError as error:  # one part's failure should not keep the others from being set up
            return [Finding(name, ok=False, detail=str(error))]

    first, *rest = (name for name in PARTS if workspace.clue_models or name not in _CLUE_MODELS)
    if os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") < _MEMORY_FOR_TWO_PARTS:
        return [finding for name in (first, *rest) for finding in look_at(name)]
    # Compiling Stan takes as long as all the rest, and needs none of it.
    with ThreadPoolExecutor(1) as beside:
        stan = beside.submit(look_at, first)
        others = [finding for name in rest for finding in look_at(name)]
        return stan.result() + others
