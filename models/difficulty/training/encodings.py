"""The encoder's output for each clue, made once for a stage that leaves the encoder as it is."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import torch
from boltons.iterutils import chunked
from numpy.typing import NDArray
from torch import Tensor

from models.api import OnProgress, Progress
from models.difficulty.encoder import Encoder
from models.difficulty.network import Network
from models.lexicon import checked_arrays
from models.runtime.prepared import version_of

_BATCH, _CLUES_IN_A_FILE = 128, 8192


@torch.no_grad()
def encode_all(clues: Tensor, network: Network, encoder: Encoder, scratch: Path, on_progress: OnProgress) -> Tensor:
    """[clues, pieces] to [clues, encoder width]. What is done is kept in `scratch`, so a rerun does only the rest."""
    folder = (
        scratch / f"encoded-{version_of(*(each.detach().numpy().tobytes() for each in network.adapters.parameters()))}"
    )
    known: dict[bytes, NDArray[np.float16]] = {}
    for path in folder.glob("*"):
        with suppress(checked_arrays.ChecksumError):
            stored = checked_arrays.loads(path.read_bytes())
            known |= zip(map(bytes, stored["clues"]), stored["encoded"], strict=True)
    rows = {bytes(pieces): row for row, pieces in enumerate(clues.numpy())}
    for part in chunked([row for key, row in rows.items() if key not in known], _CLUES_IN_A_FILE):
        on_progress(Progress("Encoding the clues", len(known.keys() & rows.keys()), len(rows)))
        encoded = torch.cat([encoder.encode(clues[batch], network.adapters) for batch in chunked(part, _BATCH)])
        stored = {"clues": clues[part].numpy(), "encoded": encoded.half().numpy()}
        checked_arrays.write(folder / version_of(stored["clues"].tobytes()), stored)
        known |= zip(map(bytes, stored["clues"]), stored["encoded"], strict=True)
    return torch.from_numpy(np.stack([known[bytes(pieces)] for pieces in clues.numpy()]))
