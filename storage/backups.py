"""Rotating backups, and putting one back."""

import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from boltons.fileutils import atomic_save

from storage import register, schema
from storage.errors import DamagedError, StorageError
from storage.files import (
    backup_folder,
    backup_path,
    connect_read_only,
    copy_database,
    database_path,
    own_words_path,
    take_own_words,
    write_backup,
)

KEPT_FOR = timedelta(days=14)
_SIDE_FILES = ("-wal", "-shm")


@dataclass(frozen=True)
class Restored:
    replaced: Path | None  # where the database that was replaced is kept
    forgotten: int | None  # how many of the backup's members stay forgotten. None if there was no record to go by
    own_words: Path | None  # where the backup's own words were put, if they differ from the present ones


def listing(home: Path) -> list[tuple[datetime, Path]]:
    """The backups that fiveby made, oldest first. Files with other names are the operator's, and are left alone."""
    found = []
    for path in backup_folder(home).glob("*"):
        with suppress(ValueError):
            found.append((datetime.strptime(path.name[:16], "%Y%m%d-%H%M%S-").replace(tzinfo=UTC), path))
    return sorted(found)


def back_up_daily(home: Path, now: datetime) -> Path | None:
    """Take today's backup unless it exists. Old ones go only once it does, so there is always one."""
    today = (path for at, path in listing(home) if at.date() == now.astimezone(UTC).date())
    if any(path.name.endswith("-daily.db") for path in today):
        return None
    backup = write_backup(home, backup_path(home, "daily", now))
    for at, path in listing(home):
        if at <= now - KEPT_FOR or (path.suffix == ".partial" and at < now - timedelta(hours=1)):
            path.unlink(missing_ok=True)
    return backup


def expiry_of(home: Path, backup: Path) -> datetime | None:
    """When a backup will be deleted. None if it is not among the rotating ones."""
    return next((at + KEPT_FOR for at, path in listing(home) if path.samefile(backup)), None)


def restore(home: Path, backup: Path, now: datetime) -> Restored:
    """Replace the database, which nothing may have open."""
    if verify(backup) == 0:
        raise StorageError(f"{backup} is empty. Nothing was changed.")
    database, candidate = database_path(home), home / "restoring.db"
    kept = backup_path(home, "before-restore", now) if database.exists() else None
    try:
        own_words = take_own_words(copy_database(backup, candidate))
        schema.migrate(candidate)
        if kept:
            _keep(home, kept)
            _update_register(home)
        forgotten = register.reapply(home, candidate) if register.is_sound(home) else None
        for suffix in _SIDE_FILES:  # SQLite would replay an old journal over the new file
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        candidate.replace(database)
    finally:
        candidate.unlink(missing_ok=True)
    return Restored(kept, forgotten, None if own_words is None else _put_back(own_words_path(home), own_words))


def _update_register(home: Path) -> None:
    """A database from a release that kept no register is the only record. A damaged one is not trusted."""
    with suppress(StorageError):
        if verify(database_path(home)):
            schema.migrate(database_path(home))
            register.update(home)


def _put_back(path: Path, content: bytes) -> Path | None:
    """The present file may be newer than the backup's, so it is never overwritten."""
    if path.exists():
        if path.read_bytes() == content:
            return None
        path = path.with_stem(f"{path.stem}-restored")
    with atomic_save(path, overwrite_part=True) as file:
        file.write(content)
    return path


def verify(path: Path) -> int:
    """Check a whole database file without changing it, and return its format."""
    if not path.is_file():
        raise StorageError(f"{path} is not a file.")
    try:
        with connect_read_only(path) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise StorageError(f"{path} is damaged or no database ({verdict}). Use `fiveby restore` with a sound backup.")
    return schema.version_of(path)


def _keep(home: Path, kept: Path) -> None:
    try:
        write_backup(home, kept)
    except DamagedError:  # too damaged for SQLite to copy, but an expert may still get something out of it
        for suffix in ("", *_SIDE_FILES):
            with suppress(FileNotFoundError):
                shutil.copy(f"{database_path(home)}{suffix}", f"{kept}{suffix}")
