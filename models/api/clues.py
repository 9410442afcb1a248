"""Requests to the clue writer."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from models.api import Request

DEFAULT_COUNT = 3
MAX_COUNT = 10


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Source(StrEnum):
    MODEL = "model"
    DICTIONARY = "dictionary"  # a rule made it from the dictionary's own words, or from the answer's letters
    PUBLISHED = "published"  # a puzzle in the user's corpus has it
    BANK = "bank"  # written in advance, by a large model or by the operator
    INFLECTED = "inflected"  # a rule put the bank's clue for the answer's base into the answer's number or tense
    ENDPOINT = "endpoint"  # the operator's OpenAI-compatible server wrote it


EVERY_SOURCE = frozenset(Source)
FROM_THE_BANK = frozenset({Source.BANK, Source.INFLECTED})  # these need no model


class Kind(StrEnum):
    DEFINITION = "definition"
    SYNONYM = "synonym"
    EXAMPLE = "example"
    BLANK = "blank"
    ANAGRAM = "anagram"
    CHARADE = "charade"  # a clue for each part of the answer
    HIDDEN = "hidden"
    LETTER_CHANGE = "letter change"
    ACROSTIC = "acrostic"


WORDPLAY = frozenset({Kind.ANAGRAM, Kind.CHARADE, Kind.HIDDEN, Kind.LETTER_CHANGE, Kind.ACROSTIC})


@dataclass(frozen=True)
class Clue:
    text: str
    source: Source
    level: Level  # the one that a bank clue was written for; for any other, as the difficulty model rates it
    kind: Kind


@dataclass(frozen=True)
class Written:
    answer: str  # as in a grid, unless it could not be read
    clues: list[Clue]
    reason: str = ""  # why there are no clues


@dataclass(frozen=True)
class WriteClues(Request[list[Written]]):
    """The same answer, level and seed give the same clues, and a larger count only adds to them."""

    answers: tuple[str, ...]
    count: int = DEFAULT_COUNT
    level: Level | None = None
    seed: int = 0
    sources: frozenset[Source] = EVERY_SOURCE


@dataclass(frozen=True)
class WriteForFile(Request[list[Written]]):
    """The same for a file with an answer on each line. Every line that is not blank gets a result."""

    path: Path
    count: int = DEFAULT_COUNT
    level: Level | None = None
    seed: int = 0
    sources: frozenset[Source] = EVERY_SOURCE
    encoding: str | None = None


@dataclass(frozen=True)
class PickClue(Request[Written | None]):
    """One of the bank's clues for a familiar word, chosen at random."""

    seed: int
    level: Level | None = None
    avoid: frozenset[str] = frozenset()  # answers


@dataclass(frozen=True)
class Trained:
    path: Path
    clues: int  # trained on
    loss: float  # nats for each token, on clues of answers that were held out
    accuracy: float  # the share of those tokens that were predicted


@dataclass(frozen=True)
class TrainWriter(Request[Trained]):
    files: tuple[Path, ...]  # with none, it learns from the whole bank
    epochs: float
    out: Path | None = None  # by default, where the writer looks first
    further: bool = False  # start from the weights in use, and not from the base model
    least_clues: int = 1  # a meaning with fewer clues than this is left out of training
    decoder_only: bool = False  # with `further`: leave the encoder as it is, for half the cost


class Network(StrEnum):
    """The three networks of the DeepDowNN paper."""

    WORD = "w-c"
    DEFINITION = "d-c"
    ATTENTION = "d-ca"


@dataclass(frozen=True)
class TrainDeepDown(Request[list[Trained]]):
    files: tuple[Path, ...]
    networks: tuple[Network, ...]
    epochs: int
    out: Path | None = None  # a folder
