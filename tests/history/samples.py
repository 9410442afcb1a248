"""One small league, and ways to write it down."""

import io
import zipfile
from datetime import date

import openpyxl

from bot.games import MINI
from bot.games.units import format_seconds
from bot.history import UPLOAD_LIMITS, Options, read_history

OF_THE_MINI = Options(game=MINI)
TODAY = date(2026, 11, 17)
PLAYERS = ("Ada", "Bo Chen", "Zoë")
WIDE = {
    date(2024, 3, 7): (42, 65, None),
    date(2024, 3, 8): (31, None, 58),
    date(2024, 3, 9): (130, 745, 97),
    date(2024, 3, 13): (None, 24, 60),
}
LEAGUE = [(day, name, s) for day, times in WIDE.items() for name, s in zip(PLAYERS, times, strict=True) if s]


def read(content, name="times.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return read_history((name, data), Options(**{"today": TODAY, "game": MINI, **options}), UPLOAD_LIMITS)


def times(content, **options):
    return sorted(row[:3] for row in read(content, **options).rows)


def long(line, header=None):
    """A line for each time. The template has `d` (the date), `name`, `s`, `m`, `ss`, `clock` and `n` (a counter)."""
    lines = (
        line.format(d=day, name=name, s=s, m=s // 60, ss=s % 60, clock=format_seconds(s), n=n)
        for n, (day, name, s) in enumerate(LEAGUE, 1)
    )
    return "\n".join([*([header] if header is not None else []), *lines]) + "\n"


def wide(line, header, cell=format_seconds, blank=""):
    """A line for each puzzle. The template has `d`, the times `a`, `b` and `z`, `best`, `worst`, `mean` and `n`."""
    lines = []
    for n, (day, row) in enumerate(WIDE.items(), 1):
        a, b, z = (cell(s) if s else blank for s in row)
        played = list(filter(None, row))
        best, worst, mean = map(cell, (min(played), max(played), sum(played) // len(played)))
        lines.append(line.format(d=day, a=a, b=b, z=z, best=best, worst=worst, mean=mean, n=n))
    return "\n".join([header, *lines]) + "\n"


def workbook(**sheets):
    """An xlsx file. A cell is a value, or a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for r, row in enumerate(rows, 1):
            for c, content in enumerate(row, 1):
                value, number_format = content if isinstance(content, tuple) else (content, None)
                cell = sheet.cell(r, c, value)
                cell.number_format = number_format or cell.number_format
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
