"""The tuned T5 as requests use it: converted graphs, run with one set of adapters.

The clue writer and the difficulty model's second reader both use it, and share the pretrained matrices.
Shapes are as in `t5`: N new tokens, and M tokens so far.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from models.api import Workspace
from models.clues import installation
from models.clues.tokens import Tokens
from models.lexicon.documents import Arrays, Floats
from models.loading import loaded_once, make_room
from models.runtime.graph import Graph


class LanguageModel:
    def __init__(self, workspace: Workspace, adapters: Arrays) -> None:
        folders = installation.base_model(workspace).locate(), installation.converted(workspace).get()
        self.tokens, self._encoder, self._decoder = _untuned(*folders)
        self._adapters: Arrays = {name: values.astype(np.float32) for name, values in adapters.items()}

    def read(self, prompts: Sequence[str]) -> "Decoding":
        ids, owners, positions = self.tokens.end_to_end(prompts)
        return Decoding(self._decoder, self._adapters, self.encode(ids, owners, positions), owners)

    def encode(self, ids: NDArray[np.int64], owners: NDArray[np.int64], positions: NDArray[np.int64]) -> list[Floats]:
        """The keys and then the values that each block of the decoder reads."""
        make_room()  # the encoder's mapped matrices take 100 MB, and a request needs them only for this step
        encoded = self._encoder.run(self._adapters, ids=ids, owners=owners, positions=positions)
        make_room()
        return encoded


class Decoding:
    """The decoder, with all that it has read: some prompts, and the tokens that it has been given so far."""

    def __init__(self, decoder: Graph, adapters: Arrays, prompts: list[Floats], owners: NDArray[np.int64]) -> None:
        self._decoder, self._owners = decoder, owners
        self._constant = adapters | {f"prompt{at}": each for at, each in enumerate(prompts)}
        self._past = [each[:, :0] for each in prompts]
        self.positions = np.empty(0, np.int64)  # (M,)

    def keep_only(self, tokens: NDArray[np.bool_]) -> None:
        """Forget the other tokens so far, which no later one will see. Each step copies and reads all that are kept."""
        self._past = [each.compress(tokens, axis=1) for each in self._past]
        self.positions = self.positions[tokens]

    def next_tokens(
        self, ids: ArrayLike, *, prompts: ArrayLike, positions: ArrayLike, visible: NDArray[np.bool_], styles: ArrayLike
    ) -> Floats:
        """Log probabilities (N, vocabulary) of what follows each new token.

        Each has a prompt, a position and a style. `visible` (N, M) says which tokens it sees, itself among them.
        """
        positions = np.asarray(positions, np.int64)
        self.positions = np.concatenate([self.positions, positions])
        log_probabilities, *self._past = self._decoder.run(
            self._constant,
            ids=np.asarray(ids, np.int64),
            styles_wanted=np.asarray(styles, np.float32),
            positions=positions,
            all_positions=self.positions,
            visible=visible,
            visible_prompt=np.asarray(prompts)[:, None] == self._owners,
            **{f"past{at}": each for at, each in enumerate(self._past)},
        )
        return log_probabilities


def likeliest_tokens(log_probabilities: Floats, count: int) -> list[int]:
    """Of one row, the likeliest first."""
    best = np.argpartition(log_probabilities, -count)[-count:]
    tokens: list[int] = best[np.argsort(-log_probabilities[best], kind="stable")].tolist()
    return tokens


@loaded_once
def _untuned(pretrained: Path, converted: Path) -> tuple[Tokens, Graph, Graph]:
    return Tokens(pretrained), Graph(converted / "encoder.onnx", repack=False), Graph(converted / "decoder.onnx")
