"""The network's training data: splitting dated puzzles into training and held-out sets, and ordering the examples."""

import datetime
import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from models.api import ModelError, OnProgress
from models.api.clues import Level
from models.bank.entries import BankEntry
from models.difficulty.answer_inputs import NO_MEMORY, AnswerInputs, describe_answers
from models.difficulty.glossary import Glossary
from models.difficulty.pieces import CLUE_PIECES, GLOSS_PIECES, Splitter
from models.difficulty.references import refers_elsewhere
from models.difficulty.scale import MIDWEEK, is_mini
from models.difficulty.training.loop import Examples, Stage
from models.difficulty.vocabulary import Vocabulary
from models.lexicon.answers import grid_form
from models.lexicon.clue_files import read_puzzles
from models.lexicon.clues import ClueSet
from models.lexicon.spelling import spell

MODERN_FROM = datetime.date(1993, 11, 21)  # today's editing style, and with it the rise from Monday to Saturday
_RECENT_FROM = datetime.date(2015, 1, 1)
_HELD_OUT_DAILIES, _HELD_OUT_MINIS = 0.03, 0.2
# Only recent dailies have today's names, so just one in eight is held out. A stride of eight visits every weekday.
_HELD_OUT_STRIDE = 8
_FEWEST_HELD_OUT = 12
_MOST_MEMORIES, _MEMORY_FROM_CLUES = 43_000, 3
_BAG_PASSES = 3
_DEEP_SHARE_OF_MODERN = 0.5  # the encoder is slow to train, so it gets only this share of the modern clues
_FINAL_SHARE_OF_RECENT = 0.3
_BANK_HELD_OUT_ONE_IN = 40
_REVISED = 10_000  # published clues of each kind, Mini and recent daily, that are taught again with the bank
_MEMORY_PASSES = 3
_WEEKDAY_OF_LEVEL = {Level.EASY: 2.0, Level.MEDIUM: 3.25, Level.HARD: 4.5}


class Era(IntEnum):
    OLD = 0
    MODERN = 1
    MINI = 2
    RECENT = 3
    BANK = 4


_NEWEST_LAST = (Era.OLD, Era.MODERN, Era.RECENT, Era.MINI)


@dataclass(frozen=True)
class TrainingSet:
    examples: Examples
    vocabulary: Vocabulary
    eras: torch.Tensor  # [pairs]
    clues: list[str]  # [pairs]


def weekday_of(puzzle: ClueSet) -> int | None:
    """1 for Monday to 6 for Saturday, for the puzzles whose weekday tells their difficulty."""
    if puzzle.date is None or puzzle.date < MODERN_FROM or puzzle.date.isoweekday() == 7 or is_mini(puzzle):
        return None
    return puzzle.date.isoweekday()


def lateness_of(weekday: float) -> float:
    return (weekday - MIDWEEK) / 2.5


def read_dated(paths: list[Path], on_progress: OnProgress) -> list[ClueSet]:
    """The earliest first."""
    puzzles = [puzzle for path in paths for puzzle in read_puzzles(path, on_progress) if puzzle.date]
    return sorted(puzzles, key=lambda puzzle: str(puzzle.date))


def split(
    paths: list[Path], without_years: tuple[int, ...], on_progress: OnProgress
) -> tuple[list[ClueSet], list[ClueSet]]:
    """The puzzles to teach, and those to hold out."""
    puzzles = [p for p in read_dated(paths, on_progress) if p.date and p.date.year not in without_years]
    dailies, minis = [p for p in puzzles if not is_mini(p)], [p for p in puzzles if is_mini(p)]
    count = max(_FEWEST_HELD_OUT, math.ceil(len(dailies) * _HELD_OUT_DAILIES))
    stride = _HELD_OUT_STRIDE if len(dailies) >= count * _HELD_OUT_STRIDE else 1
    places = range(len(dailies))[::-stride][:count]
    held_out = [dailies[at] for at in reversed(places)]
    mini_cut = len(minis) - math.ceil(len(minis) * _HELD_OUT_MINIS)
    if len(dailies) < count + _FEWEST_HELD_OUT or len({*map(weekday_of, held_out)} - {None}) < 6:
        raise ModelError(
            f"Training needs at least {2 * _FEWEST_HELD_OUT} full-size puzzles, the latest from every day of a week "
            "since 1994. Give tables with the columns date (as 2024-01-31), number, direction, answer and clue."
        )
    taught = [puzzle for at, puzzle in enumerate(dailies) if at not in places]
    return taught + minis[:mini_cut], held_out + minis[mini_cut:]


