"""The shipped weights' verdicts, on clues that are in none of their training files."""

from dataclasses import replace
from itertools import pairwise
from statistics import mean

import numpy as np
import pytest

from models.api.clues import Level
from models.bank import files as bank
from models.difficulty import weights
from models.difficulty.solver import load
from models.difficulty.training import written
from models.lexicon.clues import Clue
from models.lexicon.corpus import Corpus
from models.lexicon.documents import Documents, clue_terms


@pytest.mark.parametrize(
    ("clue", "right", "wrong"),
    [
        ("Capital of Australia", "CANBERRA", "SYDNEY"),
        ("Capital of Finland", "HELSINKI", "OSLO"),
        ("Capital of Illinois", "SPRINGFIELD", "CHICAGO"),
    ],
)
def test_a_near_miss_is_doubted_and_the_word_that_is_meant_is_named(solver, clue, right, wrong):
    believed, doubted = solver.judge([(clue, right), (clue, wrong)], thorough=True)
    assert (believed.plausible, believed.meant, believed.level) == (True, "", "easy")
    assert (doubted.plausible, doubted.meant) == (False, right)


def test_every_right_answer_of_an_open_clue_is_believed(solver):
    found = solver.judge([("Wild", answer) for answer in ("FERAL", "SAVAGE", "UNTAMED")], thorough=True)
    assert all(each.plausible for each in found)


def test_misdirection_is_not_easy_with_or_without_a_question_mark(solver):
    for each in solver.judge([("Flower in London", "THAMES"), ("Flower in London?", "THAMES")], thorough=True):
        assert (each.plausible, each.level != "easy") == (True, True)


def test_the_banks_hard_clues_are_found_and_still_rated_harder_than_its_easy_ones(solver):
    entries = [bank.shipped()[answer] for answer in ("APES", "COLLAR", "HORSES", "TOTALS")]
    easy, hard = (
        solver.judge([(entry.clues[level], entry.answer) for entry in entries], thorough=True)
        for level in (Level.EASY, Level.HARD)
    )
    assert all(each.i and each.plausible for each in easy + hard)
    assert mean(each.hardness for each in easy) < 2.5 < mean(each.hardness for each in hard)


def test_a_clue_that_the_corpus_has_is_solved_and_is_no_easier_for_it(workspace):
    pair = ("Paper follower, sometimes", "TIGER")
    [before] = load(workspace).judge([pair])
    Corpus(workspace.home).add(Clue(pair[1], pair[0], issue=str(year)) for year in range(3))
    [after] = load(workspace).judge([pair])
    assert after.map > 0.4 > before.map
    assert after.hardness == pytest.approx(before.hardness, abs=0.05)


def test_an_unseen_clue_matches_the_other_documents_alone():
    clues = [(0, "Hot drink"), (1, "Hot drink in a mug"), (2, "Cold drink")]
    index = Documents.index((answer, clue_terms(clue), 1) for answer, clue in clues)
    seen, unseen = (index.match(clue_terms("hot drink"), 3, unseen=unseen) for unseen in (False, True))
    assert (seen.holding.tolist(), unseen.holding.tolist()) == ([1, 1, 0], [0, 1, 0])
    assert not any(each[0] for each in vars(unseen).values())
    assert list(index.of_answers({2: 7})) == [(7, clue_terms("Cold drink"), 1)]


def test_long_and_modern_answers_are_known(solver):
    clues = {"Sandbox game where you dig up blocks": "Minecraft", "Pop singer of the Eras concerts": "Taylor Swift"}
    for each in solver.judge(list(clues.items()), thorough=True):
        assert (each.rank, each.level, each.plausible) == (1, "easy", True)
    assert each.spelling == "taylor swift"


def test_a_number_is_judged_as_its_word_unless_the_pattern_says_otherwise(solver):
    spelled, kept = solver.judge([("Sides on a square", "4")] * 2, ["", "?"])
    assert (spelled.answer, bool(spelled.answer_note), kept.answer, kept.answer_note) == ("FOUR", True, "4", "")


def test_each_crossing_letter_raises_the_chance_until_it_is_certain(solver):
    review = solver.review("Wild", "feral", "F????", thorough=False)
    assert [each.letters for each in review.crossings] == [1, 2, 3, 4, 5]
    first, *_, last = review.crossings
    assert (first.chance, first.chance_without_clue) == (review.judgement.map, 1 / review.judgement.fitting)
    assert (last.chance, last.chance_without_clue) == (1, 1)
    assert all(fewer.chance <= more.chance for fewer, more in pairwise(review.crossings))
    with_one_more = solver.judge([("Wild", "feral")] * 4, ["FE???", "F?R??", "F??A?", "F???L"])
    assert review.crossings[1].chance == pytest.approx(mean(each.map for each in with_one_more), rel=1e-3)


def test_weights_of_format_3_keep_their_thorough_reading(workspace):
    shipped = weights.read(weights.SHIPPED)
    kept = {name: shipped.rereading[name] for name in ("base", "quick")}
    fitted = {"rescoring": np.zeros(15, np.float32), "thorough": np.eye(12)[0], "scale": -np.eye(14)[0]}
    weights.write(weights.local_path(workspace), replace(shipped, format=3, rereading=kept | fitted))
    found = load(workspace).review("Hot drink", "ICE").judgement
    assert (found.thorough, found.plausible, found.hardness) == (True, True, pytest.approx(1.452, abs=1e-3))


@pytest.mark.parametrize("name", ["everyday", "near_misses", "open_clues", "sly"])
def test_the_written_clues_are_well_formed(name):
    for right, clue, wrong in written.read(name):
        assert clue
        assert right
        assert all(answer.isalnum() for answer in right + wrong)
        assert not set(right) & set(wrong)
