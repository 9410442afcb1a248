"""Filling a shape with words, and judging the result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

import blacksquare
from blacksquare import WordList

from models.api.crossword import EMPTY, Entry
from models.construction.shapes import Shape
from models.construction.words import FillWord

MOST_NAMES_AND_FRAGMENTS = 3
MOST_FRAGMENTS = 1


@dataclass(frozen=True)
class Fill:
    shape: Shape
    words: tuple[FillWord, ...]  # one for each of the shape's slots

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(map("".join, _written(self.shape, zip(self.shape.slots, self.answers, strict=True))))

    @property
    def answers(self) -> list[str]:
        return [word.entry.answer for word in self.words]

    @property
    def is_fair(self) -> bool:
        """No root comes twice, and every square can be got from at least one of its two words."""
        return all(one.roots.isdisjoint(other.roots) for one, other in combinations(self.words, 2)) and not any(
            self.words[one].is_obscure and self.words[other].is_obscure for one, other in self.shape.crossings
        )

    @property
    def is_clean(self) -> bool:
        return (
            sum(word.is_name or word.is_fragment for word in self.words) <= MOST_NAMES_AND_FRAGMENTS
            and sum(word.is_fragment for word in self.words) <= MOST_FRAGMENTS
        )


def fill_around(
    answer: str, slot: Entry, shape: Shape, word_list: WordList, words: Mapping[str, FillWord]
) -> Fill | None:
    """None if there is no such fill. The search has no time limit, so that a seed gives one puzzle on any machine."""
    crossword = blacksquare.Crossword(grid=_written(shape, [(slot, answer)]), symmetry=None)
    filled = crossword.fill(word_list, timeout=None, show_progress=False)
    return filled and Fill(shape, tuple(words[word.value] for word in filled.iterwords()))


def _written(shape: Shape, answers: Iterable[tuple[Entry, str]]) -> list[list[str]]:
    squares = [list(row.replace(EMPTY, " ")) for row in shape.rows]
    for slot, answer in answers:
        for square, letter in zip(slot.squares, answer, strict=True):
            row, column = divmod(square, shape.width)
            squares[row][column] = letter
    return squares
