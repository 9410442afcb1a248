"""A Sheet is what a member may see of their solve of the bot's own Mini.

It has no clues until their clock starts, and no answers until it stops.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from bot.features.own_mini.fills import Fill
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.rules import reading
from bot.features.own_mini.service import game_of
from bot.games import FIVEBY
from bot.rules.calendar import closes_at, in_play_until
from models.api.crossword import Crossword
from storage import times
from storage.database import Reader
from storage.leagues import League
from storage.puzzles import Puzzle
from storage.solves import Solve
from storage.times import Mark


class Way(StrEnum):
    """How a puzzle is played. Typing is faster in a browser, so a league plays each puzzle one way."""

    DISCORD = "discord"
    BROWSER = "browser"


class Stage(StrEnum):
    WAITING = "waiting"  # the clues have not been shown
    SOLVING = "solving"
    PAUSED = "paused"
    SOLVED = "solved"
    GAVE_UP = "gave up"
    CLOSED = "closed"  # it was not begun before the close, or not finished in the overtime


@dataclass(frozen=True)
class Sheet:
    id: int  # of the solve
    day: date
    way: Way
    stage: Stage
    fill: Fill  # if it is full while the stage is SOLVING, some letter is wrong
    crossword: Crossword  # without its answers, and with no entries until the start
    seconds: float
    mark: Mark | None
    is_fresh: bool  # no move has been made
    now: datetime = field(compare=False)
    closes_at: datetime
    deadline: datetime  # the end of the overtime
    solution: str | None  # once they have finished or given up, or the overtime is over
    place: int | None  # their rank so far; None if their time cannot win the day
    racers: int  # how many times are ranked so far

    @property
    def helped(self) -> bool:
        return self.mark is Mark.HELPED

    @property
    def is_final(self) -> bool:
        """Whether nobody can finish any more."""
        return self.now >= self.deadline


def _stage(solve: Solve, now: datetime, close: datetime, deadline: datetime) -> Stage:
    if solve.ended_at:
        return Stage.GAVE_UP if solve.gave_up else Stage.SOLVED
    if solve.started_at is None:
        return Stage.WAITING if now < close else Stage.CLOSED
    if now >= deadline:
        return Stage.CLOSED
    return Stage.PAUSED if solve.is_paused else Stage.SOLVING


async def sheet_of(db: Reader, league: League, puzzle: Puzzle, solve: Solve, now: datetime) -> Sheet:
    game, place, racers = game_of(league), None, 0
    close, deadline = closes_at(puzzle.day, game), in_play_until(puzzle.day, game)
    unsolved = crossword_of(puzzle).unsolved()
    if solve.ended_at:
        place, racers = await times.place(db, league.id, solve.member_id, puzzle.day, FIVEBY.id)
    return Sheet(
        id=solve.id,
        day=puzzle.day,
        way=Way(puzzle.way or Way.DISCORD),
        stage=_stage(solve, now, close, deadline),
        fill=Fill(solve.letters, solve.marks),
        crossword=unsolved if solve.started_at else replace(unsolved, entries=()),
        seconds=reading(solve, min(now, deadline)),
        mark=solve.mark,
        is_fresh=solve.is_fresh,
        now=now,
        closes_at=close,
        deadline=deadline,
        solution=puzzle.packed.grid if solve.ended_at or now >= deadline else None,
        place=place,
        racers=racers,
    )
