"""Clues that play on an answer's letters, for when nothing is known of its meaning, as with a friend's name.

They are made of the bank's well-known words, and are true by construction.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, chain, islice

from models.api.clues import DEFAULT_COUNT, Clue, Kind, Level, Source
from models.bank import charades, material
from models.bank.entries import BankEntry
from models.bank.files import shipped, word_counts
from models.clues import slurs
from models.clues.wording import stem, words
from models.lexicon.answers import grid_form

MAX_WORDS = 10  # a charade of the answer's real parts may have more
_MOST_PARTS = 4  # of a charade or an anagram
_LONGEST_ACROSTIC = 12
_ANAGRAM_STEPS = 300  # words tried before the search for an anagram of several words gives up
_EVERYDAY_COUNT = 4  # uses in the bank
_INSTRUCTIONS = frozenset({"anagram", "hidden", "with", "changed"})
_AFFIXES = frozenset({"UN", "RE", "IN", "DE", "PRE", "DIS", "MIS", "ED", "ER", "ES", "LY", "ING", "ERS"})
_TOP_BITS = int("80" * 26, 16)


def wordplay_clues(typed: str, seed: int) -> Iterator[Clue]:
    """One of each kind, the neatest first, and then others if those are few. The spaces in `typed` are respected."""
    answer, parts = grid_form(typed), charades.typed_parts(typed)
    if not answer or (len(answer) == 1 and answer.isalpha()) or slurs.may_hide_slur(typed):
        return
    given: list[Clue] = []
    play = _Play(answer, seed)
    text = charades.of_real_parts(parts, lambda part: _Play(part, seed).as_a_part())
    if text and not play.spells_it_out(text):
        given.append(Clue(text, Source.DICTIONARY, Level.MEDIUM, Kind.CHARADE))
        yield given[-1]
    if not answer.isalpha():
        return
    sorts = play.sorts()
    for kind, texts in sorts:
        if all(clue.kind is not kind for clue in given) and (text := next(filter(play.is_fit, texts), "")):
            given.append(Clue(text, Source.DICTIONARY, Level.MEDIUM, kind))
            yield given[-1]
    others = ((kind, text) for kind, texts in sorts for text in filter(play.is_fit, texts))
    while len(given) < DEFAULT_COUNT and (other := next(others, None)):
        kind, text = other
        if _played_with(text).isdisjoint(word for clue in given for word in _played_with(clue.text)):
            given.append(Clue(text, Source.DICTIONARY, Level.MEDIUM, kind))
            yield given[-1]
    if not given:
        yield from islice(play.last_resorts(), 1)


def _played_with(clue: str) -> set[str]:
    """The words that a clue plays with."""
    return {word for word in words(clue) if len(word) > 2} - _INSTRUCTIONS


class _Play:
    def __init__(self, answer: str, seed: int) -> None:
        self._answer, self._chance = answer, random.Random(f"{answer} {seed}")

    def sorts(self) -> list[tuple[Kind, Iterator[str]]]:
        """The neatest first."""
        return [
            (Kind.CHARADE, charades.of_chance_parts(self._answer, 2)),
            (Kind.ANAGRAM, self.anagrams(1)),
            (Kind.HIDDEN, self.hidden()),
            (Kind.LETTER_CHANGE, self.letter_changes()),
            *((Kind.CHARADE, charades.of_chance_parts(self._answer, parts)) for parts in range(3, _MOST_PARTS + 1)),
            *((Kind.ANAGRAM, self.anagrams(parts)) for parts in range(2, _MOST_PARTS + 1)),
            (Kind.ANAGRAM, self.anagrams_with_spare_letters()),
        ]

    def last_resorts(self) -> Iterator[Clue]:
        """They leave little or nothing to work out."""
        for kind, text in ((Kind.ACROSTIC, self.acrostic()), (Kind.ANAGRAM, self.loose_anagram())):
            if text:
                yield Clue(text, Source.DICTIONARY, Level.EASY, kind)

    def as_a_part(self) -> str:
        """A clue that can stand in a sum, so it has no sum of its own."""
        anagrams = chain(self.anagrams(1), self.hidden() if len(self._answer) > 2 else (), self.anagrams(2))
        spare = chain(self.anagrams(3), self.anagrams_with_spare_letters() if len(self._answer) > 3 else ())
        texts = chain(filter(self.is_fit, chain(anagrams, spare)), (clue.text for clue in self.last_resorts()))
        return next(texts, "").replace(" + ", " ")

    def is_fit(self, clue: str) -> bool:
        return len(clue.split()) <= MAX_WORDS and not (self.spells_it_out(clue) or any(map(self._is_kin, words(clue))))

    def spells_it_out(self, clue: str) -> bool:
        parts = words(clue.removesuffix(f" ({len(self._answer)})"))
        return any(self._answer.lower() in accumulate(parts[start:]) for start in range(len(parts)))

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

    def loose_anagram(self) -> str:
        """For a long answer: the longest words that its letters make, and whatever letters are left."""
        left, chosen = Counter(self._answer), []
        for found in sorted(self._ingredients.values(), key=lambda found: -len(found[0])):
            if Counter(found[0]) <= left and (word := next(filter(self._is_usable, found), None)):
                left -= Counter(word)
                chosen.append(word)
        pieces = [*chosen, *filter(None, ["".join(sorted(left.elements()))])]
        return f"Anagram of {' + '.join(pieces)}" if "".join(pieces) != self._answer else ""

    def hidden(self) -> Iterator[str]:
        """PRIYA is in "Capri yacht"."""
        for cut in sorted(range(1, len(self._answer)), key=lambda cut: abs(2 * cut - len(self._answer))):
            head, tail = self._answer[:cut], self._answer[cut:]
            after = (word for word in material.answers() if word.startswith(tail) and _hides(tail, word[len(tail) :]))
            if second := next(self._best(after), None):
                before = (word for word in material.answers() if word.endswith(head) and _hides(head, word[:-cut]))
                if first := next(self._best(before), None):
                    yield f'Hidden in "{_entry(first).spelling} {_entry(second).spelling}"'

    def letter_changes(self) -> Iterator[str]:
        """The word to change is clued and not named, since it is nearly the answer: "Opera star (4) + N"."""
        near = (word for word in material.answers() if abs(len(word) - len(self._answer)) < 2)
        steps = {word: step for word in near if (step := _step(word, self._answer))}
        for word in self._best(steps):
            if hint := material.hint_among(material.easy_clues(word), [word]):
                yield steps[word].format(f"{hint} ({len(word)})")

    def acrostic(self) -> str:
        """Empty if the answer is too long for one."""
        chosen: list[str] = []
        for letter in self._answer if len(self._answer) <= _LONGEST_ACROSTIC else "":
            starting = (word for word in material.answers() if word[0] == letter and 4 < len(word) < 8)
            unused = (word for word in starting if word not in chosen and word[:2] != self._answer[:2])
            chosen += islice(self._best(word for word in unused if self._answer not in word[1:]), 1)
        listed = ", ".join(_entry(word).spelling for word in chosen)
        return f"Initial{'s' * (len(chosen) > 1)} of {listed}" if len(chosen) == len(self._answer) else ""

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
        within = (word for word in material.answers() if allowed.issuperset(word) and word not in self._answer)
        for word in self._ordered(word for word in within if _holds(whole, _tally(word))):
            found[_tally(word)].append(word)
        return dict(found)

    def _best(self, answers: Iterable[str]) -> Iterator[str]:
        return filter(self._is_usable, self._ordered(answers))

    def _ordered(self, answers: Iterable[str]) -> list[str]:
        """The best known first, and otherwise in an order that the seed sets."""

        def rank(word: str) -> tuple[bool, bool, float]:
            entry = _entry(word)
            return entry.is_name or word_counts()[word] < _EVERYDAY_COUNT, entry.score < 4, self._chance.random()

        return sorted(answers, key=rank)

    def _is_usable(self, word: str) -> bool:
        return material.is_presentable(word) and not self._is_kin(word.lower())

    def _is_kin(self, word: str) -> bool:
        """Whether a word is the answer, or has its root: "Baked with its last letter changed" is no clue for BAKER."""
        ours, theirs = stem(self._answer.lower()), stem(word)
        return ours == theirs or (
            min(len(ours), len(theirs)) > 3 and (ours.startswith(theirs) or theirs.startswith(ours))
        )


def _entry(answer: str) -> BankEntry:
    return shipped()[answer]


def _hides(piece: str, padding: str) -> bool:
    """Whether the word that they make keeps `piece` from sight, as "undead" and "lifting" do not for DEADLIFT."""
    if len(piece) < 3:
        return bool(padding)
    is_a_word = material.is_well_known(piece)
    is_joined = material.is_well_known(padding) or padding in _AFFIXES
    return len(padding) > 1 and not (is_a_word and (len(piece) > 3 or is_joined)) and 2 * len(padding) >= len(piece)


def _step(word: str, answer: str) -> str:
    """The change of one letter that makes `word` the answer, with {} for the word. Empty if there is no plain one."""
    if word == answer[1:]:
        return f"{answer[0]} + {{}}"
    if word == answer[:-1]:
        return f"{{}} + {answer[-1]}"
    if len(word) < len(answer) or (word[0] != answer[0] and word[-1] != answer[-1]):
        return ""
    for at, letter in enumerate(word):
        if word.count(letter) == 1 and word != answer:  # of two that are alike, the clue would not say which
            if word[:at] + word[at + 1 :] == answer:
                return f"{{}} − {letter}"
            if len(word) == len(answer) and word.replace(letter, answer[at]) == answer:
                return f"{{}}, with {letter} changed to {answer[at]}"
    return ""


def _tally(word: str) -> int:
    """How often it has each letter, a byte for each. A search on Counters takes seconds for a long answer."""
    return sum(1 << 8 * (ord(letter) - ord("A")) for letter in word)


def _holds(whole: int, part: int) -> bool:
    """Of two tallies. A letter that runs short borrows from the top bit of its byte."""
    return ((whole | _TOP_BITS) - part) & _TOP_BITS == _TOP_BITS
