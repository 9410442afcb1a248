"""The clue writer's files: a pretrained base model from the hub, its converted graphs, and our adapters for it."""

import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from models.api import ModelError, OnProgress, Progress, Workspace
from models.api.installation import Finding
from models.lexicon.hub import Pretrained
from models.runtime.conversion import conversion
from models.runtime.prepared import Prepared

BASE_MODEL = "google/flan-t5-base"
SHIPPED = Path(__file__).parent / "weights" / "writer.safetensors"
FORMAT = "1"
Adapters = dict[str, NDArray[Any]]


def prepare(workspace: Workspace, on_progress: OnProgress) -> None:
    base_model(workspace).fetch(on_progress)
    if not (graphs := converted(workspace)).is_whole():
        on_progress(Progress("Converting the language model"))
        graphs.make_afresh()


def check(workspace: Workspace) -> list[Finding]:
    try:
        folder = base_model(workspace).locate()
        read_adapters(workspace)
        converted(workspace).require_whole("The converted language model")
    except ModelError as error:
        return [Finding("Clue writer", ok=False, detail=str(error))]
    return [Finding("Clue writer", ok=True, detail=f"{folder}, tuned by {adapters_path(workspace)}")]


def base_model(workspace: Workspace) -> Pretrained:
    return Pretrained(workspace.base_model or BASE_MODEL, workspace.cache)


def converted(workspace: Workspace) -> Prepared:
    return conversion(base_model(workspace), "clues.convert", "clues.t5", "runtime.integers")


def own_folder(workspace: Workspace) -> Path:
    return workspace.home / "clues"


def adapters_path(workspace: Workspace) -> Path:
    """The user's own, if they have trained any."""
    own = own_folder(workspace) / SHIPPED.name
    return own if own.exists() else SHIPPED


def pack_adapters(adapters: Adapters, base_folder: Path) -> bytes:
    halved: Adapters = {name: array.astype(np.float16) for name, array in adapters.items()}
    return save(halved, {"format": FORMAT, "base": fingerprint(base_folder), "crc32": _checksum(halved)})


def read_adapters(workspace: Workspace) -> Adapters:
    path = adapters_path(workspace)
    fix = (
        "Install fiveby again."
        if path == SHIPPED
        else "Delete it to use the shipped ones, or run `fiveby train clues`."
    )
    try:
        with safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            adapters = {name: file.get_tensor(name) for name in file.offset_keys()}
    except (OSError, SafetensorError):
        raise ModelError(f"The clue writer's weights, {path}, are missing or damaged. {fix}") from None
    if metadata.get("format") != FORMAT:
        raise ModelError(f"The clue writer's weights, {path}, are not in this release's format. {fix}")
    if metadata.get("crc32") != _checksum(adapters):
        raise ModelError(f"The clue writer's weights, {path}, are damaged. {fix}")
    if metadata.get("base") != fingerprint(base_model(workspace).locate()):
        raise ModelError(
            f"The clue writer's weights, {path}, were tuned for another base model. "
            "Change FIVEBY_BASE_MODEL back, or run `fiveby train clues` for this one."
        )
    return adapters


def _checksum(adapters: Adapters) -> str:
    return str(zlib.crc32(b"".join(name.encode() + adapters[name].tobytes() for name in sorted(adapters))))


def fingerprint(base_folder: Path) -> str:
    """A checksum of one small tensor, which tells base models apart even if they have the same shape."""
    try:
        with safe_open(base_folder / "model.safetensors", "numpy") as file:
            return _checksum({"norm": file.get_tensor("decoder.final_layer_norm.weight")})
    except (SafetensorError, TypeError):
        raise ModelError(f"The base model in {base_folder} is not a Flan-T5 model in full precision.") from None
