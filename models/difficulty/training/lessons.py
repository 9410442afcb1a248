"""The clues on which the thorough reading's last layers are fitted, with right and wrong answers for each."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeVar

from models.api.clues import Level
from models.bank.files import Bank
from models.difficulty.references import why_unjudgeable
from models.difficulty.scale import is_mini
from models.difficulty.training import written
from models.difficulty.training.examples import is_held_out, weekday_of
from models.lexicon.clues import CluedAnswer, ClueSet

_MINIS, _DAILIES, _EVERYDAY, _BANKED, _WRITTEN = 700, 350, 250, 250, 1000  # clues of each kind, at most
_FEWEST = 20
_PLAIN, _SLY = 0.5, 5.5  # as weekdays. A plain clue is plainer than most of a Monday's
_WEEKDAY_OF_LEVEL = {Level.EASY: 1.5, Level.MEDIUM: 3.25, Level.HARD: 5.0}
Item = TypeVar("Item")


class Source(Enum):
    MINI = auto()
    DAILY = auto()
    PLAIN = auto()
    OPEN = auto()  # with many right answers
    SLY = auto()
    BANK_HELD_OUT = auto()
    BANK_TAUGHT = auto()  # the network recalls these, as it will when a member asks about one


@dataclass(frozen=True)
class Lesson:
    source: Source
    clue: str
    right: Sequence[str]
    wrong: Sequence[str] = ()
    weekday: float | None = None


def choose(held_out: list[ClueSet], bank: Bank, effort: float) -> list[Lesson]:
    """If there are no Minis, the dailies stand in for them."""

    def some(items: Sequence[Item] | Iterator[Item], count: int) -> list[Item]:
        every = list(items)
        return random.Random(0).sample(every, min(len(every), max(_FEWEST, math.ceil(count * effort))))

    dailies = [(entry, day) for p in held_out if (day := weekday_of(p)) for entry in judgeable([p], minis=False)]
    minis = judgeable(held_out, minis=True) or [entry for entry, _ in dailies]
    banked = [
        Lesson(
            Source.BANK_HELD_OUT if is_held_out(clue) else Source.BANK_TAUGHT,
            clue,
            [answer],
            (),
            _WEEKDAY_OF_LEVEL[level],
        )
        for answer, entry in bank.items()
        for level, clue in entry.every_clue
    ]
    lessons = [
        *_with_decoys([Lesson(Source.MINI, e.clue, [e.answer]) for e in some(minis, _MINIS)]),
        *(Lesson(Source.DAILY, e.clue, [e.answer], (), day) for e, day in some(dailies, _DAILIES)),
        *_with_decoys(
            [Lesson(Source.PLAIN, e.clue, [e.answer], (), _PLAIN) for e in some(written.everyday()[1], _EVERYDAY)]
        ),
    ]
    for source in (Source.BANK_HELD_OUT, Source.BANK_TAUGHT):
        lessons += some([lesson for lesson in banked if lesson.source is source], _BANKED)
    files = {"near_misses": (Source.PLAIN, _PLAIN), "open_clues": (Source.OPEN, None), "sly": (Source.SLY, _SLY)}
    for name, (source, weekday) in files.items():
        lessons += [
            Lesson(source, clue, right, wrong, weekday) for right, clue, wrong in some(written.read(name), _WRITTEN)
        ]
    return [lesson for lesson in lessons if not why_unjudgeable(lesson.clue)]


def judgeable(puzzles: list[ClueSet], *, minis: bool) -> list[CluedAnswer]:
    return [e for p in puzzles if is_mini(p) == minis for e in p.entries if e.usable and not why_unjudgeable(e.clue)]


def _with_decoys(lessons: list[Lesson]) -> Iterator[Lesson]:
    """A decoy is another clue's answer, and so as common a word as the right one."""
    chance, by_length = random.Random(0), defaultdict(list)
    for [answer] in (lesson.right for lesson in lessons):
        by_length[len(answer)].append(answer)
    for lesson in lessons:
        others = [answer for answer in by_length[len(lesson.right[0])] if answer not in lesson.right]
        yield replace(lesson, wrong=chance.sample(others, min(1, len(others))))
