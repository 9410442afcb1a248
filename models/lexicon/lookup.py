"""Look-up tables in SQLite files, which open at once and take no memory, however large they are."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any

from models.api import ModelError


def write_lookup(path: Path, items: Mapping[str, object]) -> None:
    """The values are stored as JSON, so a tuple comes back as a list."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE items (key TEXT PRIMARY KEY, place INTEGER, value TEXT) WITHOUT ROWID")
        rows = ((key, place, json.dumps(value)) for place, (key, value) in enumerate(items.items()))
        db.executemany("INSERT INTO items VALUES (?, ?, ?)", rows)


class Lookup(Mapping[str, Any]):
    """Its keys are in the order in which they were written."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._db = sqlite3.connect(
                f"{path.absolute().as_uri()}?immutable=1&mode=ro", uri=True, check_same_thread=False
            )
        except sqlite3.DatabaseError:
            raise self._damaged() from None
        self._find = lru_cache(maxsize=5_000)(self._values_of)

    def __getitem__(self, key: str) -> Any:
        for value in self._find(key):
            return value
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._column("SELECT key FROM items ORDER BY place"))

    def __len__(self) -> int:
        return int(self._column("SELECT count(*) FROM items")[0])

    def _values_of(self, key: str) -> list[Any]:
        return [*map(json.loads, self._column("SELECT value FROM items WHERE key = ?", key))]

    def _column(self, query: str, *values: str) -> list[Any]:
        try:
            return [value for (value,) in self._db.execute(query, values)]
        except sqlite3.DatabaseError:
            raise self._damaged() from None

    def _damaged(self) -> ModelError:
        return ModelError(f"The table {self._path} is missing or damaged. Run `fiveby setup`.")
