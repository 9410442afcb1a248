"""The dictionary: what an answer can mean, however it is spaced or inflected."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, KeysView
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from models.api import Workspace
from models.lexicon.inflection import Form, forms_of, inflect, possible_lemmas
from models.lexicon.wordnet import Link, Pos, Synset, WordNet, locate

_NOT_IN_A_GRID = re.compile(r"[^a-z0-9]")
_PARTICLES = ("up", "on", "in", "to", "at", "out", "off", "for", "by", "over", "down", "away", "back", "into", "upon")


def letters(text: str) -> str:
    """Text as a grid holds it, in lower case: "Add to" is "addto", and "café" is "cafe"."""
    return _NOT_IN_A_GRID.sub("", text.lower() if text.isascii() else unicodedata.normalize("NFKD", text.casefold()))


@dataclass(frozen=True, slots=True)
class Sense:
    """One reading of an answer."""

    written: str  # the answer with its spaces and capitals: "adds to"
    lemma: str  # "add to"
    form: Form
    synset: Synset
    rank: int  # among the lemma's senses in this part of speech; 0 is the commonest
    count: int  # how often WordNet's tagged texts use the lemma in this sense

    @property
    def pos(self) -> Pos:
        return self.synset.pos

    @property
    def synonyms(self) -> list[str]:
        """The synset's other words, inflected as the answer is."""
        return [inflect(word, self.pos, self.form) for word in self.synset.words if word != self.lemma]


class Dictionary:
    def __init__(self, folder: Path) -> None:
        self._wordnet = WordNet(folder)

    def headwords(self) -> KeysView[str]:
        """The letters of every lemma."""
        return self._index.keys()

    def senses(self, answer: str) -> list[Sense]:
        """Every reading of an answer: as a headword first, then as an inflected form."""
        key = letters(answer)
        found = list(self._headword_senses(key))
        for lemma in dict.fromkeys(self._possible_lemmas(key)):
            for sense in self._headword_senses(lemma):
                forms = {form: text for form, text in forms_of(sense.lemma, sense.pos) if letters(text) == key}
                found += [Sense(t, sense.lemma, f, sense.synset, sense.rank, sense.count) for f, t in forms.items()]
        return found

    def related(self, synset: Synset, *links: Link, word: str | None = None) -> list[Synset]:
        """The synsets that `links` lead to. With `word`, links that belong to the synset's other words are left out."""
        return [
            self._wordnet.synset(pointer.pos, pointer.offset)
            for pointer in synset.pointers
            if pointer.symbol in links and (not word or not pointer.word or synset.words[pointer.word - 1] == word)
        ]

    def phrases_with(self, word: str) -> list[str]:
        """The headwords of several words that contain this one, in lower case."""
        return self._phrases.get(word.lower(), [])

    def _headword_senses(self, key: str) -> Iterator[Sense]:
        for pos, line in self._index.get(key, ()):
            lemma = line[: line.index(" ")]
            for rank, offset in enumerate(WordNet.offsets(line)):
                synset = self._wordnet.synset(pos, offset)
                plain = lemma.replace("_", " ")
                written = next((word for word in synset.words if word.lower() == plain), plain)
                yield Sense(written, written, Form.BASE, synset, rank, self._counts.get((lemma, pos, rank + 1), 0))

    def _possible_lemmas(self, key: str) -> Iterator[str]:
        for tail in ("", *_PARTICLES):
            if key.endswith(tail):
                head = key.removesuffix(tail)
                yield from (lemma + tail for lemma in (*self._irregular.get(head, ()), *possible_lemmas(head)))

    @cached_property
    def _index(self) -> dict[str, tuple[tuple[Pos, str], ...]]:
        index: dict[str, tuple[tuple[Pos, str], ...]] = {}
        for pos in Pos:
            for line in self._wordnet.index(pos):
                key = letters(line.partition(" ")[0])
                index[key] = (*index.get(key, ()), (pos, line))
        return index

    @cached_property
    def _irregular(self) -> dict[str, list[str]]:
        lemmas_by_form: dict[str, list[str]] = defaultdict(list)
        for pos in Pos:
            for form, lemmas in self._wordnet.irregular_forms(pos):
                lemmas_by_form[letters(form)] += [letters(lemma) for lemma in lemmas if lemma != form]
        return lemmas_by_form

    @cached_property
    def _counts(self) -> dict[tuple[str, Pos, int], int]:
        return self._wordnet.tag_counts()

    @cached_property
    def _phrases(self) -> dict[str, list[str]]:
        phrases = defaultdict(list)
        for lemma in dict.fromkeys(line.partition(" ")[0] for lines in self._index.values() for _, line in lines):
            if "_" in lemma:
                phrase = lemma.replace("_", " ")
                for word in phrase.split():
                    phrases[word].append(phrase)
        return phrases


def load(workspace: Workspace) -> Dictionary:
    """The dictionary, opened once for each process."""
    return _open(locate(workspace))


@cache
def _open(folder: Path) -> Dictionary:
    return Dictionary(folder)
