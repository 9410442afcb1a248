"""What an editor would query in a puzzle: weak fill, and clues that give an answer away."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from models.api.difficulty import Remark
from models.bank import files as bank
from models.clues.wording import content_words, stem, words
from models.difficulty.candidates import ZIPF
from models.difficulty.guesser import Attempt
from models.lexicon.clues import MAX_CLUE_LENGTH, CluedAnswer

_WEAK_SCORE = 2
_LONGEST_FILL = 6  # a longer answer that no list has is usually a theme or a fresh phrase
_RARE = 2.0  # Zipf frequency: once in ten million words
_SHORTEST_NOTICED = 4  # nobody minds "one" in a clue when ONE is in the grid


def weak_fill(tried: Sequence[tuple[CluedAnswer, Attempt]]) -> list[Remark]:
    return [Remark(entry.label, entry.answer, note) for entry, attempt in tried if (note := _weakness(entry, attempt))]


def _weakness(entry: CluedAnswer, attempt: Attempt) -> str:
    if banked := bank.shipped().get(entry.answer):
        if banked.score > _WEAK_SCORE:
            return ""
        if banked.is_abbreviation:
            return "a minor abbreviation"
        if banked.is_affix:
            return "a prefix or suffix"
        return "a little-known name" if banked.is_name else "seldom met outside puzzles"
    if len(entry.answer) > _LONGEST_FILL:
        return ""
    if not attempt.listed:
        return "on no word list"
    return "a rare word" if attempt.traits[ZIPF] < _RARE and " " not in attempt.spelling else ""


def giveaways(entries: Sequence[CluedAnswer]) -> list[Remark]:
    return list(_giveaways(entries))


def _giveaways(entries: Sequence[CluedAnswer]) -> Iterator[Remark]:
    noticed = {entry.answer.lower(): entry for entry in entries if len(entry.answer) >= _SHORTEST_NOTICED}
    for entry in entries:
        clue, answer = entry.clue[:MAX_CLUE_LENGTH], entry.answer.lower()
        parts = words(clue)
        spelled_out = any(answer in accumulate(parts[start : start + len(answer)]) for start in range(len(parts)))
        if spelled_out or stem(answer) in map(stem, content_words(clue)):
            yield Remark(entry.label, entry.answer, "in its own clue")
        for word in dict.fromkeys(content_words(clue)):
            if word != answer and (other := noticed.get(word)):
                yield Remark(other.label, other.answer, f"in the clue for {entry.label or 'another entry'}")
