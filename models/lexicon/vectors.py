"""Pretrained word vectors: the token vectors inside WordLlama's wheel, averaged over a text's tokens."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from models.lexicon.checked_arrays import views
from models.loading import map_file

WIDTH = 256
Vectors = NDArray[np.float32]


@cache
def _load() -> tuple[Tokenizer, NDArray[np.float16]]:
    # WordLlama's own loader configures the root logger and may go to the network, so we open its files.
    package = find_spec("wordllama")
    assert package
    folder = Path(str(package.origin)).parent
    tokenizer = Tokenizer.from_file(str(folder / "tokenizers/l2_supercat_tokenizer_config.json"))
    return tokenizer, views(map_file(folder / "weights/l2_supercat_256.safetensors"))["embedding.weight"]


def embed(texts: Sequence[str]) -> Vectors:
    """One unit vector for each word or text; zeros for an empty one."""
    tokenizer, table = _load()
    vectors = np.zeros((len(texts), WIDTH), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        table[tokenizer.encode(text, add_special_tokens=False).ids].sum(axis=0, dtype=np.float32, out=vector)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors
