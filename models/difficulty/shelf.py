"""Everything known about the words of one length, from the word list, the training answers and the user's corpus."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import NDArray

from models.difficulty.glossary import Page
from models.difficulty.network import NO_MEMORY, WIDTH, Answers, Network
from models.difficulty.pieces import GLOSS_PIECES, Splitter
from models.difficulty.vocabulary import USE_COUNTS, Vocabulary
from models.lexicon.corpus import Published
from models.lexicon.documents import Documents, Floats
from models.lexicon.spelling import spell
from models.matrices import fastest_dtype

TRAITS = 9
FAMILIARITY, ZIPF = 0, 1  # places among the traits
_USUAL_CORPUS = 1_000_000  # clues; counts from a larger one are scaled down to it


@dataclass(frozen=True)
class Shelf:
    answers: list[str]
    rows: dict[str, int]
    letters: NDArray[np.uint8]  # [length, answers]
    vectors: torch.Tensor  # [answers, WIDTH]
    traits: Floats  # [answers, TRAITS]: what makes a word likely, whatever the clue
    entries: Documents
    clues: Documents


@dataclass(frozen=True)
class Shelver:
    network: Network
    splitter: Splitter
    vocabulary: Vocabulary

    def shelve(self, length: int, page: Page, published: Published, corpus_clues: int) -> Shelf:
        taught = self.vocabulary.rows_by_length[length]
        spellings = dict(zip(page.answers, page.spellings, strict=True))  # first, so that its entries' places hold
        spellings |= {answer: self.vocabulary.spellings[row] for answer, row in taught.items()}
        for answer, spelling in zip(published.answers, published.spellings, strict=True):
            spellings.setdefault(answer, spelling)
        rows = {answer: row for row, answer in enumerate(spellings)}
        extra = len(rows) - len(page.answers)

        places = np.array([rows[answer] for answer in published.answers], np.int32)
        clues = replace(published.clues, answer=places[published.clues.answer])
        uses, memory = np.zeros((len(rows), USE_COUNTS), np.float32), np.full(len(rows), NO_MEMORY)
        here, there = [rows[answer] for answer in taught], np.array(list(taught.values()), int)
        uses[here] = self.vocabulary.uses[there]
        memory[here] = np.where(there < self.vocabulary.memories, there, NO_MEMORY)
        in_corpus = np.bincount(clues.answer, minlength=len(rows)) * _USUAL_CORPUS / max(corpus_clues, _USUAL_CORPUS)
        uses[:, 0] = np.maximum(uses[:, 0], in_corpus)

        written, gloss = list(spellings.values()), np.pad(page.gloss, ((0, extra), (0, 0)))
        return Shelf(
            answers=list(rows),
            rows=rows,
            letters=np.frombuffer("".join(rows).encode(), np.uint8).reshape(-1, length).T.copy(),
            vectors=self._vectors(written, gloss, memory),
            traits=_traits(written, uses, np.pad(page.zipf, (0, extra)), gloss, memory),
            entries=page.entries,
            clues=clues,
        )

    def stranger(self, answer: str) -> tuple[torch.Tensor, Floats]:
        """The vector and traits of an answer that is on no list."""
        written, gloss, memory = [spell(answer)], np.zeros((1, GLOSS_PIECES), np.int32), np.array([NO_MEMORY])
        unused = np.zeros((1, USE_COUNTS), np.float32)
        return self._vectors(written, gloss, memory)[0], _traits(written, unused, unused[:, 0], gloss, memory)[0]

    @torch.no_grad()
    def _vectors(self, spellings: list[str], gloss: NDArray[np.int32], memory: NDArray[np.int64]) -> torch.Tensor:
        two_bytes = torch.bfloat16 if fastest_dtype() is torch.bfloat16 else torch.float16  # each query reads them all
        vectors = torch.empty(len(spellings), WIDTH, dtype=two_bytes)
        for first in range(0, len(spellings), 4096):
            part = slice(first, first + 4096)
            known = Answers.describe(self.splitter, spellings[part], torch.tensor(gloss[part]), memory[part].tolist())
            vectors[part] = self.network.answers(known)
        return vectors


def _traits(
    spellings: list[str], uses: Floats, zipf: Floats, gloss: NDArray[np.int32], memory: NDArray[np.int64]
) -> Floats:
    ever, modern, minis = np.log1p(uses.T)
    phrase = [" " in spelling for spelling in spellings]
    columns = ever, zipf, modern, minis, ever > 0, zipf > 0, gloss[:, 0] > 0, memory != NO_MEMORY, phrase
    return np.array(columns, np.float32).T.copy()
