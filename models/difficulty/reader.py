"""The slower "thorough" reading of a clue: the clue writer's language model, tuned to answer clues, reranks words.

It scores the quick reading's likeliest words, and proposes a few of its own. Fitted weights then say how far each
score moves that word's probability. All other words keep theirs, so the result is a distribution over the same words.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from models.api import Workspace
from models.api.clues import Kind, Level
from models.clues import installation
from models.clues.language import Decoding, LanguageModel, likeliest_tokens
from models.clues.tokens import END, START, style
from models.difficulty.candidates import BANK_SCORE, FAMILIARITY, IN_DICTIONARY, PHRASE, ZIPF, CandidateSet
from models.difficulty.evidence import COSINE_SCALE
from models.difficulty.guesser import Guess
from models.lexicon.documents import Arrays, Floats, words_of

STYLE = Kind.SYNONYM, Level.EASY  # the model takes a style for whatever it writes, and an answer needs only one
RESCORED, PROPOSALS = 12, 6
LEAST_SCORE = -30.0  # below this, one log probability is as hopeless as another
_TOKENS_LOOKED_AT = 400  # for proposals
_LEAD_IN_WORDS = 8
_LONG = 6  # letters
_BLANK = re.compile(r"_{2,}")
_STRAIGHT = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "…": "..."})


@dataclass(frozen=True)
class Shortlist:
    """The words that were read of one set of candidates: its likeliest, and then the reader's proposals."""

    rows: list[int]
    spellings: list[str]
    tokens: list[int]  # in each


@dataclass(frozen=True)
class SecondReading:
    shortlists: list[Shortlist]  # one for each guess
    scores: dict[str, float]  # the language model's log probability of each spelling


class Reader:
    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def read(self, guesses: Sequence[Guess], asked_about: Sequence[str] = ()) -> SecondReading:
        """The guesses are for one clue, each among other candidates."""
        clue, tokens = guesses[0].clue, self._model.tokens
        decoding, opening = self._model.read([prompt_for(clue)]), [START, *tokens.of(lead_in(clue))]
        places = np.arange(len(opening))
        first = _next_tokens(decoding, opening, places, places[:, None] >= places)[-1]
        shortlists = [self._shortlist(guess, first) for guess in guesses]
        spellings = list(dict.fromkeys([*chain.from_iterable(each.spellings for each in shortlists), *asked_about]))
        scores = _score(decoding, first, [[*self._tokens(spelling), END] for spelling in spellings])
        return SecondReading(shortlists, dict(zip(spellings, scores.tolist(), strict=True)))

    def _shortlist(self, guess: Guess, first: Floats) -> Shortlist:
        candidates, said = guess.candidates, {word.upper() for word in words_of(guess.clue)}
        rows = [row for row, _ in guess.distribution.likeliest(RESCORED) if row < len(candidates.answers)]
        proposed = (row for row in self._one_token_words(first, candidates) if candidates.answers[row] not in said)
        rows += [row for row in proposed if row not in rows][:PROPOSALS]
        spellings = [candidates.spellings[row] for row in rows]
        return Shortlist(rows, spellings, [len(self._tokens(spelling)) for spelling in spellings])

    def _tokens(self, spelling: str) -> list[int]:
        return self._model.tokens.of(self._model.tokens.cased(spelling))

    def _one_token_words(self, first: Floats, candidates: CandidateSet) -> list[int]:
        """The likeliest first. Most everyday words are one token, and the quick reading finds the rest."""
        words = (
            self._model.tokens.word_begun_by(token).upper() for token in likeliest_tokens(first, _TOKENS_LOOKED_AT)
        )
        return list(dict.fromkeys(candidates.rows[word] for word in words if word in candidates.rows))


def _score(decoding: Decoding, first: Floats, texts: list[list[int]]) -> Floats:
    """All the words go through the decoder at once, each seeing the opening tokens and its own earlier ones."""
    start = len(decoding.positions)
    steps = [(ids[at], ids[at + 1], n, start + at) for n, ids in enumerate(texts) for at in range(len(ids) - 1)]
    if not steps:
        return np.zeros(0, np.float32)
    given, wanted, words, positions = np.array(steps).T
    own_past = (words[:, None] == words) & (positions[:, None] >= positions)
    visible = np.hstack([np.ones((len(steps), start), bool), own_past])
    later = _next_tokens(decoding, given, positions, visible)[np.arange(len(steps)), wanted]
    scores = first[[ids[0] for ids in texts]] + np.bincount(words, later, len(texts))
    return np.asarray(scores.clip(min=LEAST_SCORE), np.float32)


