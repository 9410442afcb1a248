import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.difficulty.estimate import Distribution, Estimate, divergence_from_uniform
from models.difficulty.references import why_unjudgeable
from models.difficulty.weights import expand_layers, expand_rows, shrink


def test_the_papers_formulas_with_its_prior_b3():
    estimate = Estimate(i=39_600, n=1_650_000, alpha=39_600, beta=1_650_000)
    assert estimate.ml == 39_601 / 1_650_001
    assert estimate.map == 79_199 / 3_339_598


def test_the_papers_worked_example():
    """8,258 words hold 13.0 bits, so a clue that leaves 10.27 gives the rest."""
    weights = np.zeros(8258, np.float32)
    weights[: round(2**10.27)] = 1
    assert divergence_from_uniform(weights) == pytest.approx(2.73, abs=0.02)


WORDS = st.lists(st.tuples(st.floats(1e-9, 1), st.integers(0, 50), st.sampled_from(b"AB")), min_size=1, max_size=20)


@given(WORDS, st.floats(1e-6, 1), st.floats(0.5, 500), st.floats(1e-9, 1))
def test_map_estimates_sum_to_one_however_the_distribution_is_narrowed(words, outside, strength, unlisted):
    prior, counts, letters = np.array(words, np.float32).T
    whole = Distribution(np.arange(len(words)), prior, counts, outside, strength)
    named = whole.with_unlisted(len(words), unlisted)
    narrowed = named.given(letters.astype(np.uint8), "A")
    for distribution in (whole, named, narrowed, narrowed.complete()):
        estimates = [distribution.estimate(row) for row in distribution.rows]
        assert sum(each.map for each in estimates) + distribution.outside == pytest.approx(1, abs=1e-4)
        assert [each.map for each in estimates] == pytest.approx(distribution.probabilities, rel=1e-3, abs=1e-9)
        assert sum(each.i for each in estimates) == distribution.n
        assert 0 <= divergence_from_uniform(distribution.probabilities) <= math.log2(len(estimates)) + 1e-4
    assert narrowed.n == counts[letters == ord("A")].sum()


@pytest.mark.parametrize(
    "clue", ["See 4-Down", "See 17 Across", "With 12- and 14-Across", "Like 5-down", "See 4d", "-", "🍕", "See note"]
)
def test_clues_that_cannot_be_judged(clue):
    assert why_unjudgeable(clue)


@pytest.mark.parametrize(
    "clue", ["See", "See red", "With", "With 5-Down, a Greek island", "4 down, in golf", "Blank", "2 + 2", "See 20/20"]
)
def test_clues_that_can(clue):
    assert not why_unjudgeable(clue)


def test_four_bit_tables_keep_their_directions():
    table = np.random.default_rng(0).normal(size=(50, 256)).astype(np.float32)
    small = shrink({"pieces": table, "memories": 0 * table, "other": table})
    back = expand_layers(small) | {name: expand_rows(small, name, np.arange(50)) for name in ("pieces", "memories")}
    assert np.linalg.norm(back["pieces"] - table) < 0.11 * np.linalg.norm(table)
    assert not back["memories"].any()
    assert back["other"] == pytest.approx(table, abs=0.002)


@pytest.mark.parametrize("length", [1, 3, 8, 9, 17, 40])
@pytest.mark.parametrize("listed", [True, False])
def test_merging_words_keeps_the_answers_estimate_given_any_of_its_letters(length, listed):
    chance = np.random.default_rng(length)
    words = chance.permutation(np.unique(chance.integers(65, 69, (500, length), np.uint8), axis=0))
    answer, letters = words[-1].tobytes().decode(), (words if listed else words[:-1]).T
    count, row = letters.shape[1], len(words) - 1
    prior, counts = chance.random(count, np.float32), chance.integers(0, 3, count).astype(np.float32)
    whole = Distribution(np.arange(count), prior, counts, 0.3, 50.0)
    whole = whole if listed else whole.with_unlisted(row, 0.1)
    merged = whole.merged(letters, answer)
    assert len(merged.rows) <= 2**length
    for place in chance.permutation(length):
        assert vars(merged.estimate(row)) == pytest.approx(vars(whole.estimate(row)), rel=1e-5)
        whole, merged = (each.given(letters[place], answer[place]) for each in (whole, merged))
    assert merged.rows.tolist() == [row]
