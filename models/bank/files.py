"""The bank's files: those that ship with fiveby, and the one in which an operator keeps words of their own."""

import io
import logging
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from models.api import ModelError
from models.api.files import EncodingError, decode
from models.bank.entries import BankEntry, parse_entries
from models.lexicon.tables import guess_about

log = logging.getLogger(__name__)
SHIPPED = Path(__file__).with_name("words")
OWN_FILE = "own-words.txt"
MAX_OWN_BYTES = 5_000_000
MOST_FAULTS = 10  # named one by one
Bank = Mapping[str, BankEntry]  # by answer


@cache
def shipped() -> Bank:
    files = ((path.read_text(encoding="utf-8").splitlines(), path.name) for path in sorted(SHIPPED.glob("*.txt")))
    return {entry.answer: entry for lines, name in files for entry in parse_entries(lines, name)}


def load(home: Path) -> Bank:
    """The shipped entries and the operator's, which replace any for the same answer. An edit counts at once."""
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
    return {**shipped(), **own}, found
