"""Whether a clue says what another has said already."""

from difflib import SequenceMatcher

from models.clues.entries import word_vector
from models.clues.wording import content_words, stem
from models.lexicon.dictionary import letters

_RESPELLED = 0.8  # the share of letters that two clues have in common
_SAME_WORD = 0.6  # the cosine from which one word merely stands in for another, as "big" does for "large"


def repeats(one: str, other: str) -> bool:
    """Whether two clues share most of the shorter one's words, or are one clue in two spellings."""
    ours, theirs = ({*map(stem, content_words(clue))} for clue in (one, other))
    if 2 * len(ours & theirs) > min(len(ours), len(theirs)):
        return True
    matcher = SequenceMatcher(None, letters(one), letters(other))
    return matcher.quick_ratio() >= _RESPELLED and matcher.ratio() >= _RESPELLED


def rewords(clue: str, earlier: str) -> bool:
    """Whether half of a clue or more is the earlier one's words, or words that stand in for them."""
    ours, theirs = content_words(clue), content_words(earlier)
    taken = sum(any(_are_alike(word, other) for other in theirs) for word in ours)
    return repeats(clue, earlier) or 2 * taken >= len(ours)


def _are_alike(word: str, other: str) -> bool:
    return stem(word) == stem(other) or float(word_vector(word) @ word_vector(other)) >= _SAME_WORD
