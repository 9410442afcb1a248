"""Telling whether a clue gives its answer away, by holding the answer, a part of it, or a word of the same root."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from models.clues.wording import PREPOSITIONS, content_words, stem, words
from models.lexicon.dictionary import Dictionary, letters
from models.lexicon.frequencies import Frequencies
from models.lexicon.wordnet import Link

RESPELLED = 0.75  # the share of letters in common
EVERYDAY = 4.2  # Zipf frequency
_PREFIX = re.compile(r"^(?:un|in|im|ir|il|dis|re|non|mis|over|under|out|pre|de|a)(?=....)")
_VOICED = {"f": "v", "v": "f"}  # "half" and "halve" have one root


class Giveaways:
    def __init__(self, answer: str, dictionary: Dictionary) -> None:
        self.answer = letters(answer)
        pieces = {self.answer, *words(answer)}
        phrases = []
        for sense in dictionary.senses(answer):
            phrases += [sense.lemma, sense.written]
            for kin in dictionary.related(sense.synset, Link.DERIVED, Link.PERTAINS_TO, word=sense.lemma):
                pieces.update(word.lower() for word in kin.words if word[:2].lower() == sense.lemma[:2].lower())
            phrases += [word for word in sense.synset.words if _initials(word) == letters(sense.lemma)]
            pieces.update(word.lower() for word in sense.synset.words if _is_shortened(letters(sense.lemma), word))
        spelled = words(" ".join(phrases or [dictionary.frequencies.spell(self.answer)]))
        self._initials = {_initials(phrase) for phrase in (answer, *phrases)} - {""}  # "NY" for NEWYORK
        self._particles = PREPOSITIONS.intersection([*spelled, *words(answer)])
        pieces.update(spelled)
        pieces.update(_halves(self.answer, dictionary.frequencies))
        self._pieces = {self.answer, *content_words(" ".join(pieces))}
        self._roots = {stem(form) for piece in self._pieces for form in (piece, _PREFIX.sub("", piece))}
        self._roots |= {stem(root) for root in self._roots if root.endswith("er")}  # "bakery", "baker", "bake"
        self._roots |= {root[:-1] + _VOICED[root[-1]] for root in self._roots if root[-1] in _VOICED}

    def in_clue(self, clue: str) -> bool:
        parts = words(clue)
        spelled_out = any(self.answer in accumulate(parts[start:]) for start in range(len(parts)))
        respelled = SequenceMatcher(None, "".join(parts), self.answer).ratio() >= RESPELLED  # "Roma" for ROME
        same_root = stem(self.answer) in map(stem, parts)
        same_particle = not self._particles.isdisjoint(parts[-1:] + parts[1:2])  # "Pass by" for RUNBY
        expanded = len(self.answer) > 2 and self.answer == "".join(part[0] for part in parts)
        if spelled_out or respelled or same_root or same_particle or expanded:
            return True
        capitals = map(letters, re.findall(r"\b(?:[A-Z]\.?){2,}", clue))
        if any(short.startswith(tuple(self._initials)) for short in capitals):
            return True
        if len(parts) == 1 and (_abbreviates(parts[0], self.answer) or _sound_alike(parts[0], self.answer)):
            return True
        return any(map(self._in_word, content_words(clue)))

    def _in_word(self, word: str) -> bool:
        root = stem(word)
        return (
            not self._roots.isdisjoint({root, stem(_PREFIX.sub("", word))})
            or any(_is_part(piece, word) or _is_part(word, piece) for piece in self._pieces)
            or any(
                _is_part(ours, root, 4) or _is_part(root, ours, 4) or _same_start(root, ours) for ours in self._roots
            )
        )


def _halves(answer: str, frequencies: Frequencies) -> Iterator[str]:
    """The two words of a closed compound: "Sunrise" gives part of SUNUP away."""
    for cut in range(3, len(answer) - 1):
        first, second = answer[:cut], answer[cut:]
        are_everyday = min(map(frequencies.familiarity, (first, second))) >= EVERYDAY
        if are_everyday and (len(second) > 2 or second in PREPOSITIONS):
            yield from (first, second)


def _initials(phrase: str) -> str:
    parts = content_words(phrase)
    return "".join(word[0] for word in parts) if len(parts) > 1 else ""


def _abbreviates(short: str, word: str) -> bool:
    """As "Ne" does NEON, and "km" KILOMETRE."""
    return word.startswith(short) or (not re.search("[aeiouy]", short) and bool(re.match(".*".join(short), word)))


def _sound_alike(one: str, other: str) -> bool:
    """The same start and the same consonants, as "hurrah" and HOORAY have."""
    ours, theirs = (re.sub(r"(.)\1+", r"\1", re.sub("[aeiouhwy]", "", word[1:])) for word in (one, other))
    return one[0] == other[0] and ours == theirs


def _is_shortened(short: str, word: str) -> bool:
    """As "uke" is from "ukulele": the same start, and its other letters in order."""
    return word.isalpha() and len(word) >= len(short) + 3 and bool(re.match(short[:2] + ".*".join(short[1:])[1:], word))


def _is_part(part: str, whole: str, shortest: int = 3) -> bool:
    """Short parts count only at either end, or ART would rule out "party"."""
    return len(part) >= shortest and (
        whole.startswith(part) or whole.endswith(part) or (len(part) > 4 and part in whole)
    )


def _same_start(one: str, other: str) -> bool:
    length = max(4, min(len(one), len(other)) - 2)
    return len(one) >= length and one[:length] == other[:length]
