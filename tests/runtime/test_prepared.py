import os
import subprocess
import sys

import pytest

from models.api import ModelError
from models.runtime.graph import Graph
from models.runtime.prepared import Prepared, run_program, version_of


def test_a_folder_is_made_once_and_again_if_it_is_damaged(tmp_path):
    made = []
    prepared = Prepared(tmp_path / "0", lambda folder: made.append((folder / "file").write_text("whole")))
    assert not prepared.is_whole()
    assert prepared.get() == prepared.get()
    assert (len(made), prepared.is_whole()) == (1, True)

    (prepared.folder / "file").write_text("whale")
    with pytest.raises(ModelError, match=r"It is missing or damaged.*fiveby setup"):
        prepared.require_whole("It")
    prepared.make_afresh()
    assert prepared.is_whole()


def test_a_failed_conversion_names_its_cause_and_leaves_nothing(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    prepared = Prepared(tmp_path / "out" / "0", lambda folder: run_program("models.clues.convert", tmp_path, folder))
    with pytest.raises(ModelError, match="is not a Flan-T5"):
        prepared.get()
    assert [path for path in prepared.folder.parent.iterdir() if path.is_dir()] == []


def test_only_the_latest_versions_are_kept(tmp_path):
    for age, name in enumerate("edcba"):
        os.utime(Prepared(tmp_path / name, lambda _: None).get(), (age, age))
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_dir()) == ["a", "b", "c"]


def test_a_version_follows_a_files_contents_and_not_its_place(tmp_path):
    one, same, other = (tmp_path / name for name in "abc")
    for path, text in ((one, "x"), (same, "x"), (other, "y")):
        path.write_text(text)
    assert version_of(one, 1) == version_of(same, 1)
    assert len({version_of(one, 1), version_of(other, 1), version_of(one, 2)}) == 3


def test_a_damaged_graph_asks_for_setup(tmp_path):
    (path := tmp_path / "graph.onnx").write_bytes(b"not a graph")
    with pytest.raises(ModelError, match="fiveby setup"):
        Graph(path)


def test_onnxruntimes_telemetry_is_off_before_it_can_load():
    program = "import os, sys, models.runtime; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "1 False\n"


def test_judging_and_writing_import_nothing_that_is_slow_to_load(workspace):
    program = """
import sys
from pathlib import Path
from models.api import Workspace, clues, difficulty, ignore_progress
from models.worker import answer
workspace = Workspace(*map(Path, sys.argv[1:]))
assert answer(difficulty.JudgeClue("Crimson dog", "red pug"), workspace, ignore_progress).judgement.thorough
request = clues.WriteClues(("computed",), 1, sources=frozenset({clues.Source.MODEL}))
assert answer(request, workspace, ignore_progress)[0].clues
print(*{"torch", "onnx", "scipy", "wordfreq", "lemminflect"} & set(sys.modules))
"""
    command = [sys.executable, "-c", program, workspace.home, workspace.cache]
    assert subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split() == []


@pytest.mark.parametrize("command", ["difficulty", "clue"])
def test_the_command_line_loads_nothing_of_the_league_to_ask_about_a_clue(command):
    program = f"import sys; from bot.cli.main import build; build({command!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True, check=True).stdout
    assert {"numpy", "discord", "bot.history", "bot.services.app"}.isdisjoint(loaded.split())
