"""How common English words are. The figures are wordfreq's, copied at set-up into tables that need no loading."""

import math
import re
import sys
from collections import defaultdict
from functools import cache, lru_cache, partial
from pathlib import Path

from models.api import Workspace
from models.lexicon import spelling
from models.lexicon.lookup import Lookup, write_lookup
from models.runtime.prepared import Prepared, code, run_program, version_of

_ANAGRAM_WORDS = 20_000
_COST_OF_A_FURTHER_WORD = 1.2
_WORD = re.compile(r"\w+(?:['.]\w+)*")  # as wordfreq splits a text: "it's" and "u.s" are words
_NUMBER = re.compile(r"\d{2,}")  # wordfreq lists these with zeros for their digits


class Frequencies:
    def __init__(self, folder: Path) -> None:
        self._zipf, self._costs, self._anagrams = (Lookup(folder / name) for name in ("zipf", "costs", "anagrams"))
        self.familiarity = lru_cache(maxsize=20_000)(self._familiarity)

    def _familiarity(self, text: str) -> float:
        """Zipf frequency: 3 is once in a million words. A phrase is taken as rarer than its words suggest."""
        words = _WORD.findall(_NUMBER.sub(lambda number: "0" * len(number[0]), text.casefold()))
        each = [self._zipf.get(word, 0) for word in words]
        together = round(-math.log10(sum(10**-zipf for zipf in each)), 2) if each and all(each) else 0.0
        return together - _COST_OF_A_FURTHER_WORD * (len(re.findall(r"\w+", text)) - 1)

    def spell(self, answer: str) -> str:
        return spelling.spell(answer, self._costs)

    def anagrams(self, letters: str) -> list[str]:
        """The common words that have just these lower-case letters, the commonest first."""
        words: list[str] = self._anagrams.get("".join(sorted(letters)), [])
        return words


def tables(workspace: Workspace) -> Prepared:
    version = version_of(*code("lexicon.frequencies", "lexicon.spelling", "lexicon.lookup"))
    return Prepared(workspace.cache / "frequencies" / version, partial(run_program, __name__))


def load(workspace: Workspace) -> Frequencies:
    """Opened once for each process."""
    return _open(tables(workspace).get())


@cache
def _open(folder: Path) -> Frequencies:
    return Frequencies(folder)


def _write(folder: Path) -> None:
    import wordfreq  # slow to import

    anagrams = defaultdict(list)
    for word in wordfreq.top_n_list("en", _ANAGRAM_WORDS):
        anagrams["".join(sorted(word))].append(word)
    write_lookup(folder / "anagrams", anagrams)
    write_lookup(folder / "zipf", dict(sorted(spelling.listed_words())))
    write_lookup(folder / "costs", dict(sorted(spelling.word_costs().items())))


if __name__ == "__main__":
    _write(Path(sys.argv[1]))