def _next_tokens(decoding: Decoding, given: ArrayLike, positions: ArrayLike, visible: NDArray[np.bool_]) -> Floats:
    prompts, styles = [0] * len(visible), [style(*STYLE)] * len(visible)
    return decoding.next_tokens(given, prompts=prompts, positions=positions, visible=visible, styles=styles)


def load_reader(workspace: Workspace, adapters: Arrays) -> Reader:
    return Reader(LanguageModel(workspace, adapters))


def base_fingerprint(workspace: Workspace) -> int:
    return int(installation.fingerprint(installation.base_model(workspace).locate()))


def prompt_for(clue: str) -> str:
    task = "Complete the well-known phrase" if _BLANK.search(clue) else "Answer in one word"
    return f"{task}: {_BLANK.sub('___', clue).translate(_STRAIGHT)}"


def lead_in(clue: str) -> str:
    """The words before a clue's blank. The model recalls a phrase far better if it writes them before the answer."""
    before, *after = _BLANK.split(clue.translate(_STRAIGHT).replace('"', ""), maxsplit=1)
    return " ".join(before.split()[-_LEAD_IN_WORDS:]) if after else ""


def rescoring_features(guess: Guess, reading: Shortlist, by_spelling: Mapping[str, float]) -> Floats:
    """[words read, features]"""
    distribution, traits = guess.distribution, guess.candidates.traits[reading.rows]
    scores = np.array([by_spelling[spelling] for spelling in reading.spellings], np.float32)
    best, ones = scores.max(initial=LEAST_SCORE), np.ones(len(scores))
    log_q = np.log(distribution.prior[reading.rows] / distribution.prior.sum())
    said, answers = words_of(guess.clue), [guess.candidates.answers[row].lower() for row in reading.rows]
    has_blank, in_bank = "_" in said, traits[:, BANK_SCORE] > 0
    is_long = np.array([len(answer) >= _LONG for answer in answers], bool)
    features = {
        "constant": ones,
        "log q": log_q,
        "the reader's log probability": scores,
        "the reader's probability": np.exp(scores),  # when it is sure, it is worth more than its log says
        "how far below the reader's best": np.log1p(best - scores),
        "the reader's best": best * ones,
        # Both readers favour common words, and that should not count twice.
        "frequency in English": traits[:, ZIPF],
        "frequency in puzzles": traits[:, FAMILIARITY],
        "proposed by the reader": np.arange(len(scores)) >= RESCORED,
        "tokens": np.minimum(reading.tokens, 4),  # the reader underrates a word that it must spell in pieces
        # The reader likes to repeat the clue, which an answer never does.
        "begins as a word of the clue": [any(_begin_alike(answer, word) for word in said) for answer in answers],
        # Which of the two to trust depends on the kind of clue, and on how sure each is.
        "log q, for a blank": has_blank * log_q,
        "the reader's log probability, for a blank": has_blank * (scores - best),
        "log q, if the reader is sure": np.exp(best) * log_q,
        "the reader's log probability, if q is sure": np.exp(log_q.max(initial=LEAST_SCORE)) * (scores - best),
        # The mixer learnt from puzzles, whose long answers are far odder than those that people ask about.
        "in the bank": [in_bank, in_bank & is_long, traits[:, BANK_SCORE]],
        "kind of word": [is_long, traits[:, IN_DICTIONARY], traits[:, PHRASE], is_long * traits[:, FAMILIARITY]],
        "how near its documents come": guess.support(reading.rows).T,
        "each reading's cosine": COSINE_SCALE
        * guess.readings
        @ guess.candidates.vectors[reading.rows].astype(np.float32).T,
    }
    return np.vstack(list(features.values()), dtype=np.float32).T


def _begin_alike(one: str, other: str) -> bool:
    length = min(len(one), len(other), 5)
    return one == other or (length >= 4 and one[:length] == other[:length])


def rescored(guess: Guess, reading: Shortlist, scores: Mapping[str, float], weights: Floats) -> Guess:
    """Weights of format 3 go with the first features alone."""
    prior = guess.distribution.prior.copy()
    prior[reading.rows] *= np.exp(rescoring_features(guess, reading, scores)[:, : len(weights)] @ weights)
    return replace(guess, distribution=replace(guess.distribution, prior=prior))
