"""The bank's answers that fit a Mini, each with a cost: the constructor prefers the fill that costs least."""

import math
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase

from models.api.clues import Level
from models.api.construction import MakeMini
from models.bank.entries import BankEntry
from models.bank.files import Bank, word_counts
from models.clues.wording import content_words, stem

SHORTEST = 3
ORDINARY, WEAK = 3, 2  # scores in the bank
_COST_BY_SCORE = {5: -1.3, 4: 0.0, 3: 1.0, 2: 3.0, 1: 6.0}
_COST_OF_A_NAME = 0.6
_COST_OF_A_FRAGMENT = 1.2
_COST_OF_A_USE = 1.2
_MOST_USES_COUNTED = 5  # or an old league would get any weak word in place of a good one that it has had
_COST_OF_NO_NEW_CLUE = 4.0
_COST_OF_OBSCURITY = {Level.EASY: 2.0, Level.MEDIUM: 0.5, Level.HARD: 0.0}
_COST_OF_RARITY = {Level.EASY: 3.5, Level.MEDIUM: -0.4, Level.HARD: -1.5}
_EVERYDAY_COUNT = 50  # a word that is in this many of the bank's clues is not rare at all
_COST_OF_NO_CHATTY_CLUE = {Level.EASY: 1.6, Level.MEDIUM: 0.4, Level.HARD: 0.0}

WordSet = int  # some of a WordList's words: bit n is set if it has the nth


@dataclass(frozen=True)
class FillWord:
    entry: BankEntry
    is_name: bool
    is_fragment: bool  # an abbreviation, a prefix or a suffix
    is_obscure: bool  # so a solver may need every crossing to get it
    cost: float  # 0 for a solid word, and less for a lively one

    @classmethod
    def of(cls, entry: BankEntry) -> "FillWord":
        is_name, is_fragment = entry.is_name, entry.is_abbreviation or entry.is_affix
        return cls(
            entry,
            is_name,
            is_fragment,
            # A lesser word can be worked out from its letters. A lesser name or abbreviation cannot.
            is_obscure=entry.score <= (ORDINARY if is_name or is_fragment else WEAK),
            cost=_COST_BY_SCORE[entry.score] + _COST_OF_A_NAME * is_name + _COST_OF_A_FRAGMENT * is_fragment,
        )

    def clued(self, clue: str) -> "FillWord":
        """The same word, with this clue and no other."""
        return replace(self, entry=replace(self.entry, clues={Level.EASY: clue}, more_easy=()))

    @cached_property
    def roots(self) -> frozenset[str]:
        """Of itself and its parts: ATEIN has those of "atein" and "ate"."""
        return roots_of([self.entry.answer.lower(), *content_words(self.entry.plain_spelling)])

    @property
    def rarity(self) -> float:
        """From 0 for a word of everyday speech, to 1 for a phrase or a word that no clue of the bank needs."""
        return max(0, 1 - math.log(word_counts()[self.entry.answer] or 1, _EVERYDAY_COUNT))

    def echoes(self, other: "FillWord") -> bool:
        """Whether they share a root, or one is spelt inside the other, as SENT is in RESENT."""
        one, another = self.entry.answer, other.entry.answer
        return one in another or another in one or not self.roots.isdisjoint(other.roots)


def roots_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset(stem(word) for word in words if len(word) >= SHORTEST)


class WordList:
    """The words of one length, and the sets of them that a search needs."""

    def __init__(self, words: Iterable[FillWord]) -> None:
        # In a fixed but jumbled order, any run of them is a fair sample.
        self.words = sorted(words, key=lambda word: zlib.crc32(word.entry.answer.encode()))
        self.obscure = self._where(lambda word: word.is_obscure)
        self.fragments = self._where(lambda word: word.is_fragment)
        self.names = self._where(lambda word: word.is_name)
        self.scoring_at_least = {
            WEAK: self._where(lambda word: word.entry.score >= WEAK),
            ORDINARY: self._where(lambda word: word.entry.score >= ORDINARY),
        }
        self.by_stem: dict[str, list[int]] = {}
        self.with_letter: dict[int, dict[str, WordSet]] = defaultdict(lambda: dict.fromkeys(ascii_uppercase, 0))
        for place, word in enumerate(self.words):
            self.by_stem.setdefault(stem(word.entry.answer.lower()), []).append(place)
            for at, letter in enumerate(word.entry.answer):
                self.with_letter[at][letter] |= 1 << place

    def _where(self, test: Callable[[FillWord], bool]) -> WordSet:
        return sum(1 << place for place, word in enumerate(self.words) if test(word))

    def sample(self, some: WordSet, most: int, start: float) -> list[FillWord]:
        """Up to `most` of the set, from the fraction `start` of the way through the list, and round again."""
        found: list[FillWord] = []
        cut = int(start * len(self.words))
        for part in (some & ((1 << cut) - 1), some >> cut << cut):
            while part and len(found) < most:
                place = part.bit_length() - 1
                found.append(self.words[place])
                part ^= 1 << place
        return found


class Vocabulary(dict[int, WordList]):
    """A bank's word lists by length, which all its puzzles share. Each is made when it is first wanted."""

    def __init__(self, bank: Bank) -> None:
        self.bank = bank

    def __missing__(self, length: int) -> WordList:
        answers = (answer for answer in self.bank if len(answer) == length and answer.isalpha())
        self[length] = WordList(FillWord.of(self.bank[answer]) for answer in answers)
        return self[length]


_latest: list[Vocabulary] = []


def vocabulary_of(bank: Bank) -> Vocabulary:
    """The bank is the same object until the operator's file is edited."""
    if not _latest or _latest[0].bank is not bank:
        _latest[:] = [Vocabulary(bank)]
    return _latest[0]


class Choices:
    """The words that one puzzle may use. Answers that its league has had cost more, and the month's are out."""

    def __init__(self, vocabulary: Vocabulary, request: MakeMini) -> None:
        self.vocabulary, self._request = vocabulary, request
        self._costs: dict[str, float] = {}
        # Other forms of an answer rest with it: after EGGS, EGG would feel like a repeat.
        recent = map(str.lower, request.recent_answers)
        self._resting = {stem(form) for answer in recent for form in (answer, f"{answer}s", answer.removesuffix("s"))}

    def is_resting(self, answer: str) -> bool:
        return stem(answer.lower()) in self._resting

    def allowed(self, length: int, least_score: int) -> WordSet:
        words = self.vocabulary[length]
        resting = sum(1 << place for root in self._resting for place in words.by_stem.get(root, ()))
        return words.scoring_at_least[least_score] & ~resting

    def cost(self, word: FillWord) -> float:
        entry, level = word.entry, self._request.level
        if entry.answer not in self._costs:
            uses = self._request.past.times_had.get(entry.answer, 0)
            self._costs[entry.answer] = (
                word.cost
                + _COST_OF_A_USE * min(uses, _MOST_USES_COUNTED)
                + _COST_OF_NO_NEW_CLUE * (uses >= len(entry.clues) + len(entry.more_easy))
                + _COST_OF_OBSCURITY[level] * word.is_obscure
                + _COST_OF_RARITY[level] * word.rarity
                + _COST_OF_NO_CHATTY_CLUE[level] * (not entry.more_easy)
            )
        return self._costs[entry.answer]
