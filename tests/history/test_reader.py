"""Whole files: formats, encodings and damage."""

import contextlib
import gzip
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.games import MINI
from bot.history import read_history
from tests.history.cases import CASES
from tests.history.samples import LEAGUE, OF_THE_MINI, TODAY, long, read, times, unzipped, zipped

TABLE = long("{d},{name},{clock}", "date,player,time")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_form_of_unicode_and_line_end(encoding, line_end):
    assert times(TABLE.replace("\n", line_end).encode(encoding)) == LEAGUE


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["José", "Zoë", "O’Neil", "Müller", "François", "João", "Hélène"]),
        ("mac-roman", ["José", "Søren", "O’Neil", "Émile", "Müller", "Iñaki", "François"]),
        ("cp1250", ["Łukasz", "Małgorzata", "Dvořák"]),
        ("cp1251", ["Наталья", "Дмитрий", "Ольга"]),
        ("cp932", ["さくら", "たろう", "田中"]),
    ],
)
def test_names_in_older_encodings(encoding, names):
    reading = read("".join(f"2024-03-07,{name},42\n" for name in names).encode(encoding))
    assert [row.player for row in reading.rows] == names
    assert encoding in reading.description


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "mac_roman"])
def test_one_accent_cannot_show_its_encoding_so_the_guess_is_stated_and_can_be_overridden(encoding):
    data = TABLE.replace("\n", "\r").encode(encoding)
    assert "`--encoding cp1252`" in read(data).description
    assert times(data, encoding=encoding) == LEAGUE


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-8", "not text in utf-8"), ("rot13", "not an enc"), ("x", "not an enc")]
)
def test_an_encoding_that_does_not_fit_is_refused(encoding, cause):
    with pytest.raises(UserError, match=cause):
        read(TABLE.encode("cp1252"), encoding=encoding)


def test_a_byte_that_does_not_fit_is_never_replaced():
    with pytest.raises(UserError, match=r"not text in utf-8.*--encoding"):
        read(TABLE.encode() + b"2024-03-13,Ada \xf0\x9f")


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_bare_carriage_returns_do_not_outweigh_the_letters(encoding):
    assert times(TABLE.replace("\n", "\r").encode(encoding)) == LEAGUE


@pytest.mark.parametrize("data", [gzip.compress(TABLE.encode()), zipped({"2024/times.CSV": TABLE, "logo.png": "x"})])
def test_packed_files(data):
    assert times(data) == LEAGUE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx"),
        (zipped({"content.xml": "<x/>"}), "Save it as .xlsx"),
        (zipped({"inner.xlsx": zipped({"times.csv": TABLE})}), "no table"),
        (zipped({"times.csv": TABLE}, zipfile.ZIP_BZIP2), "compression"),
        (zipped({"times.csv": TABLE})[:-30], "damaged"),
        (gzip.compress(TABLE.encode())[:-9], "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_opened_is_refused_with_the_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read(data)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(UserError, match="Cannot read"):
        read_history(tmp_path / "missing.csv", OF_THE_MINI)


def test_progress_rises_to_its_total():
    calls = []
    text = "".join(f"2024-03-07,p{n},{30 + n * 7 % 50}\n" for n in range(20_000))
    read_history(("times.csv", text.encode()), OF_THE_MINI, on_progress=lambda *call: calls.append(call))
    assert len(calls) > 3
    assert calls == sorted(set(calls))
    assert calls[-1][0] == calls[-1][1]


def assert_possible_or_refused(data, **options):
    with contextlib.suppress(UserError):
        rows = read(data, **options).rows
        assert len({(row.puzzle, row.discord_id or row.player) for row in rows}) == len(rows)
        for row in rows:
            assert MINI.first <= row.puzzle <= TODAY
            assert row.seconds is None or MINI.min_seconds <= row.seconds <= MINI.max_seconds
            row.player.encode()


PIECES = [
    *["", "date", "player", "time", "seconds", "minutes", "year", "month", "day", "Max", "Average", "Ada", "Bo", "Thu"],
    *["deleted", "game", "Midi", "author", "true"],
    *["2024-03-07", "3/7/2024", "13/3/24", "Mar 7", "12/31", "2/29", "0001-01-01", "9999-12-31 23:00+23:59", "45358"],
    *["0:42", "42", "1.05", "0", "0:42:00", "9:05 PM", "dnf", "-", "1e99", "²", "٣", '"', "\0", "7.3", "3/7/24 9:00"],
]
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "player": st.just("Ada"),
        "columns": st.sampled_from(["date=B", "player=A,time=C", "time=B,time=C"]),
        "game_assumed": st.just(True),
        "year": st.just(2024),
        "date_order": st.just("dmy"),
        "timezone": st.just("Asia/Tokyo"),
        "unit": st.sampled_from(["m.ss", "minutes"]),
    },
)


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5), max_size=6), st.sampled_from(",;\t "), OPTIONS)
def test_any_table_gives_possible_times_or_a_reason(rows, separator, options):
    assert_possible_or_refused("\n".join(map(separator.join, rows)), **options)


@settings(max_examples=200)
@given(st.sampled_from(list(filter(Path.is_file, CASES))), st.randoms(use_true_random=False), st.booleans())
def test_any_damage_gives_possible_times_or_a_reason(path, random, inside):
    def damaged(data):
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(data))
            patch = random.choice([random.randbytes(1), random.choice(PIECES).encode(), data[at // 2 : at // 2 + 9]])
            data = data[:at] + patch + data[at + random.randint(0, 4) :]
        return data

    if inside and path.suffix == ".xlsx":
        files = unzipped(path.read_bytes())
        name = random.choice([name for name in files if name.startswith("xl/")])
        assert_possible_or_refused(zipped(files | {name: damaged(files[name])}))
    else:
        assert_possible_or_refused(damaged(path.read_bytes()))
