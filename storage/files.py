"""The files of a data folder: where each is, and consistent copies of the database."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import cast

from boltons.fileutils import AtomicSaver

from storage.errors import explained


def database_path(home: Path) -> Path:
    return home / "fiveby.db"


def register_path(home: Path) -> Path:
    return home / "register.db"


def own_words_path(home: Path) -> Path:
    return home / "own-words.txt"


def bot_lock_path(home: Path) -> Path:
    """A running bot holds a lock on this file."""
    return home / "bot.lock"


def backup_folder(home: Path) -> Path:
    return home / "backups"


def backup_path(home: Path, reason: str, at: datetime) -> Path:
    return backup_folder(home) / f"{at:%Y%m%d-%H%M%S}-{reason}.db"


def connect_read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def write_backup(home: Path, target: Path) -> Path:
    """A copy of the database that also holds the operator's own words, so that one file restores both."""
    own_words = own_words_path(home)
    return copy_database(database_path(home), target, own_words.read_bytes() if own_words.is_file() else None)


def take_own_words(backup: Path) -> bytes | None:
    """Remove the operator's words from a copy of a backup, and return them if it had any."""
    with explained(), closing(sqlite3.connect(backup)) as connection:
        connection.execute("CREATE TABLE IF NOT EXISTS own_words (content)")
        (content,) = connection.execute("SELECT max(content) FROM own_words").fetchone()
        connection.execute("DROP TABLE own_words")
    return cast(bytes | None, content)


def copy_database(source: Path, target: Path, own_words: bytes | None = None) -> Path:
    """A snapshot in one file, safe to take while the bot writes. It appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    saver = AtomicSaver(target, part_file=f"{target.name}.{os.getpid()}.partial", overwrite_part=True, file_perms=0o600)
    with saver, explained(), connect_read_only(source) as original, closing(sqlite3.connect(saver.part_path)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        if own_words is not None:
            copy.execute("DROP TABLE IF EXISTS own_words")
            copy.execute("CREATE TABLE own_words AS SELECT ? AS content", (own_words,))
    return target
