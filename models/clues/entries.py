"""A dictionary entry for one sense of an answer: the prompt that the model gets, and how well it supports a clue."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

import numpy as np

from models.clues.grammar import agrees, readings
from models.clues.wording import content_words, head_nouns, stem, words
from models.lexicon.dictionary import Dictionary, Sense, letters
from models.lexicon.inflection import Form
from models.lexicon.vectors import Vectors, embed
from models.lexicon.wordnet import Link, Pos, Synset

MAX_DEFINITION_WORDS = 18
_POS_NAMES = {Pos.NOUN: "noun", Pos.VERB: "verb", Pos.ADJECTIVE: "adjective", Pos.ADVERB: "adverb"}
_JOINS = re.compile(r"^(?:or|and)$|,$")
_ASIDE = re.compile(r"\s*\([^)]*\)")


@dataclass(frozen=True)
class DictionaryEntry:
    """The lists hold familiar words first, inflected as the answer is."""

    sense: Sense
    definition: str
    synonyms: list[str]
    classes: list[str]  # what it is a kind of; for an adjective, what it is close to
    examples: list[str]  # kinds of it
    opposites: list[str]
    context: str  # more text on the same subject, which the model is not shown
    clipped: bool = False  # the answer is the start of a longer word, as "lat" is
    ordinary: bool = False  # the bank spells the answer as a plain word or name, whatever the dictionary suggests
    gain: float = 0.0  # in log weight, from the bank's clues that are about this sense

    @cached_property
    def abbreviated(self) -> bool:
        return not self.ordinary and (self._is_contracted or self.clipped)

    @property
    def signal(self) -> str:
        """What a clue must end with, unless it tells in some other way that the answer is short for something."""
        if not self.abbreviated:
            return ""
        return ": Abbr." if self._is_contracted else ", for short"

    @property
    def _is_contracted(self) -> bool:
        """Initials, or a form such as "lbs" that is written and not spoken."""
        lemma, short = self.sense.lemma, letters(self.sense.lemma)
        unspoken = (lemma.isupper() and len(short) > 1) or not re.search("[aeiouy0-9]", short)
        return lemma.endswith(".") or (unspoken and self.sense.pos is Pos.NOUN)

    @property
    def grammar(self) -> str:
        sense = self.sense
        name = "name" if sense.pos is Pos.NOUN and sense.lemma[0].isupper() else _POS_NAMES[sense.pos]
        return ("" if sense.form is Form.BASE else f"{sense.form} ") + ("abbreviation" if self.abbreviated else name)

    def agrees_with(self, clue: str, dictionary: Dictionary) -> bool:
        return agrees(clue, self.sense.pos, self.sense.form, dictionary)

    @cached_property
    def prompt(self) -> str:
        sense, grammar = self.sense, self.grammar
        parts = [f"{sense.written} ({grammar}): {' '.join(self.definition.split()[:MAX_DEFINITION_WORDS])}"]
        lists = {
            "Same": self.synonyms[:3],
            "Is": self.classes[:2],
            "Like": self.examples[:2],
            "Not": self.opposites[:1],
        }
        return ". ".join(parts + [f"{label}: {', '.join(items)}" for label, items in lists.items() if items])

    @cached_property
    def own_words(self) -> frozenset[str]:
        lists = (self.synonyms, self.classes, self.examples, self.opposites, self.sense.synset.words)
        return frozenset(content_words(" ".join([self.definition, *(word for items in lists for word in items)])))

    @cached_property
    def gist(self) -> Vectors:
        """The meaning as a unit vector, without the answer itself."""
        return _mean_direction(self.own_words - set(words(self.sense.lemma)))

    def support(self, clue: str) -> list[float]:
        """How well the entry backs each content word of a clue: 1 if it holds the word, else a cosine."""
        own, nearby, vectors = self._evidence
        return [
            1.0 if stem(word) in own else max(0.7 * (stem(word) in nearby), float((vectors @ word_vector(word)).max()))
            for word in content_words(clue)
        ]

    def phrasing(self, clue: str) -> float:
        """The share of a clue's neighbouring words that the entry has in the same order.

        "White cookie" uses only words of "chocolate cookie with white cream", and is false.
        """
        neighbours = list(pairwise(map(stem, content_words(clue))))
        return sum(pair in self._neighbours for pair in neighbours) / len(neighbours) if neighbours else 1.0

    @cached_property
    def _neighbours(self) -> set[tuple[str, str]]:
        texts = (self.definition, *self.synonyms, *self.classes, *self.examples)
        return {pair for text in texts for pair in pairwise(map(stem, content_words(text)))}

    def new_pairs(self, clue: str) -> int:
        """How many pairs of adjacent words the entry lacks, counting small words such as "with" and "of"."""
        texts = (self.definition, *self.synonyms, *self.classes, *self.examples)
        return len({*pairwise(words(clue))} - {pair for text in texts for pair in pairwise(words(text))})

    def has_head_of(self, clue: str) -> bool:
        """Whether the clue names the right sort of thing or act. "Furniture" is in OAK's entry, and oak is none."""
        phrases = (*self.definition.split("; "), *self.synonyms, *self.classes, *self.examples)
        if self.sense.pos is Pos.NOUN:
            return any(head_nouns(clue) & head_nouns(phrase) for phrase in phrases)
        if self.sense.pos is Pos.VERB:
            return any([*map(stem, words(clue)[:1])] == [*map(stem, words(phrase)[:1])] for phrase in phrases)
        return True

    def closeness(self, text: str) -> float:
        return float(self.gist @ _mean_direction(content_words(text)))

    @cached_property
    def _evidence(self) -> tuple[set[str], set[str], Vectors]:
        vectors = np.stack([word_vector(word) for word in {*self.own_words, self.sense.lemma}])
        return set(map(stem, self.own_words)), set(map(stem, content_words(self.context))), vectors


