"""The program that each model's child process runs: it hands every request to the `jobs` module that answers it."""

import gc
from importlib import import_module
from typing import Any

from models.api import ModelError, OnProgress, Request, Workspace
from models.api.wire import serve


def answer(request: Request[Any], workspace: Workspace, on_progress: OnProgress) -> Any:
    """Import a model only when it is asked for, so that a process doing ratings never loads onnxruntime."""
    model = type(request).__module__.removeprefix("models.api.")
    return import_module(f"models.{model}.jobs").handle(request, workspace, on_progress)


if __name__ == "__main__":
    gc.set_threshold(20_000)  # loading a model makes many objects and no garbage, and the default would keep looking
    serve(answer, ModelError)
