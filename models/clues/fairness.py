"""The chance that a draft is a fair clue: a logistic model of what the writer, the solver and the dictionary say."""

import math

from models.api.clues import Kind, Source
from models.api.difficulty import Judgement
from models.clues.drafts import Draft
from models.clues.entries import DictionaryEntry
from models.clues.wording import PREPOSITIONS, content_words, kind_of, words
from models.lexicon.dictionary import Dictionary, letters
from models.lexicon.wordnet import Link

# `python -m benchmarks.clues.fairness` fits these to model-labelled drafts. A true but weak one counts as half fair.
WEIGHTS = {
    "constant": 1.10,
    "likelihood": 0.36,
    "fluency": -0.23,
    "recovery": 0.27,
    "length": 0.37,
    "length_by_rule": -0.29,
    "example": 0.81,
    "blank": 0.05,
    "afterthought": -0.35,
    "open_ended": -0.29,
    "synonym": 1.14,
    "class_alone": 0.38,
    "unusual_sense": -0.60,
    "wrong_head": -0.27,
    "new_words": 0.23,
    "invented": -0.38,
    "phrasing": 0.37,
    "new_pairs": -0.09,
    "abridged": 0.19,
    "name": -0.18,
}
_UNUSUAL = 0.15  # the share of a synonym's uses below which people take it to mean something else
_INVENTED = 0.4  # the support below which a word has nothing to do with the entry


def log_odds(found: dict[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in found.items())


def evidence(draft: Draft, judgement: Judgement, dictionary: Dictionary) -> dict[str, float]:
    entry, kind = draft.meaning.entry, kind_of(draft.text)
    text = draft.text.removesuffix(entry.signal) if entry else draft.text
    found = {
        "constant": 1.0,
        "likelihood": draft.log_probability,
        "fluency": draft.log_probability / math.sqrt(draft.tokens),
        "recovery": math.log(max(judgement.probability, 1e-6)),
        "length": math.log(len(text.split())),
        "length_by_rule": len(text.split()) * (draft.source is Source.DICTIONARY),
        "example": kind is Kind.EXAMPLE,
        "blank": kind is Kind.BLANK,
        "afterthought": draft.source is Source.MODEL and ", " in text and kind is not Kind.EXAMPLE,
        "open_ended": not PREPOSITIONS.isdisjoint(words(text)[-1:]),
    }
    return found | _backing(text, entry, dictionary) if entry else found


def _backing(clue: str, entry: DictionaryEntry, dictionary: Dictionary) -> dict[str, float]:
    support, definition = entry.support(clue) or [0.0], iter(words(entry.definition))
    return {
        "synonym": letters(clue) in map(letters, entry.synonyms),
        "class_alone": letters(clue) in map(letters, entry.classes),
        "unusual_sense": len(content_words(clue)) == 1 and _share_in_this_sense(clue, entry, dictionary) < _UNUSUAL,
        "wrong_head": kind_of(clue) is not Kind.BLANK and not entry.has_head_of(clue),
        "new_words": sum(backing < 1 for backing in support),
        "invented": min(support) < _INVENTED,
        "phrasing": entry.phrasing(clue),
        "new_pairs": entry.new_pairs(clue),
        "abridged": all(word in definition for word in words(clue)),  # the definition, with some words left out
        "name": entry.sense.lemma[0].isupper(),
    }


def _share_in_this_sense(clue: str, entry: DictionaryEntry, dictionary: Dictionary) -> float:
    """For a clue that is itself a headword, the share of its uses that have the answer's sense or one next to it."""
    near = {entry.sense.synset, *dictionary.related(entry.sense.synset, Link.HYPERNYM, Link.SIMILAR)}
    uses = [(sense.synset in near, sense.count + 1 / (sense.rank + 1)) for sense in dictionary.senses(clue)]
    return sum(count for is_near, count in uses if is_near) / sum(count for _, count in uses) if uses else 0.0
