"""Requests to the models and their results: all that the bot may import from `models`.

Everything here is plain data that pickles, and nothing here imports a heavy library.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

Result_co = TypeVar("Result_co", covariant=True)


class Request(Generic[Result_co]):
    """A job for a model process. One defined in `models.api.X` is answered by `models.X.jobs.handle`."""

    quick: ClassVar[bool] = False  # it takes well under a second, and so must not wait behind a long request


class ModelError(Exception):
    """A request could not be met. The message names the cause and is fit to show to a user."""


@dataclass(frozen=True)
class Progress:
    task: str
    done: int = 0
    total: int | None = None


@dataclass(frozen=True)
class Ready(Progress):
    """The next items of a request whose result is a list, so that they can be shown before the rest."""

    items: tuple[Any, ...] = ()


OnProgress = Callable[[Progress], None]


def ignore_progress(_: Progress) -> None:
    """For callers with nobody to show progress to."""


@dataclass(frozen=True)
class ClueEndpoint:
    """An OpenAI-compatible server that the operator has named as a source of clues."""

    base_url: str
    model: str
    key: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Workspace:
    """Where the models find things. The optional fields are the user's own choices."""

    home: Path  # the user's data: corpus, locally trained weights
    cache: Path  # whatever can be rebuilt
    cmdstan: Path | None = None
    wordnet: Path | None = None
    base_model: str | None = None  # hub name or folder of the clue writer's pretrained model
    encoder_model: str | None = None  # the same for the difficulty model
    clue_models: bool = True  # if not, the language models and the dictionary are neither fetched nor used
    clue_endpoint: ClueEndpoint | None = None

    def require_clue_models(self) -> None:
        if not self.clue_models:
            raise ModelError("That needs the clue models, which FIVEBY_CLUE_MODELS=false switches off.")
