"""The database as a file: where it is, and consistent copies of it."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from boltons.fileutils import AtomicSaver

from storage.errors import explained


def database_path(home: Path) -> Path:
    return home / "fiveby.db"


def backup_folder(home: Path) -> Path:
    return home / "backups"


def backup_path(home: Path, reason: str, at: datetime) -> Path:
    return backup_folder(home) / f"{at:%Y%m%d-%H%M%S}-{reason}.db"


def connect_read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def copy_database(source: Path, target: Path) -> Path:
    """A snapshot in one file, safe to take while the bot writes. It appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    saver = AtomicSaver(target, part_file=f"{target.name}.{os.getpid()}.partial", overwrite_part=True, file_perms=0o600)
    with saver, explained(), connect_read_only(source) as original, closing(sqlite3.connect(saver.part_path)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    return target
