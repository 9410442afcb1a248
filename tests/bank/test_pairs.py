"""The form of the linked pairs, and how a clue comes to name a place."""

import pytest

from models.api.crossword import Direction, Entry
from models.bank import files, pairs
from models.construction.clues import gives_away
from models.construction.words import FillWord


def test_each_pair_is_two_good_answers_with_a_link_and_no_giveaway():
    assert len({frozenset(pair.answers) for pair in pairs.shipped()}) == len(pairs.shipped()) > 400
    for pair in pairs.shipped():
        one, other = both = [FillWord.of(files.shipped()[answer]) for answer in pair.answers]
        assert all(3 <= len(word.entry.answer) <= 5 and word.entry.score >= 3 for word in both), pair
        assert not one.echoes(other), pair
        assert any(pairs.LINK in clue for clue in pair.clues), pair
        assert all(0 < len(clue) <= 80 and not gives_away(clue, both) for clue in pair.clues), pair


@pytest.mark.parametrize(
    ("clue", "number", "shown"),
    [
        ("Headwear for an @", 5, "Headwear for a 5-Down"),
        ("Sound of a @", 8, "Sound of an 8-Down"),
        ("A @ has one", 11, "An 11-Down has one"),
        ("Opera @, or half of @", 8, "Opera 8-Down, or half of 8-Down"),
        ("An ordinary clue", 1, "An ordinary clue"),
    ],
)
def test_a_link_becomes_a_place_with_the_article_that_suits_it(clue, number, shown):
    assert pairs.pointing_at(clue, Entry(number, Direction.DOWN, (), "", "")) == shown
    assert pairs.without_place(shown) == pairs.without_place(clue)
