"""Folders that are made once from other files, such as a converted model, and made again when those change."""

import json
import logging
import shutil
import subprocess
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from models.api import ModelError

log = logging.getLogger(__name__)
_PACKAGE = Path(__file__).parents[1]
_CHECKSUMS = "checksums.json"
_VERSIONS_KEPT = 3  # another release or another data folder may be using the same cache
_BLOCK = 1 << 20


def version_of(*sources: object) -> str:
    """A name that changes when any source does. A Path stands for its file's contents."""
    return f"{zlib.crc32(repr([_checksum(s) if isinstance(s, Path) else s for s in sources]).encode()):08x}"


def code(*modules: str) -> list[Path]:
    """The files of these modules of `models`, for the version of something that they make."""
    return [_PACKAGE.joinpath(*module.split(".")).with_suffix(".py") for module in modules]


def remove_old_versions(parent: Path) -> None:
    versions = sorted((path for path in parent.glob("[0-9a-f]*") if path.is_dir()), key=lambda p: p.stat().st_mtime)
    for folder in versions[:-_VERSIONS_KEPT]:
        shutil.rmtree(folder, ignore_errors=True)


@dataclass(frozen=True)
class Prepared:
    folder: Path  # named for its version, in a folder that holds only versions of the same thing
    fill: Callable[[Path], None]  # writes the files into an empty folder

    def get(self) -> Path:
        """The folder, which is made now if set-up has not made it. It appears whole or not at all."""
        if not self.folder.exists():
            from filelock import FileLock  # slow to import

            parent = self.folder.parent
            parent.mkdir(parents=True, exist_ok=True)
            with FileLock(parent / ".lock"), TemporaryDirectory(dir=parent, prefix=".making-") as scratch:
                if not self.folder.exists():  # another process may have held the lock
                    (made := Path(scratch, "made")).mkdir()
                    self.fill(made)
                    checksums = {path.name: _checksum(path) for path in made.iterdir()}
                    (made / _CHECKSUMS).write_text(json.dumps(checksums), encoding="utf-8")
                    made.replace(self.folder)
                    remove_old_versions(parent)
        return self.folder

    def is_whole(self) -> bool:
        """This reads every file."""
        try:
            checksums = json.loads((self.folder / _CHECKSUMS).read_bytes())
            return all(_checksum(self.folder / name) == checksum for name, checksum in checksums.items())
        except (OSError, ValueError):
            return False

    def require_whole(self, what: str) -> None:
        if not self.is_whole():
            raise ModelError(f"{what} is missing or damaged. Run `fiveby setup`.")

    def make_afresh(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.get()


def run_program(module: str, *arguments: Path) -> None:
    """Run a module in a process of its own, so that neither its imports nor its memory stay in this one."""
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        log.warning("%s failed: %s", module, done.stderr)
        cause = done.stderr.strip().rpartition("\n")[2] if done.returncode > 0 else "It may have run out of memory."
        raise ModelError(f"A model could not be prepared. {cause}")


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            total = zlib.crc32(block, total)
    return total
