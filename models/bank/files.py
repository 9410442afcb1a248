"""The bank's files: those that ship with fiveby, and the one in which an operator keeps words of their own."""

import io
import logging
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from models.api import ModelError
from models.bank.entries import BankEntry, parse_entries
from models.lexicon.tables import as_text, guess_about

log = logging.getLogger(__name__)
SHIPPED = Path(__file__).with_name("words")
OWN_FILE = "own-words.txt"
MAX_OWN_BYTES = 5_000_000
Bank = Mapping[str, BankEntry]  # by answer


@cache
def shipped() -> Bank:
    files = ((path.read_text(encoding="utf-8").splitlines(), path.name) for path in sorted(SHIPPED.glob("*.txt")))
    return {entry.answer: entry for lines, name in files for entry in parse_entries(lines, name)}


def load(home: Path) -> Bank:
    """The shipped entries and the operator's, which replace any for the same answer. An edit counts at once."""
    path = home / OWN_FILE
    if not path.exists():
        return shipped()
    stat = path.stat()
    if stat.st_size > MAX_OWN_BYTES:
        raise ModelError(f"{OWN_FILE} is over the limit of {MAX_OWN_BYTES:,} bytes.")
    return _with_own(path, stat.st_mtime_ns, stat.st_size)


@lru_cache(maxsize=1)
def _with_own(path: Path, _modified: int, _size: int) -> Bank:
    lines = as_text(io.BytesIO(path.read_bytes()))
    if guess := guess_about(lines, OWN_FILE):
        log.warning(guess)
    return {**shipped(), **{entry.answer: entry for entry in parse_entries(lines, OWN_FILE)}}
