"""Which game a file's times are for."""

import json
import pickle
from datetime import date

import pytest

from bot.errors import UserError
from bot.games import GAMES
from tests.history.samples import LEAGUE, PLAYERS, WIDE, long, read, times

RECORDS = [{"date": str(day), "player": name, "seconds": s} for day, name, s in LEAGUE]
STRAY = {"date": "2024-03-13", "player": "Ada", "seconds": 19}


def logs(names):
    return {
        written: [{"date": str(day), "seconds": s} for day, who, s in LEAGUE if who == name]
        for name, written in zip(PLAYERS, names, strict=True)
    }


def test_a_game_sent_to_another_process_equals_itself():
    for game in GAMES.values():
        copy = pickle.loads(pickle.dumps(game))
        assert copy == game
        assert hash(copy) == hash(game)
        assert [each for each in GAMES.values() if each == copy] == [game]


MIXED = {
    "a field": [{**STRAY, "game": "Gridlock"}, *({**each, "game": "Mini"} for each in RECORDS)],
    "a field that only the others have": [{**STRAY, "gameName": "Gridlock"}, *RECORDS],
    "an object": [{**STRAY, "game": {"name": "Gridlock"}}, *({**each, "game": {"name": "Mini"}} for each in RECORDS)],
    "a field above": [{"type": "gridlock", "rows": [STRAY]}, {"type": "mini", "rows": RECORDS}],
    "keys": {"Gridlock": [STRAY], "Queens": [STRAY], "Mini": RECORDS},
    "a longer name": [{**STRAY, "game": "Mini Gridlock"}, *({**each, "game": "NYT Mini"} for each in RECORDS)],
    "the times' keys": [
        {"date": "2024-03-13", "player": "Ada", "gridlock_time": 19},
        *json.loads(json.dumps(RECORDS).replace("seconds", "mini_time")),
    ],
    "keys below the players": {
        "Di": {"gridlock": {"2024-03-13": 19}},
        **{name: {"mini": log, "gridlock": log} for name, log in logs(PLAYERS).items()},
    },
    "keys above the players": {"Gridlock": {"Ada": {"2024-03-13": 19}}, "Mini": logs(PLAYERS)},
}


@pytest.mark.parametrize("document", MIXED.values(), ids=MIXED)
def test_json_rows_of_an_unknown_game_are_listed_and_left_out(document):
    assert times(json.dumps(document), game_assumed=True) == LEAGUE
    assert "gridlock" in read(json.dumps(document), game_assumed=True).skipped[0].reason.lower()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (long("{d},{name},{s},Gridlock", "date,player,time,game"), "a.csv"),
        (long("{d},{name},{s}", "date,player,gridlock_time"), "gridlock.csv"),
        (long("{d},{name},{n},{s}", "date,player,Gridlock no.,Gridlock time"), "a.csv"),
        (long("{d},{name},{n},{s}", "date,player,gridlock_num,time"), "gridlock.csv"),
        (json.dumps([{**each, "gameId": "gridlock"} for each in RECORDS]), "a.json"),
        (json.dumps({"game": "Gridlock", "results": RECORDS}), "a.json"),
        (json.dumps(RECORDS).replace("seconds", "gridlock_time"), "gridlock_results.json"),
    ],
)
def test_a_file_of_an_unknown_game_is_refused_until_the_game_is_named(text, name):
    with pytest.raises(UserError, match=r"(?i)gridlock.*--game mini"):
        read(text, name, game_assumed=True)
    assert times(text, name=name) == LEAGUE


@pytest.mark.parametrize("cell", ["#{n}", "NYT Crossword", "{d:%d %B %Y}", "Game {n}", ""])
def test_a_column_headed_game_need_not_name_one(cell):
    assert times(long("{d},{name},{s}," + cell, "date,player,time,game"), game_assumed=True) == LEAGUE


def test_a_part_of_a_games_name_is_that_game_once_it_is_chosen():
    text = "date,player,game,level,time\n2026-03-13,Ada,Sudoku,,1:50\n2026-03-13,Ada,Mini,,0:42\n"
    text += "2026-03-13,Ada,Pips,Easy,0:30\n2026-03-13,Ada,Pips,Hard,5:00\n"
    for game, seconds in (("mini-sudoku", 110), ("mini", 42), ("pips-hard", 300)):
        assert times(text, game=GAMES[game]) == [(date(2026, 3, 13), "Ada", seconds)]


def test_a_column_may_be_headed_by_a_part_of_the_games_name():
    text = "date,player,Sudoku,Queens\n2026-03-13,Ada,1:50,0:56"
    assert times(text, game=GAMES["mini-sudoku"]) == [(date(2026, 3, 13), "Ada", 110)]


@pytest.mark.parametrize("game", ["queens", "wend"])
def test_a_key_for_another_games_time_is_no_player(game):
    with pytest.raises(UserError, match="not for the Mini"):
        read(json.dumps({"Ada": [{f"{game}_num": 7, "date": "2026-03-13", f"{game}_time": "0:24"}]}))


def test_dates_follow_the_calendar_of_the_game():
    text = "date,player,time\n3/9/2014,Ada,12:05"
    assert times(text) == [(date(2014, 9, 3), "Ada", 725)]
    with pytest.raises(UserError, match="either way"):
        read(text, game=GAMES["daily"])
    assert times(text.replace("3/9", "Sun 3/9"), game=GAMES["daily"]) == [(date(2014, 3, 9), "Ada", 725)]
    assert times(text.replace("3/9/2014", "40000"), game=GAMES["daily"]) == [(date(2009, 7, 6), "Ada", 725)]
    assert times(text.replace("3/9/2014", "3/9/2024"), game=GAMES["queens"]) == [(date(2024, 9, 3), "Ada", 725)]


@pytest.mark.parametrize("names", [("Ada", "bo", "Zoë"), ("Tango", "Bo Chen", "zoë")])
def test_a_key_among_players_is_a_player_however_it_is_written(names):
    by_day = {str(day): {name: s for name, s in zip(names, row, strict=True) if s} for day, row in WIDE.items()}
    wanted = sorted((day, names[PLAYERS.index(name)], s) for day, name, s in LEAGUE)
    for document in (logs(names), by_day, {name: {"history": log} for name, log in logs(names).items()}):
        assert times(json.dumps(document)) == wanted