def _era_of(puzzle: ClueSet) -> Era:
    if is_mini(puzzle):
        return Era.MINI
    if puzzle.date is None or puzzle.date < MODERN_FROM:
        return Era.OLD
    return Era.MODERN if puzzle.date < _RECENT_FROM else Era.RECENT


def prepare(puzzles: list[ClueSet], glossary: Glossary, splitter: Splitter) -> TrainingSet:
    eras: dict[tuple[str, str], Era] = {}
    weekdays: dict[tuple[str, str], list[int]] = defaultdict(list)
    for puzzle in puzzles:
        era, weekday = _era_of(puzzle), weekday_of(puzzle)
        for entry in puzzle.entries:
            if entry.usable and not refers_elsewhere(entry.clue):
                pair = (entry.clue.lower(), entry.answer)
                eras[pair] = max(era, eras.get(pair, era), key=_NEWEST_LAST.index)
                if weekday:
                    weekdays[pair].append(weekday)

    ever, modern, recent, minis = (
        Counter(answer for (_, answer), era in eras.items() if era in _NEWEST_LAST[first:]) for first in range(4)
    )
    counts = ever, modern, minis, recent
    # Only the first rows get an embedding of their own, so answers still in use rank above those that have died out.
    ranked = sorted(ever, key=lambda answer: -sum(count[answer] for count in counts))
    rows = {answer: row for row, answer in enumerate(ranked)}
    spellings, gloss = _look_up(rows, glossary, {})
    memories = max(1, min(_MOST_MEMORIES, sum(count >= _MEMORY_FROM_CLUES for count in ever.values())))
    memory = [row if row < memories else NO_MEMORY for row in rows.values()]
    clues = [clue for clue, _ in eras]
    examples = Examples(
        clues=torch.from_numpy(splitter.split(clues, CLUE_PIECES)),
        answer=torch.tensor([rows[answer] for _, answer in eras]),
        lateness=torch.tensor(
            [lateness_of(sum(w) / len(w)) if (w := weekdays.get(pair)) else math.nan for pair in eras]
        ),
        answers=AnswerInputs(*map(torch.from_numpy, describe_answers(splitter, spellings, gloss, memory))),
        lengths=torch.tensor([len(answer) for answer in rows]),
    )
    uses = np.array([[count[answer] for count in counts] for answer in rows], np.float32)
    return TrainingSet(examples, Vocabulary(spellings, uses, memories), torch.tensor(list(eras.values())), clues)


def is_held_out(bank_clue: str) -> bool:
    """Whether the network goes without this clue of the bank, so that the last layers can be fitted on it."""
    return zlib.crc32(bank_clue.encode()) % _BANK_HELD_OUT_ONE_IN == 0


def with_bank(
    training_set: TrainingSet, bank: Collection[BankEntry], glossary: Glossary, splitter: Splitter
) -> TrainingSet:
    """The bank's clues and new answers are appended, and each of its answers gets a memory."""
    old, vocabulary = training_set.examples, training_set.vocabulary
    rows = {grid_form(spelling): row for row, spelling in enumerate(vocabulary.spellings)}
    clued = ((entry.answer, *each) for entry in bank for each in entry.every_clue)
    triples = [(answer, level, clue.lower()) for answer, level, clue in clued if not is_held_out(clue)]
    new = {answer: at for at, answer in enumerate(sorted({entry.answer for entry in bank} - rows.keys()))}
    rows |= {answer: len(vocabulary.spellings) + at for answer, at in new.items()}
    spellings, gloss = _look_up(new, glossary, {entry.answer: entry.plain_spelling for entry in bank})
    described = describe_answers(splitter, spellings, gloss, [NO_MEMORY] * len(new))
    clues = [clue for _, _, clue in triples]

    def joined(before: torch.Tensor, added: object) -> torch.Tensor:
        return torch.cat([before, torch.as_tensor(added, dtype=before.dtype)])

    remembered = sorted({*range(vocabulary.memories), *(rows[entry.answer] for entry in bank)})
    answers = AnswerInputs(*map(joined, old.answers, described))
    answers.memory[remembered] = torch.arange(len(remembered))
    examples = Examples(
        clues=joined(old.clues, splitter.split(clues, CLUE_PIECES)),
        answer=joined(old.answer, [rows[answer] for answer, _, _ in triples]),
        lateness=joined(old.lateness, [lateness_of(_WEEKDAY_OF_LEVEL[level]) for _, level, _ in triples]),
        answers=answers,
        lengths=joined(old.lengths, [len(answer) for answer in new]),
    )
    order = remembered + sorted(set(rows.values()).difference(remembered))  # a vocabulary lists the remembered first
    spellings, uses = vocabulary.spellings + spellings, np.pad(vocabulary.uses, ((0, len(new)), (0, 0)))
    vocabulary = Vocabulary([spellings[row] for row in order], uses[order], len(remembered))
    return TrainingSet(
        examples, vocabulary, joined(training_set.eras, [Era.BANK] * len(clues)), training_set.clues + clues
    )


