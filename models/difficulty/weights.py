"""The weights file: everything fitted, in one safetensors file."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.api import ModelError, Workspace
from models.difficulty.pieces import fingerprint
from models.lexicon import checked_arrays
from models.lexicon.documents import Arrays, Floats

FORMAT = 4
SHIPPED = Path(__file__).with_name("weights.safetensors")
_TABLES = ("pieces", "memories")  # nine tenths of the numbers, stored in four bits each
_STEP = 0.335  # of the 16 levels, in standard deviations: the least squared error for normal values


@dataclass(frozen=True)
class Weights:
    network: Arrays  # as `shrink` leaves it
    mixer: Arrays
    scales: Arrays
    vocabulary: Arrays
    encoder: int  # the fingerprint of the pretrained model that they adapt
    format: int = FORMAT
    # From format 3 on:
    reader: Arrays = field(default_factory=dict)  # the language model's adapters
    rereading: Arrays = field(default_factory=dict)  # the weights for rescoring, plausibility and thorough hardness

    def require_encoder(self, folder: Path) -> None:
        if fingerprint(folder) != self.encoder:
            raise ModelError(
                f"The difficulty model's weights were not trained with the encoder in {folder}. "
                "Unset FIVEBY_ENCODER_MODEL, or run `fiveby train difficulty` with this encoder."
            )


def local_path(workspace: Workspace) -> Path:
    return workspace.home / "difficulty" / SHIPPED.name


def locate(workspace: Workspace) -> Path:
    """Weights that the user trained take the shipped ones' place."""
    return local if (local := local_path(workspace)).exists() else SHIPPED


def read(path: Path) -> Weights:
    fix = "Reinstall fiveby." if path == SHIPPED else "Delete the file to use the shipped ones, or train again."
    try:
        arrays = checked_arrays.mapped(path)
        version = int(arrays["format"][0])
    except (FileNotFoundError, KeyError, checked_arrays.ChecksumError):
        raise ModelError(f"The difficulty model's weights in {path} are missing or damaged. {fix}") from None
    if version > FORMAT:
        raise ModelError(f"The difficulty model's weights in {path} are from a newer release. {fix}")

    def part(name: str) -> Arrays:
        return {key.removeprefix(f"{name}."): values for key, values in arrays.items() if key.startswith(f"{name}.")}

    encoder = int(arrays["encoder"][0])
    first_parts = part("network"), part("mixer"), part("scales"), part("vocabulary")
    return Weights(*first_parts, encoder, version, part("reader"), part("rereading"))


def write(path: Path, weights: Weights) -> None:
    parts = {name: arrays for name, arrays in vars(weights).items() if isinstance(arrays, dict)}
    flat = {f"{name}.{key}": values for name, arrays in parts.items() for key, values in arrays.items()}
    checked_arrays.write(path, flat | {"format": np.array([weights.format]), "encoder": np.array([weights.encoder])})


def shrink(network: Arrays) -> Arrays:
    small = {name: values.astype(np.float16) for name, values in network.items() if name not in _TABLES}
    for name in _TABLES:
        steps = np.sqrt(np.mean(network[name] ** 2, 1, keepdims=True)) * _STEP
        levels = np.floor(network[name] / np.maximum(steps, 1e-12) + 8).clip(0, 15).astype(np.uint8)
        small |= {name: levels[:, 0::2] << 4 | levels[:, 1::2], f"{name}_steps": steps.astype(np.float16)}
    return small


def expand(small: Arrays) -> Arrays:
    return expand_layers(small) | {name: expand_rows(small, name, np.arange(len(small[name]))) for name in _TABLES}


def expand_layers(small: Arrays) -> Arrays:
    """All of a shrunk network but its tables."""
    return {name: values.astype(np.float32) for name, values in small.items() if not name.startswith(_TABLES)}


def expand_rows(small: Arrays, table: str, rows: NDArray[np.integer]) -> Floats:
    pairs = small[table][rows]
    levels = np.stack([pairs >> 4, pairs & 15], 2).reshape(len(rows), -1)
    return np.asarray((levels - np.float32(7.5)) * small[f"{table}_steps"][rows].astype(np.float32), np.float32)
