import datetime
import math
import random
from dataclasses import replace

import numpy as np
import pytest

from models.api import ModelError, ignore_progress
from models.api.difficulty import Train
from models.bank import files as bank
from models.bank.entries import parse_entries
from models.difficulty import glossary, weights
from models.difficulty.glossary import Glossary
from models.difficulty.hardness import Scales
from models.difficulty.jobs import handle
from models.difficulty.pieces import locate_encoder
from models.difficulty.solver import load
from models.difficulty.training import examples, lessons, reader_stage, written
from models.difficulty.training.network_stage import stored_network
from models.difficulty.training.scaling import day_effects
from models.difficulty.vocabulary import Vocabulary
from models.difficulty.wording import wording_buckets

# The hints have nothing to do with their answers, so only training can link them.
HINTS = {"CAT": "marble", "DOG": "violin", "OWL": "ticket", "EEL": "ladder", "ANT": "candle", "HEN": "rocket"}
BANK = ["cat | 4 | Purring pet | Mouser | Lap warmer", "Zqy | 3 | Our mascot | Team gnome | Lucky charm"]
MONDAY = datetime.date(2010, 12, 6)


def write_puzzles(path, days):
    """Clues are "plain" early in the week and "devious" late in it."""
    chance, rows = random.Random(0), ["date\tanswer\tclue"]
    for day in range(days):
        date = MONDAY + datetime.timedelta(day)
        for answer in chance.choices(list(HINTS), k=32):
            tone = "plain" if chance.random() > date.weekday() / 5 else "devious"
            rows.append(f"{date}\t{answer}\t{tone} {HINTS[answer]} {chance.randrange(20)}")
    path.write_text("\n".join(rows))
    return path


def with_yaks_in_2009(path):
    path.write_text(path.read_text() + "".join(f"\n2009-12-11\tYAK\tshaggy {n}" for n in range(32)))
    return path


@pytest.fixture
def workspace(workspace, tmp_path, tiny, monkeypatch):
    """With a cache of its own, for the checkpoints, a tiny language model and a bank of two words."""
    small_bank = {entry.answer: entry for entry in parse_entries(BANK, "words.txt")}
    monkeypatch.setattr(bank, "shipped", lambda: small_bank)
    monkeypatch.setattr(glossary, "_FAMILIAR_LENGTHS", [3])
    monkeypatch.setattr(reader_stage, "_CLUES_OF_EACH_KIND", 40)
    for count in ("_MINIS", "_DAILIES"):
        monkeypatch.setattr(lessons, count, 40)
    # Clues of the puzzles' own made-up kind stand in for the written ones, whose answers have many lengths.
    monkeypatch.setattr(
        written,
        "read",
        lambda name: [([answer], f"plain {hint}", []) for answer, hint in HINTS.items()] if name != "sly" else [],
    )
    for name in (Glossary(workspace).folder.name, "converted", "frequencies"):
        (tmp_path / name).symlink_to(workspace.cache / name)
    return replace(workspace, cache=tmp_path, encoder_model=str(locate_encoder(workspace)), base_model=str(tiny[0]))


