"""The user's published clues, with their search index, in one SQLite file.

An addition and the reindexing that it causes are one transaction. So an interruption loses nothing that was there, and
the bot reads the old corpus until the new one is whole.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

from models.api import ModelError, OnProgress, Progress, ignore_progress
from models.api.difficulty import CorpusStatus
from models.lexicon import checked_arrays
from models.lexicon.answers import grid_form
from models.lexicon.clues import Clue
from models.lexicon.documents import Documents, clue_terms, pack_texts, unpack_texts
from models.lexicon.spelling import spell

FORMAT = 1
MAX_CLUES = 20_000_000
_BATCH = 250_000  # sorted before they are inserted, which keeps the cost in proportion to the size
_CACHE_KIB = 600_000
_LOCK_WAIT_SECONDS = 5.0
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS clues (
    length INTEGER, answer TEXT, clue TEXT, issue TEXT, dated INTEGER NOT NULL,
    PRIMARY KEY (length, answer, clue, issue)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS indexes (
    length INTEGER PRIMARY KEY, clues INTEGER, answers INTEGER, dated INTEGER, first_date TEXT, last_date TEXT,
    arrays BLOB NOT NULL
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


@dataclass(frozen=True)
class Published:
    """The clues for answers of one length. A document is a distinct clue of one answer."""

    answers: list[str]
    spellings: list[str]
    clues: Documents


class Corpus:
    def __init__(self, home: Path) -> None:
        self.path = home / "corpus" / "clues.sqlite"

    def edition(self) -> tuple[int, int]:
        """Changes whenever the corpus does."""
        try:
            stat = self.path.stat()
        except FileNotFoundError:
            return 0, 0
        return stat.st_mtime_ns, stat.st_size

    def status(self) -> CorpusStatus:
        sums = "SELECT total(clues), total(answers), total(dated), min(first_date), max(last_date) FROM indexes"
        *counts, first, last = next(iter(self._read(sums)), (0, 0, 0, None, None))
        clues, answers, dated = map(int, counts)
        return CorpusStatus(self.path, clues, answers, dated, first, last, self.edition()[1])

    def clues_for(self, answer: str) -> list[str]:
        """The published clues for an answer, the most used first."""
        letters = grid_form(answer)
        query = "SELECT clue FROM clues WHERE length = ? AND answer = ? GROUP BY clue ORDER BY count(*) DESC, clue"
        return [clue for (clue,) in self._read(query, len(letters), letters)]

    def published(self, length: int) -> Published:
        for (data,) in self._read("SELECT arrays FROM indexes WHERE length = ?", length):
            try:
                arrays = checked_arrays.loads(data)
            except checked_arrays.ChecksumError:
                raise self._damaged() from None
            answers, spellings = unpack_texts(arrays["answers"]), unpack_texts(arrays["spellings"])
            return Published(answers, spellings, Documents.from_arrays(arrays))
        return Published([], [], Documents.index([]))

    def verify(self) -> None:
        """Read every index, which is all that the models use."""
        for (length,) in self._read("SELECT length FROM indexes"):
            self.published(length)

    def add(self, clues: Iterable[Clue], on_progress: OnProgress = ignore_progress) -> tuple[int, int]:
        """Store and index the clues that are new. Returns how many were, and how many were not."""
        room = MAX_CLUES - self.status().clues
        rows = ((len(c.answer), c.answer, c.clue, c.issue, c.date is not None) for c in clues)
        added, offered, changed = 0, 0, set()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connect() as db:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
            if not self._has_tables(db):
                db.executescript(_SCHEMA)
            db.execute("BEGIN IMMEDIATE")
            while batch := sorted(islice(rows, _BATCH), key=itemgetter(0, 1)):
                offered += len(batch)
                for length, group in groupby(batch, itemgetter(0)):
                    if new := db.executemany("INSERT OR IGNORE INTO clues VALUES (?, ?, ?, ?, ?)", group).rowcount:
                        added += new
                        changed.add(length)
                if added > room:
                    raise ModelError(f"The corpus can hold {MAX_CLUES:,} clues, and these would pass that.")
            for done, length in enumerate(sorted(changed)):
                on_progress(Progress("Indexing the clues", done, len(changed)))
                _index(db, length)
            db.execute("COMMIT")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return added, offered - added

    def _read(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self.path.exists():
            return []
        with self._connect() as db:
            return db.execute(query, values).fetchall() if self._has_tables(db) else []

    def _has_tables(self, db: sqlite3.Connection) -> bool:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise ModelError(f"The corpus is from a newer release. Upgrade fiveby, or delete {self.path.parent}.")
        return bool(version)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, _LOCK_WAIT_SECONDS, isolation_level=None)) as db:
                yield db
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorname", "")
            if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise ModelError("Another command is adding to the corpus. Try again when it has ended.") from None
            if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
                raise ModelError(f"{self.path} cannot be used ({error}). Check its disk and permissions.") from None
            raise self._damaged() from error

    def _damaged(self) -> ModelError:
        return ModelError(f"The corpus is damaged. Delete {self.path.parent}, then run `fiveby corpus add` again.")


def _index(db: sqlite3.Connection, length: int) -> None:
    places: dict[str, int] = {}
    pairs = db.execute("SELECT answer, clue, count(*) FROM clues WHERE length = ? GROUP BY answer, clue", (length,))
    index = Documents.index((places.setdefault(answer, len(places)), clue_terms(clue), n) for answer, clue, n in pairs)
    arrays = {"answers": pack_texts(places), "spellings": pack_texts(map(spell, places))} | index.as_arrays()
    db.execute(
        """
        INSERT OR REPLACE INTO indexes
        SELECT ?1, count(*), ?2, sum(dated), min(iif(dated, issue, NULL)), max(iif(dated, issue, NULL)), ?3
        FROM clues WHERE length = ?1
        """,
        (length, len(places), checked_arrays.dumps(arrays)),
    )
