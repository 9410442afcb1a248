"""A Sheet is what a member may see of their solve of the bot's own Mini.

It has no clues until their clock starts, and no answers until it stops.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from bot.features.own_mini.fills import Fill
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.rules import Action, challenge_standings, is_racing, reading
from bot.features.own_mini.service import hours_of
from bot.games import FIVEBY
from bot.rules.standings import Standing
from models.api.crossword import Crossword
from storage import solves, times
from storage.database import Reader
from storage.leagues import League
from storage.puzzles import Kind, Puzzle, PuzzleKey
from storage.solves import Solve
from storage.times import Mark

RACES = (Kind.DAILY, Kind.CHALLENGE)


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
    key: PuzzleKey
    kind: Kind
    day: date
    is_author: bool  # it is a challenge made from their own file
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
    place: int | None  # their rank so far; None if their time cannot win
    racers: int  # how many times are ranked so far

    @property
    def helped(self) -> bool:
        return self.mark is Mark.HELPED

    @property
    def is_race(self) -> bool:
        """Whether there is a place to be won, so that a pause or help has a cost."""
        return self.kind in RACES and not self.is_author

    def has_cost(self, action: Action) -> bool:
        """Whether a pause, a check or a reveal would make the result count for less than it does."""
        return self.is_race and (is_racing(self.mark) if action is Action.PAUSE else not self.helped)

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.SOLVED, Stage.GAVE_UP, Stage.CLOSED)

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


async def challenge_board(db: Reader, puzzle: Puzzle) -> list[Standing]:
    """Its author is left out."""
    ended = await solves.ended(db, puzzle.id)
    return challenge_standings([solve for solve in ended if solve.member_id != puzzle.author_id])


async def _place(db: Reader, puzzle: Puzzle, solve: Solve) -> tuple[int | None, int]:
    if not solve.ended_at or puzzle.kind not in RACES:
        return None, 0
    if puzzle.kind is Kind.DAILY:
        return await times.place(db, puzzle.league_id, solve.member_id, puzzle.day, FIVEBY.id)
    places = {each.member: each.rank for each in await challenge_board(db, puzzle) if each.rank}
    return places.get(solve.member_id), len(places)


async def sheet_of(db: Reader, league: League, puzzle: Puzzle, solve: Solve, now: datetime) -> Sheet:
    (close, deadline), (place, racers) = hours_of(league, puzzle), await _place(db, puzzle, solve)
    unsolved = crossword_of(puzzle).unsolved()
    return Sheet(
        id=solve.id,
        key=puzzle.key,
        kind=puzzle.kind,
        day=puzzle.day,
        is_author=puzzle.author_id == solve.member_id,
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
