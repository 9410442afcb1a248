"""Tell a history file's format from its content, and read all its parts."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from bot.errors import UserError
from bot.history.archives import GZIP_MAGIC, ZIP_MAGIC, Archive, gunzip
from bot.history.entries import read_entries
from bot.history.export import is_export
from bot.history.leaderboards import is_json, read_json
from bot.history.ledger import Ledger, usual_spellings
from bot.history.limits import FILE_LIMITS, Limits, Meter
from bot.history.reading import NoTimesError, Options, Reading, Skipped, listed, option, quoted
from bot.history.stamps import zone_named
from bot.history.tables.delimited import read_delimited
from bot.history.tables.layout import find_entries
from bot.history.tables.workbook import Workbook, is_workbook
from bot.history.text import decode, is_binary
from bot.history.whatsapp import is_chat, read_chat
from bot.history.words import OTHER_GAMES, folded, heading
from bot.rules.shares import games_in

_Parts = dict[str, Callable[[], Reading]]

_READABLE = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".xlsx")
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
_SAVE_AS = "Save it as .xlsx or CSV, without a password."


def read_history(
    source: Path | tuple[str, bytes],
    options: Options = Options(),  # noqa: B008
    limits: Limits = FILE_LIMITS,
    on_progress: Callable[[int, int], None] | None = None,
) -> Reading:
    """Read a file, or an upload's name and content. `on_progress` is given the steps done and their total.

    Raises UserError if the file is unreadable, is over a limit, or could be read in more than one way.
    """
    meter = Meter(limits, on_progress)
    options = _checked(options)
    name, data = (source.name, _load(source, meter)) if isinstance(source, Path) else source
    meter.check("size", len(data))
    if data.startswith(GZIP_MAGIC):
        data = gunzip(data, meter)
    with _without_collection():
        reading = _read_file(name, data, options, meter, outermost=True)
    meter.progress(1)
    return reading


@contextmanager
def _without_collection() -> Iterator[None]:
    """The garbage collector would walk the growing lists of rows again and again, and they hold no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _checked(options: Options) -> Options:
    today = options.open_puzzle
    if options.year is not None and not options.game.first.year <= options.year <= today.year:
        raise UserError(f"The year must be from {options.game.first.year} to {today.year}.")
    if options.timezone:
        zone_named(options.timezone)
    return replace(options, today=today)


def _load(path: Path, meter: Meter) -> bytes:
    try:
        meter.check("size", path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size to check first.
            return file.read(meter.left("size") + 1)
    except OSError as error:
        raise UserError(f"Cannot read {quoted(path.name)}: {error.strerror}.") from error


def _read_file(name: str, data: bytes, options: Options, meter: Meter, outermost: bool = False) -> Reading:
    if data.startswith(_OLD_EXCEL_MAGIC):
        raise UserError(f"The file is an old or locked Excel workbook. {_SAVE_AS}")
    if not data.startswith(ZIP_MAGIC):
        return _read_text(name, data, options, meter)
    archive = Archive(data, meter)
    if is_workbook(archive):
        return _read_workbook(Workbook(archive, meter), options, meter)
    members = [
        member
        for member in archive.names
        if member.lower().endswith(_READABLE) and not PurePosixPath(member).name.startswith(".")
    ]
    if not members or not outermost:
        raise NoTimesError(f"The file is no Excel workbook, and has no table or chat zipped in it. {_SAVE_AS}")

    def read_member(member: str) -> Reading:
        return _read_file(member, archive.read(member), replace(options, sheet=None), meter)

    return _read_parts({member: partial(read_member, member) for member in members}, "file", options)


def _read_text(name: str, data: bytes, options: Options, meter: Meter) -> Reading:
    text, encoding = decode(data, options.encoding)
    if not text or text.isspace():
        raise NoTimesError("The file is empty.")
    # The export goes first, because its names may look like anything.
    if is_export(text):
        reading = read_entries(find_entries(read_delimited(text, meter), meter, options.game), options, meter)
    elif is_binary(text):
        raise NoTimesError("The file is not text. Import CSV, TSV, xlsx, leaderboard JSON or a WhatsApp export.")
    elif is_chat(text):
        reading = read_chat(text, options, meter)
    elif is_json(text):
        reading = read_entries(read_json(text, name, meter), options, meter)
    else:
        reading = read_entries(find_entries(read_delimited(text, meter), meter, options.game), options, meter)
    note = f"The text was read as {encoding}."
    if not options.encoding and not encoding.startswith("utf"):
        note += f" If accents in the names are wrong, give another, as in {option('encoding', 'cp1252')}."
    return replace(reading, description=f"{reading.description} {note}")


def _read_workbook(workbook: Workbook, options: Options, meter: Meter) -> Reading:
    def read_sheet(name: str) -> Reading:
        if not options.sheet and name in workbook.hidden:
            raise NoTimesError("It is hidden.")
        # "Daily" names a game, but as a sheet's name it more often means a row for each day.
        named = games_in(heading(name).replace("daily", ""))
        is_other = options.game not in named and (named or set(heading(name).split()) & OTHER_GAMES)
        if not options.sheet and len(workbook.sheets) > 1 and is_other:
            raise NoTimesError("It is named for another game.")
        return read_entries(find_entries(workbook.table(name), meter, options.game), options, meter)

    return _read_parts({name: partial(read_sheet, name) for name in workbook.sheets}, "sheet", options)


def _read_parts(parts: _Parts, kind: str, options: Options) -> Reading:
    """Read the sheets of a workbook, or the files of a zip, as one history."""
    if options.sheet:
        chosen = [name for name in parts if folded(options.sheet) in (folded(name), folded(PurePosixPath(name).name))]
        if not chosen:
            raise UserError(f"There is no {kind} {quoted(options.sheet)}, only {listed(list(parts))}.")
        parts = {chosen[0]: parts[chosen[0]]}
    readings: dict[str, Reading] = {}
    passed_over: dict[str, str] = {}
    for name, read in parts.items():
        try:
            readings[name] = read()
        except NoTimesError as error:
            passed_over[name] = str(error)
        except UserError as error:
            raise UserError(f"In {kind} {quoted(name)}: {error}" if len(parts) > 1 else str(error)) from error
    if not readings:
        raise NoTimesError(next(iter(passed_over.values()), f"The file has no {kind}s."))
    if len(parts) == 1:
        return next(iter(readings.values()))
    merged = _merge(readings, kind)
    merged.skipped.extend(Skipped(f"{kind} {quoted(name)}", reason) for name, reason in passed_over.items())
    return merged


def _merge(readings: dict[str, Reading], kind: str) -> Reading:
    names = usual_spellings(Counter(row.player for reading in readings.values() for row in reading.rows))
    ledger = Ledger([])
    for name, reading in readings.items():
        where, conflicts = f"{kind} {quoted(name)}", ledger.conflicts
        ledger.skipped += (Skipped(f"{where}, {place}", reason) for place, reason in reading.skipped)
        for row in reading.rows:
            ledger.add(where, row if len(readings) == 1 else row._replace(player=names[row.player]))
        if ledger.conflicts - conflicts > max(1, len(reading.rows) / 4):
            raise UserError(
                f"The {kind}s {listed(list(readings))} give different times for the same players and days. "
                f"Choose one with {option('sheet', 'NAME')}."
            )
    used = f"Used the {kind}{'s' * (len(readings) > 1)} {listed(list(readings))}."
    descriptions = list(dict.fromkeys(reading.description for reading in readings.values()))
    return ledger.reading([used, *descriptions[:3]])
