"""Telling whether a clue says the opposite of its entry.

Opposites lie close together as vectors, and a definition often holds one: EASY is "posing no difficulty". So nothing
else would keep "Most difficult" from EASIEST.
"""

import re
from collections.abc import Iterator

from models.clues.entries import DictionaryEntry
from models.clues.wording import content_words, stem, words
from models.lexicon.dictionary import Dictionary
from models.lexicon.wordnet import Link

_NEGATION = re.compile(
    r"\b(?:not?|non|never|without|hardly|barely|scarcely|cannot|\w+n t|far from|less|least|little(?= \w+$)"
    r"|lack\w*|absen\w+|free (?:of|from)|devoid|fail\w*|refus\w+|prevent\w*"
    r"|stop\w*|ceas\w+|avoid\w*|opposite|oppos\w+ to|rather than|instead)\b"
)
_NEGATIVE_AFFIX = re.compile(r"^(?:un|in|im|ir|il|dis|non)(?=....)|(?<=...)less$")


def contradicts(clue: str, entry: DictionaryEntry, dictionary: Dictionary) -> bool:
    """Whether the clue affirms what the entry denies, or denies what it affirms."""
    texts = (*entry.definition.split("; "), *entry.synonyms, *entry.classes)
    said = {pair for text in texts for pair in _claims(text)} | {(word, True) for word in words(entry.sense.lemma)}
    known = {(stem(word), affirmed) for word, affirmed in said}
    implied = {(stem(word), False) for opposite in entry.opposites for word in content_words(opposite)}
    implied |= {(stem(other), not affirmed) for word, affirmed in said for other in _opposites(word, dictionary)}
    known |= {(root, affirmed) for root, affirmed in implied if (root, not affirmed) not in known}

    def is_reversed(word: str, affirmed: bool) -> bool:
        return (stem(word), not affirmed) in known and (stem(word), affirmed) not in known

    return any(
        is_reversed(word, affirmed) or any(is_reversed(bare, not affirmed) for bare in _unnegated(word, dictionary))
        for word, affirmed in _claims(clue)
    )


def _claims(text: str) -> Iterator[tuple[str, bool]]:
    """Each content word, and whether it is affirmed. A negation reaches to the end of its clause."""
    for clause in re.split(r"[,;:]| but | and ", text):
        affirmed, *denied = _NEGATION.split(" ".join(words(clause)), maxsplit=1)
        yield from ((word, True) for word in content_words(affirmed))
        yield from ((word, False) for word in content_words(" ".join(denied)))


def _opposites(word: str, dictionary: Dictionary) -> Iterator[str]:
    for sense in dictionary.senses(word):
        if sense.rank < 2:
            for other in dictionary.related(sense.synset, Link.ANTONYM, word=sense.lemma):
                yield other.words[0]
    yield from _unnegated(word, dictionary)


def _unnegated(word: str, dictionary: Dictionary) -> list[str]:
    """ "Kind" for "unkind", and nothing for a word such as "under"."""
    bare = _NEGATIVE_AFFIX.sub("", word, count=1)
    return [bare] if bare != word and dictionary.senses(bare) else []
