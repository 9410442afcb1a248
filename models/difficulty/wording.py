"""Hashed features of a clue and its answer, from which no text can be read back.

A word can be the plain clue for one answer and a sly one for another, so each is hashed both alone and with the answer.
"""

from models.lexicon.documents import WHOLE_CLUE, WORD, clue_terms, word_terms

WORDING_BUCKETS, PAIRING_BUCKETS = 1 << 19, 1 << 21
BUCKETS = WORDING_BUCKETS + PAIRING_BUCKETS
LEVEL_BUCKETS = 1 << 20


def wording_buckets(clue: str, answer: str) -> list[int]:
    """First the answer, and the clue's words, pairs of words and whole. Then its words and whole with this answer."""
    terms, stem = clue_terms(clue), sum(word_terms(answer)) // 4
    alone = [term // 4 % WORDING_BUCKETS for term in terms | word_terms(f"0{answer}0")]
    paired = [(term // 4 + 31 * stem) % PAIRING_BUCKETS for term in terms if term % 4 in (WORD, WHOLE_CLUE)]
    return alone + [WORDING_BUCKETS + bucket for bucket in paired]


def level_buckets(clue: str, answer: str) -> list[int]:
    """The same in a smaller table, for the bank's clues, which are far fewer than the published ones."""
    return [bucket % LEVEL_BUCKETS for bucket in wording_buckets(clue, answer)]
