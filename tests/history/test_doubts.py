"""Whose times a file has, for which game, and which of its rows count: each is sure, or else an option settles it."""

import json
from datetime import date

import pytest

from bot.errors import UserError
from bot.games import GAMES
from tests.history.samples import LEAGUE, long, read, times, wide, workbook

ADA = [row for row in LEAGUE if row[1] == "Ada"]
MAKERS = ("Perrin Vale", "Mina Okafor", "Rue Tanaka")


def log(line, header=None):
    """Ada's times alone. The template has `d`, `s`, `clock`, `maker` and `n`."""
    lines = (
        line.format(d=day, s=s, clock=f"{s // 60}:{s % 60:02}", maker=MAKERS[n], n=n)
        for n, (day, _, s) in enumerate(ADA)
    )
    return "\n".join([*filter(None, [header]), *lines])


def records(make):
    return [make(str(day), s, maker) for (day, _, s), maker in zip(ADA, MAKERS, strict=True)]


LOGS = {
    "constructors": log("{maker},,{d},Mini,100,True,{s}", "author,editor,print_date,publish_type,percent,solved,secs"),
    "constructors alone": log("{maker},{d},{s}", "author,date,seconds"),
    "constructors under another heading": log("{d},{maker},{clock}", "Date,Byline,Time"),
    "constructors without a header": log("{maker},{d},{s}"),
    "constructors of two games": log("{maker},{d},Mini,{s}\nJo Lark,{d},Daily,9{s}", "author,date,kind,seconds"),
    "a script's heading": log("{d},3000{n},{s},17098{n}0000,false", "date,puzzle_id,solve_time_secs,opened,cheated"),
    "a script's own word": log("{d},{s}", "date,play_time"),
    "other numbers beside": log("{d},{clock},{n}7,9{n}", "Date,Time,Temperature,Sleep"),
    "a constant beside": log("{d},Normal,Gold,{s}", "date,format,star,seconds"),
    "the puzzle's name": log("{d},The Mini,{s}", "date,name,seconds"),
    "the puzzles' titles": log("{d},Theme {maker},Jo Lark,{s}", "date,name,editor,seconds"),
    "an account's id": log("{d},f3a9-11bc,{s}", "date,user_id,seconds"),
    "a lone heading with a word for time": log("{d},{clock}", "Date,Time to complete"),
    "a lone heading in lower case": log("{d},{s}", "date,value"),
    "headed by the game": log("{d},{clock}", "Date,Mini"),
    "German": log("{d:%d.%m.%Y};{clock}", "Datum;Zeit"),
    "no header": log("{d},{clock}"),
    "no header, with a flag": log("{d},true,{s}"),
    "dates across": "Date,2024-03-07,2024-03-08,2024-03-09\nAda L,42,31,130",
    "JSON records": records(lambda d, s, maker: {"author": maker, "print_date": d, "solving_seconds": s, "level": 7}),
    "JSON game states": records(lambda d, s, _: {"print_date": d, "calcs": {"secondsSpentSolving": s, "solved": True}}),
    "JSON in a wrapper": {"time": "10:30", "history": records(lambda d, s, _: {"date": d, "solveTimeMs": s * 1000})},
    "JSON by game": {
        "mini": {str(day): s for day, _, s in ADA},
        "daily": {str(day): 900 + s for day, _, s in ADA},
    },
}


@pytest.mark.parametrize("kind", LOGS)
def test_one_players_log_needs_their_name(kind):
    text = LOGS[kind] if isinstance(LOGS[kind], str) else json.dumps(LOGS[kind])
    assert times(text, player=" Ada") == ADA
    if kind != "dates across":
        with pytest.raises(UserError, match="--player NAME"):
            read(text)


def test_a_workbooks_log_needs_a_name_too():
    data = workbook(Sheet1=[["Date", "Time"], *([day, s] for day, _, s in ADA)])
    assert times(data, player="Ada") == ADA
    with pytest.raises(UserError, match="--player NAME"):
        read(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (long("{d},{name},{s}", "date,player,time"), "names its players: “Ada”, “Bo Chen”, “Zoë”"),
        (long("{d},{s}", "date,time"), "several times"),
        (wide("{d},{a},{b},{z}", "Date,Ada,Bo Chen,Zoë"), "any of “Ada”"),
    ],
)
def test_a_groups_times_are_never_given_to_one_player(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text, player="Ada")


def with_ids(text):
    return text.replace("#Ada", "5121").replace("#Bo Chen", "377").replace("#Zoë", "940")


