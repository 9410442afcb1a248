"""Evidence for a clue from the rest of the dictionary, outside the entry that it was written from."""

from models.clues.entries import DictionaryEntry
from models.clues.wording import head_nouns, stem, words
from models.lexicon.dictionary import Dictionary
from models.lexicon.wordnet import Link, Pos

_GENERATIONS = 5  # of broader senses that are looked through


def names_its_kind(clue: str, entry: DictionaryEntry, dictionary: Dictionary) -> bool:
    """Whether the clue's head noun is something that the answer is. Neon is a gas, and is no glow."""
    if entry.sense.pos is not Pos.NOUN:
        return False
    heads, synsets = head_nouns(clue), [entry.sense.synset]
    for _ in range(_GENERATIONS):
        if any(stem(words(name)[-1]) in heads for synset in synsets for name in synset.words):
            return True
        synsets = [other for synset in synsets for other in dictionary.related(synset, Link.HYPERNYM, Link.INSTANCE_OF)]
    return False


def usual_sense(clue: str, entry: DictionaryEntry, dictionary: Dictionary) -> float:
    """For a clue that is itself a headword, the share of its uses that have the answer's sense or one next to it."""
    near = {entry.sense.synset, *dictionary.related(entry.sense.synset, Link.HYPERNYM, Link.SIMILAR)}
    uses = [(sense.synset in near, sense.count + 1 / (sense.rank + 1)) for sense in dictionary.senses(clue)]
    return sum(count for is_near, count in uses if is_near) / sum(count for _, count in uses) if uses else 0.0
