"""Temporary folders for Stan. Their process is often killed, so each new one clears up those left behind."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = "fiveby-stan-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """The owner holds a lock on its folder, which ends with it. So an unlocked folder is abandoned, and is removed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError), _locked(folder):
            shutil.rmtree(folder)
    while True:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
        with ExitStack() as owned:
            try:
                owned.enter_context(_locked(folder))
                folder.stat()
            except (BlockingIOError, FileNotFoundError):
                continue  # another process swept it before it was locked
            owned.callback(shutil.rmtree, folder, ignore_errors=True)
            yield folder
            return


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
