"""Making one Mini: draw a shape, fill it several times, and take the best fill that can be clued."""

import random
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from models.api import ModelError
from models.api.construction import SIZE, MakeMini
from models.api.crossword import Crossword
from models.construction.clues import choose_clues
from models.construction.fills import Fill, fill_around
from models.construction.guests import guest_word
from models.construction.shapes import SHAPES, Shape
from models.construction.words import ORDINARY, WEAK, Choices, FillWord, Vocabulary

_FILLS_COMPARED = 6
_TRIES_A_SHAPE = 20


def construct(request: MakeMini, vocabulary: Vocabulary) -> Crossword:
    chance = random.Random(request.seed)
    rng = np.random.default_rng(chance.getrandbits(128))
    choices = Choices(vocabulary, request, rng)
    shapes = sorted(SHAPES, key=lambda shape: chance.expovariate(shape.weight))  # a weighted shuffle
    guest = None if request.word is None else guest_word(request.word, request.clue, vocabulary.bank, chance)
    if guest:
        fills = _fills_with(guest, shapes, choices, vocabulary)
    elif request.clue is not None:
        raise ModelError("A clue of your own needs the word that it is for.")
    else:
        fills = _free_fills(shapes, choices, vocabulary, chance)

    for fill in fills:
        if clues := choose_clues(fill.words, request.level, request.past, chance):
            filled = zip(fill.shape.slots, fill.answers, clues, strict=True)
            entries = tuple(replace(slot, answer=answer, clue=clue) for slot, answer, clue in filled)
            chosen_word = guest.entry.answer if guest else None
            return Crossword(fill.shape.width, "".join(fill.rows), entries, request.level, chosen_word)
    if request.word is not None:
        raise ModelError("No fair grid holds that word. Try another, or another spelling.")
    raise ModelError("The clue bank has too few words left for a puzzle.")


def _free_fills(shapes: list[Shape], choices: Choices, vocabulary: Vocabulary, chance: random.Random) -> Iterator[Fill]:
    """Fills are compared within a shape, or the shapes that are easiest to fill would nearly always win."""
    word_list = choices.word_list(ORDINARY)
    for shape in shapes:
        longest = [slot for slot in shape.slots if len(slot.answer) == SIZE]
        fills = (
            fill_around(opener, chance.choice(longest), shape, word_list, vocabulary.words)
            for opener in choices.openers(_TRIES_A_SHAPE)
        )
        good = (fill for fill in fills if fill and fill.is_fair and fill.is_clean)
        yield from sorted(islice(good, _FILLS_COMPARED), key=lambda fill: _cost(fill, choices))


def _fills_with(guest: FillWord, shapes: list[Shape], choices: Choices, vocabulary: Vocabulary) -> Iterator[Fill]:
    """Awkward letters may need weak words and more names than usual. They never excuse an unfair grid."""
    answer, words = guest.entry.answer, ChainMap({guest.entry.answer: guest}, vocabulary.words)
    for least_score in (ORDINARY, WEAK):
        word_list = choices.word_list(least_score)
        for shape in shapes:
            slots = (slot for slot in shape.slots if len(slot.answer) == len(answer))
            fills = (fill_around(answer, slot, shape, word_list, words) for slot in slots)
            good = (fill for fill in fills if fill and fill.is_fair and (fill.is_clean or least_score == WEAK))
            yield from sorted(good, key=lambda fill: _cost(fill, choices))


def _cost(fill: Fill, choices: Choices) -> float:
    return sum(map(choices.cost, fill.answers))
