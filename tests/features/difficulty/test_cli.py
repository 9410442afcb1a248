import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from typer.testing import CliRunner

from bot.cli.main import build
from bot.errors import UserError
from models.api import ModelError
from tests.lexicon import puzzle_samples as samples

NUMBERS = ("map", "ml", "i", "n", "alpha", "beta", "structure_bits", "clue_bits", "surprisal_bits", "hardness")


@pytest.fixture
def fiveby(workspace, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FIVEBY_HOME", str(workspace.home))
    monkeypatch.setenv("FIVEBY_CACHE", str(workspace.cache))
    return lambda *args: CliRunner().invoke(build(), args, catch_exceptions=False).stdout


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def test_one_clue_with_a_chart(fiveby, tmp_path):
    text = fiveby("difficulty", "Wild", "feral", "--pattern", "F????", "--chart", "wild.png")
    assert text.startswith("About a ")
    assert "Wild (5) → FERAL, knowing F????" in text
    assert (tmp_path / "wild.png").read_bytes().startswith(b"\x89PNG")


def test_every_row_of_a_table_gets_its_line_in_order(fiveby, tmp_path):
    rows = [
        "clue\tanswer\tpattern",
        '"Hi" or "hey"\tword\t????',
        "See 1-Down\tICE\t???",
        "Cold\t\t",
        "Hot drink\ttea\tT??",
    ]
    (tmp_path / "clues.tsv").write_text("\n".join(rows))
    judged = objects(fiveby("difficulty", "--file", "clues.tsv", "--json"))
    assert [(line["answer"], line["judged"]) for line in judged] == [
        ("WORD", True),
        ("ICE", False),
        ("", False),
        ("TEA", True),
    ]
    assert all(isinstance(line[key], int | float) for line in judged for key in NUMBERS)
    solved = objects(fiveby("solve", "--file", "clues.tsv", "--json"))
    assert [len(line["candidates"]) for line in solved] == [10, 0, 0, 10]
    assert solved[3]["candidates"][0]["answer"] == "TEA"


def test_each_puzzle_of_a_table_is_rated_with_its_crossings(fiveby, tmp_path):
    table = "puzzle\tnumber\tdirection\tanswer\tclue\n" + samples.as_table("b") + "a\t1\tacross\tICE\t-\n"
    (tmp_path / "puzzles.tsv").write_text(table, encoding="utf-8")
    rated, unrated = objects(fiveby("rate", "puzzles.tsv", "--json"))
    assert (rated["puzzle"], rated["level"], unrated["puzzle"], unrated["judged"]) == ("b", "easy", "a", False)
    assert rated["crossing_bits"] < rated["independent_bits"]


def test_the_corpus_is_fetched_added_to_and_described(fiveby, tmp_path):
    table = "pubid\tyear\tanswer\tclue\nnyt\t1999\tFERAL\tWild\nlat\t1999\tFERAL\tWild\nlat\t1999\tXXX\t\n"
    (tmp_path / "xd-clues.zip").write_bytes(samples.zipped(**{"xd/clues.tsv": table}))
    (tmp_path / "sample.puz").write_bytes(samples.as_puz())
    assert "is empty" in fiveby("corpus", "status")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        fetched = fiveby("corpus", "fetch", "--url", f"http://127.0.0.1:{server.server_port}/xd-clues.zip")
    assert fetched.startswith("Added 2 clues. Skipped for want of a usable clue or answer: 1.")
    [added] = objects(fiveby("corpus", "add", "xd-clues.zip", "sample.puz", "--json"))
    assert (added["added"], added["repeated"], added["status"]["clues"]) == (8, 2, 10)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["difficulty", "Wild"], "Give a clue and its answer"),
        (["solve", "Wild", "5", "--file", "x.tsv"], "--file alone"),
        (["rate", "absent.puz"], "absent.puz cannot be read"),
        (["corpus", "add", "absent"], "no file or folder absent"),
    ],
)
def test_bad_input_is_explained(fiveby, args, cause):
    with pytest.raises((UserError, ModelError), match=cause):
        fiveby(*args)


def test_without_the_clue_models_nothing_asks_for_them(fiveby, monkeypatch, tmp_path):
    monkeypatch.setenv("FIVEBY_CLUE_MODELS", "false")
    assert "Clue writer" not in fiveby("setup")
    monkeypatch.setenv("FIVEBY_CACHE", str(tmp_path / "empty"))
    assert "from the clue bank" in fiveby("clue", "towel")
    for command in (("difficulty", "Wild", "feral"), ("clue", "towel", "--source", "model")):
        with pytest.raises(ModelError, match="FIVEBY_CLUE_MODELS=false"):
            fiveby(*command)
