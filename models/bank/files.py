"""The bank's files: those that ship with fiveby, and the one in which an operator keeps words of their own."""

import io
import logging
import re
from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from models.api import ModelError
from models.api.files import EncodingError, decode
from models.bank.entries import BankEntry, lines_by_answer, parse_entries, parse_entry
from models.lexicon.tables import guess_about

log = logging.getLogger(__name__)
SHIPPED = Path(__file__).with_name("words")
OWN_FILE = "own-words.txt"
MAX_OWN_BYTES = 5_000_000
MOST_FAULTS = 10  # named one by one
Bank = Mapping[str, BankEntry]  # by answer


class _Shipped(Mapping[str, BankEntry]):
    """A file is read when one of its answers is first wanted, and a line is parsed when its own answer is."""

    def __getitem__(self, answer: str) -> BankEntry:
        return _entry(answer)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(_lines, _paths()))

    def __len__(self) -> int:
        return sum(map(len, map(_lines, _paths())))


@cache
def _paths() -> dict[str, Path]:
    """By the first letter of their answers."""
    return {path.stem.upper(): path for path in sorted(SHIPPED.glob("*.txt"))}


@cache
def _lines(initial: str) -> dict[str, str]:
    return dict(lines_by_answer(_paths()[initial].read_text(encoding="utf-8").splitlines()))


@cache
def _entry(answer: str) -> BankEntry:
    return parse_entry(_lines(answer[:1])[answer])


@cache
def shipped() -> Bank:
    return _Shipped()


@cache
def word_counts() -> Counter[str]:
    """How often the shipped files have each word, in capitals. An everyday word turns up in many clues."""
    counts: Counter[str] = Counter()
    for path in _paths().values():
        counts.update(re.findall("[A-Z]+", path.read_text(encoding="utf-8").upper()))
    return counts


def load(home: Path) -> Bank:
    """The shipped entries and the operator's, which replace any for the same answer.

    An edit to the operator's file counts at once. A shipped file is read only once in a process.
    """
    return _read(home)[0]


def faults(home: Path) -> list[str]:
    """What could not be used of the operator's file. It is left out, so that every league still gets its puzzles."""
    return _read(home)[1]


def _read(home: Path) -> tuple[Bank, list[str]]:
    path = home / OWN_FILE
    if not path.exists():
        return shipped(), []
    stat = path.stat()
    return _with_own(path, stat.st_mtime_ns, stat.st_size)


@lru_cache(maxsize=1)
def _with_own(path: Path, _modified: int, size: int) -> tuple[Bank, list[str]]:
    found: list[str] = []
    try:
        if size > MAX_OWN_BYTES:
            raise ModelError(f"It is over the limit of {MAX_OWN_BYTES:,} bytes.")
        text, encoding = decode(path.read_bytes())
        if guess := guess_about(encoding, OWN_FILE):
            log.warning(guess)
        lines = io.StringIO(text, newline=None)
        own = {entry.answer: entry for entry in parse_entries(lines, OWN_FILE, found.append)}
    except EncodingError as error:
        own, found = {}, [f"{OWN_FILE} cannot be used. It {error}. Save it as UTF-8."]
    except (ModelError, OSError) as error:
        own, found = {}, [f"{OWN_FILE} cannot be used. {error}"]
    if found[MOST_FAULTS:]:
        found[MOST_FAULTS:] = [f"{len(found) - MOST_FAULTS:,} more lines of {OWN_FILE} cannot be used."]
    for fault in found:
        log.warning(fault)
    return ChainMap(own, shipped()), found  # type: ignore[arg-type]
