"""The bank's answers that fit a Mini, each with a cost: the constructor prefers the fill that costs least."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from blacksquare import WordList

from models.api.clues import Level
from models.api.construction import SIZE, MakeMini
from models.bank.entries import BankEntry
from models.bank.files import Bank
from models.clues.wording import content_words, stem

SHORTEST = 3
SOLID, ORDINARY, WEAK = 4, 3, 2  # scores in the bank
FITS = re.compile(f"[A-Z]{{{SHORTEST},{SIZE}}}")
_COST_BY_SCORE = {5: -1.3, 4: 0.0, 3: 0.8, 2: 3.0, 1: 6.0}
_COST_OF_A_NAME = 0.6
_COST_OF_A_FRAGMENT = 1.2
_COST_OF_A_USE = 1.2
_MOST_USES_COUNTED = 5  # or an old league would get any weak word in place of a good one that it has had
_COST_OF_OBSCURITY = {Level.EASY: 2.0, Level.MEDIUM: 0.5, Level.HARD: 0.0}
_CHANCE = 0.5  # the standard deviation of a random cost added to each word, so that every puzzle prefers other words


@dataclass(frozen=True, slots=True)
class FillWord:
    entry: BankEntry
    roots: frozenset[str]  # of itself and its parts: ATEIN has those of "atein" and "ate"
    is_name: bool
    is_fragment: bool  # an abbreviation, a prefix or a suffix
    is_obscure: bool  # so a solver may need every crossing to get it
    cost: float  # 0 for a solid word, and less for a lively one

    @classmethod
    def of(cls, entry: BankEntry) -> "FillWord":
        is_name, is_fragment = entry.is_name, entry.is_abbreviation or entry.is_affix
        return cls(
            entry,
            roots_of([entry.answer.lower(), *content_words(entry.plain_spelling)]),
            is_name,
            is_fragment,
            # A lesser word can be worked out from its letters. A lesser name or abbreviation cannot.
            is_obscure=entry.score <= (ORDINARY if is_name or is_fragment else WEAK),
            cost=_COST_BY_SCORE[entry.score] + _COST_OF_A_NAME * is_name + _COST_OF_A_FRAGMENT * is_fragment,
        )


def roots_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset(stem(word) for word in words if len(word) >= SHORTEST)


class Vocabulary:
    """What is worked out once for a bank, and shared by all its puzzles."""

    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self.words = {answer: FillWord.of(bank[answer]) for answer in bank if FITS.fullmatch(answer)}
        self.answers = np.array(list(self.words), dtype=object)
        self.costs = np.array([word.cost for word in self.words.values()])
        self.scores = np.array([word.entry.score for word in self.words.values()])
        self.obscure = np.array([word.is_obscure for word in self.words.values()])
        self.lengths = np.array([len(answer) for answer in self.words])
        self.places = {answer: place for place, answer in enumerate(self.words)}
        self.places_by_stem: dict[str, list[int]] = {}
        for answer, place in self.places.items():
            self.places_by_stem.setdefault(stem(answer.lower()), []).append(place)


_latest: list[Vocabulary] = []


def vocabulary_of(bank: Bank) -> Vocabulary:
    """The bank is the same object until the operator's file is edited."""
    if not _latest or _latest[0].bank is not bank:
        _latest[:] = [Vocabulary(bank)]
    return _latest[0]


class Choices:
    """The words that one puzzle may use. Answers that its league has had cost more, and the month's are out."""

    def __init__(self, vocabulary: Vocabulary, request: MakeMini, rng: np.random.Generator) -> None:
        self._vocabulary, self._rng = vocabulary, rng
        times_had = request.past.times_had
        uses = np.zeros(len(vocabulary.costs))
        had = times_had.keys() & vocabulary.places.keys()
        uses[[vocabulary.places[answer] for answer in had]] = [times_had[answer] for answer in had]
        self._costs = (
            vocabulary.costs
            + _COST_OF_A_USE * np.minimum(uses, _MOST_USES_COUNTED)
            + _COST_OF_OBSCURITY[request.level] * vocabulary.obscure
        )
        self._rested = np.ones(len(self._costs), dtype=bool)
        # Other forms of an answer rest with it: after EGGS, EGG would feel like a repeat.
        recent = map(str.lower, request.recent_answers)
        stems = {stem(form) for answer in recent for form in (answer, f"{answer}s", answer.removesuffix("s"))}
        self._rested[[place for each in stems for place in vocabulary.places_by_stem.get(each, ())]] = False

    def cost(self, answer: str) -> float:
        place = self._vocabulary.places.get(answer)
        return 0.0 if place is None else float(self._costs[place])

    def word_list(self, least_score: int) -> WordList:
        """Blacksquare's own randomness takes no seed, so it is left off, and the weights get seeded noise instead."""
        wanted = self._rested & (self._vocabulary.scores >= least_score)
        weights = np.exp(-self._costs[wanted] + self._rng.normal(0, _CHANCE, wanted.sum()))
        return WordList(dict(zip(self._vocabulary.answers[wanted].tolist(), weights.tolist(), strict=True)))

    def openers(self, count: int) -> list[str]:
        """Full-length answers to start a fill from, drawn so that lively and fresh ones come most often."""
        wanted = self._rested & (self._vocabulary.lengths == SIZE) & (self._vocabulary.scores >= SOLID)
        weights = np.exp(-self._costs[wanted])
        return list(self._rng.choice(self._vocabulary.answers[wanted], count, p=weights / weights.sum()))
