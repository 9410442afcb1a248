"""The league from the command line."""

import json
import sys
from pathlib import Path

import pytest

from bot.cli.main import main

CASES = Path(__file__).parents[1] / "cases/imports"


def rows(export):
    return sorted(line.split(",")[:3] for line in export.splitlines()[1:])


def test_an_empty_league_answers_and_stays_unstored(fiveby):
    assert fiveby("export", "--server", 5) == "date,player,seconds,discord_id,late,game,score,mark\n"
    assert "No times yet" in fiveby("leaderboard") + fiveby("ratings")
    assert json.loads(fiveby("status", "--json"))["server_id"] == "0"
    for command in ("refit", "report", "recap", "records", "puzzles"):
        assert "no times" in fiveby(command, status=1)


def test_import_is_all_or_nothing_repeatable_and_undoable(fiveby):
    sheet = CASES / "wide-underscores.xlsx"
    assert "refuse-day-or-month.csv" in fiveby("import", sheet, CASES / "refuse-day-or-month.csv", status=1)
    assert "missing.csv" in fiveby("import", "missing.csv", status=1)
    assert "to add" in fiveby("import", sheet, "--dry-run")
    assert rows(fiveby("export")) == []

    fiveby("import", sheet)
    assert json.loads(fiveby("import", sheet, "--json"))["added"] == 0
    assert rows(fiveby("export")) == rows((CASES / "expected.csv").read_text())
    fiveby("import", "--undo")
    assert rows(fiveby("export")) == []


def test_with_several_leagues_one_must_be_picked(fiveby):
    for server in (11, 22):
        fiveby("import", CASES / "expected.csv", "--server", server)
    assert "`--server`: 11, 22" in fiveby("export", status=1)


def test_the_twins_of_the_slash_commands(fiveby, tmp_path):
    (file := tmp_path / "a.csv").write_text("date,ann,ben,benjamin\n2026-03-02,30,50,\n2026-03-03,31,,52\n")
    fiveby("import", file)
    fiveby("admin", "link", "benjamin", "ben")
    fiveby("admin", "set", "ben", "0:20", "--date", "2026-03-03")
    board = [json.loads(line) for line in fiveby("leaderboard", "--date", "2026-03-03", "--json").splitlines()]
    assert [(row["rank"], row["player"], row["seconds"]) for row in board] == [(1, "ben", 20), (2, "ann", 31)]
    assert [json.loads(line)["games"] for line in fiveby("ratings", "--json").splitlines()] == [2, 2]
    assert "Daily report · Tue 3 Mar 2026" in fiveby("report", "--chart", tmp_path / "report.png")
    assert (tmp_path / "report.png").stat().st_size
    assert json.loads(fiveby("stats", "ANN", "--json"))["best"] == {"seconds": 30, "puzzle": "2026-03-02"}
    assert json.loads(fiveby("recap", "--period", "month", "--json"))["first"] == "2026-03-01"
    held = json.loads(fiveby("records", "--json"))
    assert held["fastest"][0] == {"player": "ben", "seconds": 20, "puzzle": "2026-03-03"}
    assert [held["closest"][0][key] for key in ("winners", "runners_up", "margin")] == [["ben"], ["ann"], 11]
    assert "ann 1 – 1 ben" in fiveby("versus", "ann", "ben")

    switched = fiveby("admin", "options", "--no-recaps", "--reminder-time", "5pm", "--no-winner-role")
    assert "recaps are off" in switched
    assert "reminder is on, at 17:00" in switched
    fiveby("admin", "exclude", "ann")
    fiveby("admin", "remove", "ann", "--date", "2026-03-02")
    assert "corrected 0:52 to 0:20" in fiveby("admin", "log")
    assert json.loads(fiveby("privacy", "export", "ben"))["imported_as"] == ["ben", "benjamin"]
    backup = fiveby("backup").strip()
    assert "2 results" in fiveby("privacy", "forget", "ben")
    fiveby("admin", "remove", "ann", "--date", "2026-03-03")
    fiveby("restore", backup)
    assert rows(fiveby("export")) == [["2026-03-03", "ann", "31"]]


def test_doctor_names_what_is_missing_and_the_fix(fiveby, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FIVEBY_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr(sys, "argv", ["fiveby", "doctor"])
    with pytest.raises(SystemExit, match="1"):
        main()
    assert "MISSING Stan model: Not compiled. Run `fiveby setup`." in capsys.readouterr().out


def test_the_year_and_the_ratings_save_their_pictures(fiveby, tmp_path):
    history, picture = tmp_path / "times.csv", tmp_path / "picture.png"
    history.write_text("date,player,seconds\n2024-03-04,Ada,30\n2024-03-04,Bo,45\n2025-01-06,Bo,40\n")
    fiveby("import", history)
    for arguments, expected in ((["year", "--year", 2024], "2 games · 2 players"), (["ratings"], "Bo")):
        assert expected in fiveby(*arguments, "--chart", picture)
        assert picture.read_bytes().startswith(b"\x89PNG")
        picture.unlink()
    assert "Ada has no Mini times in 2025. Try 2024." in fiveby("year", "Ada", "--year", 2025, status=1)


def test_games_on_the_command_line(fiveby, tmp_path):
    (file := tmp_path / "a.csv").write_bytes("date,Søren,ben\n2026-03-02,0:03,0:50\n".encode("cp1252"))
    assert "Not followed" in fiveby("import", file, "--game", "zip", "--encoding", "cp1252")
    fiveby("import", file, "--encoding", "cp1252")
    fiveby("admin", "games", "--game", "zip", "--main")
    listed = [json.loads(line) for line in fiveby("admin", "games", "--json").splitlines()]
    assert [(game["game"], game["main"]) for game in listed if game["followed"]] == [("mini", False), ("zip", True)]

    def leader(*options):
        first = json.loads(fiveby("leaderboard", "--date", "2026-03-02", "--json", *options).splitlines()[0])
        return first["game"], first["player"]

    assert [leader(), leader("--game", "mini")] == [("zip", "Søren"), ("mini", "ben")]
    assert leader("--game", "all")[0] == "all"
    fiveby("admin", "remove", "ben", "--date", "2026-03-02", "--game", "mini")
    fiveby("admin", "restore", "ben")
    fiveby("admin", "link", "ben", "Søren")
    assert "2 results back" in fiveby("admin", "unlink", "ben")
    assert "Mini · Mon 2 Mar 2026" in fiveby("report")

    (file := tmp_path / "all.csv").write_text(export := fiveby("export"), encoding="utf-8")
    fiveby("import", file, "--server", 9)
    assert sorted(fiveby("export", "--server", 9).splitlines()) == sorted(export.splitlines())
    assert len(rows(export)) == 3
