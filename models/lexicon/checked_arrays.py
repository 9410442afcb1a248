"""Saving and loading named arrays with a checksum, since safetensors does not notice damaged values."""

import zlib
from pathlib import Path

import numpy as np
import safetensors.numpy
from boltons.fileutils import atomic_save
from safetensors import SafetensorError

from models.lexicon.documents import Arrays

_CHECKSUM = "checksum"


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


def loads(data: bytes) -> Arrays:
    try:
        arrays = safetensors.numpy.load(data)
    except (SafetensorError, KeyError, ValueError) as error:
        raise ChecksumError from error
    if arrays.pop(_CHECKSUM, np.empty(0)).tolist() != [_checksum(arrays)]:
        raise ChecksumError
    return arrays


def _checksum(arrays: Arrays) -> int:
    total = 0
    for name, values in sorted(arrays.items()):
        total = zlib.crc32(values.ravel().data, zlib.crc32(f"{name}{values.dtype}{values.shape}".encode(), total))
    return total
