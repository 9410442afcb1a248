"""Reading all of a table's times together.

One cell such as `1.05` or `0:42:00` can mean several things, and only the other cells show which.
"""

import re
from collections.abc import Callable, Iterable
from statistics import median

from bot.errors import UserError
from bot.games import Game
from bot.games.game import MIN_SECONDS
from bot.games.units import Scored
from bot.history.reading import NumberUnit, option, quoted
from bot.history.words import folded, heading
from bot.rules.durations import GAVE_UP, how_to_write, read_duration, why_impossible

NO_TIME = "There is no time."
_DAY = 24 * 60 * 60
_NOT_PLAYED = frozenset({"n/a", "#n/a", "na", "nan", "null", "none", "nil", "dnp", "dns", "did not play", "skip"})
_BESIDE_A_UNIT = frozenset({"number", "num", "no", "n", "of", "used", "made", "count"})
_NUMBER = re.compile(r"(?:\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:e[+-]?\d{1,2})?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_THREE_PARTS = re.compile(r"(\d{1,3}):(\d\d):(\d\d)(?:\.0+)?")
_TIME_OF_DAY = re.compile(r"(\d\d?)((?::\d\d){1,2}) ?([ap])\.?m\.?")
# What spreadsheets, pandas and ISO 8601 put before a duration, and what people put after one.
_WRAPPING = re.compile(r"^(?:0 days |1899-12-3[01][ t]|1900-01-0[01][ t]|pt(?=\d)|[^\w:.,+−<>#$(-]+)| ?\([^()]*\)$")
_ORNAMENT = re.compile(r"""(?<=\w)[^\w%'"’”′″]+$""")


def plain(cell: str) -> str:
    """A cell without its decorations, and with `00_42` or `1:5` as a clock writes them."""
    text = _ORNAMENT.sub("", _WRAPPING.sub("", folded(cell[:200]).replace("′′", "″"))).strip()
    if match := re.fullmatch(r"(\d{1,3})(?:[_;]| ?: ?)(\d\d)(?:_(\d\d))?", text):
        return ":".join(filter(None, match.groups()))
    return text


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or a mark for not having played."""
    text = folded(cell[:200])
    return text in _NOT_PLAYED or not text.strip("-–—−_.?•/: ")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(cell)))


def is_time(cell: str) -> bool:
    return plain(cell) in GAVE_UP or rough_seconds(cell) is not None


def is_score(cell: str, unit: Scored) -> bool:
    return not isinstance(_read_score(cell, unit), str)


def names_the_unit(label: str, unit: Scored) -> bool:
    """Whether a heading or key is that of scores, as "Guesses" and `num_mistakes` are."""
    rest = [word for word in heading(label).split() if word not in _BESIDE_A_UNIT]
    return " ".join(rest) in (unit.one, unit.many, *(("tries", "attempts") if unit.is_out_of else ()))


def _read_score(cell: str, unit: Scored) -> int | str | None:
    if is_blank(cell):
        return "There is no score."
    try:
        return unit.read(plain(cell) or cell.strip())
    except ValueError:
        return f"{quoted(cell)} is not a score. {how_to_write(unit)}"


def rough_seconds(cell: str) -> float | None:
    """What a cell says when taken alone, a number being seconds. Enough to tell times from other columns."""
    text = plain(cell)
    return _number(text) if _NUMBER.fullmatch(text) else read_duration(on_24_hour_clock(text))


def unit_in(label: str) -> str | None:
    """The unit that a column's heading names."""
    words = set(heading(label).split())
    if words & {"ms", "millis", "milliseconds"}:
        return "milliseconds"
    in_seconds, in_minutes = words & {"seconds", "secs", "sec", "s", "sekunden"}, words & {"minutes", "mins", "min"}
    if "ss" in words or (in_seconds and in_minutes):
        return "m.ss"
    return "seconds" if in_seconds else "minutes" if in_minutes else None


def read_times(
    cells: Iterable[str], unit: NumberUnit | None, heading_unit: str | None, game: Game
) -> tuple[dict[str, int | str | None], list[str]]:
    """Each cell's result, None for giving up, or the reason why it is no result; and notes on what was assumed."""
    distinct = dict.fromkeys(cells)
    if isinstance(game.unit, Scored):
        return {cell: _read_score(cell, game.unit) for cell in distinct}, []
    texts = _without_thousands_marks({cell: plain(cell) for cell in distinct if not is_blank(cell)})
    numbers = [text for text in texts.values() if _NUMBER.fullmatch(text)]
    clocks = {text: on_24_hour_clock(text) for text in texts.values() if ":" in text}
    notes = []
    # 12:42 AM is how a spreadsheet may show 0:42, but a column of afternoons is not solve times.
    if sum(text.startswith("12:") and "a" in text for text in clocks) * 4 < len(clocks):
        clocks = {text: text for text in clocks}
    typed_as_hours = _typed_as_hours(list(clocks.values()))
    if typed_as_hours:
        notes.append("Times like 0:42:00 are read as 0:42, which a spreadsheet took for hours and minutes.")
    chosen = unit or _unit_of(numbers, heading_unit, among_clocks=len(clocks) > len(numbers))
    if numbers and chosen != "seconds" and (len(numbers) >= len(clocks) or not all(map(str.isdecimal, numbers))):
        notes.append(f"Plain numbers are read as {_UNITS[chosen][0]}.")
    whole_are_seconds = not unit and len(clocks) > len(numbers)

    def read(cell: str) -> int | str | None:
        if (text := texts.get(cell)) is None:
            return NO_TIME
        if text in GAVE_UP:
            return None
        if _NUMBER.fullmatch(text):
            seconds = int(text) if whole_are_seconds and text.isdecimal() else _UNITS[chosen][1](text)
        else:
            seconds = _from_clock(clocks.get(text, text), typed_as_hours)
        if seconds is None:
            return f"{quoted(cell)} is not a time."
        return why_impossible(seconds, game) or seconds

    return {cell: read(cell) for cell in distinct}, notes


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _decimals(text: str) -> str:
    return text.replace(",", ".").partition(".")[2]


def on_24_hour_clock(text: str) -> str:
    if match := _TIME_OF_DAY.fullmatch(text):
        return f"{int(match[1]) % 12 + 12 * (match[3] == 'p')}{match[2]}"
    return text


def _without_thousands_marks(texts: dict[str, str]) -> dict[str, str]:
    """If most numbers are whole and the rest look like 1,234 or 1.234, read those as whole too."""
    numbers = [text for text in texts.values() if _NUMBER.fullmatch(text)]
    marked = [text for text in numbers if not text.isdecimal()]
    if len(marked) * 2 > len(numbers) or not all(map(_THOUSANDS.fullmatch, marked)):
        return texts
    return {cell: re.sub("[.,]", "", text) if _THOUSANDS.fullmatch(text) else text for cell, text in texts.items()}


def _typed_as_hours(clocks: list[str]) -> bool:
    """Whether every h:mm:ss ends in :00, as when people type minutes and seconds into a spreadsheet."""
    parts = [[int(part) for part in match.groups()] for match in map(_THREE_PARTS.fullmatch, clocks) if match]
    if not parts or any(seconds for _, _, seconds in parts):
        return False
    usual = median(first * 60 + second for first, second, _ in parts)
    return usual >= MIN_SECONDS and (len(parts) >= 3 or len(parts) == len(clocks))


def _from_clock(text: str, typed_as_hours: bool) -> int | None:
    # A spreadsheet that shows 0:42 as it was typed still turns 25:10 into 25:10:00.
    if (match := _THREE_PARTS.fullmatch(text)) and match[3] == "00" and (typed_as_hours or int(match[1]) > 24):
        text = f"{match[1]}:{match[2]}"
    return read_duration(text)


def _from_minutes_dot_seconds(text: str) -> int | None:
    # A spreadsheet drops the last zero of 1.10.
    return read_duration(f"{int(_number(text))}:{_decimals(text).ljust(2, '0')}")


_UNITS: dict[str, tuple[str, Callable[[str], int | None]]] = {
    "seconds": ("seconds", lambda text: int(_number(text))),
    "milliseconds": ("milliseconds", lambda text: int(_number(text) / 1000)),
    "minutes": ("minutes, so 1.5 is 1:30", lambda text: round(_number(text) * 60)),
    "m.ss": ("minutes and seconds, so 1.05 is 1:05", _from_minutes_dot_seconds),
    "days": ("fractions of a day, as a spreadsheet stores times", lambda text: round(_number(text) * _DAY)),
    "hours": ("a spreadsheet's hours and minutes, typed as m:ss", lambda text: round(_number(text) * _DAY / 60)),
}


def _unit_of(numbers: list[str], heading_unit: str | None, among_clocks: bool) -> str:
    """Guess what a column's plain numbers stand for, as a key of _UNITS."""
    values = [value for value in map(_number, numbers) if value]
    if among_clocks:
        return "m.ss" if all(len(_decimals(text)) in (0, 2) for text in numbers) else "seconds"
    if not values or heading_unit in ("seconds", "milliseconds"):
        return heading_unit or "seconds"
    fractions = {_decimals(text).ljust(2, "0") for text in numbers if _number(text) % 1}
    usual = median(values)
    if usual >= 10_000:
        return "milliseconds"
    if not fractions or usual >= 10:
        return "minutes" if heading_unit == "minutes" else "seconds"
    if usual < 0.01:
        return "days"
    if usual < 0.15 and max(map(len, fractions)) > 4:
        return "hours"
    if heading_unit == "m.ss":
        return "m.ss"
    if sum(len(digits) > 2 or digits >= "60" for digits in fractions) * 10 > len(fractions):
        return "minutes"
    # Decimal minutes would hardly stay below .60 this often.
    if len(fractions) >= 6:
        return "m.ss"
    example = next(text for text in numbers if _number(text) % 1)
    raise UserError(
        f"A time like {quoted(example)} could be minutes and seconds, or decimal minutes. "
        f"Say which with {option('unit', 'm.ss')} or `unit:minutes`."
    )
