import csv
import json
import os
import subprocess
import sys

import pytest

from bot.history import Row, write_history
from tests.skill.leagues import league

NAMES = ["Ada", "=1+1", 'Bo, "the" 2nd', "Ada"]


@pytest.fixture
def fiveby(tmp_path):
    with (tmp_path / "times.csv").open("w", newline="") as out:
        write_history(
            (Row(day, NAMES[m], seconds or None, 10**17 + m, False, "mini") for m, day, seconds in league(4, 40)), out
        )

    def run(*arguments):
        command = [sys.executable, "-c", "from bot.cli.main import main; main()", "backtest", *arguments]
        environment = os.environ | {"FIVEBY_HOME": str(tmp_path / "home")}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def test_it_scores_the_methods_writes_safe_predictions_and_stores_nothing(fiveby, tmp_path):
    done = fiveby("times.csv", "--predictions", "out.csv")
    assert all(method in done.stdout for method in ("fiveby", "TrueSkill", "Elo", "Average time", "90% interval"))
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert list(rows[0]) == ["date", "player_a", "player_b", "p_a_faster"]
    players = {row[side] for row in rows for side in ("player_a", "player_b")}
    assert players == {f"Ada ({10**17})", f"Ada ({10**17 + 3})", "'=1+1", 'Bo, "the" 2nd'}
    assert not list((tmp_path / "home").glob("*"))


def test_a_history_too_short_to_score_says_so(fiveby, tmp_path):
    (tmp_path / "short.csv").write_text("date,player,seconds\n2025-03-04,Ada,40\n2025-03-04,Bo,50\n")
    nothing = {"game": "mini", "pairs": 0, "coverage": None, "scores": []}
    assert json.loads(fiveby("short.csv", "--json").stdout) == nothing
    assert "Nothing to score" in fiveby("short.csv").stdout


@pytest.mark.parametrize(("out", "reason"), [("times.csv", "overwrite"), ("nowhere/out.csv", "no folder")])
def test_a_bad_place_for_predictions_is_refused_before_the_work(out, reason, fiveby):
    done = fiveby("times.csv", "--predictions", out)
    assert (done.returncode, done.stdout) == (1, "")
    assert reason in done.stderr
