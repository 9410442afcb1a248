"""Saving and loading named arrays with a checksum, since safetensors does not notice damaged values."""

import json
import mmap
import zlib
from pathlib import Path

import numpy as np
import safetensors.numpy
from boltons.fileutils import atomic_save

from models.lexicon.documents import Arrays
from models.loading import map_file, release_pages

_CHECKSUM = "checksum"
_HEADER_START = 8  # the bytes before it hold its length
_TYPES = {f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "FIU" for size in (1, 2, 4, 8)}


class ChecksumError(Exception):
    """The bytes are not what was written."""


def dumps(arrays: Arrays) -> bytes:
    whole = {name: np.asarray(values, order="C") for name, values in arrays.items()}
    return safetensors.numpy.save(whole | {_CHECKSUM: np.array([_checksum(whole)])})


def write(path: Path, arrays: Arrays) -> None:
    """The file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_save(path, overwrite_part=True) as file:
        file.write(dumps(arrays))


def mapped(path: Path) -> Arrays:
    """The arrays stay in their file. Only the parts in use take memory, which the system can take back when short."""
    data = map_file(path)
    arrays = loads(data)
    release_pages(data)  # the checksum has read it all
    return arrays


def views(data: bytes | mmap.mmap) -> Arrays:
    """The arrays of any safetensors file, read-only and unchecked. The format's own library would copy them."""
    start = _HEADER_START + int.from_bytes(data[:_HEADER_START], "little")
    return {
        name: np.ndarray(about["shape"], _TYPES[about["dtype"]], data, start + about["data_offsets"][0])
        for name, about in json.loads(data[_HEADER_START:start]).items()
        if name != "__metadata__"
    }


def loads(data: bytes | mmap.mmap) -> Arrays:
    try:
        arrays = views(data)
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
        raise ChecksumError from error
    if arrays.pop(_CHECKSUM, np.empty(0)).tolist() != [_checksum(arrays)]:
        raise ChecksumError
    return arrays


def _checksum(arrays: Arrays) -> int:
    total = 0
    for name, values in sorted(arrays.items()):
        total = zlib.crc32(values.ravel().data, zlib.crc32(f"{name}{values.dtype}{values.shape}".encode(), total))
    return total
