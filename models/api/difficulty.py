"""Requests to the difficulty model and to the corpus of published clues."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from models.api import Request

MAX_PUZZLE_BYTES = 2_000_000  # packed or unpacked; the NYT's Sunday JSON is about 400 kB
PUZZLE_KINDS = ".puz, .ipuz, .jpz, .xd, .cfp, Across Lite text, Uclick XML or NYT JSON file"
XD_CLUES_URL = "https://xd.saul.pw/xd-clues.zip"

Level = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class Candidate:
    answer: str
    probability: float


@dataclass(frozen=True)
class Judgement:
    """One clue and answer. If `judged` is false, `reason` says why, and the numbers describe the grid alone."""

    clue: str
    answer: str  # as in a grid: capitals, with no spaces
    pattern: str
    judged: bool
    reason: str
    map: float  # (alpha + i - 1) / (alpha + beta + n - 2)
    ml: float  # (i + 1) / (n + 1)
    i: int  # how many documents (dictionary entries and known clues) hold the clue's words and have this answer
    n: int  # how many hold the clue's words and have any answer that fits
    alpha: float
    beta: float
    structure_bits: float  # log2 of the number of words that fit
    clue_bits: float  # how far the clue's distribution over them is from uniform
    surprisal_bits: float  # -log2 of `map`
    hardness: float  # 1 is a Monday clue and 6 a Saturday clue
    level: Level
    fitting: int  # words that fit
    rank: int  # of the answer among them; 1 is the likeliest
    listed: bool  # whether the word list has the answer
    misleading: bool
    published: int  # how often the corpus has this very clue for this answer
    rivals: list[Candidate]
    plausible: bool = True  # false if the answer looks wrong for the clue
    thorough: bool = False  # whether the language model read the clue too
    meant: str = ""  # if the answer looks wrong: the word, of any length, that the clue plainly means, if there is one
    answer_note: str = ""  # how `answer` differs from what was typed, beyond spaces and punctuation
    spelling: str = ""  # the answer as the model read it, in lower case with spaces

    @property
    def probability(self) -> float:
        """Of the answer, given the clue, its length and any known letters."""
        return self.map


@dataclass(frozen=True)
class Crossings:
    """The answer's chance once so many of its letters are known, on average over which ones they are."""

    letters: int
    chance: float
    chance_without_clue: float


@dataclass(frozen=True)
class ClueReview:
    judgement: Judgement
    crossings: list[Crossings]  # from the letters already known to all of them; empty if the clue is not judged
    corpus_clues: int
    unseen_bits: float  # the answer's surprisal with no letters known, if neither the corpus nor the bank had the clue


@dataclass(frozen=True)
class Solution:
    clue: str
    pattern: str
    candidates: list[Candidate]  # the likeliest first
    fitting: int
    reason: str  # why the clue could not be used, if it could not


@dataclass(frozen=True)
class RatedEntry:
    label: str  # "4-Down"
    clue: str
    answer: str
    hardness: float
    map: float
    plausible: bool = True


@dataclass(frozen=True)
class Remark:
    """Something that an editor would query about one entry."""

    label: str
    answer: str
    note: str  # it names no answer, so it spoils nothing


@dataclass(frozen=True)
class PuzzleRating:
    """If `judged` is false, `reason` says why, and the numbers mean nothing."""

    puzzle: str
    judged: bool
    reason: str
    hardness: float  # 1 is a Monday puzzle and 6 a Saturday puzzle
    level: Level
    time_factor: float | None  # for a Mini: how many times as long as a typical 5x5 it should take
    map: float  # geometric means over the judged clues
    ml: float
    clues: int
    judged_clues: int
    independent_bits: float  # the answers' surprisals added up, as if none crossed another
    crossing_bits: float | None  # the same when solved answers reveal letters; None if the grid is unknown
    hardest: list[RatedEntry]
    easiest: list[RatedEntry]
    entries: list[RatedEntry] = field(default_factory=list)  # every judged clue, in the puzzle's order
    weak_fill: list[Remark] = field(default_factory=list)
    giveaways: list[Remark] = field(default_factory=list)


@dataclass(frozen=True)
class CorpusStatus:
    path: Path
    clues: int
    answers: int
    dated: int  # clues whose day of publication is known
    first_date: str | None
    last_date: str | None
    bytes: int


@dataclass(frozen=True)
class Addition:
    added: int
    repeated: int
    unusable: int
    skipped_files: list[str]  # the reason for each
    status: CorpusStatus


@dataclass(frozen=True)
class Training:
    path: Path
    bytes: int
    lessons: int  # clue-answer pairs trained on
    held_out: int
    figures: dict[str, float]  # measured on the held-out clues, on which the last layers were also fitted


@dataclass(frozen=True)
class JudgeClue(Request[ClueReview]):
    quick = True
    clue: str
    answer: str
    pattern: str | None = None


@dataclass(frozen=True)
class JudgeTable(Request[list[Judgement]]):
    """A table with `clue`, `answer` and perhaps `pattern`. Every row gets a result."""

    path: Path
    thorough: bool = False
    encoding: str | None = None


@dataclass(frozen=True)
class SolveClue(Request[Solution]):
    quick = True
    clue: str
    pattern: str


@dataclass(frozen=True)
class SolveTable(Request[list[Solution]]):
    """A table with `clue` and `pattern`. Every row gets a result."""

    path: Path
    thorough: bool = False
    encoding: str | None = None


@dataclass(frozen=True)
class RateFile(Request[list[PuzzleRating]]):
    """A puzzle file, or a table of the clues of many puzzles."""

    path: Path
    thorough: bool = False
    encoding: str | None = None


@dataclass(frozen=True)
class RateUpload(Request[PuzzleRating]):
    name: str
    data: bytes


@dataclass(frozen=True)
class AddClues(Request[Addition]):
    paths: list[Path]
    encoding: str | None = None


@dataclass(frozen=True)
class FetchClues(Request[Addition]):
    url: str = XD_CLUES_URL
    encoding: str | None = None


@dataclass(frozen=True)
class DescribeCorpus(Request[CorpusStatus]):
    pass


@dataclass(frozen=True)
class Train(Request[Training]):
    paths: list[Path]  # tables of dated puzzles
    times: list[Path]  # leagues' exports, for the Minis' solve times
    out: Path | None = None  # by default the data folder, where the weights take the shipped ones' place
    without_years: tuple[int, ...] = ()
    effort: float = 1.0  # the share of the full training run to do
    all_year_scales: bool = False  # fit the hardness scales on every year, even those in `without_years`
    further: bool = False  # start from the weights in use, and teach only the clue bank and the last layers
