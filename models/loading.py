"""Keeping models in memory: loading each once, mapping their files, and giving back what a request has used."""

import ctypes
import mmap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from pathlib import Path
from threading import Lock
from typing import ParamSpec, TypeVar, cast
from weakref import WeakSet

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")
_mappings: WeakSet[mmap.mmap] = WeakSet()
_mappings_lock = Lock()
_frugal = ContextVar("frugal", default=False)


def loaded_once(load: Callable[Arguments, Loaded]) -> Callable[Arguments, Loaded]:
    """Keep the result for the latest arguments. A second caller waits for the first, and loads no copy of its own."""
    lock, kept = Lock(), cast(Callable[..., Loaded], lru_cache(maxsize=1)(load))

    @wraps(load)
    def locked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        with lock:
            return kept(*args, **kwargs)

    return locked


def map_file(path: Path) -> bytes | mmap.mmap:
    """Read-only. A page takes memory from when it is read until it is released."""
    if not path.stat().st_size:
        return b""  # an empty file cannot be mapped
    with path.open("rb") as file, _mappings_lock:
        _mappings.add(mapping := mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    return mapping


def release_pages(mapping: bytes | mmap.mmap) -> None:
    """Safe while another thread reads the mapping, since a page comes back from the system's cache or the file."""
    if isinstance(mapping, mmap.mmap):
        mapping.madvise(mmap.MADV_DONTNEED)


@contextmanager
def frugally() -> Iterator[None]:
    """For one request to a long-lived process, which holds as little as it can meanwhile and afterwards."""
    outer = _frugal.set(True)
    try:
        yield
    finally:
        _frugal.reset(outer)
        return_free_memory()


def make_room() -> None:
    """For between steps that read different large files. Outside `frugally` the pages stay, as a batch needs them."""
    if _frugal.get():
        _release_all_pages()


def return_free_memory() -> None:
    _release_all_pages()  # each request reads other rows of the tables, so in time the process would hold them all
    # glibc keeps the memory of small freed arrays until it is asked. Other C libraries have no such call.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _release_all_pages() -> None:
    with _mappings_lock:
        mappings = list(_mappings)
    for mapping in mappings:
        release_pages(mapping)
