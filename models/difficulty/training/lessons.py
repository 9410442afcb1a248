"""From files of dated puzzles to what the network is taught, and the puzzles that are kept from it."""

import datetime
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
import torch

from models.api import ModelError, OnProgress
from models.difficulty.glossary import Glossary
from models.difficulty.network import NO_MEMORY, Answers
from models.difficulty.pieces import CLUE_PIECES, GLOSS_PIECES, Splitter
from models.difficulty.references import refers_elsewhere
from models.difficulty.scale import MIDWEEK, is_mini
from models.difficulty.training.teaching import Course, Lessons
from models.difficulty.vocabulary import Vocabulary
from models.lexicon.clue_files import read_puzzles
from models.lexicon.clues import Puzzle
from models.lexicon.spelling import spell

MODERN_FROM = datetime.date(1993, 11, 21)  # today's editing style, and with it the rise from Monday to Saturday
_HELD_OUT_DAILIES, _HELD_OUT_MINIS = 0.03, 0.2  # the latest of each, since the model is used on later puzzles still
_FEWEST_HELD_OUT = 12
_MOST_MEMORIES, _MEMORY_FROM_CLUES = 43_000, 3
_BAG_PASSES = 3


class Era(IntEnum):
    OLD = 0
    MODERN = 1
    MINI = 2


@dataclass(frozen=True)
class Syllabus:
    lessons: Lessons
    vocabulary: Vocabulary
    eras: torch.Tensor  # [pairs]
    clues: list[str]  # [pairs]


def weekday_of(puzzle: Puzzle) -> int | None:
    """1 for Monday to 6 for Saturday, for the puzzles whose weekday tells their difficulty."""
    if puzzle.date is None or puzzle.date < MODERN_FROM or puzzle.date.isoweekday() == 7 or is_mini(puzzle):
        return None
    return puzzle.date.isoweekday()


def lateness_of(weekday: float) -> float:
    return (weekday - MIDWEEK) / 2.5


def read_dated(paths: list[Path], on_progress: OnProgress) -> list[Puzzle]:
    """The earliest first."""
    puzzles = [puzzle for path in paths for puzzle in read_puzzles(path, on_progress) if puzzle.date]
    return sorted(puzzles, key=lambda puzzle: str(puzzle.date))


def split(
    paths: list[Path], without_years: tuple[int, ...], on_progress: OnProgress
) -> tuple[list[Puzzle], list[Puzzle]]:
    """The puzzles to teach, and those to hold out."""
    puzzles = [p for p in read_dated(paths, on_progress) if p.date and p.date.year not in without_years]
    dailies, minis = [p for p in puzzles if not is_mini(p)], [p for p in puzzles if is_mini(p)]
    daily_cut = len(dailies) - max(_FEWEST_HELD_OUT, math.ceil(len(dailies) * _HELD_OUT_DAILIES))
    mini_cut = len(minis) - math.ceil(len(minis) * _HELD_OUT_MINIS)
    if daily_cut < _FEWEST_HELD_OUT or len({weekday_of(puzzle) for puzzle in dailies[daily_cut:]} - {None}) < 6:
        raise ModelError(
            f"Training needs at least {2 * _FEWEST_HELD_OUT} full-size puzzles, the latest from every day of a week "
            "since 1994. Give tables with the columns date (as 2024-01-31), number, direction, answer and clue."
        )
    return dailies[:daily_cut] + minis[:mini_cut], dailies[daily_cut:] + minis[mini_cut:]


def prepare(puzzles: list[Puzzle], glossary: Glossary, splitter: Splitter) -> Syllabus:
    eras: dict[tuple[str, str], Era] = {}
    weekdays: dict[tuple[str, str], list[int]] = defaultdict(list)
    for puzzle in puzzles:
        era = Era.MINI if is_mini(puzzle) else Era(puzzle.date is not None and puzzle.date >= MODERN_FROM)
        weekday = weekday_of(puzzle)
        for entry in puzzle.entries:
            if entry.usable and not refers_elsewhere(entry.clue):
                pair = (entry.clue.lower(), entry.answer)
                eras[pair] = max(era, eras.get(pair, era))
                if weekday:
                    weekdays[pair].append(weekday)

    counts = [Counter(answer for (_, answer), era in eras.items() if era >= least) for least in Era]
    rows = {answer: row for row, (answer, _) in enumerate(counts[0].most_common())}
    spellings, gloss = _look_up(rows, glossary)
    memories = max(1, min(_MOST_MEMORIES, sum(count >= _MEMORY_FROM_CLUES for count in counts[0].values())))
    memory = [row if row < memories else NO_MEMORY for row in rows.values()]
    clues = [clue for clue, _ in eras]
    lessons = Lessons(
        clues=torch.from_numpy(splitter.split(clues, CLUE_PIECES)),
        answer=torch.tensor([rows[answer] for _, answer in eras]),
        lateness=torch.tensor(
            [lateness_of(sum(w) / len(w)) if (w := weekdays.get(pair)) else math.nan for pair in eras]
        ),
        answers=Answers.describe(splitter, spellings, gloss, memory),
        lengths=torch.tensor([len(answer) for answer in rows]),
    )
    uses = np.array([[count[answer] for count in counts] for answer in rows], np.float32)
    return Syllabus(lessons, Vocabulary(spellings, uses, memories), torch.tensor(list(eras.values())), clues)


def _look_up(rows: dict[str, int], glossary: Glossary) -> tuple[list[str], torch.Tensor]:
    spellings, gloss = {}, np.zeros((len(rows), GLOSS_PIECES), np.int32)
    for page in map(glossary.page, {len(answer) for answer in rows}):
        for at, answer in enumerate(page.answers):
            if answer in rows:
                spellings[answer], gloss[rows[answer]] = page.spellings[at], page.gloss[at]
    return [spellings.get(answer) or spell(answer) for answer in rows], torch.from_numpy(gloss)


def courses(eras: torch.Tensor, effort: float) -> dict[str, Course]:
    """Each course ends on modern clues, with the Minis' twice over. Less effort drops the start."""

    def shuffled(*parts: torch.Tensor) -> torch.Tensor:
        rows = torch.cat(parts)
        return rows[torch.randperm(len(rows))]

    def ending(*passes: torch.Tensor) -> torch.Tensor:
        rows = torch.cat(passes)
        return rows[-math.ceil(len(rows) * effort) :]

    old, modern, minis = ((eras == era).nonzero()[:, 0] for era in Era)
    quick = ending(*(shuffled(old, modern, minis) for _ in range(_BAG_PASSES)), shuffled(modern, minis, minis))
    slow = ending(shuffled(modern, minis, minis))
    return {
        "Teaching the bag reading": Course(quick, deep=False, batch=1024, rate=2e-3, table_rate=0.07),
        "Teaching the deep reading": Course(slow, deep=True, batch=384, rate=2e-3, table_rate=0.015),
    }
