"""Setting up and checking the look-up tables of the dictionary and of word frequencies."""

from models.api import OnProgress, Progress, Workspace
from models.api.installation import Finding
from models.lexicon import dictionary, frequencies


def prepare(workspace: Workspace, on_progress: OnProgress) -> None:
    for tables in (frequencies.tables(workspace), dictionary.tables(workspace)):
        if not tables.is_whole():
            on_progress(Progress("Making the tables of words"))
            tables.make_afresh()


def check(workspace: Workspace) -> list[Finding]:
    for tables in (frequencies.tables(workspace), dictionary.tables(workspace)):
        tables.require_whole("A table of words")
    return [Finding("Word tables", ok=True, detail=f"in {workspace.cache}")]
