"""What the skill benchmarks share."""

import argparse
import os
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from bot.config import load_settings
from bot.games import MINI, Game
from bot.history import Options, read_history
from models.api import ignore_progress
from models.api.skill import History
from models.skill import toolchain

Result = TypeVar("Result")


def history_files(description: str | None, count: int | str = "+") -> list[Path]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("files", nargs=count, type=Path, help="a group's history, as `fiveby import` reads it")
    return parser.parse_args().files


def history_of(rows: Iterable[tuple[int, int, int]]) -> History:
    return History(*(array("q", column) for column in zip(*rows, strict=True)))


def read(path: Path, game: Game = MINI) -> History:
    rows = read_history(path, Options(game=game)).rows
    numbers = {name: number for number, name in enumerate(sorted({row.player for row in rows}))}
    return history_of(
        (numbers[row.player], row.puzzle.toordinal(), round(game.unit.to_model(row.seconds))) for row in rows
    )


def compiled(program: Path = toolchain.PROGRAM) -> Path:
    return toolchain.compiled_model(load_settings().workspace, ignore_progress, program)


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result and its CPU seconds, child processes included."""
    before = sum(os.times()[:4])
    return work(), sum(os.times()[:4]) - before
