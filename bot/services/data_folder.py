"""Looking after a data folder: the lock that allows one bot on it, the health file, and backups."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boltons.fileutils import atomic_save
from filelock import FileLock, Timeout

from bot.errors import UserError
from bot.services.app import system_clock
from models.api.installation import Finding
from storage import backups, schema
from storage.errors import StorageError
from storage.files import backup_path, bot_lock_path, database_path, write_backup

STALE_AFTER_SECONDS = 5 * 60
_WELL = "ok"


@contextmanager
def sole_use(home: Path) -> Iterator[None]:
    """Lock the data folder against a second bot. The system frees the lock when its holder dies, even in a crash."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(bot_lock_path(home))
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise UserError(f"A bot is already running on {home}. Stop it first, or use another FIVEBY_HOME.") from None
    try:
        yield
    finally:
        lock.release()


def report_health(home: Path, fault: str | None) -> None:
    with atomic_save(home / "health", overwrite_part=True) as file:
        file.write((fault or _WELL).encode())


def clear_health(home: Path) -> None:
    (home / "health").unlink(missing_ok=True)


def reported_fault(home: Path) -> str | None:
    """What the running bot last said was wrong, if anything."""
    try:
        said = (home / "health").read_text(encoding="utf-8")
    except FileNotFoundError:
        return None
    return None if said == _WELL else said


def health_fault(home: Path) -> str | None:
    """None if the bot said within the last few minutes that it is connected and its duties are going well."""
    try:
        silent_for = time.time() - (home / "health").stat().st_mtime
    except FileNotFoundError:
        return "The bot is not running."
    if silent_for > STALE_AFTER_SECONDS:
        return f"The bot has been silent for {silent_for // 60:.0f} minutes: it has died or hung, or its disk is full."
    return reported_fault(home)


def check_data(home: Path) -> Finding:
    nearest = next(folder for folder in (home, *home.parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return Finding("Data", False, f"{home} cannot be written. Mend its permissions, or set FIVEBY_HOME.")
    try:
        schema.require_sqlite()
        if not database_path(home).exists():
            return Finding("Data", True, f"{home} (no database yet)")
        return Finding("Data", True, f"{home} (format {backups.verify(database_path(home))})")
    except StorageError as error:
        return Finding("Data", False, str(error))


def back_up(home: Path, target: Path | None) -> Path:
    if not database_path(home).exists():
        raise UserError(f"There is no database in {home} yet.")
    if target is None or target.is_dir():
        default = backup_path(home, "manual", system_clock())
        target = target / default.name if target else default
    elif target.exists():
        raise UserError(f"{target} exists already. Name a new file.")
    return write_backup(home, target)


def restore(home: Path, backup: Path) -> backups.Restored:
    with sole_use(home):
        return backups.restore(home, backup, system_clock())
