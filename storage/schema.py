"""Creating and upgrading the database. Its format version is the number of the last migration applied."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from storage.errors import StorageError, explained
from storage.files import backup_path, bot_lock_path, connect_read_only, database_path, write_backup

APPLICATION_ID = int.from_bytes(b"5x5!")
OLDEST_SQLITE = (3, 35, 5)  # for RETURNING and DROP COLUMN, which until this patch release could damage a table
MIGRATIONS = Path(__file__).with_name("migrations")


def migrations() -> list[Path]:
    return sorted(MIGRATIONS.glob("*.sql"))


def version_of(path: Path) -> int:
    """Without writing to it, refuse a file that is not ours or comes from a newer release."""
    with explained(), connect_read_only(path) as connection:
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    if tables and application != APPLICATION_ID:
        raise StorageError(f"{path} is not a fiveby database. It was left as it is.")
    if version > (known := len(migrations())):
        raise StorageError(
            f"{path} comes from a newer fiveby (format {version}; this one reads up to {known}). "
            "It was left as it is: upgrade fiveby, or restore an older backup."
        )
    return int(version)


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise StorageError(
            f"fiveby needs SQLite {needed} or newer, and this Python has {sqlite3.sqlite_version}. "
            "Upgrade the system's SQLite, or use another build of Python."
        )


def prepare(home: Path) -> None:
    """Create or upgrade the database. A bot calls this before it takes its lock."""
    require_sqlite()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = database_path(home)
    with FileLock(home / "schema.lock"):  # the bot and a command may start together
        version = version_of(path) if path.exists() else 0
        if version == 0:
            migrate(path)
        elif version < len(migrations()):
            _upgrade(home, version)


def _upgrade(home: Path, version: int) -> None:
    try:
        with FileLock(bot_lock_path(home), timeout=1):
            write_backup(home, backup_path(home, f"format-{version}", datetime.now(UTC)))
            migrate(database_path(home))
    except Timeout:
        raise StorageError(
            f"An older fiveby is running on {home}, and this one would upgrade the database under it. "
            "Stop that bot first. Nothing was changed."
        ) from None


def migrate(path: Path) -> None:
    """Each migration is one transaction, so an interrupted upgrade carries on from where it stopped."""
    with explained(), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        connection.execute("PRAGMA journal_mode = WAL")
        for number, migration in enumerate(migrations()[version:], start=version + 1):
            connection.executescript(
                f"""BEGIN IMMEDIATE;
                {migration.read_text(encoding="utf-8")}
                PRAGMA application_id = {APPLICATION_ID};
                PRAGMA user_version = {number};
                COMMIT;"""
            )
