"""A Sheet is what a member may see of their solve of the bot's own Mini.

It has no clues until their clock starts, and no answers until it stops.
"""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from bot.games import FIVEBY
from bot.rules.fills import Fill
from models.api.clues import Level
from models.api.construction import SIZE, Direction
from storage import times
from storage.database import Reader
from storage.puzzles import Puzzle, Word
from storage.solves import Solve


class Way(StrEnum):
    """How a puzzle is played. Typing is faster in a browser, so a league plays each puzzle one way."""

    DISCORD = "discord"
    BROWSER = "browser"


class Stage(StrEnum):
    WAITING = "waiting"  # the clues have not been shown
    SOLVING = "solving"
    SOLVED = "solved"
    GAVE_UP = "gave up"


@dataclass(frozen=True)
class Slot:
    """An entry without its answer."""

    number: int
    direction: Direction
    clue: str
    squares: tuple[int, ...]


@dataclass(frozen=True)
class Sheet:
    id: int  # of the solve
    day: date
    level: Level
    way: Way
    stage: Stage
    fill: Fill  # if it is full while the stage is SOLVING, some letter is wrong
    slots: tuple[Slot, ...]  # Across and then Down; none while WAITING
    seconds: float
    helped: bool
    solution: str | None = None  # once they have finished or given up
    late: bool = False  # it ended after the close
    place: int | None = None  # their rank so far; None if their time cannot win the day
    racers: int = 0  # how many times are ranked so far


def slot_of(word: Word) -> Slot:
    first, step = word.row * SIZE + word.column, SIZE if word.direction == Direction.DOWN else 1
    squares = tuple(range(first, first + step * len(word.answer), step))
    return Slot(word.number, Direction(word.direction), word.clue, squares)


def stage_of(solve: Solve) -> Stage:
    if solve.ended_at:
        return Stage.GAVE_UP if solve.gave_up else Stage.SOLVED
    return Stage.SOLVING if solve.started_at else Stage.WAITING


def seconds_at(solve: Solve, now: datetime) -> float:
    running = max(0.0, (now - solve.counted_to).total_seconds()) if solve.counted_to else 0
    return min(solve.seconds + running, FIVEBY.max_seconds)


async def sheet_of(db: Reader, puzzle: Puzzle, solve: Solve, now: datetime) -> Sheet:
    time, place, racers = None, None, 0
    if solve.ended_at:
        time = await times.get(db, puzzle.league_id, solve.member_id, puzzle.day, FIVEBY.id)
        place, racers = await times.place(db, puzzle.league_id, solve.member_id, puzzle.day, FIVEBY.id)
    return Sheet(
        solve.id,
        puzzle.day,
        Level(puzzle.level),
        Way(puzzle.way or Way.DISCORD),
        stage_of(solve),
        Fill(solve.letters, solve.marks),
        tuple(map(slot_of, puzzle.words)) if solve.started_at else (),
        seconds_at(solve, now),
        solve.helped,
        solution=puzzle.grid if solve.ended_at else None,
        late=bool(time and time.late and time.source != "helped"),
        place=place,
        racers=racers,
    )
