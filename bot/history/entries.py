"""Turning the text cells found in a table or a JSON file into checked rows, each with a date, a player and seconds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import repeat
from statistics import median

from bot.csv_cells import unguarded
from bot.errors import UserError
from bot.games import GAMES, MINI, Game
from bot.games.units import format_seconds
from bot.history.collector import RowCollector, name_key, usual_spellings
from bot.history.days import ORDER_NOTES, in_order, order_of, read_written, with_years
from bot.history.export import ID_PREFIX
from bot.history.limits import Meter
from bot.history.marks import games_named, is_titled_for_another, unknown_game_in
from bot.history.reading import NoTimesError, Options, Reading, Row, Skipped, listed, option, quoted
from bot.history.stamps import split_stamp, zone_named
from bot.history.times import is_time, read_times
from bot.history.words import clean, could_be_player, folded, is_statistic
from bot.rules.calendar import open_puzzle, why_no_puzzle
from storage.times import MARKS, SET_NO_RECORD

_DISCORD_ID = re.compile(rf"{ID_PREFIX}(\d{{1,19}})|(?:<@!?|')?(\d{{17,19}})>?")
_YES = frozenset({"yes", "y", "true", "1", "late"})
# A file's median time must be within this factor of its game's usual time, or it may be another game's file.
_PLAUSIBLE_FACTOR = 5


class NoNamesError(UserError):
    """There are times, but nothing says whose."""


@dataclass
class Entries:
    """Cells, as lists with one item for each time. Those of a column that the file lacks are empty."""

    notes: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    days: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    times: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    idle_days: list[str] = field(default_factory=list)  # dates with no times, which may still show the date order
    title: str = ""  # may name the year
    unit: str | None = None  # as the heading names it
    exported: bool = False  # written by fiveby, so every name is exact
    games: list[str] = field(default_factory=list)  # game ids, from an export's `game` column
    marks: list[str] = field(default_factory=list)  # from an export's `mark` column
    source: str = ""  # the table's title and the names of its file and sheet, which may name a game
    time_heading: str = ""  # or the times' key in JSON
    headings: set[str] = field(default_factory=set)  # all of them, or the keys beside the times

    def add(self, place: str, day: str, name: str, seconds: str) -> None:
        self.places.append(place)
        self.days.append(day)
        self.names.append(name)
        self.times.append(seconds)

    def extend(self, other: "Entries") -> None:
        for name in ("notes", "places", "days", "names", "times", "skipped", "idle_days"):
            getattr(self, name).extend(getattr(other, name))


def read_entries(entries: Entries, options: Options, meter: Meter) -> Reading:
    meter.use("times", len(entries.times))
    _settle_owner(entries, options)
    puzzles, date_notes = _puzzles(entries, options)
    games = _games(entries, options)
    times, time_notes = {}, list[str]()
    for each in {game.id: game for game in games if game}.values():
        of_game = (cell for cell, game in zip(entries.times, games, strict=True) if game is each)
        times[each.id], time_notes = read_times(of_game, options.unit, entries.unit, each)
    names, name_faults = _names(entries, meter)
    ids = {cell: discord_id_in(cell) for cell in {*entries.ids, ""}}
    late = {cell: folded(cell) in _YES for cell in {*entries.late, ""}}
    marks = {cell: MARKS.get(folded(cell)) for cell in {*entries.marks, ""}}
    date_faults = {game: _date_faults(puzzles, GAMES[game], options) for game in times}
    collector = RowCollector(entries.skipped)
    cells = zip(puzzles, entries.names, entries.times, entries.ids or repeat(""), entries.late or repeat(""))  # noqa: B905
    for index, (puzzle, name, seconds_cell, id_cell, late_cell) in enumerate(cells):
        place, game, mark_cell = entries.places[index], games[index], entries.marks[index] if entries.marks else ""
        if game is None:
            collector.skip(place, f"{quoted(entries.games[index])} is not a game that this fiveby knows.")
        elif not (mark := marks[mark_cell]) and mark_cell.strip():
            collector.skip(place, f"{quoted(mark_cell)} is not a mark that this fiveby knows.")
        elif puzzle is None:
            day = entries.days[index]
            collector.skip(
                place, f"{quoted(day)} is not a date like the others." if clean(day) else "There is no date."
            )
        elif isinstance(seconds := times[game.id][seconds_cell], str):
            collector.skip(place, seconds)
        elif fault := date_faults[game.id][puzzle] or name_faults.get(name):
            collector.skip(place, fault)
        else:
            is_late = late[late_cell] or mark in SET_NO_RECORD  # nor can such a time win its day
            collector.add(place, Row(puzzle, names[name], seconds, ids[id_cell], is_late, game.id, mark))
        if not index % 8192:
            meter.progress(0.5 + index / len(puzzles) / 2)
    if options.player and collector.conflicts > max(1, len(collector.rows) / 4):
        raise UserError("Many days have several times, so the file is not one player's in one game.")
    reading = collector.reading([*entries.notes, *date_notes, *time_notes])
    if options.game_assumed and not entries.exported:
        _check_game(reading.rows, entries, options.game)
        misfits = sum(isinstance(times[options.game.id][cell], str) and is_time(cell) for cell in entries.times)
        if options.game.is_scored and misfits * 10 > len(entries.times):
            raise UserError(
                f"Many of the numbers are not scores in {options.game.name}. Say which game they are for, as in "
                f"{option('game', options.game.id)}."
            )
    return reading


def _settle_owner(entries: Entries, options: Options) -> None:
    """Give all the times to the `player` option's name if there is one. Refuse a file whose times have no names."""
    if not entries.times or (entries.exported and not options.player):
        return
    names = list({name_key(name): name for name in dict.fromkeys(entries.names) if could_be_player(name)}.values())
    if options.player and len(names) > 1:
        raise UserError(f"The file names its players: {listed(names)}. Leave out `player`.")
    if options.player:
        entries.names, entries.ids = [options.player] * len(entries.times), []
        entries.notes.append(f"All the times are taken for those of {quoted(options.player)}.")
    elif not names:
        raise NoNamesError(
            f"The times have no names that are surely players'. If they are one player's, give "
            f"{option('player', 'NAME')}. If not, say where the names are with `columns:player=B`, or with "
            "`columns:time=B,time=C` if each player has a column."
        )


