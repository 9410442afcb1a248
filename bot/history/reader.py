"""The entry point for reading a history: it detects a file's format from its content, and calls its reader."""

import gc
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from bot.errors import UserError
from bot.history.archives import GZIP_MAGIC, ZIP_MAGIC, Archive, gunzip
from bot.history.chat_exports import chats_in
from bot.history.entries import NoNamesError, read_entries
from bot.history.export import is_export
from bot.history.leaderboards import encodable, is_json, read_json
from bot.history.limits import FILE_LIMITS, Limits, Meter
from bot.history.parts import read_parts
from bot.history.reading import NoTimesError, Options, Reading, listed, option, quoted
from bot.history.stamps import zone_named
from bot.history.tables.delimited import read_delimited
from bot.history.tables.layout import find_entries
from bot.history.tables.reshape import with_date
from bot.history.tables.workbook import Workbook, is_workbook
from bot.history.text import NOT_TEXT, decode, is_binary
from bot.history.whatsapp import is_chat, read_chat
from bot.history.words import clean

_READABLE = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".xlsx")
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
_SAVE_AS = "Save it as .xlsx or CSV, without a password."
_CHATS = "The chats that can be read are WhatsApp's export, Telegram's JSON, and DiscordChatExporter's JSON or CSV."
_NYT_SHARE = re.compile(r"New York Times \w+ Crossword in \d|nytimes\.com\W+badges")

NO_OPTIONS = Options()


def read_history(
    source: Path | tuple[str, bytes],
    options: Options = NO_OPTIONS,
    limits: Limits = FILE_LIMITS,
    on_progress: Callable[[int, int], None] | None = None,
) -> Reading:
    """Read a file, a folder, or an upload's name and content. `on_progress` is given the steps done and their total.

    Raises UserError if the file is unreadable, is over a limit, has no times, or could be read in two ways.
    """
    meter = Meter(limits, on_progress)
    options = _checked(options, limits)
    with _without_collection():
        if isinstance(source, tuple):
            reading = _read_whole(*source, options, meter)
        elif source.is_dir():
            reading = _read_folder(source, options, meter)
        else:
            reading = _read_whole(source.name, _load(source, meter), options, meter)
    meter.progress(1)
    return reading


