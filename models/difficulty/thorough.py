"""What a thorough reading makes of one answer: whether it is right for its clue, and how hard the clue is.

Both rest on setting the answer against its best rival of any length. A near miss may be the likeliest word of its own
length, and is given away only by a better word of another.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from models.clues.wording import stem
from models.difficulty.candidates import BANK_SCORE, FAMILIARITY, IN_DICTIONARY, PHRASE, ZIPF
from models.difficulty.evidence import search
from models.difficulty.guesser import Attempt, Guess, Guesser
from models.difficulty.hardness import Feature, Vector, thorough_features
from models.difficulty.plausibility import plausibility_features
from models.difficulty.reader import Reader, SecondReading, rescored
from models.difficulty.wording import level_buckets
from models.lexicon.documents import Arrays, Floats, words_of

_LEAST_CHANCE = 1e-6
_BENEFIT_OF_THE_DOUBT = 0.2  # in log odds, since new puzzles are stranger than those that set the threshold
_PLAINLY_MEANT = 0.5  # the least chance, among words of any length, of one that the reply names
_LEAST_FOR_MISDIRECTION = 0.2  # a Thursday
_LURE_CHANCE, _LURE_RATIO, _LURE_LEAD = 0.15, 2, 1.2
_UNRELATED = 0.1  # the cosine of two answers' vectors. Synonyms have about 0.5


@dataclass(frozen=True)
class Rereading:
    """A second reader, loaded when it is first needed, and fitted weights by name."""

    reader: Callable[[], Reader]
    weights: Arrays

    def output(self, network: str, features: Vector) -> float:
        """Of a small network: a linear term, and one hidden layer. The first feature is 1, which gives the biases."""
        linear, hidden, output = (self.weights[f"{network}.{part}"] for part in ("linear", "hidden", "output"))
        return float(features @ linear + np.tanh(features @ hidden) @ output)

    def doubt(self, contest: "Contest", clue: Vector) -> tuple[bool, str]:
        """Whether the answer is plausible, and if it is not, any word that the clue plainly means."""
        if has_this_clue(contest.answer):
            return True, ""
        # A clue that names something mostly asks for one fact, so the bank's answer to it settles the matter.
        if clue[Feature.NAME] and contest.rival_chance > _LURE_CHANCE and has_this_clue(contest.rival):
            return False, contest.rival.answer
        if self.output("doubt", contest.doubt_features(clue)) > -_BENEFIT_OF_THE_DOUBT:
            return True, ""
        return False, contest.rival.answer if contest.rival_chance >= _PLAINLY_MEANT else ""

    def hardness(self, contest: "Contest", clue: Vector) -> float:
        """As a standard score."""
        score = self.output("hardness", contest.hardness_features(clue, self.weights["levels"]))
        return max(score, _LEAST_FOR_MISDIRECTION) if contest.misdirects else score


@dataclass(frozen=True)
class Contest:
    """An answer as the quick reading sees it, and its best rival among the words of any length."""

    answer: Attempt
    rival: Attempt
    rival_chance: float
    own_chance: float  # among the words of any length, of the answer and its other forms
    reading: SecondReading

    @property
    def score(self) -> float:
        return self.reading.scores[self.answer.spelling]

    @property
    def misdirects(self) -> bool:
        """Whether the clue, taken literally, points to an unrelated word, as "Flower in London" does to ROSE."""
        is_lure = self.rival_chance > max(_LURE_CHANCE, _LURE_RATIO * self.own_chance)
        return is_lure and self._rivals_lead > _LURE_LEAD and self._likeness < _UNRELATED

    @property
    def _rivals_lead(self) -> float:
        return self.reading.scores[self.rival.spelling] - self.score

    @property
    def _likeness(self) -> float:
        return float(self.answer.vector.astype(np.float32) @ self.rival.vector.astype(np.float32))

    def doubt_features(self, clue: Vector) -> Vector:
        """`clue` holds the features of its hardness, which tell a plain clue from one that may be a trick."""
        wording = clue[[Feature.LATENESS, Feature.WORDING, Feature.WORDS, Feature.NAME, Feature.BLANK, Feature.PUN]]
        return np.concatenate([plausibility_features(self.answer, self.score), wording, self._signs])

    def hardness_features(self, clue: Vector, levels: NDArray[np.int8]) -> Vector:
        """`levels` says how hard the bank's clues with each hashed word are."""
        in_the_bank = levels[level_buckets(self.answer.guess.clue, self.answer.answer)].sum()
        return np.concatenate([thorough_features(clue, self.score), self._signs, [in_the_bank]])

    @cached_property
    def _signs(self) -> Vector:
        answer, rival, scores = self.answer, self.rival, self.reading.scores
        own, theirs = (each.guess.support([each.row])[0] for each in (answer, rival))
        cosines = [answer.guess.readings @ each.vector.astype(np.float32) for each in (answer, rival)]
        best = max(scores[spelling] for spelling in self.reading.shortlists[0].spellings)
        # Synonyms name each other in their entries and clues, and both may be right. Two capital cities do not.
        named_by_answer, named_by_rival = (
            replace(one.guess, clue=other.spelling).support([one.row])[0, 1::3]
            for one, other in ((answer, rival), (rival, answer))
        )
        signs = {
            "the rival's chance": [self.rival_chance, math.log(max(self.rival_chance, _LEAST_CHANCE))],
            "the answer's chance": [self.own_chance, math.log(max(self.own_chance, _LEAST_CHANCE))],
            "the answer is familiar": answer.answer in rival.guess.candidates.rows,
            "the answer is listed": answer.listed,
            "the reader's scores": [self.score, scores[rival.spelling], best, math.exp(best)],
            "how far the reader prefers the rival": np.arcsinh(self._rivals_lead),
            "the answer's documents": own,
            "the rival's documents": theirs[3:],
            "how much nearer the rival's are": [theirs[at::3].max() - own[at::3].max() for at in range(3)],
            "each reading's cosines": np.ravel(cosines),
            "how alike the two are": self._likeness,
            "whether each is in the other's documents": [*named_by_answer, *named_by_rival[1:]],
            "what the answer is": answer.traits[[BANK_SCORE, IN_DICTIONARY, PHRASE]],
            "what the rival is": [*rival.traits[[FAMILIARITY, ZIPF]], rival.lateness],
            "the clue is one word": len(words_of(answer.guess.clue)) == 1,
        }
        return np.hstack([np.asarray(each, float) for each in signs.values()])


