"""Read one cell that names a day, and perhaps a time of day."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.history.words import folded
from bot.rules.dates import WrittenDate, read_date
from bot.rules.zones import parse_zone

SPREADSHEET_EPOCH = date(1899, 12, 30)
_SERIALS = range(*((date(year, 1, 1) - SPREADSHEET_EPOCH).days for year in (1990, 2050)))
_CLOCK = re.compile(
    r"""
    (?:(?<=\d)t|,?\ (?:at\ |um\ |à\ )?)
    (?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d(?:[.,]\d{1,9})?)?
    (?:\ ?(?P<half>[ap])\.?\ ?m\b\.?)?
    (?:\ ?(?:z|utc|gmt|[ecmp][sd]?t)\b)?(?:\ ?(?P<offset>[+-]\d\d):?(?P<offset_minutes>\d\d)?)?(?:\ \(.*\))?
    """,
    re.VERBOSE,
)


class Stamp(NamedTuple):
    """`day` is the text of the date alone. `clock` has a time zone only if the cell gave one."""

    day: str
    clock: time | None = None


def is_serial(cell: str) -> bool:
    """Whether a cell could be a spreadsheet's serial date, such as 45358, from 1990 to 2049."""
    match = re.fullmatch(r"(\d{5})(?:[.,]\d+)?", cell.strip())
    return bool(match and int(match[1]) in _SERIALS)


def split_stamp(cell: str) -> Stamp:
    """Split a cell into its date and its time of day. A serial date or a Unix timestamp becomes an ISO date."""
    text = folded(cell[:200]).strip("'*")
    if is_serial(text):
        return Stamp(str(SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))))
    if re.fullmatch(r"[12]\d{9}(?:\d{3}|\.\d+)?", text):
        moment = datetime.fromtimestamp(int(text[:10]), UTC)
        return Stamp(str(moment.date()), moment.timetz())
    if not (match := _CLOCK.search(text)):
        return Stamp(text)
    hour = int(match["hour"]) % 12 + 12 * (match["half"] == "p") if match["half"] else int(match["hour"])
    try:
        clock = time(hour, int(match["minute"]), tzinfo=_zone_in(match))
    except ValueError:
        return Stamp(text)
    return Stamp(text[: match.start()] + text[match.end() :], clock)


def read_day(text: str) -> WrittenDate | None:
    """As `read_date`, except that what is more likely a time, such as 1.05 or 01_05, is no date."""
    return None if re.fullmatch(r"\d+[.,_ ]\d+", text) else read_date(text)


def zone_named(name: str) -> ZoneInfo:
    return ZoneInfo(parse_zone(name))


def _zone_in(match: re.Match[str]) -> tzinfo | None:
    if offset := match["offset"]:
        return timezone(timedelta(hours=int(offset), minutes=int(offset[0] + (match["offset_minutes"] or "0"))))
    return UTC if re.search("z|utc|gmt", match[0]) else None