@contextmanager
def _without_collection() -> Iterator[None]:
    """Pause the garbage collector, which would scan the growing lists of rows many times. They hold no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _checked(options: Options, limits: Limits) -> Options:
    today = options.open_puzzle
    if options.year is not None and not options.game.first.year <= options.year <= today.year:
        raise UserError(f"The year must be from {options.game.first.year} to {today.year}.")
    if options.timezone:
        zone_named(options.timezone)
    options.columns_for("date")  # raises if the `columns` option is malformed
    player = options.player and encodable(clean(options.player))
    if player is not None and not 0 < len(player) <= limits.name_length:
        raise UserError(f"The player's name must have 1 to {limits.name_length} characters.")
    return replace(options, today=today, player=player)


def _load(path: Path, meter: Meter) -> bytes:
    try:
        meter.check("size", path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size to check first.
            return file.read(meter.left("size") + 1)
    except OSError as error:
        raise UserError(f"Cannot read {quoted(path.name)}: {error.strerror}.") from error


def _read_folder(folder: Path, options: Options, meter: Meter) -> Reading:
    def refuse(error: OSError) -> None:
        raise UserError(f"Cannot read {quoted(Path(error.filename).name)}: {error.strerror}.") from error

    def read_member(name: str) -> Reading:
        return _read_whole(name, _load(folder / name, meter), replace(options, sheet=None), meter)

    names: list[str] = []
    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = (name for name in folders if not name.startswith((".", "__MACOSX")))
        paths = [path for name in files if (path := Path(parent, name)).is_file()]
        meter.use("files", len(paths))
        names += (path.relative_to(folder).as_posix() for path in paths)
    members, note = _members(sorted(names), (*_READABLE, ".gz", ".zip"))
    if not members:
        raise NoTimesError(f"The folder has no table, JSON or chat in it. {note}".strip())
    meter.use("parts", len(members))
    return _noted(read_parts({name: partial(read_member, name) for name in members}, "file", options), note)


def _members(names: Iterable[str], suffixes: tuple[str, ...]) -> tuple[list[str], str]:
    """The files of a folder or zip that are worth reading, and a note on the others."""
    shown = [name for name in names if not PurePosixPath(name).name.startswith((".", "~$"))]
    others = [name for name in shown if not name.lower().endswith(suffixes)]
    note = f"Files of other kinds were not read: {listed(others)}." if others else ""
    return [name for name in shown if name.lower().endswith(suffixes)], note


def _noted(reading: Reading, note: str) -> Reading:
    return replace(reading, description=f"{reading.description} {note}".strip())


def _read_whole(name: str, data: bytes, options: Options, meter: Meter) -> Reading:
    meter.use("size", len(data))
    if data.startswith(GZIP_MAGIC):
        name, data = name.removesuffix(".gz"), gunzip(data, meter)
    return _read_file(name, data, options, meter, outermost=True)


def _read_file(name: str, data: bytes, options: Options, meter: Meter, outermost: bool = False) -> Reading:
    if data.startswith(_OLD_EXCEL_MAGIC):
        raise UserError(f"The file is an old or locked Excel workbook. {_SAVE_AS}")
    if data.startswith(b"SQLite format 3"):
        raise NoTimesError("The file is an SQLite database. Save its dates, names and times as one CSV.")
    if not data.startswith(ZIP_MAGIC):
        return _read_text(name, data, options, meter)
    archive = Archive(data, meter)
    if is_workbook(archive):
        return _read_workbook(Workbook(archive, meter), name, options, meter)
    members, note = _members(archive.names, _READABLE)
    if not members or not outermost:
        raise NoTimesError(f"The file is no Excel workbook, and has no table or chat zipped in it. {_SAVE_AS}")

    def read_member(member: str) -> Reading:
        return _read_file(member, archive.read(member), replace(options, sheet=None), meter)

    return _noted(read_parts({member: partial(read_member, member) for member in members}, "file", options), note)


def _read_text(name: str, data: bytes, options: Options, meter: Meter) -> Reading:
    text, encoding = decode(data, options.encoding)
    if not text or text.isspace():
        raise NoTimesError("The file is empty.")
    # Check for fiveby's own export first, because the names in it could make it look like any other format.
    if is_export(text):
        reading = _read_records(text, name, options, meter)
    elif is_binary(text):
        raise NoTimesError(NOT_TEXT)
    elif re.match(r"(?i)\s*+(?:<!doctype html|<html|={20,}\s+Guild: )", text):
        raise NoTimesError(f"The file is a web page, or a chat exported as one or as plain text. {_CHATS}")
    elif chats := chats_in(text, options, meter):
        reading = read_parts(chats, "chat", options if len(chats) > 1 else replace(options, sheet=None))
    elif is_chat(text):
        reading = read_chat(text, options, meter)
    else:
        reading = _read_records(text, name, options, meter)
    note = f"The text was read as {encoding}."
    if not options.encoding and not encoding.startswith("utf"):
        note += f" If accents in the names are wrong, give another, as in {option('encoding', 'cp1252')}."
    return _noted(reading, note)


def _read_records(text: str, name: str, options: Options, meter: Meter) -> Reading:
    """A table, or JSON, that has a cell for each time."""
    try:
        if is_json(text):
            entries = read_json(text, name, meter, options)
        else:
            day = re.search(r"(?:^|/)((?:19|20)\d\d[-/]\d\d[-/]\d\d)\.\w+$", name)
            entries = find_entries(with_date(read_delimited(text, meter), day[1] if day else ""), meter, options)
        return read_entries(replace(entries, source=f"{PurePosixPath(name).stem} {entries.source}"), options, meter)
    except (NoTimesError, NoNamesError) as error:
        if _NYT_SHARE.search(text):
            raise NoTimesError(f"The file looks like a chat, in a form that cannot be read. {_CHATS}") from error
        raise


def _read_workbook(workbook: Workbook, file_name: str, options: Options, meter: Meter) -> Reading:
    def read_sheet(name: str) -> Reading:
        if not options.sheet and name in workbook.hidden:
            raise NoTimesError("It is hidden.")
        entries = find_entries(workbook.table(name), meter, options)
        entries.source = f"{PurePosixPath(file_name).stem} {name} {entries.source}"
        try:
            return read_entries(entries, options, meter)
        except NoNamesError as error:
            raise NoTimesError(str(error)) from error  # beside other sheets, it is most often a summary of them

    return read_parts({name: partial(read_sheet, name) for name in workbook.sheets}, "sheet", options)