def entry_for(sense: Sense, dictionary: Dictionary) -> DictionaryEntry:
    synset, familiarity, inflect = sense.synset, dictionary.frequencies.familiarity, dictionary.inflections.inflect

    def linked(*links: Link) -> list[Synset]:
        return dictionary.related(synset, *links, word=sense.lemma)

    def listed(lemmas: Iterable[str]) -> list[str]:
        others = {lemma for lemma in lemmas if stem(sense.lemma.lower()) not in map(stem, words(lemma))}
        ordered = sorted(others, key=lambda lemma: (-familiarity(lemma), lemma))[:8]
        return [inflect(lemma, sense.pos, sense.form) for lemma in ordered]

    broader = linked(Link.HYPERNYM, Link.INSTANCE_OF, Link.SIMILAR)
    narrower = linked(Link.HYPONYM, Link.INSTANCE) if sense.pos is Pos.NOUN else []
    around = linked(Link.DERIVED, Link.PERTAINS_TO, Link.PART_OF, Link.MEMBER_OF, Link.TOPIC, Link.SEE_ALSO)
    context = [" ".join([*other.words, other.definition]) for other in (*broader[:6], *around[:6])]
    return DictionaryEntry(
        sense,
        _definition(sense, dictionary),
        synonyms=listed(word for word in synset.words if word != sense.lemma),
        classes=listed(word for other in broader for word in other.words[:2]),
        examples=listed(other.words[0] for other in narrower),
        opposites=listed(other.words[0] for other in linked(Link.ANTONYM)),
        context=" ".join([*context, *synset.examples]),
        clipped=_is_clipped(sense, dictionary),
    )


def commonness(entry: DictionaryEntry) -> float:
    """The log of a weight for how readily a solver thinks of this sense.

    WordNet's counts are small and old, so a sense also gains by lying close to the answer's own word vector.
    """
    sense = entry.sense
    return 0.7 * math.log(sense.count + 1) - 0.5 * math.log(sense.rank + 1) + 5 * entry.closeness(sense.written)


def _is_clipped(sense: Sense, dictionary: Dictionary) -> bool:
    short, longer = letters(sense.lemma), [letters(word) for word in sense.synset.words if word != sense.lemma]
    begins_another = any(word.startswith(short) and len(word) >= len(short) + 4 for word in longer)
    if not begins_another or len(short) > 4 or sense.pos is not Pos.NOUN:
        return False
    has_become_a_word = dictionary.frequencies.familiarity(sense.lemma) > 4.2
    return not (has_become_a_word or stem(short) in map(stem, words(" ".join(dictionary.synonyms(sense)))))


def _definition(sense: Sense, dictionary: Dictionary) -> str:
    text = _ASIDE.sub("", sense.synset.definition).strip(" ;:,") or sense.synset.definition
    if sense.pos is not Pos.VERB:
        return text

    def inflected(token: str) -> str:
        word = token.rstrip(",:")
        is_verb = any(other.pos is Pos.VERB and other.form is Form.BASE for other in dictionary.senses(word))
        return dictionary.inflections.inflect(word, Pos.VERB, sense.form) + token[len(word) :] if is_verb else token

    def inflect_opening(part: str) -> str:
        first, *rest = part.removeprefix("to ").split() or [""]
        # A later verb shares the first one's tense, unless "to" has come between: "hold fast or prevent from moving".
        for at, (before, word) in enumerate(pairwise(takewhile(lambda word: word != "to", [first, *rest]))):
            surely_a_verb = readings(word.rstrip(","), dictionary).get((Pos.VERB, Form.BASE), 0) > 0.8
            if (before in ("or", "and") and at == 1) or (surely_a_verb and _JOINS.search(before)):
                rest[at] = inflected(word)
        return " ".join([inflected(first), *rest])

    return "; ".join(map(inflect_opening, text.split("; ")))


@lru_cache(maxsize=10_000)
def word_vector(word: str) -> Vectors:
    vector: Vectors = embed([word])[0]
    return vector


def _mean_direction(bag: Iterable[str]) -> Vectors:
    total = sum((word_vector(word) for word in sorted(bag)), start=word_vector(""))
    direction: Vectors = total / max(np.linalg.norm(total), np.float32(1e-9))
    return direction
