"""Importing and exporting scored games."""

import io
from datetime import date

import pytest

from bot.errors import UserError
from bot.games import GAMES
from bot.history import Options, Row, read_history
from bot.history.export import write_history


@pytest.fixture
def read(tmp_path):
    def read(text, game, name="results.csv", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return read_history(tmp_path / name, Options(game=GAMES[game], today=date(2026, 11, 17), **options))

    return read


def scores(reading):
    return {(row.puzzle.day, row.player, row.score) for row in reading.rows}


@pytest.mark.parametrize(
    "text",
    [
        "date,player,score\n2026-11-13,Ada,4\n2026-11-13,Bo,7\n2026-11-14,Ada,1\n2026-11-14,Bo,3",
        "Date,Name,Wordle,Guesses,Score\n2026-11-13,Ada,1973,4/6,3\n2026-11-13,Bo,1973,X/6,0\n"
        "2026-11-14,Ada,1974,1/6*,6\n2026-11-14,Bo,1974,3/6,4",
        "date,player,mini,wordle\n2026-11-13,Ada,0:42,4\n2026-11-13,Bo,0:50,X\n"
        "2026-11-14,Ada,1:00,1\n2026-11-14,Bo,0:31,3",
        "Date,Puzzle no,Ada,Bo,Average\n2026-11-13,1973,4,X,5.5\n2026-11-14,1974,1,3,2",
        "Date,Ada,Bo\n11/13/2026,4/6,X/6\n11/14/2026,1/6,3/6",
        "Player,2026-11-13,2026-11-14\nAda,4/6,1/6\nBo,x,3/6",
    ],
)
def test_tables_of_any_layout(read, text):
    assert scores(read(text, "wordle")) == {(13, "Ada", 4), (13, "Bo", None), (14, "Ada", 1), (14, "Bo", 3)}


def test_json(read):
    text = '[{"date": "2026-11-13", "player": "Ada", "score": 0}, {"date": "2026-11-13", "player": "Bo", "score": 4}]'
    assert scores(read(text, "connections", "results.json")) == {(13, "Ada", 0), (13, "Bo", None)}


def test_json_with_scores_as_people_write_them(read):
    text = '{"2026-11-13": [{"name": "Ada", "guesses": "4/6"}, {"name": "Bo", "guesses": "X"}]}'
    assert scores(read(text, "wordle", "results.json")) == {(13, "Ada", 4), (13, "Bo", None)}


def test_a_chat(read):
    text = (
        "[2026-11-13, 08:00:00] Ada: Wordle 1,973 4/6\n\n🟩🟩🟩🟩🟩\n[2026-11-13, 09:00:00] Bo: wordle X/6, mini 0:42"
    )
    assert scores(read(text, "wordle", "chat.txt")) == {(13, "Ada", 4), (13, "Bo", None)}


def test_zero_is_a_score_and_what_is_none_is_skipped_with_a_reason(read):
    reading = read("Date,Ada,Bo\n2026-11-13,0,4\n2026-11-14,0,9\n2026-11-15,0,\n2026-11-16,0,2", "connections")
    assert scores(reading) == {*((day, "Ada", 0) for day in (13, 14, 15, 16)), (13, "Bo", None), (16, "Bo", 2)}
    assert ["is not a score" in each.reason for each in reading.skipped] == [True]


@pytest.mark.parametrize(("game", "cells"), [("mini", "4,5,6,4"), ("wordle", "0,1,0,2"), ("wordle", "42,50,61,6")])
def test_another_games_results_are_not_taken_for_the_default_game(read, game, cells):
    rows = (f"2026-11-1{day},Ada,{cell}" for day, cell in enumerate(cells.split(",")))
    with pytest.raises(UserError, match="game"):
        read("date,player,score\n" + "\n".join(rows), game, game_assumed=True)


def test_an_export_imports_back_whole(read):
    day, out = date(2026, 11, 13), io.StringIO()
    results = [("connections", GAMES["connections"].unit.result_of(0)), ("wordle", None), ("mini", 4), ("zip", None)]
    rows = [Row(day, "Ada", result, None, False, game) for game, result in results]
    write_history(rows, out)
    assert out.getvalue().splitlines()[1:3] == ["2026-11-13,Ada,,,,connections,0,", "2026-11-13,Ada,,,,wordle,dnf,"]
    assert read(out.getvalue(), "wordle").rows == read(out.getvalue(), "mini").rows == rows
