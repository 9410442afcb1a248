"""Read a table that has a row for each time."""

import re
from collections.abc import Sequence
from itertools import compress, repeat
from typing import NamedTuple

from bot.errors import UserError
from bot.games import GAMES
from bot.history import words
from bot.history.entries import Entries
from bot.history.reading import Options, quoted
from bot.history.tables.columns import headed_column, is_a_log, player_column, time_column
from bot.history.tables.frame import Frame
from bot.history.times import rough_seconds, unit_in


class Columns(NamedTuple):
    player: int | None  # None where the table names nobody, as one player's log does not
    time: int


def long_columns(frame: Frame, options: Options) -> Columns | None:
    """The columns of names and of times, or None if the table has a column for each player instead."""
    if frame.exported:
        return Columns(frame.labels.index("player"), frame.labels.index("seconds"))
    players = [frame.index_of(name) for name in options.columns_for("player")]
    times = [frame.index_of(name) for name in options.columns_for("time")]
    if len(times) > 1 and players:
        raise UserError("With a column of names, give one column of times.")
    if len(times) > 1:
        return None
    player = players[0] if players else player_column(frame)
    if player is None and not (times or options.player or is_a_log(frame, options.game)):
        return None
    return Columns(player, times[0] if times else time_column(frame, player, options))


def read_long(frame: Frame, columns: Columns) -> Entries:
    table, labels = frame.table, frame.labels

    def title(index: int) -> str:
        return quoted(frame.header[index]) if frame.header and labels[index] else table.column_name(index)

    def optional(headings: Sequence[str]) -> list[str]:
        index = headed_column(frame, headings)
        return [] if index is None else frame.column(index)

    names_from = "" if columns.player is None else f", names from {title(columns.player)}"
    entries = Entries(
        notes=[
            f"Read as a table with a row for each time: dates from {title(frame.dates)}{names_from} "
            f"and times from {title(columns.time)}."
        ],
        places=list(map(table.row_name, range(frame.start, len(table.rows)))),
        days=frame.days(frame.dates),
        names=_owners(frame) if columns.player is None else frame.column(columns.player),
        times=frame.column(columns.time),
        ids=optional(words.ID_HEADINGS),
        late=optional(["late"]),
        unit=unit_in(labels[columns.time]),
        exported=frame.exported,
        time_heading=labels[columns.time],
        headings=set(labels),
    )
    if entries.exported:
        entries.games, entries.marks = optional(["game"]), optional(["mark"])
        scored = {game.id for game in GAMES.values() if game.is_scored}
        for row, (game, score) in enumerate(zip(entries.games, optional(["score"]) or repeat(""), strict=False)):
            if words.folded(game) in scored:
                entries.times[row] = score
        return entries
    entries.days, entries.names = _filled_down(entries.days), _filled_down(entries.names)
    has_first_names = columns.player is not None and labels[columns.player] == "first name"
    if has_first_names and (surnames := optional(["last name", "surname"])):
        entries.names = [f"{first} {last}" for first, last in zip(entries.names, surnames, strict=True)]
    if (
        entries.unit == "seconds"
        and _are_remainders(entries.times)
        and (minutes := optional(["minutes", "min", "mins"]))
    ):
        entries.times = list(map(_minutes_and_seconds, minutes, entries.times))
    if frame.marked:
        kept = [row not in frame.marked for row in range(frame.start, len(table.rows))]
        for cells in (entries.places, entries.days, entries.names, entries.times, entries.ids, entries.late):
            cells[:] = compress(cells, kept)
    return entries


def _owners(frame: Frame) -> list[str]:
    """The names for a sheet that has no column of them: the sheet's own name, if that could be a player's."""
    sheet = frame.table.sheet
    is_a_name = not re.search(r"(?i)\d|sheet|data|log|history|stat|export", sheet)
    return [sheet if is_a_name else ""] * (len(frame.table.rows) - frame.start)


def _are_remainders(seconds: list[str]) -> bool:
    return all((rough_seconds(cell) or 0) < 60 for cell in set(seconds))


def _minutes_and_seconds(minutes: str, seconds: str) -> str:
    return f"{minutes}m {seconds.strip() or 0}s" if minutes.strip().isdecimal() else seconds


def _filled_down(cells: list[str]) -> list[str]:
    """Fill empty cells from above, if there are many. A date or name is then written once for a group of rows."""
    if cells.count("") < max(2, len(cells) / 3):
        return cells
    above = ""
    return [above := cell or above for cell in cells]
