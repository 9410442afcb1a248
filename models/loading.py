"""Keeping models in memory: each is loaded once, even if two threads ask at the same moment."""

import ctypes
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


def return_free_memory() -> None:
    """glibc keeps the memory of small freed arrays until it is asked. Other C libraries have no such call."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
