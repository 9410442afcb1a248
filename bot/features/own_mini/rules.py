"""The rules of a solve of the bot's own Mini: its letters, its clock and its marks. `play` applies them all.

A time is how long the member had the clues in view. The page measures that, and stamps each move with its figure. The
bot believes the figure only between what it has seen for itself and the time since the start.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from bot.errors import UserError
from bot.features.own_mini.fills import Fill
from bot.rules.standings import Standing, ranks
from models.api.crossword import EMPTY, Crossword
from storage.solves import Solve
from storage.times import Mark

FEW_SECONDS = 5  # two clocks may differ by this much, and the bot may be away this long, without a mark
PAGE_WAITS_SECONDS = 10  # the page hangs up on a request before it is this old
_LEAST_CHARGE_SECONDS = 0.01  # less than this is left over from rounding


class Action(StrEnum):
    TYPE = "type"
    PAUSE = "pause"
    RESUME = "resume"
    CHECK = "check"
    REVEAL = "reveal"
    GIVE_UP = "give-up"


@dataclass(frozen=True)
class Move:
    action: Action
    squares: tuple[int, ...] | None = None  # None is the whole grid
    letter: str = EMPTY
    at: float | None = None  # when it was made, in Unix seconds on the bot's clock. None is on arrival
    clock: float | None = None  # the seconds on the page's own clock by then
    entries: tuple[int, ...] = ()  # those that the member was working on, by their places in the puzzle


@dataclass(frozen=True)
class Arrival:
    """What the bot knows for itself about a batch of moves."""

    at: datetime
    device: str | None = None  # the page that sent them, if it still waits for the reply
    present_since: datetime | None = None  # for forms: since when the bot has been there for this member


def typing(letters: Iterable[tuple[int, str]], entries: tuple[int, ...] = ()) -> list[Move]:
    return [Move(Action.TYPE, (square,), letter, entries=entries) for square, letter in letters]


def play(solve: Solve, moves: Iterable[Move], arrival: Arrival, crossword: Crossword, deadline: datetime) -> Solve:
    """The solve after a batch of moves, which may come late, twice, or after later ones from another device.

    They are replayed in the order they were made, and the first that makes the grid right stops the clock. A batch
    that arrives after the end, or the deadline, changes nothing.
    """
    now, started_at, solution = arrival.at, solve.started_at, crossword.grid
    if solve.ended_at or now >= deadline:
        return solve
    if started_at is None:
        raise UserError("You have not started this puzzle. `/play` starts it.")
    if arrival.present_since and not solve.is_paused and (solve.moved_at or started_at) < arrival.present_since:
        solve = marked(solve, Mark.INTERRUPTED)

    for move in sorted(moves, key=lambda move: now.timestamp() if move.at is None else move.at):
        made = now if move.at is None else datetime.fromtimestamp(min(max(move.at, 0), now.timestamp()), UTC)
        solve = _with_clock(solve, move, max(made, started_at), now)
        solve = _with_letters(solve, move, (made - started_at) // timedelta(milliseconds=1), solution)
        solve = _with_time_spent(solve, move, crossword)
        if move.action is Action.GIVE_UP or solve.letters == solution:
            return _ended(replace(solve, gave_up=move.action is Action.GIVE_UP), arrival)

    if arrival.device is None:
        return solve
    # A page sends all the moves that it holds, so it had not finished when it sent these. Another device may have.
    return replace(solve, seen_seconds=_counted(solve, now) - PAGE_WAITS_SECONDS, seen_on=arrival.device)


def reading(solve: Solve, now: datetime) -> float:
    """The seconds on a solve's clock."""
    if solve.ended_at or solve.is_paused or not solve.moved_at:
        return solve.seconds
    return solve.seconds + max(0.0, (now - solve.moved_at).total_seconds())


def marked(solve: Solve, mark: Mark) -> Solve:
    """A solve keeps only its gravest mark."""
    return replace(solve, mark=max(mark, solve.mark or mark, key=list(Mark).index))


def is_racing(mark: Mark | None) -> bool:
    return mark in (None, Mark.PAGE)