def _check_game(rows: list[Row], entries: Entries, game: Game) -> None:
    source, players = entries.source, {row.player for row in rows}
    if other := unknown_game_in(entries.time_heading, entries.headings, source, players, game):
        raise NoTimesError(
            f"The times seem to be for {quoted(other)}, which is not a game that fiveby knows. "
            f"If they are for the {game.name}, give {option('game', game.id)}."
        )
    if is_titled_for_another(source, game):
        likely = next(iter(games_named(source)), None)
        advice = f"Give {option('game', likely.id)}, or" if likely else "Give"
        raise NoTimesError(f"{quoted(source)} names another game. {advice} `game:{game.id}` if it means none.")
    solved = [row for row in rows if row.seconds is not None]
    if game.is_scored or len({row.puzzle for row in solved}) < 3:  # too few to tell from a hard day
        return
    usual = median(row.seconds or 0 for row in solved)
    if not 1 / _PLAUSIBLE_FACTOR <= usual / game.usual_seconds <= _PLAUSIBLE_FACTOR:
        raise UserError(
            f"Times of about {format_seconds(usual)} are unusual for the {game.name}. Say which game they are for, as "
            f"in {option('game', game.id)}. The full-size crossword is `daily`."
        )


def _games(entries: Entries, options: Options) -> list[Game | None]:
    """Each time's game. An export without that column is from when there was only the Mini."""
    if not entries.games:
        return [MINI if entries.exported else options.game] * len(entries.times)
    by_cell = {cell: GAMES.get(folded(cell)) for cell in set(entries.games)}
    return [by_cell[cell] for cell in entries.games]


def _date_faults(puzzles: Sequence[date | None], game: Game, options: Options) -> dict[date, str | None]:
    """Why each date can have no puzzle, or None. Another game's open puzzle may be a day ahead of `options.game`'s."""
    today = options.today and options.today + timedelta(days=game.id != options.game.id)
    return {day: why_no_puzzle(day, today, game) for day in set(puzzles) if day}


def _puzzles(entries: Entries, options: Options) -> tuple[Sequence[date | None], list[str]]:
    stamps = {cell: split_stamp(cell) for cell in dict.fromkeys([*entries.days, *entries.idle_days])}
    written = read_written((stamp.day for stamp in stamps.values()), options.game)
    order = order_of(written, options)
    notes = [ORDER_NOTES[order]] if order else []
    days = {text: in_order(day, order) for text, day in written.items()}
    puzzles: list[date | None]
    if all(day.year is not None for day in days.values()):
        dates = {text: day.on(day.year or 0) for text, day in days.items()}
        puzzles = list(map({cell: dates.get(stamp.day) for cell, stamp in stamps.items()}.get, entries.days))
    elif any(column := [days.get(stamps[cell].day) for cell in entries.days]):
        puzzles, note = with_years(column, entries.names, entries.title, options)
        notes.append(note)
    else:
        puzzles = [None] * len(column)
    clocks = {cell: stamp.clock for cell, stamp in stamps.items() if stamp.clock is not None}
    if len({clock.replace(tzinfo=None) for clock in clocks.values()} - {time()}) < 2:
        return puzzles, notes
    if not options.timezone:
        advice = f"To date each by the puzzle that was open then, give {option('timezone', 'America/New_York')}."
        return puzzles, [*notes, f"Each time is filed under the day in its timestamp. {advice}"]
    zone = zone_named(options.timezone)
    for index, (day, cell) in enumerate(zip(puzzles, entries.days, strict=True)):
        if day and not why_no_puzzle(day, options.today, options.game) and (clock := clocks.get(cell)):
            puzzles[index] = open_puzzle(datetime.combine(day, clock, clock.tzinfo or zone), options.game)
    return puzzles, [*notes, f"Each time is filed under the puzzle that was open at its timestamp, in {zone}."]


def _names(entries: Entries, meter: Meter) -> tuple[dict[str, str], dict[str, str]]:
    """The player's name for each cell, and for cells that name no player, the reason."""
    counts = Counter(entries.names)
    names = {cell: unguarded(cell) for cell in counts} if entries.exported else usual_spellings(counts)
    faults = {}
    for cell, name in names.items():
        if len(name) > meter.limits.name_length:
            faults[cell] = f"The name is longer than {meter.limits.name_length} characters."
        elif not name and not entries.exported:
            faults[cell] = "There is no name."
        elif not entries.exported and is_statistic(name):
            faults[cell] = f"{quoted(name)} is a summary, not a player."
    return names, faults


def discord_id_in(cell: str) -> int | None:
    match = _DISCORD_ID.fullmatch(folded(cell))
    number = int(match[1] or match[2]) if match else 0
    return number if 0 < number < 1 << 63 else None
