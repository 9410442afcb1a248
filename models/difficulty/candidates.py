"""The candidate answers of one length, with their vectors, features and search indexes.

They come from the word list, the training answers, the clue bank and the corpus. One more set holds the familiar words
of every length, among which to look for what a clue plainly means.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.bank.entries import BankEntry
from models.difficulty.answer_inputs import NO_MEMORY, WIDTH, describe_answers
from models.difficulty.glossary import Glossary
from models.difficulty.networks import Halves, Networks
from models.difficulty.pieces import GLOSS_PIECES
from models.difficulty.vocabulary import USE_COUNTS, Vocabulary
from models.lexicon import checked_arrays
from models.lexicon.corpus import Corpus
from models.lexicon.documents import Arrays, Documents, Floats, clue_terms, pack_texts, unpack_texts
from models.loading import return_free_memory
from models.runtime.prepared import remove_old_versions

ANY_LENGTH = 0
TRAITS = 11
FAMILIARITY, ZIPF, MINI_USES, IN_DICTIONARY, PHRASE, BANK_SCORE = 0, 1, 3, 6, 8, 10  # columns of `CandidateSet.traits`
_USUAL_CORPUS = 1_000_000  # clues; counts from a larger one are scaled down to it
_WORDS_AT_ONCE = 256


@dataclass(frozen=True)
class CandidateSet:
    answers: list[str]
    spellings: list[str]
    letters: NDArray[np.uint8]  # [length, answers]
    vectors: Halves  # [answers, WIDTH]
    traits: Floats  # [answers, TRAITS]: what makes a word likely, whatever the clue
    entries: Documents  # the dictionary's
    clues: Documents  # the corpus's
    banked: Documents  # the clue bank's

    @cached_property
    def rows(self) -> dict[str, int]:
        return {answer: row for row, answer in enumerate(self.answers)}

    def as_arrays(self) -> Arrays:
        """The dictionary's entries for one length are left out, since the glossary stores them."""
        texts = {"answers": pack_texts(self.answers), "spellings": pack_texts(self.spellings)}
        numbers: Arrays = {"letters": self.letters, "vectors": self.vectors, "traits": self.traits}
        entries = self.entries.as_arrays("entries.") if len(self.letters) == ANY_LENGTH else {}
        return texts | numbers | entries | self.clues.as_arrays("clues.") | self.banked.as_arrays("banked.")

    @classmethod
    def from_arrays(cls, arrays: Arrays, entries: Documents) -> "CandidateSet":
        answers, spellings = unpack_texts(arrays["answers"]), unpack_texts(arrays["spellings"])
        clues, banked = Documents.from_arrays(arrays, "clues."), Documents.from_arrays(arrays, "banked.")
        letters = arrays["letters"].copy()  # a rating keeps these, and they would keep the whole file mapped
        return cls(answers, spellings, letters, arrays["vectors"], arrays["traits"], entries, clues, banked)


@dataclass(frozen=True)
class CandidateSource:
    networks: Networks
    vocabulary: Callable[[], Vocabulary]  # called only when a set must be built
    glossary: Glossary
    corpus: Corpus
    bank: Mapping[str, BankEntry]
    spell: Callable[[str], str]
    folder: Path | None = None  # where built sets are kept. Its name must change when any of the above does
    any_length_folder: Path | None = (
        None  # that set is slow to build and owes nothing to the corpus, so it is kept apart
    )

    def load(self, length: int) -> CandidateSet:
        """Building a set takes up to a second or two. Mapping a stored one takes a few hundredths."""
        if (path := self._path(length)) is None:
            return self._build(length)
        with suppress(FileNotFoundError, checked_arrays.ChecksumError):
            arrays = checked_arrays.mapped(path)
            entries = (
                Documents.from_arrays(arrays, "entries.")
                if length == ANY_LENGTH
                else self.glossary.page(length).entries
            )
            return CandidateSet.from_arrays(arrays, entries)
        built = self._build(length)
        with suppress(OSError):  # on a full or read-only disk, the next process builds it again
            checked_arrays.write(path, built.as_arrays())
            remove_old_versions(path.parents[1])
        return_free_memory()
        return built

    def is_stored(self, length: int) -> bool:
        return (path := self._path(length)) is not None and path.exists()

    def _path(self, length: int) -> Path | None:
        folder = self.any_length_folder if length == ANY_LENGTH else self.folder
        return folder and folder / str(length)

    def _build(self, length: int) -> CandidateSet:
        published, vocabulary, corpus_clues = (
            self.corpus.published(length),
            self.vocabulary(),
            self.corpus.status().clues,
        )
        bank = [self.bank[answer] for answer in self.bank if length in (len(answer), ANY_LENGTH)]
        if length == ANY_LENGTH:
            page = self.glossary.familiar(banked_answers := {entry.answer for entry in bank})
            taught = vocabulary.rows_of(sorted(banked_answers.union(page.answers)))
        else:
            page, taught = self.glossary.page(length), vocabulary.rows_by_length[length]
        spellings = dict(zip(page.answers, page.spellings, strict=True))  # first, as its index refers to these rows
        spellings |= {answer: vocabulary.spellings[row] for answer, row in taught.items()}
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
        uses[here] = vocabulary.uses[there]
        memory[here] = np.where(there < vocabulary.memories, there, NO_MEMORY)
        in_corpus = np.bincount(clues.answer, minlength=len(rows)) * _USUAL_CORPUS / max(corpus_clues, _USUAL_CORPUS)
        uses[:, 0] = np.maximum(uses[:, 0], in_corpus)
        scores = np.zeros(len(rows), np.float32)
        scores[[rows[entry.answer] for entry in bank]] = [entry.score for entry in bank]
        banked = ((rows[entry.answer], clue_terms(clue), 1) for entry in bank for _, clue in entry.every_clue)

        written, gloss = list(spellings.values()), np.pad(page.gloss, ((0, extra), (0, 0)))
        # The web runs some names together, as in "taylorswift". The network learnt that, but the reader needs spaces.
        spaced = {entry.answer: entry.plain_spelling for entry in bank if not gloss[rows[entry.answer], 0]}
        return CandidateSet(
            answers=list(rows),
            spellings=list((spellings | spaced).values()),
            letters=np.frombuffer("".join(rows).encode() if length else b"", np.uint8)
            .reshape(len(rows), length)
            .T.copy(),
            vectors=self._vectors(written, gloss, memory),
            traits=_traits(written, uses, np.pad(page.zipf, (0, extra)), gloss, memory, scores),
            entries=page.entries,
            clues=clues,
            banked=Documents.index(banked),
        )

    def unlisted(self, spelling: str) -> tuple[Halves, Floats]:
        """The vector and traits of an answer that is on no list."""
        written, gloss, memory = [spelling], np.zeros((1, GLOSS_PIECES), np.int32), np.array([NO_MEMORY])
        unused = np.zeros((1, USE_COUNTS), np.float32)
        traits = _traits(written, unused, unused[:, 0], gloss, memory, unused[:, 0])
        return self._vectors(written, gloss, memory)[0], traits[0]

    def _vectors(self, spellings: list[str], gloss: NDArray[np.int32], memory: NDArray[np.int64]) -> Halves:
        vectors, splitter = np.empty((len(spellings), WIDTH), np.float16), self.networks.splitter
        for first in range(0, len(spellings), _WORDS_AT_ONCE):
            part = slice(first, first + _WORDS_AT_ONCE)
            described = describe_answers(splitter, spellings[part], gloss[part], memory[part])
            vectors[part] = self.networks.answers(described)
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
