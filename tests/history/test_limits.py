import gzip
import json
import struct
import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.history import FILE_LIMITS, UPLOAD_LIMITS, read_history
from tests.history.samples import LEAGUE, OF_THE_MINI, long, unzipped, workbook, zipped

MB = 1 << 20
SPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
DAYS = [date(2020, 1, 1) + timedelta(days) for days in range(1000)]


def xlsx(rows="", prologue="", **parts):
    sheet = f"{prologue}<worksheet xmlns={SPACE!r}><sheetData>{rows}</sheetData></worksheet>"
    parts = {f"xl/{name}.xml": content for name, content in parts.items()}
    return zipped(unzipped(workbook(Times=[])) | {"xl/worksheets/sheet1.xml": sheet} | parts)


def zip_that_understates_its_size():
    data = zipped({"times.csv": bytes(200 * MB)})
    return data.replace(struct.pack("<I", 200 * MB), struct.pack("<I", 100))


def wide_table(players):
    rows = (f"{day}," + ",".join(f"0:{10 + (n + p) * 7 % 50}" for p in range(players)) for n, day in enumerate(DAYS))
    return "\n".join(["date," + ",".join(f"p{p}" for p in range(players)), *rows])


def largest_export():
    rows = (f"{day},🦊 player {p},{30 + p},id:{10**17 + p},yes,mini" for day in DAYS for p in range(50))
    return "\n".join(["date,player,seconds,discord_id,late,game", *rows])


UPLOADS = {
    "large file": (lambda: bytes(11 * MB), "larger than 10 MB"),
    "gzip": (lambda: gzip.compress(bytes(MB)) * 2000, "unpacks to more than 16 MB"),
    "zip": (lambda: zipped({"times.csv": bytes(17 * MB)}), "unpacks to more than 16 MB"),
    "zip of many parts": (lambda: zipped({f"{n}.csv": b" " * MB for n in range(17)}), "unpacks to more than"),
    "zip that understates": (zip_that_understates_its_size, "damaged"),
    "zip of many files": (lambda: zipped({f"{n}.csv": "" for n in range(5001)}), "5,000 sheets, files"),
    "rows": (lambda: "1\n" * (5 * MB), "51,000 rows"),
    "cells": (lambda: ("42," * 1000 + "\n") * 3000, "400,000 cells"),
    "ragged rows": (lambda: "a," * 9000 + "\n" + "2024-03-07,42\n" * 40_000, "400,000 cells"),
    "columns": (lambda: "a," * 10_000, "10,000 columns"),
    "stacked tables": (lambda: ",2024-03-07,2024-03-08\nAda,40,50\n" * 5002, "5,000 sheets, files or tables"),
    "chat lines": (lambda: "3/14/24, 9:00 AM - Ada: hi" + "\n" * MB, "500,000 lines"),
    "long line": (lambda: "a" * (10 * MB), "Line 1 is longer"),
    "words": (lambda: ("42 " * 100_000 + "\n") * 30, "cells"),
    "times": (lambda: wide_table(51), "50,000 times"),
    "JSON nesting": (lambda: "[" * 100_000, "nested more than 32"),
    "JSON values": (lambda: "[" + "{}," * (3 * MB) + "{}]", "400,000 cells or values"),
    "xlsx size": (lambda: xlsx(" " * (17 * MB)), "unpacks to more than 16 MB"),
    "xlsx nesting": (lambda: xlsx("<a>" * MB), "nested more than 32"),
    "xlsx entities": (lambda: xlsx("&a;", '<!DOCTYPE x [<!ENTITY a "a">]>'), "damaged"),
    "xlsx far cells": (lambda: xlsx('<row><c r="XFD1"><v>1</v></c></row>' * 50_000), "400,000 cells"),
    "xlsx attributes": (lambda: xlsx("<a " + " ".join(f'a{n}=""' for n in range(MB)) + "/>"), "damaged"),
    "xlsx tags": (lambda: xlsx("".join(f"<a{n}/>" for n in range(MB))), "damaged"),
    "xlsx strings": (lambda: xlsx(sharedStrings="<sst>" + "<si/>" * (3 * MB) + "</sst>"), "400,000 cells"),
    "largest export": (largest_export, "50000 times"),
    "largest wide table": (lambda: wide_table(50), "50000 times"),
    "largest chat": (lambda: gzip.compress(f"3/14/24, 9:00 AM - Ada: {'so 🎉 ' * 200}\n".encode() * 10_000), "no Mini"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """Every upload, read with 140 MB to spare and a minute of processor time for them all."""
    folder = tmp_path_factory.mktemp("uploads")
    for name, (make, _) in UPLOADS.items():
        content = make()
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    command = [sys.executable, "-m", "tests.history.capped", folder, "140", "60"]
    return json.loads(subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True).stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on a process's memory")
@pytest.mark.parametrize("name", UPLOADS)
def test_an_upload_is_read_or_refused_within_a_cap_on_memory_and_time(name, outcomes):
    assert UPLOADS[name][1] in outcomes[name]


def test_a_file_at_the_limit_is_read():
    source = ("times.csv", long("{d},{name},{s}").encode())
    exact = replace(UPLOAD_LIMITS, size=len(source[1]), rows=9, cells=27, times=9)
    assert len(read_history(source, OF_THE_MINI, limits=exact).rows) == len(LEAGUE)
    for measure in ("size", "rows", "cells", "times"):
        with pytest.raises(UserError, match="the limit"):
            read_history(source, OF_THE_MINI, limits=replace(exact, **{measure: getattr(exact, measure) - 1}))


def test_a_large_file_is_refused_before_it_is_loaded(tmp_path):
    with (path := tmp_path / "times.csv").open("wb") as file:
        file.truncate(FILE_LIMITS.size + 1)
    with pytest.raises(UserError, match="larger than 256 MB"):
        read_history(path, OF_THE_MINI)