NAMED = {
    "authors who compete": long("{d},{name},{s}", "date,author,seconds"),
    "a constructor beside": long("{d},Perrin Vale,{name},{s}", "date,author,solver,seconds"),
    "an id, and names under a strange heading": with_ids(long("{d},#{name},{name},{s}", "date,user_id,alias,seconds")),
    "a number under `user`": with_ids(long("{d},#{name},{name},{s}", "date,user,alias,seconds")),
    "a number under `player`": with_ids(long("{d},#{name},{name},{s}", "date,player,name,seconds")),
    "no header, with small ids": with_ids(long("#{name},{name},{s},{d}")),
    "no header, with large ids": with_ids(long("{n},{name},18422#{name},{s},{d}")),
    "no header, with Discord's ids": with_ids(long("70000000000000#{name},{name},{s},{d}")),
    "no header, with ids that have letters": with_ids(long("U0#{name}AB,{name},{s},{d}")),
    "no header, with a timestamp first": long("171200000{n},{name},{s},{d}"),
    "a column for each player and game": wide(
        "{d},{a},9:1{n},{b},{z}", "Date,Ada Mini,Ada Daily,Bo Chen Mini,Zoë Mini"
    ),
    "a remark on another game": long("{d},{name},{s},", "date,name,time,aside").replace("42,", "42,did the daily too"),
    "a heading that only starts as a mark does": wide("{d},{a},{b},{z},pets", "Date,Ada,Bo Chen,Zoë,Hidden theme"),
    "JSON's users": json.dumps([{"date": str(day), "user": {"name": name}, "time": s} for day, name, s in LEAGUE]),
    "scripts' headings": wide("{d},{a},{b},{z}", "date,Ada_time,Bo Chen_time,Zoë_time"),
}


@pytest.mark.parametrize("text", NAMED.values(), ids=NAMED)
def test_names_are_told_from_ids_and_constructors(text):
    assert times(text) == LEAGUE


@pytest.mark.parametrize("heading", ["user_id", "player"])
def test_numbers_are_names_only_if_the_columns_say_so(heading):
    text = with_ids(long("{d},#{name},{s}", f"date,{heading},seconds"))
    with pytest.raises(UserError, match="columns:player="):
        read(text)
    assert {name for _, name, _ in times(text, columns=f"player={heading}")} == {"5121", "377", "940"}


MARKS = [
    ("deleted", "", "2024-03-13 14:01:00"),
    ("deleted_at", "NULL", "1710338460"),
    ("isDeleted", "0", "1"),
    ("removed", "f", "t"),
    ("Void", "", "x"),
    ("cheated", "false", "true"),
    ("valid", "TRUE", "FALSE"),
    ("is_active", "1", "0"),
    ("status", "ok", "Deleted"),
    ("done", "1", "0"),
    ("done", "1.00", "0.00"),
    ("Done?", "✓", "✗"),
    ("success", "true", "false"),
    ("gave_up", "0", "1"),
    ("state", "solved", "paused"),
    ("archived", "false", "true"),
    ("discarded_at", "", "2024-03-13 10:00"),
    ("is_mini", "true", "false"),
    ("daily", "0", "1"),
    ("publish_type", "Mini", "Daily"),
    ("game", "NYT Mini", "Wordle"),
]


@pytest.mark.parametrize(("heading", "kept", "marked"), [*MARKS, ("size", "5x5", "15 x 15"), ("board", "mini", "big")])
def test_a_marked_row_of_a_table_is_listed_and_left_out(heading, kept, marked):
    tables = (
        long("{d},{name},{s}," + kept, f"date,name,seconds,{heading}") + f"2024-03-13,Ada,19,{marked}",
        wide("{d},{a},{b},{z}," + kept, f"Date,Ada,Bo Chen,Zoë,{heading}") + f"2024-03-14,0:19,,,{marked}",
    )
    for text in tables:
        assert times(text) == LEAGUE
        assert f"line {len(text.splitlines())}" in [where for where, _ in read(text).skipped]


@pytest.mark.parametrize(("key", "kept", "marked"), [*MARKS, ("deleted", None, True), ("mini", True, False)])
def test_a_marked_record_of_json_is_listed_and_left_out(key, kept, marked):
    rows = [(*row, kept) for row in LEAGUE] + [(date(2024, 3, 13), "Ada", 19, marked)]
    text = json.dumps([{"date": str(day), "name": name, "seconds": s, key: mark} for day, name, s, mark in rows])
    assert times(text) == LEAGUE
    assert [where for where, _ in read(text).skipped] == ["time 10"]


