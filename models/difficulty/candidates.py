"""The candidate answers of one length, with their vectors, features and search indexes.

They come from the word list, the training answers, the clue bank and the corpus.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import torch
from numpy.typing import NDArray

from models.bank.entries import BankEntry
from models.difficulty.glossary import Page
from models.difficulty.network import NO_MEMORY, WIDTH, Answers, Network
from models.difficulty.pieces import GLOSS_PIECES, Splitter
from models.difficulty.vocabulary import USE_COUNTS, Vocabulary
from models.lexicon.corpus import Published
from models.lexicon.documents import Documents, Floats, clue_terms
from models.lexicon.spelling import spell
from models.matrices import fastest_dtype

TRAITS = 11
FAMILIARITY, ZIPF, MINI_USES = 0, 1, 3  # columns of `CandidateSet.traits`
_USUAL_CORPUS = 1_000_000  # clues; counts from a larger one are scaled down to it


@dataclass(frozen=True)
class CandidateSet:
    answers: list[str]
    rows: dict[str, int]
    letters: NDArray[np.uint8]  # [length, answers]
    vectors: torch.Tensor  # [answers, WIDTH]
    traits: Floats  # [answers, TRAITS]: what makes a word likely, whatever the clue
    entries: Documents
    clues: Documents
    banked: Documents = field(default_factory=lambda: Documents.index([]))  # the clue bank's clues
    spellings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class CandidateBuilder:
    network: Network
    splitter: Splitter
    vocabulary: Vocabulary

    def build(
        self, length: int, page: Page, published: Published, corpus_clues: int, bank: Sequence[BankEntry] = ()
    ) -> CandidateSet:
        taught = self.vocabulary.rows_by_length[length]
        spellings = dict(zip(page.answers, page.spellings, strict=True))  # first, as its index refers to these rows
        spellings |= {answer: self.vocabulary.spellings[row] for answer, row in taught.items()}
        for entry in bank:
            spellings.setdefault(entry.answer, entry.plain_spelling)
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
        scores = np.zeros(len(rows), np.float32)
        scores[[rows[entry.answer] for entry in bank]] = [entry.score for entry in bank]
        banked = ((rows[entry.answer], clue_terms(clue), 1) for entry in bank for clue in entry.clues.values())

        written, gloss = list(spellings.values()), np.pad(page.gloss, ((0, extra), (0, 0)))
        return CandidateSet(
            answers=list(rows),
            rows=rows,
            letters=np.frombuffer("".join(rows).encode(), np.uint8).reshape(-1, length).T.copy(),
            vectors=self._vectors(written, gloss, memory),
            traits=_traits(written, uses, np.pad(page.zipf, (0, extra)), gloss, memory, scores),
            entries=page.entries,
            clues=clues,
            banked=Documents.index(banked),
            spellings=written,
        )

    def unlisted(self, answer: str) -> tuple[torch.Tensor, Floats]:
        """The vector and traits of an answer that is on no list."""
        written, gloss, memory = [spell(answer)], np.zeros((1, GLOSS_PIECES), np.int32), np.array([NO_MEMORY])
        unused = np.zeros((1, USE_COUNTS), np.float32)
        traits = _traits(written, unused, unused[:, 0], gloss, memory, unused[:, 0])
        return self._vectors(written, gloss, memory)[0], traits[0]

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
    spellings: list[str],
    uses: Floats,
    zipf: Floats,
    gloss: NDArray[np.int32],
    memory: NDArray[np.int64],
    scores: Floats,
) -> Floats:
    ever, modern, minis, recent = np.log1p(uses.T)
    columns = {
        "uses in all puzzles": ever,
        "frequency in English": zipf,
        "uses in modern puzzles": modern,
        "uses in Minis": minis,
        "ever an answer": ever > 0,
        "a known English word": zipf > 0,
        "in the dictionary": gloss[:, 0] > 0,
        "has a memory": memory != NO_MEMORY,
        "a phrase": [" " in spelling for spelling in spellings],
        "uses in recent puzzles": recent,
        "score in the bank": np.sqrt(scores),
    }
    return np.array(list(columns.values()), np.float32).T.copy()
