"""Reading a history that comes in several parts, such as sheets or files, and merging their times."""

from collections import Counter
from collections.abc import Callable
from pathlib import PurePosixPath

from bot.errors import UserError
from bot.history.collector import RowCollector, usual_spellings
from bot.history.marks import is_titled_for_another
from bot.history.reading import NoTimesError, Options, Reading, Skipped, listed, option, quoted
from bot.history.words import folded

_Parts = dict[str, Callable[[], Reading]]


def read_parts(parts: _Parts, kind: str, options: Options) -> Reading:
    """Read the sheets of a workbook, the files of a folder or zip, or an account's chats, as one history."""
    if options.sheet:
        chosen = [name for name in parts if folded(options.sheet) in (folded(name), folded(PurePosixPath(name).name))]
        if not chosen:
            raise UserError(f"There is no {kind} {quoted(options.sheet)}, only {listed(list(parts))}.")
        parts = {chosen[0]: parts[chosen[0]]}
    readings: dict[str, Reading] = {}
    passed_over: dict[str, str] = {}
    for name, read in parts.items():
        try:
            if len(parts) > 1 and kind != "chat" and is_titled_for_another(name.removesuffix(".zip"), options.game):
                raise NoTimesError("It is named for another game.")
            readings[name] = read()
        except NoTimesError as error:
            passed_over[name] = str(error)
        except UserError as error:
            raise UserError(f"In {kind} {quoted(name)}: {error}" if len(parts) > 1 else str(error)) from error
    if not readings:
        causes = {cause: name for name, cause in reversed(passed_over.items())}
        told = [f"In {kind} {quoted(name)}: {cause}" if len(parts) > 1 else cause for cause, name in causes.items()]
        raise NoTimesError(" ".join(sorted(told)[:3]) or f"The file has no {kind}s.")
    if kind == "chat" and len(readings) > 1:  # the others are not the league's
        raise UserError(
            f"The chats {listed(list(readings))} all have times. Choose one with {option('sheet', 'NAME')}."
        )
    if len(parts) == 1 or kind == "chat":
        return next(iter(readings.values()))
    merged = _merge(readings, kind)
    merged.skipped.extend(Skipped(f"{kind} {quoted(name)}", reason) for name, reason in passed_over.items())
    return merged


def _merge(readings: dict[str, Reading], kind: str) -> Reading:
    names = usual_spellings(Counter(row.player for reading in readings.values() for row in reading.rows))
    collector = RowCollector([])
    for name, reading in readings.items():
        where, conflicts = f"{kind} {quoted(name)}", collector.conflicts
        collector.skipped += (Skipped(f"{where}, {place}", reason) for place, reason in reading.skipped)
        for row in reading.rows:
            collector.add(where, row if len(readings) == 1 else row._replace(player=names[row.player]))
        if collector.conflicts - conflicts > max(1, len(reading.rows) / 4):
            raise UserError(
                f"The {kind}s {listed(list(readings))} give different times for the same players and days. "
                f"Choose one with {option('sheet', 'NAME')}."
            )
    used = f"Used the {kind}{'s' * (len(readings) > 1)} {listed(list(readings))}."
    descriptions = list(dict.fromkeys(reading.description for reading in readings.values()))
    return collector.reading([used, *descriptions[:3]])
