"""Finding the pretrained encoder's files, and cutting text into its tokens ("word pieces"). It needs no torch."""

import re
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from models.api import Workspace
from models.lexicon.hub import Pretrained

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CLUE_PIECES, SPELLING_PIECES, GLOSS_PIECES = 32, 8, 48
PAD = 0

_BLANK = re.compile(r"_{2,}")
_STRAIGHT = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "…": "..."})


def pretrained_encoder(workspace: Workspace) -> Pretrained:
    return Pretrained(workspace.encoder_model or DEFAULT_ENCODER, workspace.cache)


def locate_encoder(workspace: Workspace) -> Path:
    return pretrained_encoder(workspace).locate()


def fingerprint(folder: Path) -> int:
    """Tells one pretrained model from another, whatever its folder is called. 0 if it is not a BERT model."""
    with safe_open(folder / "model.safetensors", "numpy") as file:
        try:
            return zlib.crc32(file.get_tensor("embeddings.position_embeddings.weight").data)
        except (SafetensorError, TypeError):
            return 0


class Splitter:
    """Cuts text into the encoder's word pieces."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a clue that says [PAD] is only text
        self.start, self.end = self._tokenizer.encode("").ids

    def split(self, texts: list[str], width: int) -> NDArray[np.int32]:
        """[texts, width], cut or padded on the right."""
        pieces = np.full((len(texts), width), PAD, np.int32)
        for first in range(0, len(texts), 10_000):
            batch = [_BLANK.sub("_", text).translate(_STRAIGHT) for text in texts[first : first + 10_000]]
            for row, encoded in enumerate(self._tokenizer.encode_batch_fast(batch, add_special_tokens=False), first):
                ids = encoded.ids[:width]
                pieces[row, : len(ids)] = ids
        return pieces
