"""The letters that a member has put in the grid of the bot's own Mini: typing, checking and revealing.

A grid is one string, row after row, and a square is an index into it.
"""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Self

from bot.errors import UserError
from models.api.crossword import BLACK, EMPTY

_UNMARKED, _WRONG, _REVEALED = ".", "x", "r"
_ALLOWED = frozenset(ascii_uppercase + EMPTY)
_SKIPS, _ERASES = "?_.", "-"


@dataclass(frozen=True)
class Fill:
    letters: str  # capitals, EMPTY and BLACK
    marks: str  # for each square: _UNMARKED, _WRONG or _REVEALED

    @classmethod
    def blank(cls, solution: str) -> Self:
        return cls("".join(BLACK if letter == BLACK else EMPTY for letter in solution), _UNMARKED * len(solution))

    @property
    def is_full(self) -> bool:
        return EMPTY not in self.letters

    @property
    def wrong(self) -> list[int]:
        """The squares that a check found wrong, and that have not changed since."""
        return [square for square, mark in enumerate(self.marks) if mark == _WRONG]

    @property
    def revealed(self) -> list[int]:
        return [square for square, mark in enumerate(self.marks) if mark == _REVEALED]

    def typed(self, changes: Mapping[int, str]) -> "Fill":
        """A copy with a capital letter or EMPTY in each of these squares. A revealed square keeps its letter."""
        self._require_white(changes)
        if not _ALLOWED.issuperset(changes.values()):
            raise UserError("A square holds one letter from A to Z.")
        return self._with(
            (square, letter, _UNMARKED)
            for square, letter in changes.items()
            if letter != self.letters[square] and self.marks[square] != _REVEALED
        )

    def replaced(self, letters: str) -> "Fill":
        """A copy with a whole grid of letters typed in."""
        if [letter == BLACK for letter in letters[: len(self.letters) + 1]] != [each == BLACK for each in self.letters]:
            raise UserError("That grid does not have this puzzle's shape.")
        return self.typed({square: letter for square, letter in enumerate(letters) if letter != BLACK})

    def filled(self, squares: Iterable[int] | None = None) -> list[int]:
        """Those of the squares, or of the whole grid, that hold a letter."""
        return [square for square in self.white(squares) if self.letters[square] != EMPTY]

    def checked(self, solution: str, squares: Iterable[int] | None = None) -> "Fill":
        """A copy with the wrong letters marked, in these squares or in all of them."""
        wrong = (square for square in self.filled(squares) if self.letters[square] != solution[square])
        return self._with((square, self.letters[square], _WRONG) for square in wrong)

    def showing(self, solution: str, squares: Iterable[int] | None = None) -> "Fill":
        """A copy with these squares revealed, or all of them if `squares` is None."""
        return self._with((square, solution[square], _REVEALED) for square in self.white(squares))

    def white(self, squares: Iterable[int] | None) -> list[int]:
        """These squares, which must be white, or else all the white ones."""
        if squares is None:
            return [square for square, letter in enumerate(self.letters) if letter != BLACK]
        self._require_white(chosen := list(squares))
        return chosen

    def _require_white(self, squares: Iterable[int]) -> None:
        if not all(0 <= square < len(self.letters) and self.letters[square] != BLACK for square in squares):
            raise UserError("This puzzle has no such square.")

    def _with(self, changes: Iterable[tuple[int, str, str]]) -> "Fill":
        letters, marks = list(self.letters), list(self.marks)
        for square, letter, mark in changes:
            letters[square], marks[square] = letter, mark
        return Fill("".join(letters), "".join(marks))


def read_answer(text: str, squares: tuple[int, ...]) -> dict[int, str]:
    """What an answer typed in a form puts in its squares.

    Case, accents and spaces do not matter, nor does punctuation if the letters alone fit, as in `X-ray`. Otherwise a
    `?`, `_` or `.` leaves its square as it is, and a `-` empties it. One `-` alone empties the whole entry.
    """
    plain = unicodedata.normalize("NFKD", text.replace("—", "--")).upper()  # phones turn two hyphens into a dash
    typed = [each for each in plain if not (each.isspace() or unicodedata.combining(each))]
    letters = [each for each in typed if not unicodedata.category(each).startswith("P")]
    if typed == [_ERASES]:
        typed *= len(squares)
    elif len(letters) == len(squares):
        typed = letters
    if not set(typed) <= {*ascii_uppercase, *_SKIPS, _ERASES}:
        raise UserError("takes only the letters A to Z")
    if typed and len(typed) != len(squares):
        raise UserError(f"has {len(squares)} letters, not {len(typed)}")
    pairs = zip(squares, typed, strict=False)
    return {square: EMPTY if each == _ERASES else each for square, each in pairs if each not in _SKIPS}
