"""The OCR engine's networks come in its own package, so there is nothing to get."""

from models.api import OnProgress, Workspace
from models.api.installation import Finding
from models.screenshots.ocr import NETWORKS


def prepare(workspace: Workspace, on_progress: OnProgress) -> None:
    """Nothing to do. It exists because set-up calls `prepare` in every part."""


def check(workspace: Workspace) -> list[Finding]:
    if missing := [path for path in NETWORKS.values() if not path.is_file()]:
        return [Finding("Screenshot reader", ok=False, detail=f"{missing[0]} is missing. Install rapidocr again.")]
    return [Finding("Screenshot reader", ok=True, detail=str(NETWORKS["Rec"].parent))]
