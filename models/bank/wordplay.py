"""Clues that play on an answer's letters, for when nothing is known of its meaning, as with a friend's name.

They are made of the bank's well-known words, and are true by construction.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice

from models.api.clues import DEFAULT_COUNT, Clue, Kind, Level, Source
from models.bank.entries import BankEntry
from models.bank.files import shipped
from models.clues import slurs
from models.clues.wording import stem, words

MAX_WORDS = 10
_LEAST_SCORE = 3
_MOST_PARTS = 4  # of a charade or an anagram
_LONGEST_ACROSTIC = 12
_ANAGRAM_STEPS = 300  # words tried before the search for an anagram of several words gives up
_INSTRUCTIONS = frozenset({"anagram", "hidden", "with", "without", "its", "letter", "changed"})
_TOP_BITS = int("80" * 26, 16)
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def wordplay_clues(answer: str, seed: int) -> Iterator[Clue]:
    """One of each kind, the neatest first, and then others if those are few. `answer` is in grid form."""
    if not answer.isalpha() or len(answer) < 2 or slurs.may_hide_slur(answer):
        return
    play = _Play(answer, random.Random(f"{answer} {seed}"))
    sorts = [
        (Kind.CHARADE, play.charades(2)),
        (Kind.ANAGRAM, play.anagrams(1)),
        (Kind.HIDDEN, play.hidden()),
        (Kind.LETTER_CHANGE, play.letter_changes()),
        *((Kind.CHARADE, play.charades(parts)) for parts in range(3, _MOST_PARTS + 1)),
        *((Kind.ANAGRAM, play.anagrams(parts)) for parts in range(2, _MOST_PARTS + 1)),
        (Kind.ANAGRAM, play.anagrams_with_spare_letters()),
    ]
    given: list[Clue] = []
    for kind, texts in sorts:
        if all(clue.kind is not kind for clue in given) and (text := next(filter(play.is_fit, texts), None)):
            given.append(Clue(text, Source.DICTIONARY, Level.MEDIUM, kind))
            yield given[-1]
    others = ((kind, text) for kind, texts in sorts for text in filter(play.is_fit, texts))
    while len(given) < DEFAULT_COUNT and (other := next(others, None)):
        kind, text = other
        if _material(text).isdisjoint(word for clue in given for word in _material(clue.text)):
            given.append(Clue(text, Source.DICTIONARY, Level.MEDIUM, kind))
            yield given[-1]
    if not given and (text := play.acrostic()):  # the last resort, since it leaves nothing to work out
        yield Clue(text, Source.DICTIONARY, Level.EASY, Kind.ACROSTIC)


def _material(clue: str) -> set[str]:
    """The words that a clue plays with."""
    return {word for word in words(clue) if len(word) > 2} - _INSTRUCTIONS


class _Play:
    def __init__(self, answer: str, chance: random.Random) -> None:
        self._answer, self._chance = answer, chance

    def is_fit(self, clue: str) -> bool:
        parts = words(clue)
        runs = {"".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)}
        gives_away = self._answer.lower() in runs or any(map(self._is_kin, parts))
        return len(clue.split()) <= MAX_WORDS and not gives_away

    def charades(self, parts: int) -> Iterator[str]:
        """CARPET is "Auto (3) + Cat or dog (3)"."""
        for split in _splits(self._answer, parts):
            hints = [_hint(_entry(part), split) for part in split]
            if all(hints):
                yield " + ".join(f"{hint} ({len(part)})" for hint, part in zip(hints, split, strict=True))

    def anagrams(self, parts: int) -> Iterator[str]:
        for found in self._rearranged(self._answer, parts):
            backwards = found == [self._answer[::-1]]
            yield f"{found[0]}, spelled backward" if backwards else f"Anagram of {' + '.join(found)}"

    def anagrams_with_spare_letters(self) -> Iterator[str]:
        """For names, which often have a letter or two that no word can use."""
        for parts in range(1, _MOST_PARTS):
            for letter in sorted(set(self._answer)):
                for found in self._rearranged(self._answer.replace(letter, "", 1), parts):
                    yield f"Anagram of {' + '.join([*found, letter])}"

    def hidden(self) -> Iterator[str]:
        """PRIYA is in "Capri yacht"."""
        for cut in sorted(range(1, len(self._answer)), key=lambda cut: abs(2 * cut - len(self._answer))):
            head, tail = self._answer[:cut], self._answer[cut:]
            after = self._best(word for word in _answers() if word.startswith(tail) and len(word) > len(tail))
            if second := next(after, None):
                before = self._best(word for word in _answers() if word.endswith(head) and len(word) > len(head))
                if first := next(before, None):
                    yield f'Hidden in "{_entry(first).spelling} {_entry(second).spelling}"'

    def letter_changes(self) -> Iterator[str]:
        answer = self._answer
        for word in self._best(word for word in _answers() if answer in (word[1:], word[:-1])):
            yield f"{word} without its {'first' if word[1:] == answer else 'last'} letter"
        alike = (word for word in _answers() if len(word) == len(answer) and len(_differences(word, answer)) == 1)
        for word in self._best(alike):
            (at,) = _differences(word, answer)
            if place := "last" if at == len(word) - 1 else "".join(_PLACES[at : at + 1]):
                yield f"{word} with its {place} letter changed"

    def acrostic(self) -> str:
        """Empty if the answer is too long for one."""
        chosen: list[str] = []
        for letter in self._answer if len(self._answer) <= _LONGEST_ACROSTIC else "":
            starting = (word for word in _answers() if word[0] == letter and 4 < len(word) < 8 and word not in chosen)
            chosen += islice(self._best(word for word in starting if self._answer not in word), 1)
        listed = ", ".join(_entry(word).spelling for word in chosen)
        return f"Initials of {listed}" if len(chosen) == len(self._answer) else ""

    def _rearranged(self, tiles: str, parts: int) -> Iterator[list[str]]:
        """Words that use up `tiles`."""
        steps = iter(range(_ANAGRAM_STEPS))

        def fill(left: int, size: int, count: int) -> Iterator[list[str]]:
            if count == 1:
                yield from ([word] for word in self._ingredients.get(left, ()) if self._is_usable(word))
                return
            for tally, found in self._ingredients.items():
                if size / count <= (length := len(found[0])) <= size - 3 * (count - 1) and _holds(left, tally):
                    if next(steps, None) is None:
                        return
                    for word in islice(filter(self._is_usable, found), 1):
                        rests = fill(left - tally, size - length, count - 1)
                        yield from ([word, *rest] for rest in rests if word not in rest)

        return fill(_tally(tiles), len(tiles), parts)

    @cached_property
    def _ingredients(self) -> dict[int, list[str]]:
        """The words that the answer's letters make, by tally. One that stands in it unmixed would give it away."""
        allowed, whole, found = set(self._answer), _tally(self._answer), defaultdict(list)
        within = (word for word in _answers() if allowed.issuperset(word) and word not in self._answer)
        for word in self._ordered(word for word in within if _holds(whole, _tally(word))):
            found[_tally(word)].append(word)
        return dict(found)

    def _best(self, answers: Iterable[str]) -> Iterator[str]:
        return filter(self._is_usable, self._ordered(answers))

    def _ordered(self, answers: Iterable[str]) -> list[str]:
        """The best known first, and otherwise in an order that the seed sets."""
        return sorted(answers, key=lambda word: (-min(_entry(word).score, 4), self._chance.random()))

    def _is_usable(self, word: str) -> bool:
        return _is_presentable(word) and not self._is_kin(word.lower())

    def _is_kin(self, word: str) -> bool:
        """Whether a word is the answer, or has its root: "Baked with its last letter changed" is no clue for BAKER."""
        ours, theirs = stem(self._answer.lower()), stem(word)
        return ours == theirs or (
            min(len(ours), len(theirs)) > 3 and (ours.startswith(theirs) or theirs.startswith(ours))
        )


