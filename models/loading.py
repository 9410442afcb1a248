"""A decorator that loads a model once and keeps it, even if two threads ask for it at the same moment."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import Lock
from typing import ParamSpec, TypeVar, cast

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")


def loaded_once(load: Callable[Arguments, Loaded]) -> Callable[Arguments, Loaded]:
    """Keep the result for the latest arguments. A second caller waits for the first, and loads no copy of its own."""
    lock, kept = Lock(), cast(Callable[..., Loaded], lru_cache(maxsize=1)(load))

    @wraps(load)
    def locked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        with lock:
            return kept(*args, **kwargs)

    return locked
