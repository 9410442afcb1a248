import datetime
from dataclasses import replace

import numpy as np
import pytest

from models.difficulty import weights
from models.difficulty.hardness import Scales
from models.difficulty.solver import load
from models.difficulty.training.scaling import fit_wording
from models.difficulty.wording import BUCKETS, wording_buckets
from models.lexicon import checked_arrays
from models.lexicon.clues import CluedAnswer, ClueSet

MONDAY, FRIDAY = datetime.date(2010, 12, 6), datetime.date(2010, 12, 10)
OLD_MIXER_SHAPES = {"trait_weights": 9, "reweigh.0.weight": (48, 38), "remainder.0.weight": (48, 11)}
FORMAT_1_SHAPES = {
    "wording": 1 << 18,
    "clue": 14,
    "outline": (25, 2),
    "puzzle_wording": 1 << 18,
    "puzzle": (12, 5),
    "mini": 10,
}


def test_a_word_can_be_early_for_one_answer_and_late_for_another():
    early, late = [("Frozen", "ICE"), ("Rocks", "ORE")], [("Rocks", "ICE"), ("Frozen", "ORE")]
    puzzles = [
        ClueSet("", [CluedAnswer("", *pair) for pair in pairs * 20], date)
        for pairs, date in ((early, MONDAY), (late, FRIDAY))
    ]
    wording = fit_wording(puzzles)
    for pairs, sign in ((early, -1), (late, 1)):
        for clue, answer in pairs:
            assert sign * wording[wording_buckets(f"{clue}, at times", f"{answer}S")].sum() > 0.5


def test_scales_are_stored_to_within_half_a_step():
    chance = np.random.default_rng(0)
    scales = Scales(chance.uniform(-1.27, 1.27, BUCKETS), *chance.normal(size=(5, 3)))
    stored = Scales.from_arrays(checked_arrays.loads(checked_arrays.dumps(scales.as_arrays())))
    assert np.abs(stored.wording - scales.wording).max() < 0.00501
    assert stored.grid.tolist() == scales.grid.tolist()


def test_weights_of_format_1_give_the_ratings_that_they_gave(workspace):
    shipped = weights.read(weights.SHIPPED)
    made_up = {
        name: np.sin(np.arange(np.prod(shape)) + at).reshape(shape) / 5
        for at, (name, shape) in enumerate(FORMAT_1_SHAPES.items())
    }
    old_mixer = shipped.mixer | {name: np.zeros(shape, np.float32) for name, shape in OLD_MIXER_SHAPES.items()}
    first = replace(shipped, mixer=old_mixer, scales=made_up, format=1)
    weights.write(weights.local_path(workspace), first)

    scales, features = load(workspace).scales, np.cos(np.arange(28)).reshape(2, 14)
    entries = [
        CluedAnswer("", "Frozen water", "ICE"),
        CluedAnswer("", "One that keeps the garage in business?", "LEMON"),
    ]
    assert scales.wording[wording_buckets("Frozen water", "ICE")].sum() == pytest.approx(-0.13081546)
    assert scales.clue_hardness(features[0]) == pytest.approx(5.9137049)
    assert scales.puzzle_hardness(ClueSet("", entries), features) == pytest.approx(2.9218872)
    assert scales.time_factor(ClueSet("", entries), features) == pytest.approx(0.95882035)
