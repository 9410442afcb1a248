"""The dictionary: what an answer can mean, however it is spaced or inflected."""

import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, KeysView
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from models.api import Workspace
from models.lexicon import frequencies
from models.lexicon.frequencies import Frequencies
from models.lexicon.inflection import Form, Inflections, list_inflections, possible_lemmas
from models.lexicon.lookup import Lookup, write_lookup
from models.lexicon.wordnet import FILES, Link, Pos, Synset, WordNet, locate
from models.runtime.prepared import Prepared, code, run_program, version_of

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


class Dictionary:
    def __init__(self, wordnet: WordNet, tables: Path, frequencies: Frequencies) -> None:
        self._wordnet, self.frequencies = wordnet, frequencies
        self._headwords, self._irregular = Lookup(tables / "headwords"), Lookup(tables / "irregular")
        self._phrases, self.inflections = Lookup(tables / "phrases"), Inflections(Lookup(tables / "inflections"))

    def headwords(self) -> KeysView[str]:
        """The letters of every lemma."""
        return self._headwords.keys()

    def synonyms(self, sense: Sense) -> list[str]:
        """The synset's other words, inflected as the answer is."""
        others = (word for word in sense.synset.words if word != sense.lemma)
        return [self.inflections.inflect(word, sense.pos, sense.form) for word in others]

    def senses(self, answer: str) -> list[Sense]:
        """Every reading of an answer: as a headword first, then as an inflected form."""
        key = letters(answer)
        found = list(self.headword_senses(key))
        for lemma in dict.fromkeys(self._possible_lemmas(key)):
            for sense in self.headword_senses(lemma):
                spellings = self.inflections.forms_of(sense.lemma, sense.pos)
                forms = {form: text for form, text in spellings if letters(text) == key}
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
        return list(self._phrases.get(word.lower(), ()))

    def headword_senses(self, key: str) -> Iterator[Sense]:
        """The readings of the lemmas that have these letters, and of no inflected form."""
        for pos, lemma, senses in self._headwords.get(key, ()):
            for rank, (offset, count) in enumerate(senses):
                synset = self._wordnet.synset(Pos(pos), offset)
                written = next((word for word in synset.words if word.lower() == lemma), lemma)
                yield Sense(written, written, Form.BASE, synset, rank, count)

    def _possible_lemmas(self, key: str) -> Iterator[str]:
        for tail in ("", *_PARTICLES):
            if key.endswith(tail):
                head = key.removesuffix(tail)
                yield from (lemma + tail for lemma in (*self._irregular.get(head, ()), *possible_lemmas(head)))


def tables(workspace: Workspace) -> Prepared:
    folder = locate(workspace)
    sizes = [(folder / name).stat().st_size for name in FILES]
    version = version_of(sizes, *code("lexicon.dictionary", "lexicon.inflection", "lexicon.lookup"))
    return Prepared(workspace.cache / "dictionary" / version, partial(run_program, __name__, folder))


def load(workspace: Workspace) -> Dictionary:
    """The dictionary, opened once for each process."""
    return _open(locate(workspace), tables(workspace).get(), frequencies.load(workspace))


@cache
def _open(folder: Path, tables: Path, frequencies: Frequencies) -> Dictionary:
    return Dictionary(WordNet(folder), tables, frequencies)


def _write_tables(source: Path, folder: Path) -> None:
    wordnet, headwords, phrases = WordNet(source), defaultdict(list), defaultdict(list)
    irregular: dict[str, list[str]] = defaultdict(list)
    counts = wordnet.tag_counts()
    for pos in Pos:
        for lemma, offsets in wordnet.index(pos):
            senses = [(offset, counts.get((lemma, pos, number), 0)) for number, offset in enumerate(offsets, 1)]
            headwords[letters(lemma)].append((pos, lemma.replace("_", " "), senses))
        for form, lemmas in wordnet.irregular_forms(pos):
            irregular[letters(form)].extend(letters(lemma) for lemma in lemmas if lemma != form)
    for phrase in dict.fromkeys(lemma for entries in headwords.values() for _, lemma, _ in entries if " " in lemma):
        for word in phrase.split():
            phrases[word].append(phrase)
    write_lookup(folder / "headwords", headwords)
    write_lookup(folder / "irregular", irregular)
    write_lookup(folder / "phrases", phrases)
    written = ((word, synset.pos) for synset in wordnet.synsets() for word in synset.words)
    write_lookup(folder / "inflections", list_inflections(written))


if __name__ == "__main__":
    _write_tables(*map(Path, sys.argv[1:]))
