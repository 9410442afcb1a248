"""Filling a shape with words: a backtracking search that keeps the rules of a fair grid as it goes.

blacksquare, the library for this, cannot be given those rules, needs a word list built for each league, and stops only
by the clock. This search stops after so many steps, so that a seed gives one puzzle on any machine.
"""

import math
import random
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from models.api.construction import LARGE, SMALL
from models.construction.shapes import Shape
from models.construction.words import ORDINARY, WEAK, Choices, FillWord, WordSet

_WORDS_WEIGHED = 20  # for a slot, of those that fit it. With more, leagues would often get the same grid
_WORDS_TRIED = 4  # of those, before the search backs up
_CHANCE = 1.5  # the most that is added at random to a word's cost, so that every puzzle prefers other words
_WORTH_OF_ROOM = 0.6  # against a word's cost, of each unit in the logarithm of how many words could cross it


class Standard(NamedTuple):
    least_score: int
    most_names: int  # counting fragments
    most_fragments: int


CLEAN = {SMALL: Standard(ORDINARY, 3, 1), LARGE: Standard(ORDINARY, 4, 1)}
LAX = Standard(WEAK, 6, 3)  # for the awkward letters of a chosen word


@dataclass(frozen=True)
class Fill:
    shape: Shape
    words: tuple[FillWord, ...]  # one for each of the shape's slots


@dataclass(frozen=True, slots=True)
class _Grid:
    """A fill under way. Slots are known by their places in the shape's."""

    placed: dict[int, FillWord]
    fitting: dict[int, WordSet]  # for each slot that is still open
    letters: list[str]  # for each square, those that it may yet hold


class Filler:
    """Every fill that it finds is fair: no word echoes another, and no two obscure words cross."""

    def __init__(self, shape: Shape, choices: Choices, standard: Standard, chance: random.Random) -> None:
        self._shape, self._choices, self._standard, self._chance = shape, choices, standard, chance
        lengths = [len(slot.squares) for slot in shape.slots]
        allowed = {length: choices.allowed(length, standard.least_score) for length in set(lengths)}
        self._lists = [choices.vocabulary[length] for length in lengths]
        self._empty = _Grid({}, dict(enumerate(map(allowed.__getitem__, lengths))), [ascii_uppercase] * shape.width**2)
        self._longest = [slot for slot, length in enumerate(lengths) if length == max(lengths)]
        self._steps_left = 0

    def fill(self, given: Mapping[int, FillWord], most_steps: int) -> Fill | None:
        """`given` has the words that some slots must hold. They need not be the bank's."""
        self._steps_left = most_steps
        grid: _Grid | None = self._empty
        for slot, word in given.items():
            grid = grid and self._with(grid, slot, word)
        return self._search(grid) if grid else None

    def _search(self, grid: _Grid) -> Fill | None:
        if not grid.fitting:
            return Fill(self._shape, tuple(grid.placed[slot] for slot in sorted(grid.placed)))
        if grid.placed:
            slot = min(grid.fitting, key=lambda slot: grid.fitting[slot].bit_count())
        else:
            slot = self._chance.choice(self._longest)
        for word in self._best_words(grid, slot):
            if self._steps_left <= 0:
                break
            if (fuller := self._with(grid, slot, word)) and (fill := self._search(fuller)):
                return fill
        return None

    def _best_words(self, grid: _Grid, slot: int) -> list[FillWord]:
        """Those that cost least and leave most room for the words that cross them."""
        words = self._lists[slot].sample(grid.fitting[slot], _WORDS_WEIGHED, self._chance.random())
        if len(words) <= 1:
            return words
        costs = [self._choices.cost(word) + _CHANCE * self._chance.random() for word in words]
        for _, at, other, other_at in self._shape.crossings[slot]:
            if fitting := grid.fitting.get(other):
                letters, having = [word.entry.answer[at] for word in words], self._lists[other].with_letter[other_at]
                room = {letter: math.log((fitting & having[letter]).bit_count() + 0.01) for letter in set(letters)}
                costs = [cost - _WORTH_OF_ROOM * room[letter] for cost, letter in zip(costs, letters, strict=True)]
        return [words[place] for place in sorted(range(len(words)), key=costs.__getitem__)[:_WORDS_TRIED]]

    def _with(self, before: _Grid, slot: int, word: FillWord) -> _Grid | None:
        """The grid with one more word, or None if that breaks a rule or leaves some slot with nothing to fit it."""
        self._steps_left -= 1
        if any(map(word.echoes, before.placed.values())):
            return None
        grid = _Grid(before.placed | {slot: word}, before.fitting.copy(), before.letters.copy())
        del grid.fitting[slot]
        for square, at, other, other_at in self._shape.crossings[slot]:
            letter = word.entry.answer[at]
            if letter not in grid.letters[square]:
                return None
            grid.letters[square] = letter
            if other in grid.fitting:
                grid.fitting[other] &= self._lists[other].with_letter[other_at][letter]
                if word.is_obscure:
                    grid.fitting[other] &= ~self._lists[other].obscure
            elif word.is_obscure and grid.placed[other].is_obscure:
                return None
        if word.is_name or word.is_fragment:
            self._ration_names(grid)
        changed = {other for other, fitting in grid.fitting.items() if fitting != before.fitting[other]}
        return grid if self._narrow(grid, changed) else None

    def _ration_names(self, grid: _Grid) -> None:
        placed = grid.placed.values()
        enough_names = sum(word.is_name or word.is_fragment for word in placed) >= self._standard.most_names
        if enough_names or sum(word.is_fragment for word in placed) >= self._standard.most_fragments:
            for slot in grid.fitting:
                words = self._lists[slot]
                grid.fitting[slot] &= ~(words.fragments | words.names if enough_names else words.fragments)

    def _narrow(self, grid: _Grid, changed: set[int]) -> bool:
        """Drop each word that no word could cross (arc consistency). False if a slot is left with none."""
        fitting, letters = grid.fitting, grid.letters
        while changed:
            slot = min(changed, key=lambda slot: fitting[slot].bit_count())
            changed.remove(slot)
            if not (words := fitting[slot]):
                return False
            for square, at, other, other_at in self._shape.crossings[slot]:
                if other not in fitting:
                    continue
                having = self._lists[slot].with_letter[at]
                kept = [letter for letter in letters[square] if words & having[letter]]
                if len(kept) < len(letters[square]):
                    letters[square] = "".join(kept)
                    crossing, could_cross = self._lists[other].with_letter[other_at], 0
                    for letter in kept:
                        could_cross |= crossing[letter]
                    if (narrowed := fitting[other] & could_cross) != fitting[other]:
                        if not narrowed:
                            return False
                        fitting[other] = narrowed
                        changed.add(other)
        return True
