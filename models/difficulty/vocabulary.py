"""The answers that the network was trained on, and how often each was used. Many are in no dictionary."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.lexicon.answers import grid_form
from models.lexicon.documents import Arrays, Floats, pack_texts, unpack_texts

USE_COUNTS = 4


@dataclass(frozen=True)
class Vocabulary:
    spellings: list[str]  # first those that have a memory
    uses: Floats  # [answers, USE_COUNTS]: distinct clues in all puzzles, modern ones, Minis, and all since 2015
    memories: int  # how many of the first answers have a row in `Network.memories`

    @cached_property
    def rows_by_length(self) -> dict[int, dict[str, int]]:
        rows: dict[int, dict[str, int]] = defaultdict(dict)
        for row, answer in enumerate(map(grid_form, self.spellings)):
            rows[len(answer)][answer] = row
        return rows

    def rows_of(self, answers: Iterable[str]) -> dict[str, int]:
        """Those that it lacks are left out."""
        return {answer: row for answer in answers if (row := self.rows_by_length[len(answer)].get(answer)) is not None}

    def as_arrays(self) -> Arrays:
        parts = {"spellings": pack_texts(self.spellings), "uses": self.uses.T.clip(max=65_535).astype("<u2")}
        return {name: np.frombuffer(zlib.compress(values.tobytes(), 9), np.uint8) for name, values in parts.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, memories: int) -> "Vocabulary":
        spellings, uses = (zlib.decompress(arrays[name].tobytes()) for name in ("spellings", "uses"))
        written = unpack_texts(np.frombuffer(spellings, np.uint8))
        counts = np.frombuffer(uses, "<u2").reshape(-1, len(written)).T.astype(np.float32)
        missing = USE_COUNTS - counts.shape[1]  # weights before format 3 lack the last count
        return cls(written, np.pad(counts, ((0, 0), (0, missing))), memories)
