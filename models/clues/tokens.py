"""What the language model is given, in training and in use: a text's tokens, and the "style" of clue that is wanted."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from models.api.clues import Kind, Level

START, END = 0, 1  # T5's own token numbers
MAX_PROMPT_TOKENS = 72
WRITTEN_KINDS = (Kind.DEFINITION, Kind.SYNONYM, Kind.EXAMPLE)  # blanks come from the dictionary alone


def style(kind: Kind, level: Level) -> list[float]:
    return [float(kind is other) for other in WRITTEN_KINDS] + [float(level is other) for other in Level]


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def of(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def text(self, ids: Sequence[int]) -> str:
        text: str = self._tokenizer.decode(list(ids))
        return text

    def word_begun_by(self, token: int) -> str:
        """Empty if the token goes on with a word."""
        piece: str = self._tokenizer.id_to_token(token) or ""
        return piece[1:] if piece.startswith("▁") else ""

    def end_to_end(self, prompts: Sequence[str]) -> NDArray[np.int64]:
        """[3, all their tokens]: each token, the prompt that it belongs to, and its position there."""
        cut = ([*self.of(prompt)[:MAX_PROMPT_TOKENS], END] for prompt in prompts)
        rows = [(token, owner, at) for owner, ids in enumerate(cut) for at, token in enumerate(ids)]
        return np.array(rows, np.int64).T.copy()

    def cased(self, spelling: str) -> str:
        """The model knows a word best in the case that takes the fewest tokens: "table", "Paris", "NASA"."""
        return min(spelling.lower(), spelling.title(), spelling.upper(), key=lambda text: len(self.of(text)))
