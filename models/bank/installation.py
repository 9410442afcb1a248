"""The bank's part of `fiveby setup` and `fiveby doctor`. Nothing is downloaded, but an operator's file is checked."""

from models.api import OnProgress, Workspace
from models.api.installation import Finding
from models.bank import files


def prepare(workspace: Workspace, on_progress: OnProgress) -> None:
    """Nothing to do: the bank ships with the code."""


def check(workspace: Workspace) -> list[Finding]:
    detail = f"{len(files.load(workspace.home)):,} answers; your own go in {workspace.home / files.OWN_FILE}"
    faults = [Finding("Your own words", ok=False, detail=fault) for fault in files.faults(workspace.home)]
    return [Finding("Clue bank", ok=True, detail=detail), *faults]
