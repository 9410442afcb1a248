import random

import pytest

from models.api import ModelError
from models.difficulty.typed_answers import read_typed
from models.lexicon.answers import MAX_ANSWER_LETTERS, grid_form

LISTED = {"FOUR", "4", "SEVENELEVEN", "FORTYTWO", "RANDB", "RB", "GUNSNROSES", "PIANO", "THEBEATLES", "BEATLES", "C"}


@pytest.mark.parametrize(
    ("typed", "written", "noted"),
    [
        ("Café  au-lait!", "cafe au lait", ""),
        ("I'm out", "im out", ""),
        ("4", "four", "spelled out"),
        ("42", "forty two", "spelled out"),
        ("7-Eleven", "seven eleven", "spelled out"),
        ("R&B", "r and b", "spelled out"),
        ("Guns & Roses", "guns n roses", "read as N"),
        ("a piano", "piano", "article"),
        ("The Beatles", "the beatles", ""),
        ("R2-D2", "r2 d2", ""),
        ("1984", "1984", ""),
        ("C#", "c", "left out"),
    ],
)
def test_an_answer_is_read_as_a_grid_would_have_it_and_any_change_is_noted(typed, written, noted):
    answer = read_typed(typed, LISTED.__contains__)
    assert (answer.written, bool(answer.note)) == (written, bool(noted))
    assert noted in answer.note


def test_any_text_is_refused_or_keeps_its_letters_unless_a_note_says_otherwise():
    chance = random.Random(0)
    for _ in range(2000):
        typed = "".join(chance.choices(["a ", "the ", *"xÉß7901 &+#.,'-_²½ж"], k=chance.randrange(1, 30)))
        try:
            answer = read_typed(typed, lambda _: chance.random() < 0.5)
        except ModelError:
            assert not 0 < len(grid_form(typed)) <= MAX_ANSWER_LETTERS
        else:
            assert 0 < len(answer.letters) <= MAX_ANSWER_LETTERS
            assert answer.note or answer.letters == grid_form(typed)
