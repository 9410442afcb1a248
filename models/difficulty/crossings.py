"""How an answer's chance rises as crossing answers reveal its letters."""

import random

import numpy as np

from models.api.difficulty import Crossings
from models.difficulty.guesser import Attempt
from models.lexicon.answers import UNKNOWN

_ORDERS = 40  # about how many are tried


def chances_with_crossings(attempt: Attempt, pattern: str) -> list[Crossings]:
    """Each shuffle of the unknown squares is tried from every starting square, so that all come first equally often."""
    start, letters = attempt.guess.narrowed(pattern), attempt.guess.candidates.letters
    unknown, chance = [place for place, letter in enumerate(pattern) if letter == UNKNOWN], random.Random(0)
    known = len(pattern) - len(unknown)
    first = Crossings(known, start.estimate(attempt.row).map, 1 / len(start.rows))
    if not unknown:
        return [first]
    with_one = {place: start.given(letters[place], attempt.answer[place]) for place in unknown}
    shuffles = [chance.sample(unknown, len(unknown)) for _ in range(max(1, _ORDERS // len(unknown)))]
    orders = [order[at:] + order[:at] for order in shuffles for at in range(len(order))]
    chances = np.ones((len(orders), len(unknown), 2))  # the last letter leaves no other answer
    for found, order in zip(chances, orders, strict=True):
        distribution = with_one[order[0]]
        for step, place in enumerate(order[1:]):
            found[step] = distribution.estimate(attempt.row).map, 1 / len(distribution.rows)
            distribution = distribution.given(letters[place], attempt.answer[place])
    return [first, *(Crossings(count, *both) for count, both in enumerate(chances.mean(0).tolist(), known + 1))]
