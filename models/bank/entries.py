"""An entry of the clue bank, and the line of text that holds it: `spelling | score | easy | medium | hard`.

Any further cells are more easy clues.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from models.api import ModelError
from models.api.clues import Level
from models.lexicon.answers import grid_form, read_answer, without_accents

SCORES = range(1, 6)  # how welcome an answer is in a grid: 1 is obscure or ugly, and 5 is lively
MAX_CLUE_CHARACTERS = 200
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f\x7f]")
_FORM = "spelling | score | easy clue | medium clue | hard clue"


@dataclass(frozen=True, slots=True)
class BankEntry:
    answer: str  # as in a grid: IMOUT
    spelling: str  # as people write it: "I'm out"
    score: int
    clues: dict[Level, str]  # the easiest first. An operator's own entry may lack some
    more_easy: tuple[str, ...] = ()  # blanks, speech and chatty clues, for the answers that grids use most

    @property
    def every_clue(self) -> list[tuple[Level, str]]:
        return [*self.clues.items(), *((Level.EASY, clue) for clue in self.more_easy)]

    @property
    def plain_spelling(self) -> str:
        """As word lists have it, with nothing but letters and spaces: "im out"."""
        return " ".join(re.findall(r"[^\W_]+", re.sub("[.'’]", "", without_accents(self.spelling).lower())))

    @property
    def is_abbreviation(self) -> bool:
        return self.spelling.endswith(".") or (self.spelling.isupper() and len(self.answer) > 1)

    @property
    def is_name(self) -> bool:
        return not (self.spelling.islower() or self.is_abbreviation or re.match(r"I\b", self.spelling))

    @property
    def is_affix(self) -> bool:
        return self.spelling.startswith("-") or self.spelling.endswith("-")


def _refuse(fault: str) -> None:
    raise ModelError(fault) from None


def parse_entries(
    lines: Iterable[str], file_name: str, on_fault: Callable[[str], None] = _refuse
) -> Iterator[BankEntry]:
    """Blank lines and those that start with # are passed over. A faulty line is named to `on_fault`, and left out."""
    first_lines: dict[str, int] = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        try:
            entry = parse_entry(line)
            if (first := first_lines.setdefault(entry.answer, number)) != number:
                raise ModelError(f"{entry.answer} is on line {first} too.")
        except ModelError as error:
            on_fault(f"Line {number} of {file_name} cannot be used. {error}")
        else:
            yield entry


def lines_by_answer(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """For files that are known to be sound. It is many times as quick as parsing them."""
    return ((grid_form(line.partition("|")[0]), line) for line in lines if line.strip() and not line.startswith("#"))


def parse_entry(line: str) -> BankEntry:
    spelling, *cells = (" ".join(cell.split()) for cell in line.split("|"))
    if not cells or not _NUMBER.fullmatch(cells[0]):
        raise ModelError(f"Write it as: {_FORM}. Clues that you do not want can be left out.")
    if _CONTROL.search(line) or spelling.count('"') % 2:
        raise ModelError("It has a control character or a stray quotation mark. Save the file as plain text.")
    score, *texts = cells
    if not score.isdecimal() or len(score) > 1 or int(score) not in SCORES:
        raise ModelError(f"The score must be a whole number from {SCORES[0]} to {SCORES[-1]}.")
    clues = {level: text for level, text in zip(Level, texts, strict=False) if text}
    if not clues:
        raise ModelError(f"It needs an easy, a medium or a hard clue: {_FORM}.")
    if max(map(len, texts)) > MAX_CLUE_CHARACTERS:
        raise ModelError(f"A clue can have at most {MAX_CLUE_CHARACTERS} characters.")
    return BankEntry(read_answer(spelling), spelling, int(score), clues, tuple(filter(None, texts[len(Level) :])))
