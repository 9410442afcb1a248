"""Typing in a grid, checking it and revealing it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.features.own_mini.fills import Fill, read_answer

SOLUTION = "#CAT"
BLANK = Fill.blank(SOLUTION)


def test_a_check_marks_wrong_letters_until_they_change():
    checked = BLANK.replaced("#CO.").checked(SOLUTION)
    assert (checked.letters, checked.wrong) == ("#CO.", [2])
    assert checked.replaced("#COT").wrong == [2]
    assert checked.typed({2: "U"}).wrong == []
    assert BLANK.replaced("#BOG").checked(SOLUTION, [1]).wrong == [1]


def test_a_revealed_square_keeps_its_letter():
    shown = BLANK.replaced("#BOG").showing(SOLUTION, [2])
    assert (shown.letters, shown.revealed) == ("#BAG", [2])
    assert shown.replaced("#...").letters == "#.A."
    assert BLANK.showing(SOLUTION).letters == SOLUTION


@pytest.mark.parametrize("letters", ["", "#CA", "#CATS", "SCAT", "#C#T", "#cat", "#CÄT", "#C T"])
def test_a_grid_of_another_shape_or_alphabet_is_refused(letters):
    with pytest.raises(UserError):
        BLANK.replaced(letters)


@pytest.mark.parametrize("square", [-1, 0, 4])
def test_a_square_that_is_black_or_outside_is_refused(square):
    for move in (
        lambda: BLANK.typed({square: "A"}),
        lambda: BLANK.checked(SOLUTION, [square]),
        lambda: BLANK.showing(SOLUTION, [square]),
    ):
        with pytest.raises(UserError, match="no such square"):
            move()


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        (" c a t ", "#CAT"),
        ("çát", "#CAT"),
        ("ＣＡＴ", "#CAT"),
        ("", "#BOG"),
        ("?a_", "#BAG"),
        ("…", "#BOG"),
        ("—t", "#..T"),
        ("-", "#..."),
        ("I’ve", "#IVE"),
        ("T.N.T.", "#TNT"),
        ("t-up!", "#TUP"),
    ],
)
def test_an_answer_as_people_type_it(text, letters):
    assert BLANK.replaced("#BOG").typed(read_answer(text, (1, 2, 3))).letters == letters


@given(st.text(max_size=6) | st.text("aZ?-. ß", max_size=4))
def test_any_answer_is_refused_or_leaves_a_sound_grid(text):
    try:
        changes = read_answer(text, (1, 2, 3))
    except UserError:
        return
    assert BLANK.replaced(BLANK.typed(changes).letters) == BLANK.typed(changes)
