"""The model-written clues of this folder. They are what members type, and puzzles hardly ever print them."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from models.lexicon.answers import grid_form
from models.lexicon.clues import CluedAnswer

_HELD_OUT_ONE_IN = 3


def everyday() -> tuple[list[CluedAnswer], list[CluedAnswer]]:
    """Clues such as "Baby dog": those to teach the second reader, and those to hold out. No answer is in both."""
    taught, held_out = list[CluedAnswer](), list[CluedAnswer]()
    for [answer], clue, _ in read("everyday"):
        (taught if zlib.crc32(answer.encode()) % _HELD_OUT_ONE_IN else held_out).append(CluedAnswer("", clue, answer))
    return taught, held_out


def read(name: str) -> Iterator[tuple[list[str], str, list[str]]]:
    """Each line's right answers, its clue, and any wrong answers."""
    for line in Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            right, clue, wrong, *_ = *line.split(" | "), ""
            yield _answers(right), clue, _answers(wrong)


def _answers(cell: str) -> list[str]:
    return [grid_form(answer) for answer in cell.split(", ") if answer]
