"""What the training runs share: choosing a device, scoring predictions, atomic writes, and resuming."""

import logging
import pickle
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from boltons.fileutils import AtomicSaver
from torch.nn import functional

log = logging.getLogger(__name__)
SAVE_EVERY = 60.0  # seconds


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes `path`'s place if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with (saver := AtomicSaver(path, overwrite_part=True)):
        yield Path(saver.part_path)


class Checkpoint:
    """The parameters and optimiser of one run. `recipe` identifies the run, so that no other resumes from it."""

    def __init__(self, path: Path, recipe: str, optimiser: torch.optim.Optimizer) -> None:
        self._path, self._recipe, self._optimiser = path, recipe, optimiser
        self._parameters = [parameter for group in optimiser.param_groups for parameter in group["params"]]
        self._saved_at = time.monotonic()

    def resume(self) -> int:
        """Restore the run, and return how many steps it had taken."""
        try:
            saved: dict[str, Any] = torch.load(self._path, map_location="cpu", weights_only=True)
        except FileNotFoundError:
            return 0
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError):
            log.warning("The checkpoint %s is damaged, so training starts again", self._path)
            return 0
        if saved.get("recipe") != self._recipe:
            return 0
        for parameter, value in zip(self._parameters, saved["parameters"], strict=True):
            parameter.data.copy_(value)
        self._optimiser.load_state_dict(saved["optimiser"])
        return int(saved["steps"])

    def save_if_due(self, steps: int) -> None:
        if time.monotonic() - self._saved_at >= SAVE_EVERY:
            state = {"recipe": self._recipe, "steps": steps, "optimiser": self._optimiser.state_dict()}
            with replacing(self._path) as partial:
                torch.save({**state, "parameters": [parameter.data for parameter in self._parameters]}, partial)
            self._saved_at = time.monotonic()

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def token_scores(predictions: Iterable[tuple[torch.Tensor, torch.Tensor]]) -> tuple[float, float]:
    """The mean loss and accuracy over batches of logits and wanted tokens."""
    loss = right = tokens = 0.0
    for logits, wanted in predictions:
        loss += functional.cross_entropy(logits.float(), wanted, reduction="sum").item()
        right += (logits.argmax(-1) == wanted).sum().item()
        tokens += len(wanted)
    return loss / tokens, right / tokens