def _look_up(rows: dict[str, int], glossary: Glossary, known: dict[str, str]) -> tuple[list[str], NDArray[np.int32]]:
    spellings, gloss = dict(known), np.zeros((len(rows), GLOSS_PIECES), np.int32)
    for page in map(glossary.page, {len(answer) for answer in rows}):
        for at, answer in enumerate(page.answers):
            if answer in rows:
                spellings[answer], gloss[rows[answer]] = page.spellings[at], page.gloss[at]
    return [spellings.get(answer) or spell(answer) for answer in rows], gloss


def stages(eras: torch.Tensor, effort: float) -> dict[str, Stage]:
    """The stages of training. Each ends on the newest clues, and an `effort` below 1 skips its beginning."""
    old, modern, recent, minis = (_rows_of(eras, era) for era in _NEWEST_LAST)
    passes = [_shuffled(old, modern, recent, minis) for _ in range(_BAG_PASSES)]
    quick = _ending(effort, *passes, _shuffled(modern, recent, minis, minis))
    slow = _ending(effort, _shuffled(_some(modern, _DEEP_SHARE_OF_MODERN), recent, minis))
    return {
        "Teaching the bag reading": Stage(quick, deep=False, batch=1024, rate=2e-3, table_rate=0.07),
        "Teaching the deep reading": Stage(slow, deep=True, batch=384, rate=2e-3, table_rate=0.015),
    }


def bank_stage(eras: torch.Tensor, effort: float) -> Stage:
    """The bank twice over, among enough published clues that their style is not forgotten."""
    bank, recent, minis = (_rows_of(eras, era) for era in (Era.BANK, Era.RECENT, Era.MINI))
    rows = _ending(effort, _shuffled(bank, bank, _some(recent, _FINAL_SHARE_OF_RECENT), minis))
    return Stage(rows, deep=True, batch=384, rate=1e-3, table_rate=0.012)


def memory_stage(eras: torch.Tensor, effort: float) -> Stage:
    """The bank again, for the answers' memories. The encoder is left as it is, so further passes cost little."""
    revised = (_shuffled(_rows_of(eras, era))[:_REVISED] for era in (Era.RECENT, Era.MINI))
    lessons = _ending(effort, _shuffled(*revised, _rows_of(eras, Era.BANK)))
    rows = torch.cat([_shuffled(lessons) for _ in range(_MEMORY_PASSES)])
    return Stage(rows, deep=True, batch=384, rate=3e-4, table_rate=0.05, tunes_encoder=False)


def _rows_of(eras: torch.Tensor, era: Era) -> torch.Tensor:
    return (eras == era).nonzero()[:, 0]


def _shuffled(*parts: torch.Tensor) -> torch.Tensor:
    rows = torch.cat(parts)
    return rows[torch.randperm(len(rows))]


def _some(rows: torch.Tensor, share: float) -> torch.Tensor:
    return _shuffled(rows)[: math.ceil(len(rows) * share)]


def _ending(effort: float, *passes: torch.Tensor) -> torch.Tensor:
    rows = torch.cat(passes)
    return rows[-math.ceil(len(rows) * effort) :]