def contests(
    guesser: Guesser, answer: Attempt, any_length: Guess, reading: SecondReading, weights: Floats
) -> tuple[Contest, Contest]:
    """With all the documents, and without those that are this very clue. The first shortlist is of `any_length`."""
    seen = _contest(guesser, answer, any_length, reading, weights)
    if not (answer.guess.evidence.is_repeat or any_length.evidence.is_repeat):
        return seen, seen
    unseen = guesser.unseen_attempt(answer)
    return seen, _contest(guesser, unseen, guesser.unseen(any_length), reading, weights)


def _contest(guesser: Guesser, answer: Attempt, any_length: Guess, reading: SecondReading, weights: Floats) -> Contest:
    read, words = reading.shortlists[0], any_length.candidates
    chances = rescored(any_length, read, reading.scores, weights).distribution.probabilities
    same = {row for row in read.rows if _same_thing(answer.spelling, words.spellings[row])}
    same |= {words.rows[answer.answer]} if answer.answer in words.rows else set()
    rival = max(read.rows, key=lambda row: (row not in same, chances[row]))
    attempt = guesser.attempt(any_length, words.answers[rival])
    return Contest(answer, attempt, float(chances[rival]), float(chances[sorted(same)].sum()), reading)


def has_this_clue(attempt: Attempt) -> bool:
    """Whether the corpus or the bank has this very clue for this answer."""
    guess = attempt.guess
    if not (attempt.listed and guess.evidence.is_repeat):
        return False
    published, _, banked = search(guess.clue, guess.candidates)
    return bool(published.exact[attempt.row] or banked.exact[attempt.row])


def _same_thing(one: str, other: str) -> bool:
    """A word and its plural are no rivals, and nor are a surname and the whole name."""
    ones, others = ([stem(word) for word in spelling.split()] for spelling in (one, other))
    return ones == others[-len(ones) :] or others == ones[-len(others) :]
