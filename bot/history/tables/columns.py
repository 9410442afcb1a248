"""Guessing which columns hold the names and the times, in a table that has a row for each time."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from bot.errors import UserError
from bot.games import Game
from bot.games.game import MIN_SECONDS
from bot.games.units import Scored
from bot.history import words
from bot.history.entries import discord_id_in
from bot.history.marks import is_titled_for_another, names_this_game
from bot.history.reading import NoTimesError, Options, listed, option, quoted
from bot.history.tables.frame import Frame
from bot.history.tables.table import Cells, Kind
from bot.history.times import is_number, is_score, is_time, on_24_hour_clock, plain, rough_seconds

# A table with a column for each player may have these too, for a puzzle's number or a day's outcome.
_VAGUE_HEADINGS = ("mini", "result", "score")
_SMALLEST_ID = 10_000_000  # even in milliseconds, that would be hours
_NAME_IT = f"Give the right one's heading or letter, as in {option('columns', 'time=D')}."


def player_column(frame: Frame) -> int | None:
    """The column of names: one with a heading such as "Player", or else one that tells a day's rows apart."""
    labels, rows = frame.labels, _top_rows(frame)
    days = [row[frame.dates] for row in rows]
    has_times = headed_column(frame, words.TIME_HEADINGS) is not None
    # An author may be the puzzle's, and numbers under `player` are keys into some other table.
    worded = [label if kind is not Kind.TIME else "" for label, kind in zip(labels, frame.kinds, strict=True)]
    headed = headed_column(
        frame, [heading for heading in words.PLAYER_HEADINGS if heading != "author" and heading in worded]
    )
    # A wide table may have a list of players' averages beside it, which fills only its first rows.
    if headed is not None and (has_times or _is_filled(frame, headed)):
        names = {row[headed] for row in rows}
        are_titles = {"editor", "constructor", "author"} & set(labels) and 2 < len(names) == len(set(days)) == len(rows)
        return None if are_titles else headed
    texts = {
        index: cells
        for index, label in enumerate(labels)
        if index != frame.dates and frame.kinds[index] is Kind.TEXT and _is_filled(frame, index)
        if not label or words.could_be_player(label) or label in words.ID_HEADINGS
        if any(map(_could_be_name, cells := [row[index] for row in rows]))
    }
    if not texts:
        return None
    best = max(texts, key=lambda index: _tells_rows_apart(days, texts[index]))
    dated = [(day, name) for day, name in zip(days, texts[best], strict=True) if frame.table.kind(day) is Kind.DATE]
    puzzles = len(dict(dated))
    if frame.header is None:
        # With a row a day, many names are more likely the puzzles' constructors than their solvers.
        return best if puzzles < len(dated) or len({name for _, name in dated}) < 3 else None
    is_long = has_times or puzzles <= 0.75 * len(dated)
    return best if is_long and (len(set(dated)) > puzzles or any(map(discord_id_in, texts[best]))) else None


def _top_rows(frame: Frame) -> list[Cells]:
    rows = enumerate(frame.table.rows[frame.start : frame.start + 1000], frame.start)
    return [row for index, row in rows if index not in frame.marked]


def _could_be_name(cell: str) -> bool:
    return words.could_be_player(cell) and words.folded(cell) not in ("true", "false", "yes", "no")


def is_a_log(frame: Frame, game: Game) -> bool:
    """Whether a table without a column of names has its times in one column, and not in one for each player."""
    labels, cells = frame.labels, frame.samples
    timed = [index for index, kind in enumerate(frame.kinds) if kind is Kind.TIME]
    timed = [
        index for index in timed if not is_bookkeeping(cells[index], game) and not _is_time_of_day(cells[index])
    ] or timed
    if frame.header is None:
        return len(timed) == 1
    named = [index for index in timed if words.names_a_time(labels[index])]
    people = [frame.header[index].strip() for index in timed if words.could_be_player(frame.header[index])]
    if not people:
        return bool(named)
    # Unlike "Ada" or "Ada's time", a script's `play_time` or a lone "Time to complete" is not surely a player.
    if len(people) == 1 and not re.search(r"['’]s\b", people[0]) and (named or people[0][0].islower()):
        return True
    if len(named) == 1 and frame.header[named[0]][0].islower():
        return labels[named[0]] not in _VAGUE_HEADINGS
    plain_ones = [labels[index] for index in named if not words.could_be_player(labels[index])]
    return any(label not in _VAGUE_HEADINGS and not words.is_statistic(label) for label in plain_ones)


def headed_column(frame: Frame, headings: Sequence[str]) -> int | None:
    labels = frame.labels
    return next((labels.index(h) for h in headings if h in labels and labels.index(h) != frame.dates), None)


def _is_filled(frame: Frame, index: int) -> bool:
    cells = frame.samples[index]
    return sum(bool(cell.strip()) for cell in cells) * 2 > len(cells)


