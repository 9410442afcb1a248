"""The encoder, the network and the mixer as requests use them: converted graphs, run with one set of weights."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.api import Workspace
from models.difficulty import weights
from models.difficulty.answer_inputs import NO_MEMORY, WIDTH, AnswerInputs
from models.difficulty.pieces import CLUE_PIECES, PAD, Splitter, locate_encoder, pretrained_encoder
from models.lexicon.documents import Arrays, Floats
from models.loading import loaded_once
from models.runtime.conversion import conversion
from models.runtime.graph import Graph
from models.runtime.prepared import Prepared

Halves = NDArray[np.float16]
_GRAPHS = ("encode", "readings", "answers", "lateness", "sift", "mix")
_DEFINITIONS = ("difficulty.encoder", "difficulty.network", "difficulty.mixer", "difficulty.evidence")
_WORDS_AT_ONCE = 960  # so that their vectors stay in the processor's cache while they are widened and multiplied


def converted(workspace: Workspace) -> Prepared:
    return conversion(pretrained_encoder(workspace), "difficulty.convert", *_DEFINITIONS)


class Networks:
    def __init__(self, workspace: Workspace, network: Arrays, mixer: Arrays) -> None:
        """`network` is as `weights.shrink` leaves it. Of its two large tables, only the rows in use are expanded."""
        self.splitter, self._graphs = _pretrained(locate_encoder(workspace), converted(workspace).get())
        self.memories = len(network["memories"])
        self._shrunk, self._layers, self._mixer = network, weights.expand_layers(network), mixer

    @property
    def prior_strength(self) -> float:
        return float(np.exp(self._mixer["log_strength"]))

    def read(self, clues: list[str]) -> tuple[Floats, Floats]:
        """Each clue as the encoder gives it, [clues, encoder width], and its two readings, [clues, 2, WIDTH]."""
        pieces = self.splitter.split(clues, CLUE_PIECES)
        lengths = np.count_nonzero(pieces != PAD, axis=1)
        found: dict[int, Floats] = {}
        for length in set(lengths.tolist()):
            rows = np.flatnonzero(lengths == length)
            ends = (self.splitter.start, self.splitter.end)
            framed = np.pad(pieces[rows, :length].astype(np.int64), ((0, 0), (1, 1)), constant_values=ends)
            found |= dict(zip(rows.tolist(), self._run("encode", self._layers, framed=framed), strict=True))
        encoded = np.stack([found[row] for row in sorted(found)])
        table, renumbered = self._pieces_used(pieces)
        return encoded, self._run("readings", self._layers, pieces=table, clues=renumbered, encoded=encoded)

    def answers(self, answers: AnswerInputs[NDArray[Any]]) -> Floats:
        """[answers, WIDTH]"""
        table, renumbered = self._pieces_used(np.hstack([answers.spelling, answers.gloss]))
        spelling, gloss = np.hsplit(renumbered, [answers.spelling.shape[1]])
        memories = weights.expand_rows(self._shrunk, "memories", answers.memory.clip(min=0))
        memory = np.where(answers.memory == NO_MEMORY, NO_MEMORY, np.arange(len(memories)))
        inputs = AnswerInputs(spelling, gloss, answers.endings, memory)._asdict()
        return self._run("answers", self._layers, pieces=table, memories=memories, **inputs)

    def lateness(self, encoded: Floats, answer: Halves) -> float:
        """For one clue and one answer's vector."""
        answers = answer.astype(np.float32).reshape(1, WIDTH)
        return float(self._run("lateness", self._layers, encoded=encoded[None], answers=answers)[0])

    def sift(self, readings: Floats, vectors: Halves, traits: Floats) -> Floats:
        """[clues, words]"""
        scores = np.empty((len(readings), len(vectors)), np.float32)
        for first in range(0, len(vectors), _WORDS_AT_ONCE):
            part = slice(first, first + _WORDS_AT_ONCE)
            scores[:, part] = self._run(
                "sift", self._mixer, readings=readings, vectors=vectors[part], traits=traits[part]
            )
        return scores

    def mix(self, features: Floats, context: Floats) -> Floats:
        """[clues, SHORTLIST + 2]"""
        return self._run("mix", self._mixer, features=features, context=context)

    def _run(self, graph: str, trained: Arrays, **inputs: NDArray[Any]) -> Floats:
        return self._graphs[graph].run(trained, **inputs)[0]

    def _pieces_used(self, pieces: NDArray[np.int32]) -> tuple[Floats, NDArray[np.int32]]:
        """A table of just these pieces, and each one's row in it. Padding keeps its row."""
        used, rows = np.unique(np.append(pieces, PAD), return_inverse=True)
        return weights.expand_rows(self._shrunk, "pieces", used), rows[:-1].reshape(pieces.shape).astype(np.int32)


@loaded_once
def _pretrained(encoder: Path, graphs: Path) -> tuple[Splitter, dict[str, Graph]]:
    return Splitter(encoder), {name: Graph(graphs / f"{name}.onnx") for name in _GRAPHS}
