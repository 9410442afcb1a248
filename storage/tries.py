"""Who has begun and who has ended a recent puzzle of the bot's own, so that nobody gets a second ranked try.

A restore and a request to be forgotten both delete solves, so this is kept outside the database. Each fact is an empty
file whose name is a digest. A rush of solvers can check and add such files without waiting for a lock or a commit.
"""

import hashlib
import logging
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

from storage.puzzles import Puzzle

log = logging.getLogger(__name__)
Step = Literal["begun", "ended"]


class Try:
    """One member's try at one puzzle."""

    def __init__(self, home: Path, puzzle: Puzzle, discord_id: int) -> None:
        self._folder = home / "tries" / puzzle.day.isoformat()
        self._digest = hashlib.sha256(f"{puzzle.league_id}:{puzzle.grid}:{discord_id}".encode()).hexdigest()

    def has(self, step: Step) -> bool:
        return self._path(step).exists()

    def note(self, step: Step) -> None:
        """A failure is only logged: the solve is stored by now, and its member must still get the reply."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path(step).touch()
        except OSError as error:
            log.warning("A try could not be noted in %s: %s", self._folder, error.strerror)

    def take_back(self) -> None:
        self._path("begun").unlink(missing_ok=True)

    def _path(self, step: Step) -> Path:
        return self._folder / f"{self._digest}.{step}"


def delete_before(home: Path, day: date) -> None:
    for folder in (home / "tries").glob("*"):
        with suppress(ValueError):
            if date.fromisoformat(folder.name) < day:
                shutil.rmtree(folder)