def _tells_rows_apart(days: list[str], cells: list[str]) -> tuple[int, bool, int]:
    """A sort key for how much a column looks like names.

    Names differ within a day, are not ids, and recur on other days, which remarks do not.
    """
    apart = round(10 * len(set(zip(days, cells, strict=True))) / len(days))
    are_ids = all(re.search(r"\d", cell) for cell in cells)
    return apart, not are_ids, -len(set(cells))


def time_column(frame: Frame, player: int | None, options: Options) -> int:
    labels, game = frame.labels, options.game
    others = [index for index in range(frame.table.width) if index not in (player, frame.dates)]
    others = [index for index in others if not is_titled_for_another(labels[index], game)]
    of_game = [
        index for index in others if names_this_game(labels[index], game) and not words.is_statistic(labels[index])
    ]
    named = [index for index in others if index in of_game or words.names_a_time(labels[index])]
    named = [index for index in named if _may_hold_times(frame, index)]
    numeric = [index for index in others if frame.kinds[index] is Kind.TIME]
    unnamed = [index for index in numeric if not labels[index] or words.could_be_player(labels[index])]
    candidates = named + [index for index in unnamed if index not in named]
    cells = frame.samples
    tests = [
        lambda index: frame.kinds[index] is not Kind.BLANK,
        lambda index: not _is_time_of_day(cells[index]),
        lambda index: index in named,
        lambda index: not is_bookkeeping(cells[index], game),
        lambda index: index in of_game,
        lambda index: index in named or not _is_an_id(frame, index, player),
        lambda index: index in named or not all(is_number(cell) for cell in cells[index] if cell.strip()),
    ]
    for test in tests:
        candidates = list(filter(test, candidates)) or candidates
    if not candidates:
        raise NoTimesError(f"There is no column of times for the {game.name}. {_NAME_IT}")
    if len(candidates) > 1 and candidates[0] not in named:
        found = listed([frame.header[i] if frame.header else frame.table.column_name(i) for i in candidates])
        raise UserError(f"The times could be in any of {found}. {_NAME_IT}")
    chosen = min(candidates, key=lambda index: words.precedence(labels[index], words.TIME_HEADINGS))
    if chosen not in named and (player is not None or options.player):
        _check_unnamed(frame, chosen, options)
    return chosen


def _check_unnamed(frame: Frame, index: int, options: Options) -> None:
    """Refuse bare numbers under a heading that says nothing of time, since they could count anything."""
    unusual = words.unusual_words(frame.labels[index]) - set(words.heading(options.player or "").split())
    if (
        frame.header
        and unusual
        and not any(rough_seconds(cell) and not is_number(cell) for cell in frame.samples[index])
    ):
        letter = frame.table.column_name(index).removeprefix("column ")
        raise NoTimesError(
            f"Nothing shows that the numbers under {quoted(frame.header[index])} are times. "
            f"If they are, give {option('columns', f'time={letter}')}."
        )


def _may_hold_times(frame: Frame, index: int) -> bool:
    return frame.kinds[index] is Kind.BLANK or Kind.TIME in frame.table.kinds(frame.samples[index])


def _is_an_id(frame: Frame, index: int, player: int | None) -> bool:
    """Whether a column's numbers are far too large for times, or stay the same for each player."""
    if median(rough_seconds(cell) or 0 for cell in frame.samples[index]) > _SMALLEST_ID:
        return True
    pairs = [] if player is None else [(row[player], row[index]) for row in _top_rows(frame)]
    return len(dict(pairs)) == len(set(pairs)) < len(pairs)


def _is_time_of_day(cells: Sequence[str]) -> bool:
    """Whether a column is of values like 14:05, which few Minis take."""
    clocks = (re.match(r"(\d\d?):\d\d", on_24_hour_clock(plain(cell))) for cell in cells)
    hours = [int(clock[1]) for clock in clocks if clock]
    return bool(hours) and max(hours) < 24 and median(hours) >= 6


def is_bookkeeping(cells: Sequence[str], game: Game) -> bool:
    """Whether a column counts or ranks: its whole numbers are often tiny, never change, or go up one at a time.

    Scores are just such numbers, so in a scored game it is any column whose numbers are mostly not scores.
    """
    if isinstance(game.unit, Scored):
        return sum(is_score(cell, game.unit) for cell in cells) * 2 < sum(map(is_time, cells))
    filled = [cell.strip() for cell in cells if cell.strip()]
    numbers = [int(cell) for cell in filled if cell.isdecimal() and len(cell) < 20]
    if len(numbers) * 10 < len(filled) * 9 or not numbers:
        return False
    if median(number for number in numbers if number or not any(numbers)) < MIN_SECONDS:
        return True
    if {1, 2, 3} <= set(numbers) and sum(0 < number < MIN_SECONDS for number in numbers) * 30 > len(numbers):
        return True
    steps = [abs(after - before) for before, after in pairwise(numbers)]
    return len(steps) >= 3 and sum(step <= 1 for step in steps) >= 0.65 * len(steps)
