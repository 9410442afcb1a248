"""Reading dates as people and their phones write them."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from bot.errors import UserError
from bot.games import GAMES, Game
from bot.rules.calendar import WEEKDAYS, why_no_puzzle

# English, then German, French, Spanish, Italian, Dutch and Portuguese where they differ. A name's first three or more
# letters match too.
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio januari janeiro",
    "february februar février fevrier febrero febbraio februari fevereiro",
    "march märz mrz mars marzo maart mrt março",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
)
_WEEKDAY_NAMES = (
    "montag lundi lunes lunedì maandag",
    "dienstag mardi martes martedì dinsdag",
    "mittwoch mercredi miércoles mercoledì woensdag weds",
    "donnerstag jeudi jueves giovedì donderdag",
    "freitag vendredi viernes venerdì vrijdag",
    "samstag samedi sábado sabato zaterdag",
    "sonntag dimanche domingo domenica zondag",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # juin or juillet
}
_WEEKDAYS = {name[:length]: number for number, name in enumerate(WEEKDAYS) for length in range(2, len(name) + 1)} | {
    name: number for number, names in enumerate(_WEEKDAY_NAMES) for name in names.split()
}
_FILLERS = frozenset({"st", "nd", "rd", "er", "of", "the", "de", "年", "月", "日", "년", "월", "일"})
_DATE_TEXT = re.compile(r"[\w\s,./()'’\-–]{3,60}")
_TOKEN = re.compile(r"(\d+)(?:th\b)?|([^\W\d_]+)")
_RELATIVE_DAYS = {"today": 0, "yesterday": -1, "tomorrow": 1}
_FIRST_YEAR = min(game.first.year for game in GAMES.values())
_RECENT = timedelta(days=60)
OPEN_NOW = "(open now)"  # ends a suggested date's label, which Discord's clients sometimes submit in place of its value


class AmbiguousDateError(UserError):
    def __init__(self, *readings: date) -> None:
        ways = " or ".join(f"`{day.day} {day:%b %Y}`" for day in readings)
        super().__init__(f"That date can be read in two ways. Write {ways}.")
        self.readings = readings


class WrittenDate(NamedTuple):
    """What a text says about a date. With `swappable`, as in 3/4/2024, `month` and `day` may be the other way round."""

    year: int | None
    month: int
    day: int
    swappable: bool = False
    weekday: int | None = None

    def on(self, year: int, *, swapped: bool = False) -> date | None:
        """The date that this is in a given year, if there is one."""
        month, day = (self.day, self.month) if swapped and self.swappable else (self.month, self.day)
        try:
            return date(year, month, day)
        except ValueError:
            return None

    def fits_weekday(self, day: date) -> bool:
        return self.weekday in (None, day.weekday())

    def latest(self, today: date, *, swapped: bool = False) -> date | None:
        """The date that this is, taking a missing year to be the latest that has had it."""
        if self.year is not None:
            return self.on(self.year, swapped=swapped)
        days = (self.on(year, swapped=swapped) for year in range(today.year, today.year - 12, -1))
        return next((day for day in days if day and day <= today and self.fits_weekday(day)), None)


def read_weekday(text: str) -> int | None:
    """The weekday that a text names, Monday being 0."""
    return _WEEKDAYS.get(text.strip(" .").lower())


def read_date(text: str) -> WrittenDate | None:
    """Take apart a text that is a date and nothing else, such as `2024-3-7`, `3/7` or `Thu, 7th of March 2024`."""
    if not _DATE_TEXT.fullmatch(text):
        return None
    numbers: list[str] = []
    month = weekday = None
    for number, word in _TOKEN.findall(text.lower()):
        if number:
            numbers.append(number)
        elif word in _MONTHS and month is None:
            month = _MONTHS[word]
        elif word in _WEEKDAYS and weekday is None:
            weekday = _WEEKDAYS[word]
        elif word not in _FILLERS:
            return None
    written = _from_numbers(numbers) if month is None else _with_month(month, numbers)
    # 2000 was a leap year, so it has every day that any year has.
    if written and any(written.on(2000 if written.year is None else written.year, swapped=s) for s in (False, True)):
        return written._replace(weekday=weekday)
    return None


def _year(digits: str) -> int:
    """Two digits mean the first such year since the oldest game began."""
    return _FIRST_YEAR + (int(digits) - _FIRST_YEAR) % 100 if len(digits) == 2 else int(digits)


def _from_numbers(numbers: list[str]) -> WrittenDate | None:
    match [len(number) for number in numbers]:
        case [8]:
            return WrittenDate(int(numbers[0][:4]), int(numbers[0][4:6]), int(numbers[0][6:]))
        case [4, 1 | 2, 1 | 2]:
            return WrittenDate(int(numbers[0]), int(numbers[1]), int(numbers[2]))
        case [1 | 2, 1 | 2, 2 | 4]:
            return WrittenDate(_year(numbers[2]), int(numbers[0]), int(numbers[1]), swappable=True)
        case [1 | 2, 1 | 2]:
            return WrittenDate(None, int(numbers[0]), int(numbers[1]), swappable=True)
    return None


def _with_month(month: int, numbers: list[str]) -> WrittenDate | None:
    match [len(number) for number in numbers]:
        case [1 | 2]:
            return WrittenDate(None, month, int(numbers[0]))
        case [1 | 2, 2 | 4]:
            return WrittenDate(_year(numbers[1]), month, int(numbers[0]))
        case [4, 1 | 2]:
            return WrittenDate(int(numbers[0]), month, int(numbers[1]))
    return None


def read_month(text: str) -> int | None:
    """The month that a text names, January being 1."""
    return _MONTHS.get(text.strip(" .").lower())


def parse_puzzle_date(text: str, today: date, game: Game, *, day_first: bool = False) -> date:
    """The puzzle that a command's `date` option names, `today` being the open one.

    A weekday, or a date without a year, is the latest such puzzle. Numbers are month first where they can be, unless
    the league writes the `day_first`.
    """
    text = " ".join(text.lower().replace(OPEN_NOW, "").split())
    puzzle: date | None = None
    if text in _RELATIVE_DAYS:
        puzzle = today + timedelta(days=_RELATIVE_DAYS[text])
    elif ago := re.fullmatch(r"(\d{1,4}) days? ago", text):
        puzzle = today - timedelta(days=int(ago[1]))
    elif (weekday := read_weekday(text.removeprefix("last "))) is not None:
        days_ago = (today.weekday() - weekday) % 7
        puzzle = today - timedelta(days=days_ago or 7 * text.startswith("last "))
    elif written := read_date(text):
        usual, other = (_meant(written, today, swapped=swapped) for swapped in (day_first, not day_first))
        # The NYT's shares are month first everywhere, so a recent date in that order may have been copied from one.
        if day_first and usual and other and other <= today and today - other < min(abs(today - usual), _RECENT):
            raise AmbiguousDateError(usual, other)
        puzzle = usual or other
    if puzzle is None:
        raise UserError("That is not a date. Write it like `yesterday`, `Friday`, `March 7` or `2024-03-07`.")
    if reason := why_no_puzzle(puzzle, today, game):
        raise UserError(reason)
    return puzzle


def parse_coming_date(text: str, today: date, *, day_first: bool = False) -> date:
    """The day that a `date` option names, when it must lie ahead.

    A weekday is the next such day, and a date without a year is today or later.
    """
    text = " ".join(text.lower().split())
    if text in _RELATIVE_DAYS:
        return today + timedelta(days=_RELATIVE_DAYS[text])
    if (weekday := read_weekday(text.removeprefix("next "))) is not None:
        return today + timedelta(days=(weekday - today.weekday()) % 7 or 7)
    if written := read_date(text):
        years = (today.year, today.year + 1) if written.year is None else (written.year,)
        for day in (written.on(year, swapped=swapped) for swapped in (day_first, not day_first) for year in years):
            if day and written.fits_weekday(day) and (written.year or day >= today):
                return day
    raise UserError("That is not a date. Write it like `tomorrow`, `Friday`, `March 7` or `2027-03-07`.")


def _meant(written: WrittenDate, today: date, *, swapped: bool) -> date | None:
    # "11/18" on 11/17 is far more likely a mistake than last year's puzzle, so it is read as this year's.
    coming = written.on(today.year, swapped=swapped) if written.year is None else None
    if coming and timedelta(0) < coming - today <= timedelta(days=7) and written.fits_weekday(coming):
        return coming
    return written.latest(today, swapped=swapped)
