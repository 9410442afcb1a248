"""The bank ships with the code, so there is nothing to get. An operator's own file can have a fault."""

from models.api import OnProgress, Workspace
from models.api.installation import Finding
from models.bank import files


def prepare(workspace: Workspace, on_progress: OnProgress) -> None:
    """Every part of the installation has this step."""


def check(workspace: Workspace) -> list[Finding]:
    detail = f"{len(files.load(workspace.home)):,} answers; your own go in {workspace.home / files.OWN_FILE}"
    return [Finding("Clue bank", ok=True, detail=detail)]
