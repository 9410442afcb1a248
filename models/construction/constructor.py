"""Making one Mini: draw a shape, fill it several times, and take the best fill that can be clued."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, permutations

from models.api import ModelError
from models.api.clues import Level
from models.api.construction import LARGE, SIZES, SMALL, MakeMini
from models.api.crossword import Crossword
from models.construction.clues import choose_clues
from models.construction.fills import CLEAN, LAX, Fill, Filler, Standard
from models.construction.guests import guest_word
from models.construction.links import pairs_to_try, with_places
from models.construction.shapes import SHAPES, Shape
from models.construction.words import Choices, FillWord, Vocabulary

_FILLS_COMPARED = {SMALL: 8, LARGE: 4}
_TRIES_A_SHAPE = {SMALL: 12, LARGE: 6}
_STEPS_A_TRY = 100  # a search that has not ended by then is better begun again
# What each black square multiplies a 5x5's weight by. With more of them, the answers are shorter.
_ODDS_OF_A_BLACK_SQUARE = {Level.EASY: 3.0, Level.MEDIUM: 0.7, Level.HARD: 0.25}
_PAIRS_TRIED = 20
_SHAPES_A_PAIR = 8
_FILLS_A_PAIR = 12


def construct(request: MakeMini, vocabulary: Vocabulary) -> Crossword:
    if request.size not in SIZES:
        raise ModelError(f"A Mini's size is {SMALL} or {LARGE}, not {request.size}.")
    chance = random.Random(request.seed)
    drafts, chosen_word = _Drafts(request, Choices(vocabulary, request), chance), None
    if request.word is not None:
        guest = guest_word(request.word, request.clue, request.size, vocabulary.bank, chance)
        fills, chosen_word = drafts.around_guest(guest), guest.entry.answer
    elif request.clue is not None:
        raise ModelError("A clue of your own needs the word that it is for.")
    else:
        fills = chain(drafts.around_a_pair() if request.linked else (), drafts.free())

    for fill in fills:
        if clues := choose_clues(fill.words, request.level, request.past, chance):
            answers = [word.entry.answer for word in fill.words]
            filled = zip(fill.shape.slots, answers, clues, strict=True)
            entries = tuple(replace(slot, answer=answer, clue=clue) for slot, answer, clue in filled)
            return Crossword(request.size, fill.shape.grid_with(answers), entries, request.level, chosen_word)
    if request.word is not None:
        raise ModelError("No fair grid holds that word. Try another, or another spelling.")
    raise ModelError("The clue bank has too few words left for a puzzle.")


class _Drafts:
    """Fills for one puzzle, made as they are wanted.

    Free fills are compared within a shape, or the shapes that are easiest to fill would nearly always win.
    """

    def __init__(self, request: MakeMini, choices: Choices, chance: random.Random) -> None:
        self._request, self._choices, self._chance, self._size = request, choices, chance, request.size

    def free(self) -> Iterator[Fill]:
        for shape in self._shapes():
            yield from self._best_first(shape, CLEAN[self._size], [{}] * _TRIES_A_SHAPE[self._size])

    def around_guest(self, guest: FillWord) -> Iterator[Fill]:
        """Awkward letters may need weak words and more names than usual. They never excuse an unfair grid."""
        for standard in (CLEAN[self._size], LAX):
            for shape in self._shapes():
                yield from self._best_first(shape, standard, self._placings(shape, [guest]))

    def around_a_pair(self) -> Iterator[Fill]:
        for pair in islice(pairs_to_try(self._request, self._choices, self._chance), _PAIRS_TRIED):
            placed = ((shape, placings) for shape in self._shapes() if (placings := self._placings(shape, pair)))
            fills = (
                fill
                for shape, placings in islice(placed, _SHAPES_A_PAIR)
                for fill in self._best_first(shape, CLEAN[self._size], placings)
            )
            # A pair leaves few good fills, so those of several shapes are compared.
            best = sorted(islice(fills, _FILLS_A_PAIR), key=self._cost)
            yield from (with_places(fill, pair) for fill in best)

    def _shapes(self) -> list[Shape]:
        """A weighted shuffle."""
        leaning = _ODDS_OF_A_BLACK_SQUARE[self._request.level] if self._size == SMALL else 1
        return sorted(
            SHAPES[self._size], key=lambda shape: self._chance.expovariate(shape.weight * leaning**shape.black_squares)
        )

    def _placings(self, shape: Shape, words: Sequence[FillWord]) -> list[dict[int, FillWord]]:
        """Each way to give the words slots of their lengths."""
        lengths = [len(word.entry.answer) for word in words]
        placings = [
            dict(zip(slots, words, strict=True))
            for slots in permutations(range(len(shape.slots)), len(words))
            if [len(shape.slots[slot].squares) for slot in slots] == lengths
        ]
        self._chance.shuffle(placings)
        return placings

    def _best_first(self, shape: Shape, standard: Standard, placings: list[dict[int, FillWord]]) -> list[Fill]:
        filler = Filler(shape, self._choices, standard, self._chance)
        found = filter(None, (filler.fill(given, _STEPS_A_TRY) for given in placings))
        return sorted(islice(found, _FILLS_COMPARED[self._size]), key=self._cost)

    def _cost(self, fill: Fill) -> float:
        return sum(map(self._choices.cost, fill.words))
