"""What the network is told about answers, from which it makes their vectors."""

import zlib
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from models.difficulty.pieces import SPELLING_PIECES, Splitter

WIDTH = 256  # of the vector of an answer or a clue
SHAPES = 1024
NO_MEMORY = -1
Array = TypeVar("Array")  # numpy's, or torch's in training


class AnswerInputs(NamedTuple, Generic[Array]):
    """A row for each answer."""

    spelling: Array  # [answers, SPELLING_PIECES]
    gloss: Array  # [answers, GLOSS_PIECES]
    endings: Array  # [answers, 4]: rows of `Network.shapes`, which tell number, tense and the count of words
    memory: Array  # [answers]: a row of `Network.memories`, or NO_MEMORY


def describe_answers(
    splitter: Splitter, spellings: list[str], gloss: NDArray[np.int32], memory: ArrayLike
) -> AnswerInputs[NDArray[Any]]:
    shapes = [[zlib.crc32(shape.encode()) % SHAPES for shape in _shapes(spelling)] for spelling in spellings]
    pieces = splitter.split(spellings, SPELLING_PIECES)
    return AnswerInputs(pieces, gloss, np.array(shapes, np.int64).reshape(-1, 4), np.asarray(memory, np.int64))


def _shapes(spelling: str) -> tuple[str, ...]:
    first, *others = spelling.split(" ")
    return f"-{spelling[-1:]}", f"-{spelling[-2:]}", f"-{spelling[-3:]}", f"{first[-1:]} {min(len(others), 3)}"
