"""The words that an answer may be: the dictionary's headwords, their inflections, and common words that it lacks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from models.api import OnProgress, Progress
from models.lexicon.answers import MAX_ANSWER_LETTERS, grid_form
from models.lexicon.dictionary import Dictionary, Sense
from models.lexicon.documents import WHOLE_CLUE, clue_terms, word_terms
from models.lexicon.spelling import zipf_frequencies
from models.lexicon.wordnet import Link, Pos, Synset

_LEAST_ZIPF = 2.0  # rarer strings on the web are mostly typos and user names
_GLOSS_SENSES, _GLOSS_SYNONYMS, _GLOSS_WORDS = 5, 4, 14
_KINDRED = (Link.HYPERNYM, Link.INSTANCE_OF, Link.SIMILAR, Link.PART_OF, Link.PERTAINS_TO)
_SEPARATORS = str.maketrans({"-": " ", "/": " ", ".": None})


@dataclass(frozen=True, slots=True)
class Meaning:
    gloss: str
    terms: tuple[int, ...]


@dataclass(slots=True)
class Word:
    spelling: str  # in lower case, with spaces
    zipf: float
    meanings: list[Meaning] = field(default_factory=list)  # the commonest first
    phrases: list[tuple[str, Meaning]] = field(default_factory=list)  # headwords with this word blanked out

    @property
    def gloss(self) -> str:
        return " ".join(meaning.gloss for meaning in self.meanings[:_GLOSS_SENSES])

    def entries(self) -> Iterator[set[int]]:
        """The terms of each of its dictionary entries."""
        yield from (set(meaning.terms) for meaning in self.meanings)
        yield from (clue_terms(phrase).union(meaning.terms) for phrase, meaning in self.phrases)


def list_words(dictionary: Dictionary, on_progress: OnProgress) -> dict[str, Word]:
    """Every word, by its grid form."""
    frequencies, headwords = zipf_frequencies(), dictionary.headwords()
    words: dict[str, Word] = {}
    inflected: dict[str, list[Meaning]] = defaultdict(list)
    known: dict[tuple[Pos, int], Meaning] = {}

    @cache
    def terms_of(name: str) -> set[int]:
        return word_terms(name)

    def meaning_of(synset: Synset) -> Meaning:
        if (key := (synset.pos, synset.offset)) not in known:
            names = [*synset.words, *(name for kin in dictionary.related(synset, *_KINDRED) for name in kin.words[:2])]
            gloss = " ".join([*synset.words[:_GLOSS_SYNONYMS], *synset.definition.split()[:_GLOSS_WORDS]])
            known[key] = Meaning(gloss, tuple(word_terms(synset.definition).union(*map(terms_of, names))))
        return known[key]

    def word_for(written: str) -> Word:
        spelling = written.lower().translate(_SEPARATORS)
        word = words.setdefault(answer := grid_form(written), Word(spelling, frequencies.get(answer.lower(), 0)))
        word.spelling = min(word.spelling, spelling, key=len)
        return word

    for done, headword in enumerate(headwords):
        if done % 2000 == 0:
            on_progress(Progress("Listing the dictionary's words", done, len(headwords)))
        senses = sorted(dictionary.headword_senses(headword), key=lambda sense: sense.rank)
        for sense in senses:
            meaning = meaning_of(sense.synset)
            word_for(sense.lemma).meanings.append(Meaning(meaning.gloss, (*meaning.terms, *_as_clues(sense))))
            for form in sorted(_inflections(sense, dictionary)):
                inflected[form].append(meaning)
            if sense.rank == 0:
                for part, phrase in _blanks(sense.lemma):
                    word_for(part).phrases.append((phrase, meaning))
    for form, meanings in inflected.items():
        word_for(form).meanings.extend(meanings)
    for text, zipf in frequencies.items():
        if zipf >= _LEAST_ZIPF:
            word_for(text)
    return {answer: word for answer, word in words.items() if 0 < len(answer) <= MAX_ANSWER_LETTERS}


def _as_clues(sense: Sense) -> set[int]:
    """A term for each phrase of the entry that is a whole clue in itself, as "capital of Japan" is for TOKYO."""
    phrases = [phrase for phrase in (*sense.synset.words, sense.synset.definition) if phrase != sense.lemma]
    long_enough = (phrase for phrase in phrases if phrase.count(" ") >= 2)
    return {term for phrase in long_enough for term in clue_terms(phrase) if term & 3 == WHOLE_CLUE}


def _inflections(sense: Sense, dictionary: Dictionary) -> set[str]:
    if sense.pos is Pos.NOUN and (" " in sense.lemma or len(sense.lemma) > 12):
        return set()  # such plurals would swell the list, and seldom reach a grid
    return {form for _, form in dictionary.inflections.forms_of(sense.lemma, sense.pos)} - {sense.lemma}


def _blanks(lemma: str) -> Iterator[tuple[str, str]]:
    """Sri Lanka is an entry for SRI, as "_ Lanka", and for LANKA."""
    parts = lemma.translate(_SEPARATORS).split()
    for at, part in enumerate(parts if len(parts) > 1 else ()):
        if len(part) >= 3:
            yield part, " ".join([*parts[:at], "_", *parts[at + 1 :]])