@cache
def _answers() -> list[str]:
    return [answer for answer in shipped() if answer.isalpha()]


def _entry(answer: str) -> BankEntry:
    return shipped()[answer]


@cache
def _is_presentable(answer: str) -> bool:
    """A well-known single word, which nobody would mind finding in their name."""
    entry = shipped().get(answer)
    if not entry or entry.score < _LEAST_SCORE or not entry.spelling.isalpha() or entry.is_abbreviation:
        return False
    return not slurs.is_unseemly(f"{entry.spelling}, {entry.clues[Level.EASY]}")


def _splits(answer: str, parts: int) -> Iterator[list[str]]:
    if parts == 1:
        yield from [[answer]] if _is_presentable(answer) else []
        return
    for cut in range(len(answer) - 3, 2, -1):
        if _is_presentable(answer[:cut]):
            yield from ([answer[:cut], *rest] for rest in _splits(answer[cut:], parts - 1))


def _hint(entry: BankEntry, split: list[str]) -> str:
    """The shortest of a part's easy clues that reads well in a sum and names no other part. Empty if it has none."""
    roots = {stem(part.lower()) for part in split}
    easy = (clue for level, clue in entry.every_clue if level is Level.EASY and not re.search(r"[?(+]", clue))
    return min((clue for clue in easy if roots.isdisjoint(map(stem, words(clue)))), key=len, default="")


def _differences(one: str, other: str) -> list[int]:
    return [at for at, (ours, theirs) in enumerate(zip(one, other, strict=True)) if ours != theirs]


def _tally(word: str) -> int:
    """How often it has each letter, a byte for each. A search on Counters takes seconds for a long answer."""
    return sum(1 << 8 * (ord(letter) - ord("A")) for letter in word)


def _holds(whole: int, part: int) -> bool:
    """Of two tallies. A letter that runs short borrows from the top bit of its byte."""
    return ((whole | _TOP_BITS) - part) & _TOP_BITS == _TOP_BITS
