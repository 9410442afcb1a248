import gzip
import json
from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.history import UPLOAD_LIMITS, read_history
from tests.history.samples import LEAGUE, OF_THE_MINI, WIDE, long, zipped


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def times(folder, **options):
    return sorted(row[:3] for row in read_history(folder, replace(OF_THE_MINI, **options)).rows)


def board(day):
    return json.dumps([{"name": name, "time": s} for puzzle, name, s in LEAGUE if puzzle == day])


def ranking(day):
    return "Name,Time\n" + "".join(f"{name},{s}\n" for puzzle, name, s in LEAGUE if puzzle == day)


@pytest.mark.parametrize(
    ("name", "content"),
    [("2024/March/{d}.json", board), ("{d:%Y/%m/%d}.json", board), ("{d}.csv", ranking), ("{d}/board.json", board)],
)
def test_a_file_for_each_day_is_dated_by_its_path(tmp_path, name, content):
    assert times(fill(tmp_path, {name.format(d=day): content(day) for day in WIDE})) == LEAGUE


def test_what_a_folder_has_besides_times_is_told(tmp_path):
    lines, other = long("{d},{name},{s}").splitlines(keepends=True), long("{d},{name},9{s}")
    files = {"a.csv.gz": gzip.compress("".join(lines[:4]).encode()), "b.zip": zipped({"b.csv": "".join(lines[4:])})}
    files |= {"midi.csv": other, ".git/a.csv": other, "~$open.xlsx": "", "notes.txt": "hello", "old.xls": ""}
    fill(tmp_path, files)
    (tmp_path / "loop").symlink_to(tmp_path)
    assert times(tmp_path) == LEAGUE
    reading = read_history(tmp_path, OF_THE_MINI)
    assert [where for where, _ in reading.skipped] == ["file “midi.csv”", "file “notes.txt”"]
    assert "not read: “old.xls”." in reading.description


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"cat.png": "x"}, "no table, JSON or chat"),
        ({"a.csv": long("{d},{name},{s}"), "b.json": '[{"name": '}, "In file “b.json”: The JSON is damaged"),
        ({"a.csv": long("{d},{name},{s}"), "b.csv": "date,time\n2024-03-01,42"}, "In file “b.csv”.*--player"),
        ({"a.csv": long("{d},{name},{s}"), "b.csv": long("{d},{name},1{s}")}, "--sheet"),
    ],
)
def test_one_doubtful_file_refuses_the_folder(tmp_path, files, cause):
    with pytest.raises(UserError, match=cause):
        read_history(fill(tmp_path, files), OF_THE_MINI)


@pytest.mark.parametrize("limit", [{"size": 150}, {"parts": 3}, {"files": 3}, {"times": 8}])
def test_the_limits_hold_for_the_whole_folder(tmp_path, limit):
    fill(tmp_path, {f"{day}.json": board(day) for day in WIDE})
    with pytest.raises(UserError, match="the limit"):
        read_history(tmp_path, OF_THE_MINI, limits=replace(UPLOAD_LIMITS, **limit))