@pytest.mark.parametrize("heading", ["steps", "Pages read"])
def test_bare_numbers_under_an_unknown_heading_are_times_only_if_the_columns_say_so(heading):
    text = long("{d},{name},{s}", f"date,player,{heading}")
    with pytest.raises(UserError, match=f"{heading}.*columns:time=C"):
        read(text)
    assert times(text, columns="time=C") == times(long("{d},{name},{clock}", f"date,player,{heading}")) == LEAGUE


def test_a_total_under_a_column_of_flags_does_not_hide_them():
    text = long("{d},{name},{s},1", "date,name,seconds,done") + "2024-03-13,Ada,19,0\nTotal,,1271,9"
    assert times(text) == LEAGUE


def test_a_file_of_another_game_names_the_option_that_reads_it():
    text = log("{maker},{d},Daily,9{s}", "author,print_date,publish_type,solving_seconds")
    with pytest.raises(UserError, match="--game daily"):
        read(text, player="Ada")
    assert [row.game for row in read(text, player="Ada", game=GAMES["daily"]).rows] == ["daily"] * 3


def test_the_column_of_the_game_asked_for_is_read():
    text = "Date,Name,Mini,Midi,Daily\n2026-03-07,Ada,0:42,3:10,12:05"
    for game, seconds in (("mini", 42), ("midi", 190), ("daily", 725)):
        assert times(text, game=GAMES[game]) == [(date(2026, 3, 7), "Ada", seconds)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (long("{d},{name},9{s}"), "times.csv"),
        (long("{d},{name},{s}", "Midi times"), "times.csv"),
        (long("{d},{name},{s}"), "our-midi_times.csv"),
    ],
)
def test_times_or_a_name_that_suggest_another_game_need_the_game_named(text, name):
    with pytest.raises(UserError, match="game:mini"):
        read(text, name, game_assumed=True)
    assert len(read(text, name).rows) == len(LEAGUE)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (long("{d},{name},{n}7,{s}"), "time=D"),
        (long("2024-04-0{n},{d},team {n},{name},{s},{n}7"), "date=2, player=d, time=5"),
        (long("2024-04-0{n},{d},x{n},{name},1:0{n},{s}", "date,for,name,B,time,real"), "Date=FOR,player=B,time=real"),
        (wide("{d},{a},{b},{z},{best}", "Date,Ada,Bo Chen,Zoë,Time"), "time=B,time=Bo Chen,time=D"),
        (
            json.dumps([{"on": str(day), "by": name, "took": s, "time": 9} for day, name, s in LEAGUE]),
            "date=on,player=by,time=took",
        ),
    ],
)
def test_columns_are_named_by_heading_letter_number_or_key(text, columns):
    assert times(text, columns=columns) == LEAGUE


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("date,player,time", "like this"),
        ("date=A,date=B", "like this"),
        ("when=A", "like this"),
        ("time=", "like this"),
        ("time=Z", "no column “Z”, only “date”, “player”, “time”"),
        ("player=B,time=A,time=C", "one column of times"),
        ("time=B", "no times to import"),
    ],
)
def test_wrong_columns_are_refused_with_the_cause(columns, cause):
    with pytest.raises(UserError, match=cause):
        read(long("{d},{name},{s}", "date,player,time"), columns=columns)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,player,seconds,discord_id,late,game\n", "no times"),
        ("date,player,time\n2031-03-07,Ada,42", "See line 2: The Mini of 2031-03-07 is not out yet"),
        ("Mar 07, 2024  9:10:05 AM\nAda\n0:42\n\nMar 13, 2024 10:11:05 AM\nBo Chen\n1:05\n", "no "),
        ('[{"date": "2024-03-07", "cells": [{"guess": "9", "order": 14}, {"guess": "A", "order": 15}]}]', "no times"),
        ('[{"date": "2024-03-07T09:10:00", "from": "Ada", "text": "0:42"}]', "no times"),
        ('[{"at": 1709820605, "who": "Ada", "said": "https://www.nytimes.com/badges/games/mini.html"}]', "like a chat"),
        (
            '```json\n{"date": "2024-03-13",\n"text": "I solved the 3/13/2024 Crossword in 11:08!"}\n```',
            "nor valid JSON",
        ),
        ("<!DOCTYPE html>\n<div>2024-03-07</div> Ada 0:42", "web page"),
        (b"SQLite format 3\0" + bytes(100), "SQLite"),
    ],
)
def test_a_file_without_times_is_no_success(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)