def test_training_resumes_learns_and_takes_the_shipped_weights_place(workspace, tmp_path):
    path = with_yaks_in_2009(write_puzzles(tmp_path / "puzzles.tsv", 40))
    request, tasks = Train([path], [], without_years=(2009,)), set()

    def interrupt(progress):
        if progress.task == "Teaching the deep reading":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        handle(request, workspace, interrupt)
    assert weights.locate(workspace) == weights.SHIPPED
    trained = handle(request, workspace, lambda progress: tasks.add(progress.task))
    assert {"Teaching the bag reading", "Teaching the deep reading"} & tasks == {"Teaching the deep reading"}
    assert trained.path == weights.locate(workspace) != weights.SHIPPED

    solver = load(workspace)
    solutions = solver.solve([(f"plain {hint} 77", "???") for hint in HINTS.values()])
    assert [solution.candidates[0].answer for solution in solutions] == list(HINTS)
    plain, devious = solver.judge([("plain marble 77", "CAT"), ("devious marble 77", "CAT")])
    assert plain.hardness + 2 < devious.hardness
    right, wrong = (solver.review("plain marble 77", answer).judgement for answer in ("CAT", "DOG"))
    assert (right.thorough, right.plausible, wrong.plausible) == (True, True, False)
    assert solver.review("Team gnome", "ZQY").judgement.i == 1
    assert not solver.scales.wording[wording_buckets("shaggy", "YAK")].any()

    before, [newcomer] = weights.read(trained.path), parse_entries(["Xuv | 3 | Our boat | Team raft | Wet ride"], "new")
    bank.shipped()[newcomer.answer] = newcomer
    after = weights.read(handle(replace(request, further=True, effort=0.1), workspace, ignore_progress).path)
    remembered = Vocabulary.from_arrays(after.vocabulary, 0).spellings[: len(after.network["memories"])]
    assert len(remembered) == len(before.network["memories"]) + 1
    assert "xuv" in remembered
    np.testing.assert_equal((after.mixer, after.reader), (before.mixer, before.reader))
    assert load(workspace).solve([("plain marble 77", "???")])[0].candidates[0].answer == "CAT"


def test_training_further_on_other_puzzles_is_refused(workspace, tmp_path):
    request = Train([write_puzzles(tmp_path / "puzzles.tsv", 40)], [], further=True)
    with pytest.raises(ModelError, match="no second reader for this language model"):
        handle(request, workspace, ignore_progress)
    other = Vocabulary(["cat"], np.ones((1, 4), np.float32), 1)
    with pytest.raises(ModelError, match="give the files and years"):
        stored_network(weights.read(weights.SHIPPED), other, encoder=None)


def test_a_year_that_is_left_out_can_teach_the_scales_and_nothing_else(workspace, tmp_path):
    path = with_yaks_in_2009(write_puzzles(tmp_path / "puzzles.tsv", 40))
    request = Train([path], [], without_years=(2009,), effort=0.01, all_year_scales=True)
    stored = weights.read(handle(request, workspace, ignore_progress).path)
    assert Scales.from_arrays(stored.scales).wording[wording_buckets("shaggy", "YAK")].sum() > 0
    assert set(Vocabulary.from_arrays(stored.vocabulary, 0).rows_by_length[3]) == {*HINTS, "ZQY"}


def test_the_latest_puzzles_are_held_out_and_named_years_are_left_out(tmp_path):
    taught, held_out = examples.split([write_puzzles(tmp_path / "puzzles.tsv", 60)], (2010,), ignore_progress)
    assert (len(taught), len(held_out)) == (22, 12)
    assert datetime.date(2011, 1, 1) == taught[0].date < taught[-1].date < held_out[0].date


def test_with_many_puzzles_every_eighth_is_held_out_so_that_the_latest_are_taught_too(tmp_path):
    taught, held_out = examples.split([write_puzzles(tmp_path / "puzzles.tsv", 100)], (), ignore_progress)
    assert [(puzzle.date - MONDAY).days for puzzle in held_out] == list(range(11, 100, 8))
    assert sorted(puzzle.date for puzzle in taught + held_out) == [MONDAY + datetime.timedelta(n) for n in range(100)]


def test_too_few_puzzles_are_refused(workspace, tmp_path):
    with pytest.raises(ModelError, match="at least 24 full-size puzzles"):
        handle(Train([write_puzzles(tmp_path / "puzzles.tsv", 10)], []), workspace, ignore_progress)


def test_a_days_effect_does_not_depend_on_who_played(tmp_path):
    rows = ["2024-01-01,a,10", "2024-01-01,b,40", "2024-01-02,b,80", "2024-01-02,a,dnf", "2024-01-03,a,10"]
    (tmp_path / "times.csv").write_text("\n".join(["date,player,seconds", *rows]))
    first, second, third = day_effects([tmp_path / "times.csv"], fewest=1).values()
    assert (second - first, third - first) == pytest.approx((math.log(2), 0), abs=1e-3)
