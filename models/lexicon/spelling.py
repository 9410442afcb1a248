"""Putting the spaces back into an answer: ADDTO is "add to"."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import repeat

_LONGEST_WORD = 18
_COST_OF_A_SPACE = 2.0  # in nats, on top of each word's rarity; without it, names fall apart into syllables
_COST_OF_A_STRAY_LETTER = 14.0
_SHORT_WORDS_FROM_ZIPF = {1: 7.0, 2: 4.6, 3: 3.0}  # rarer short strings are mostly initials and typos


def listed_words() -> Iterator[tuple[str, float]]:
    """English words, the commonest first, each with its Zipf frequency: from 1 (once in 100 million) to 7.7 ("the")."""
    import wordfreq  # slow to import

    # Asked for as wordfreq's own functions ask, or its cache would hold a second copy of 20 MB.
    for centibels, words in enumerate(wordfreq.get_frequency_list("en", "best")):
        yield from zip(words, repeat(9 - centibels / 100))


def zipf_frequencies() -> dict[str, float]:
    """Of the words that a grid can hold, by their letters."""
    found: dict[str, float] = {}
    for word, zipf in listed_words():
        if word.isascii() and (letters := word.replace("'", "")).isalpha():
            found.setdefault(letters, zipf)
    return found


@cache
def word_costs() -> dict[str, float]:
    frequencies = zipf_frequencies()
    cost_at = {zipf: (9 - zipf) * math.log(10) + _COST_OF_A_SPACE for zipf in set(frequencies.values())}
    return {
        word: cost_at[zipf] for word, zipf in frequencies.items() if zipf >= _SHORT_WORDS_FROM_ZIPF.get(len(word), 0)
    }


def spell(answer: str, costs: Mapping[str, float] | None = None) -> str:
    """The likeliest reading of an answer in grid form, in lower case.

    `costs` is a stored copy of `word_costs()`, which is slow to make and worth it only for many answers.
    """
    letters, costs = answer.lower(), word_costs() if costs is None else costs
    if len(letters) <= 3 or not letters.isalpha():
        return letters
    best = [(0.0, 0)]  # for each prefix: its cost, and where its last word starts
    for end in range(1, len(letters) + 1):
        choice = (best[-1][0] + _COST_OF_A_STRAY_LETTER, end - 1)
        for start in range(max(0, end - _LONGEST_WORD), end):
            if (cost := costs.get(letters[start:end])) and best[start][0] + cost < choice[0]:
                choice = (best[start][0] + cost, start)
        best.append(choice)
    words, end = [], len(letters)
    while end:
        words.append(letters[best[end][1] : end])
        end = best[end][1]
    if len(letters) < 8 and any(word not in costs for word in words):
        return letters  # a name or a foreign word
    return " ".join(reversed(words))
