"""Rotating backups, and putting one back."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from storage import forgotten, schema
from storage.errors import StorageError, explained
from storage.files import backup_folder, backup_path, connect_read_only, copy_database, database_path

KEPT_FOR = timedelta(days=14)
_SIDE_FILES = ("-wal", "-shm")
_FORGET_EVERYWHERE = """INSERT INTO forgotten_everywhere VALUES (:digest, :at)
                        ON CONFLICT DO UPDATE SET at = :at WHERE at < :at"""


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
    backup = copy_database(database_path(home), backup_path(home, "daily", now))
    for at, path in listing(home):
        if at <= now - KEPT_FOR or (path.suffix == ".partial" and at < now - timedelta(hours=1)):
            path.unlink(missing_ok=True)
    return backup


def restore(home: Path, backup: Path, now: datetime) -> Path | None:
    """Replace the database, which nothing may have open. Returns where the one it replaced is kept."""
    if verify(backup) == 0:
        raise StorageError(f"{backup} is empty. Nothing was changed.")
    database, candidate = database_path(home), home / "restoring.db"
    kept = backup_path(home, "before-restore", now) if database.exists() else None
    try:
        schema.migrate(copy_database(backup, candidate))
        if kept:
            with suppress(sqlite3.DatabaseError):  # a damaged database is the usual reason to restore
                _forget_again(candidate, database)
            _keep(database, kept)
        for suffix in _SIDE_FILES:  # SQLite would replay an old journal over the new file
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        candidate.replace(database)
    finally:
        candidate.unlink(missing_ok=True)
    return kept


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


def _keep(database: Path, kept: Path) -> None:
    try:
        copy_database(database, kept)
    except StorageError:  # too damaged for SQLite to copy, but an expert may still get something out of it
        for suffix in ("", *_SIDE_FILES):
            with suppress(FileNotFoundError):
                Path(f"{database}{suffix}").replace(f"{kept}{suffix}")


def _forget_again(candidate: Path, current: Path) -> None:
    """Members forgotten since the backup was taken stay forgotten."""
    with connect_read_only(current) as connection:
        connection.row_factory = sqlite3.Row
        requests = [
            *map(
                dict, connection.execute("SELECT forgotten.*, server_id FROM forgotten JOIN leagues ON id = league_id")
            )
        ]
        with suppress(sqlite3.OperationalError):  # format 2 has no such table
            requests += map(dict, connection.execute("SELECT *, NULL AS server_id FROM forgotten_everywhere"))
    with explained(), closing(sqlite3.connect(candidate)) as connection:
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        connection.create_function("digest", 1, forgotten.digest)
        for request in requests:
            digest = request["digest"]
            if request["server_id"] is None and not connection.execute(_FORGET_EVERYWHERE, request).rowcount:
                continue  # the backup already has this request, so anything else it has of them came later
            new = connection.execute(
                """INSERT INTO forgotten SELECT id, :digest, :at, :excluded FROM leagues
                   WHERE server_id = coalesce(:server_id, server_id)
                   ON CONFLICT DO UPDATE SET at = excluded.at, excluded = max(excluded, :excluded)
                   WHERE at < excluded.at RETURNING league_id""",
                {"excluded": False} | request,
            )
            for (league_id,) in new.fetchall():
                connection.execute(
                    """DELETE FROM members WHERE league_id = ?1 AND (digest(discord_id) = ?2 OR id IN
                       (SELECT member_id FROM aliases WHERE league_id = ?1 AND digest(alias) = ?2))""",
                    (league_id, digest),
                )
        connection.commit()
