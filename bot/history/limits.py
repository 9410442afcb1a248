"""The limits on a history file's size, and a meter that counts a file against them as it is read."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from bot.errors import UserError

MB = 1 << 20


@dataclass(frozen=True)
class Limits:
    """Each holds for a whole file or folder, with all its sheets and files together."""

    size: int  # bytes
    unpacked: int  # bytes that come out of zip, gzip and xlsx
    rows: int  # of tables; more than `times`, to leave room for titles and headers
    cells: int  # of tables, empty ones included, or JSON values
    times: int
    lines: int  # of chats
    columns: int = 10_000
    parts: int = 5_000  # sheets, files in a zip, or tables stacked in a sheet
    nesting: int = 32  # of JSON and XML
    name_length: int = 100
    files: int = 100_000  # in a folder, with the pictures and others that are not read


FILE_LIMITS = Limits(
    size=256 * MB, unpacked=512 * MB, rows=2_001_000, cells=30_000_000, times=2_000_000, lines=10_000_000
)
# An upload's times pass through the bot's own process, which must stay small.
UPLOAD_LIMITS = Limits(size=10 * MB, unpacked=16 * MB, rows=51_000, cells=400_000, times=50_000, lines=500_000)

Measure = Literal["size", "unpacked", "rows", "cells", "times", "lines", "columns", "parts", "nesting", "files"]

_EXCESS: dict[Measure, str] = {
    "size": "is larger than {megabytes:g} MB",
    "unpacked": "unpacks to more than {megabytes:g} MB",
    "rows": "has more than {limit:,} rows",
    "cells": "has more than {limit:,} cells or values",
    "times": "has more than {limit:,} times",
    "lines": "has more than {limit:,} lines",
    "columns": "has more than {limit:,} columns",
    "parts": "has more than {limit:,} sheets, files or tables in it",
    "nesting": "is nested more than {limit} levels deep",
    "files": "has more than {limit:,} files in it",
}
_STEPS = 1000


@dataclass
class Meter:
    """Refuses a file as soon as it passes a limit, and reports how far the reading has come."""

    limits: Limits
    on_progress: Callable[[int, int], None] | None = None
    _used: Counter[Measure] = field(default_factory=Counter)
    _step: int = 0

    def left(self, measure: Measure) -> int:
        return int(getattr(self.limits, measure)) - self._used[measure]

    def check(self, measure: Measure, amount: int) -> None:
        """Refuse the file unless `amount` more would fit."""
        if amount > self.left(measure):
            limit = getattr(self.limits, measure)
            excess = _EXCESS[measure].format(limit=limit, megabytes=limit / MB)
            fix = "" if measure == "nesting" else " Split it into smaller files."
            raise UserError(f"The file {excess}, which is the limit.{fix}")

    def use(self, measure: Measure, amount: int) -> None:
        self.check(measure, amount)
        self._used[measure] += amount

    def progress(self, share: float) -> None:
        """Report the share done, from 0 to 1.

        Splitting the file is the first half, and reading its cells the second.
        """
        if self.on_progress and (step := int(share * _STEPS)) > self._step:
            self._step = step
            self.on_progress(step, _STEPS)
