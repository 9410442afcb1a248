"""Clues made by plain rules from the dictionary's own words. They are dull, and stand in when the model has nothing."""

import re
from collections.abc import Iterator
from itertools import islice

from models.clues.entries import DictionaryEntry
from models.clues.grammar import SINGULAR, readings
from models.clues.wording import PREPOSITIONS, RELATIVES, capitalised, content_words
from models.lexicon.dictionary import Dictionary, Sense
from models.lexicon.inflection import Form
from models.lexicon.wordnet import Link, Pos

FAMILIAR = 2.7  # Zipf frequency
REAL = 2.0
BLANKS = 6  # for an answer with no entry
BLANK = "___"
_ARTICLE = re.compile(r"^(?:any of (?:various|several|numerous|many|the) |(?:an?|the) )")
_AFTERTHOUGHT = re.compile(r"(?:,? (?:especially|usually|often|typically|such as|e\.g\.|etc\.|used|but)\b|, as |: ).*")
_NEEDS_MENDING = RELATIVES | {"or", "and", "than", "having"}  # in the plural
_REMARK = re.compile(r"(?:especially|usually|often|sometimes|used|also) ")  # on the word's use, not on its meaning


def rule_clues(entry: DictionaryEntry, dictionary: Dictionary) -> Iterator[str]:
    plural, familiarity = entry.sense.form is Form.PLURAL, dictionary.frequencies.familiarity
    examples = [example for example in entry.examples[:3] if familiarity(example) >= FAMILIAR]
    found = [
        *_definitions(entry, dictionary),
        *(synonym for synonym in entry.synonyms[:3] if familiarity(synonym) >= FAMILIAR),
        *_compounds_with_a_blank(entry, dictionary),
    ]
    if len(examples) > 1:
        found.append(f"{examples[0]} {'and' if plural else 'or'} {examples[1]}, e.g.")
    if entry.opposites and familiarity(entry.opposites[0]) >= FAMILIAR and entry.sense.pos is Pos.ADJECTIVE:
        found.append(f"Far from {entry.opposites[0]}")
    return map(capitalised, found)


def name_clues(answer: str, dictionary: Dictionary) -> Iterator[str]:
    """For a word that the dictionary has only inside others, as it has most first names: "___ Fitzgerald (singer)"."""
    return (capitalised(clue) for _, clue in islice(_blanked_compounds(answer.lower(), dictionary), BLANKS))


def _definitions(entry: DictionaryEntry, dictionary: Dictionary) -> Iterator[str]:
    sense = entry.sense
    if sense.form in (Form.COMPARATIVE, Form.SUPERLATIVE):
        return
    parts = entry.definition.split("; ")
    # After a noun's first part come remarks, not other ways to say it.
    for part in parts[: 1 if sense.pos is Pos.NOUN else 2]:
        for text in dict.fromkeys([part, _AFTERTHOUGHT.sub("", part) if len(part.split()) > 9 else part]):
            bare = _ARTICLE.sub("", text)
            if len(content_words(bare)) > 1 and not _REMARK.match(bare):
                yield _in_plural(bare, dictionary) if sense.form is Form.PLURAL else bare


def _in_plural(definition: str, dictionary: Dictionary) -> str:
    """Only "head of something" can be put in the plural without mending a verb as well."""
    tokens = definition.split()
    end = next((at for at, token in enumerate(tokens) if token in PREPOSITIONS), len(tokens))
    if not end or _NEEDS_MENDING & set(tokens) or tokens[end - 1].endswith(("ed", "ing", "s", "ly")):
        return ""
    if readings(tokens[end - 1], dictionary).get(SINGULAR, 0) < 0.5:  # "share set aside | for a purpose"
        return ""
    return " ".join([dictionary.inflections.inflect(" ".join(tokens[:end]), Pos.NOUN, Form.PLURAL), *tokens[end:]])


def _compounds_with_a_blank(entry: DictionaryEntry, dictionary: Dictionary) -> Iterator[str]:
    """A compound or full name with the answer left out, and a hint, since a bare blank has many answers."""
    sense = entry.sense
    if sense.pos is not Pos.NOUN or sense.form is not Form.BASE or sense.rank:
        return
    # Of a word's many compounds, only those met in WordNet's texts or used in its own entry are surely in use.
    for compound, clue in _blanked_compounds(sense.lemma.lower(), dictionary):
        if compound.count or compound.synset == sense.synset:
            yield clue


def _blanked_compounds(answer: str, dictionary: Dictionary) -> Iterator[tuple[Sense, str]]:
    """The most familiar come first."""
    phrases = [phrase for phrase in dictionary.phrases_with(answer) if phrase.count(" ") == 1]
    familiarity = dictionary.frequencies.familiarity
    known = sorted(((min(map(familiarity, phrase.split())), phrase) for phrase in phrases), reverse=True)
    for compound in (dictionary.senses(phrase)[0] for rarest, phrase in known[:30] if rarest >= REAL):
        classes = dictionary.related(compound.synset, Link.HYPERNYM, Link.INSTANCE_OF)
        if classes and " " in compound.lemma:
            phrase = " ".join(BLANK if word.lower() == answer else word for word in compound.lemma.split())
            yield compound, f"{phrase} ({classes[0].words[0]})"
