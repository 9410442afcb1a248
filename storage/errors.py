"""SQLite's faults, in words that an operator can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_DAMAGED = "The database is damaged. Stop the bot and put back a backup with `fiveby restore`."
_UNWRITABLE = "The database cannot be opened or written. Check the permissions of FIVEBY_HOME."
_EXPLANATIONS = {
    sqlite3.SQLITE_BUSY: "The database is locked by another program. Try again when it has finished, or close it.",
    sqlite3.SQLITE_FULL: "The disk that holds the database is full. Free some space; nothing stored is lost.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database is failing or full. Check it, and free some space.",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
}


class StorageError(Exception):
    """The database cannot be used just now. The message names the cause and is fit to show to a user."""


class DamagedError(StorageError):
    """A database file is corrupt, or is no database."""


@contextmanager
def explained() -> Iterator[None]:
    """A locked, full, unwritable or damaged database becomes a StorageError. Any other error is a bug, and passes."""
    try:
        yield
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedError(_DAMAGED) from error
        if primary_code in _EXPLANATIONS:
            raise StorageError(_EXPLANATIONS[primary_code]) from error
        raise
