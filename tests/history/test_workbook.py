from datetime import date, datetime, time, timedelta

import pytest

from bot.errors import UserError
from tests.history.samples import LEAGUE, PLAYERS, WIDE, read, times, unzipped, workbook, zipped

DAY = 86400
CELLS = {
    "numbers": lambda s: s,
    "text": lambda s: f"{s // 60}:{s % 60:02}",
    "typed as hours": lambda s: (s * 60 / DAY, "h:mm"),
    "typed as hours, elapsed": lambda s: (s * 60 / DAY, "[h]:mm"),
    "typed as hours, with seconds": lambda s: (s * 60 / DAY, "[h]:mm:ss"),
    "typed as hours, with a locale": lambda s: (s * 60 / DAY, '[$-409]hh":"mm;@'),
    "typed as a time of day": lambda s: (s * 60 / DAY, "h:mm:ss AM/PM"),
    "true minutes and seconds": lambda s: (s / DAY, "mm:ss"),
    "true elapsed minutes": lambda s: (s / DAY, "[m]:ss"),
    "true seconds": lambda s: (s / DAY, "[ss]"),
    "true clock": lambda s: time(0, s // 60, s % 60),
    "true duration": lambda s: timedelta(seconds=s),
    "digits with a colon": lambda s: (s // 60 * 100 + s % 60, r"0\:00"),
    "m.ss": lambda s: (s // 60 + s % 60 / 100, "0.00"),
    "numbers with a unit": lambda s: (s, '0" secs"'),
    "rounded numbers": lambda s: (s - 0.2, "[Red]#,##0"),
}


def sheet(days=WIDE, cell=lambda s: s):
    return [["Date", *PLAYERS], *([day, *(s and cell(s) for s in WIDE[day])] for day in days)]


def edited(data, name, old, new):
    files = unzipped(data)
    assert old in files[name]
    return zipped(files | {name: files[name].replace(old, new)})


@pytest.mark.parametrize("cell", CELLS.values(), ids=CELLS)
def test_a_cell_means_what_it_displays(cell):
    assert times(workbook(Times=sheet(cell=cell))) == LEAGUE


@pytest.mark.parametrize("number_format", ["d-mmm", "dd/mm/yy", "m/d/yyyy h:mm", "General", "[$-F800]dddd, mmmm dd"])
def test_a_date_cell_is_never_ambiguous(number_format):
    data = workbook(Times=[["Date", "Ada"], [(datetime.fromisoformat("2024-03-04"), number_format), 42]])
    assert times(data) == [(date(2024, 3, 4), "Ada", 42)]


def test_old_macs_count_days_from_1904():
    data = workbook(Times=[["Date", "Ada"], [(43896, "yyyy-mm-dd"), 42]])
    data = edited(data, "xl/workbook.xml", b"<workbookPr/>", b'<workbookPr date1904="1"/>')
    assert times(data) == [(date(2024, 3, 7), "Ada", 42)]


def test_shared_strings_formulas_and_cells_without_references():
    files = unzipped(workbook(Times=[]))
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    files["[Content_Types].xml"] = files["[Content_Types].xml"].replace(b"</Types>", listed.encode())
    files["xl/sharedStrings.xml"] = (
        f'<sst xmlns="{space}"><si><r><t>A</t></r><r><t>da</t></r><rPh sb="0" eb="3"><t>エイダ</t></rPh></si></sst>'
    )
    files["xl/worksheets/sheet1.xml"] = (
        f'<x:worksheet xmlns:x="{space}"><x:sheetData><x:row><x:c/><x:c t="s"><x:v>0</x:v></x:c></x:row>'
        '<x:row><x:c t="d"><x:v>2024-03-07</x:v></x:c><x:c><x:f>40+2</x:f><x:v>42</x:v></x:c></x:row>'
        "</x:sheetData></x:worksheet>"
    )
    assert times(zipped(files)) == [(date(2024, 3, 7), "Ada", 42)]


def test_sheets_are_read_together_and_those_without_times_are_listed():
    days = list(WIDE)
    data = workbook(
        Summary=[["Name", "Average"], ["Ada", 68]],
        First=sheet(days[:2]),
        Second=sheet(days[2:]),
        Ranks=sheet(cell=lambda s: 1 + s % 3),
        Midi=sheet(cell=lambda s: s * 4),
        Empty=[],
    )
    assert times(data) == LEAGUE
    assert [where for where, _ in read(data).skipped] == [f"sheet “{n}”" for n in ("Summary", "Ranks", "Midi", "Empty")]


def test_a_sheet_for_each_player():
    logs = {name: [["Date", "Time"], *([day, s] for day, who, s in LEAGUE if who == name)] for name in PLAYERS}
    assert times(workbook(**logs)) == LEAGUE


def test_sheets_that_disagree_must_be_chosen_from():
    data = workbook(Raw=sheet(), Handicapped=sheet(cell=lambda s: s + 10))
    with pytest.raises(UserError, match="`sheet:NAME`"):
        read(data)
    assert times(data, sheet="raw") == LEAGUE
    with pytest.raises(UserError, match="only “Raw”, “Handicapped”"):
        read(data, sheet="Other")
    assert (
        times(edited(data, "xl/workbook.xml", b'sheetId="2" state="visible"', b'sheetId="2" state="hidden"')) == LEAGUE
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"</sheetData>", b""), (b"<v>42</v>", b"<v>x</v>"), (b'<row r="2"', b'<row r="two"')],
)
def test_a_damaged_sheet_is_refused(old, new):
    with pytest.raises(UserError, match="damaged"):
        read(edited(workbook(Times=sheet()), "xl/worksheets/sheet1.xml", old, new))
