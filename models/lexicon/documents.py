"""A TF-IDF index over short documents that each have one answer: dictionary entries, or known clues.

Only answers of one length are ever compared, so an index covers one length.
"""

import hashlib
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.lexicon.answers import without_accents

Floats = NDArray[np.float32]
Arrays = dict[str, NDArray[Any]]

# A term is a hash whose two lowest bits give its kind.
WORD, STOP_WORD, PAIR, WHOLE_CLUE = range(4)
_KIND_WEIGHTS = np.array([1.0, 0.6, 0.6, 0.0], np.float32)
_HASH_MASK = (1 << 60) - 1
_PRIME = 1_000_000_007
_TOKEN = re.compile(r"[a-z0-9]+|_+|\?$")
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|es|ed|(?<!s)s|e|y)$")
_STOP_WORDS = re.compile(r"_|\?|a|an|the|of|to|in|on|at|for|with|and|or|as|by|is|it|that|eg|say|perhaps|maybe")


def words_of(text: str) -> list[str]:
    """Lower-case words with no accents. A blank and a closing question mark count as words."""
    plain = without_accents(text).lower().replace("'", "").replace("’", "").replace(".", "")
    return ["_" if word[0] == "_" else word for word in _TOKEN.findall(plain)]


@lru_cache(maxsize=200_000)
def _hashes(word: str) -> tuple[int, int]:
    """The term for a word's stem, and a hash of the word as written."""
    stem, written = (
        int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest()) for text in (_ENDING.sub("", word), word)
    )
    return stem << 2 | (STOP_WORD if _STOP_WORDS.fullmatch(word) else WORD), written


def word_terms(text: str) -> set[int]:
    return {_hashes(word)[0] for word in words_of(text)}


def clue_terms(text: str) -> set[int]:
    """The words, the pairs of neighbouring words, and the clue as a whole."""
    terms, whole = [], 0
    for word in words_of(text):
        term, written = _hashes(word)
        terms.append(term)
        whole = (whole * _PRIME + written) & _HASH_MASK
    pairs = (((first * _PRIME + second) & _HASH_MASK) << 2 | PAIR for first, second in pairwise(terms))
    return {*terms, *pairs, whole << 2 | WHOLE_CLUE} if terms else set()


def pack_texts(texts: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(f"{text}\n" for text in texts).encode(), np.uint8)


def unpack_texts(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


@dataclass(frozen=True)
class Matches:
    """How the documents of each answer match one clue. Every array has an element for each answer."""

    holding: Floats  # documents that hold all of the clue's words: Efron's i
    exact: Floats  # documents that are this very clue
    nearest: Floats  # the best TF-IDF cosine
    near: Floats  # a soft count of close documents
    covered: Floats  # the largest share of the clue's words, by rarity, in one document
    spread: Floats  # the same in all its documents together, a word counting for more as it recurs


@dataclass(frozen=True)
class Documents:
    answer: NDArray[np.int32]  # [documents]: a place in the owner's list of answers
    copies: Floats  # [documents]
    norms: Floats  # [documents]
    terms: NDArray[np.int64]  # sorted
    starts: NDArray[np.int64]  # [terms + 1]: where each term's postings begin
    postings: NDArray[np.int32]  # documents

    @classmethod
    def index(cls, documents: Iterable[tuple[int, set[int], int]]) -> "Documents":
        """From each document's answer, terms and number of copies."""
        answers, copies, sizes, flat = array("i"), array("f"), array("i"), array("q")
        for answer, terms, count in documents:
            answers.append(answer)
            copies.append(count)
            sizes.append(len(terms))
            flat.extend(terms)
        held = np.asarray(flat)
        order = held.argsort(kind="stable")
        postings = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[order]
        distinct, counts = np.unique(held[order], return_counts=True)
        weights = np.repeat(_weights(distinct, counts, len(sizes)) ** 2, counts)
        norms = np.sqrt(np.bincount(postings, weights, len(sizes)), dtype=np.float32, casting="same_kind")
        starts = np.concatenate([[0], counts.cumsum()])
        return cls(np.asarray(answers), np.asarray(copies), norms, distinct, starts, postings)

    def of_answers(self, places: Mapping[int, int]) -> Iterator[tuple[int, set[int], int]]:
        """Some answers' documents, as `index` takes them. `places` gives each of those answers a new number."""
        wanted = np.isin(self.answer, list(places))[self.postings]
        documents, terms = self.postings[wanted], np.repeat(self.terms, np.diff(self.starts))[wanted]
        order = documents.argsort(kind="stable")
        distinct, firsts = np.unique(documents[order], return_index=True)
        for document, held in zip(distinct, np.split(terms[order], firsts)[1:], strict=True):
            yield places[int(self.answer[document])], set(held.tolist()), int(self.copies[document])

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str = "") -> "Documents":
        return cls(*(arrays[prefix + field.name] for field in fields(cls)))

    def as_arrays(self, prefix: str = "") -> Arrays:
        return {prefix + name: values for name, values in vars(self).items()}

    def match(self, clue: set[int], answers: int, *, unseen: bool = False) -> Matches:
        """If `unseen`, the documents that are this very clue are left out."""
        found = Matches(*np.zeros((len(fields(Matches)), answers), np.float32))
        if not clue or not len(self.terms):
            return found
        terms = np.array(sorted(clue))
        places = self.terms.searchsorted(terms).clip(max=len(self.terms) - 1)
        starts = self.starts[places]
        counts = (self.starts[places + 1] - starts) * (self.terms[places] == terms)
        weights, kinds = _weights(terms, counts, len(self.answer)), terms & 3
        needed = kinds == (WORD if (kinds == WORD).any() else STOP_WORD)
        shares = weights * needed / (weights @ needed)

        overlap, coverage = np.zeros((2, len(self.answer)), np.float32)
        whole = (kinds == WHOLE_CLUE).argmax()
        left_out = self.postings[starts[whole] :][: counts[whole] if unseen and kinds[whole] == WHOLE_CLUE else 0]
        for start, count, weight, share, kind in zip(starts, counts, weights, shares, kinds, strict=True):
            documents = self.postings[start : start + count]
            if len(left_out):
                documents = documents[~np.isin(documents, left_out)]
            if kind == WHOLE_CLUE:
                np.add.at(found.exact, self.answer[documents], self.copies[documents])
            elif count:
                np.add.at(overlap, documents, weight**2)
            if count and share:
                np.add.at(coverage, documents, share)
                owners = self.answer[documents]
                found.spread[owners] += share * np.log1p(np.bincount(owners)[owners])  # a repeated index adds once

        hits = np.flatnonzero(coverage > 0)
        owners, copies = self.answer[hits], self.copies[hits]
        cosines = overlap[hits] / (self.norms[hits] * np.linalg.norm(weights))
        np.add.at(found.holding, owners, copies * (coverage[hits] > 1 - shares[needed].min() / 2))
        np.add.at(found.near, owners, np.sqrt(copies) * cosines * cosines * cosines)
        np.maximum.at(found.nearest, owners, cosines)
        np.maximum.at(found.covered, owners, coverage[hits])
        return found


def _weights(terms: NDArray[np.int64], counts: NDArray[np.int64], documents: int) -> Floats:
    rarity = np.log((documents + 2) / (counts + 1))
    return np.asarray(rarity * _KIND_WEIGHTS[terms & 3], np.float32)