def challenge_standings(ended: Sequence[Solve]) -> list[Standing]:
    """Ranked as a day's times are: first those in the race, fastest first, and then everyone else."""
    ordered = sorted(ended, key=lambda solve: (solve.gave_up, not is_racing(solve.mark), solve.seconds))
    places = ranks(solve.seconds for solve in ordered if is_racing(solve.mark) and not solve.gave_up)
    return [
        Standing(solve.member_id, None)
        if solve.gave_up
        else Standing(solve.member_id, solve.seconds, places[at] if at < len(places) else None, mark=solve.mark)
        for at, solve in enumerate(ordered)
    ]


def _since_start(solve: Solve, moment: datetime) -> float:
    return max(0.0, (moment - (solve.started_at or moment)).total_seconds())


def _counted(solve: Solve, now: datetime) -> float:
    """The bot's own count: all the time since the start, but for the pauses that it knows of."""
    return _since_start(solve, solve.moved_at if solve.is_paused and solve.moved_at else now) - solve.stopped_seconds


def _with_clock(solve: Solve, move: Move, made: datetime, now: datetime) -> Solve:
    figure = _counted(solve, now) if move.clock is None else min(move.clock, _since_start(solve, now))
    # The page's first move says when the clues came into view, which is after the start if the reply was slow or lost.
    stood_still = solve.is_paused or (solve.is_fresh and move.action is Action.RESUME and move.clock is not None)
    solve = replace(solve, seconds=max(solve.seconds, figure), is_fresh=False)
    if solve.moved_at and made >= solve.moved_at:
        stopped = solve.stopped_seconds + ((made - solve.moved_at).total_seconds() if stood_still else 0)
        solve = replace(solve, moved_at=made, is_paused=move.action is Action.PAUSE, stopped_seconds=stopped)
    return marked(solve, Mark.PAUSED) if move.action is Action.PAUSE else solve


def _with_letters(solve: Solve, move: Move, stamp: int, solution: str) -> Solve:
    """The later keystroke wins a square. Nor does a check that is sent again see what was typed after it."""
    if move.action not in (Action.TYPE, Action.CHECK, Action.REVEAL):
        return solve
    fill = Fill(solve.letters, solve.marks)
    asked = fill.white(move.squares)
    current = [square for square in asked if solve.typed_at.get(square, stamp) <= stamp]
    if move.action is Action.TYPE:
        fill, helped = fill.typed(dict.fromkeys(current, move.letter)), False
        solve = replace(solve, typed_at={**solve.typed_at, **dict.fromkeys(current, stamp)})
    elif move.action is Action.CHECK:
        fill, helped = fill.checked(solution, current), bool(fill.filled(current))
    else:
        fill, helped = fill.showing(solution, asked), bool(asked)
    solve = replace(solve, letters=fill.letters, marks=fill.marks)
    return marked(solve, Mark.HELPED) if helped else solve


def _with_time_spent(solve: Solve, move: Move, crossword: Crossword) -> Solve:
    """The time before a move goes to the entries that it works on, in equal parts. Giving up charges those unsolved."""
    entries = [at for at in move.entries if 0 <= at < len(crossword.entries)]
    if move.action is Action.GIVE_UP:
        typed = ("".join(solve.letters[square] for square in entry.squares) for entry in crossword.entries)
        entries = [at for at, letters in enumerate(typed) if letters != crossword.entries[at].answer]
    uncharged = solve.seconds - sum(solve.spent.values())
    if not entries or uncharged < _LEAST_CHARGE_SECONDS:
        return solve
    charged = {at: round(solve.spent.get(at, 0) + uncharged / len(entries), 3) for at in entries}
    return replace(solve, spent={**solve.spent, **charged})


def _ended(solve: Solve, arrival: Arrival) -> Solve:
    seen = solve.seen_seconds if solve.seen_on == (arrival.device or "") else 0
    solve = replace(solve, seconds=max(solve.seconds, seen), ended_at=arrival.at, is_paused=False, typed_at={})
    clocks_differ = arrival.present_since is None and _since_start(solve, arrival.at) - solve.seconds > FEW_SECONDS
    return marked(solve, Mark.PAGE) if clocks_differ else solve
