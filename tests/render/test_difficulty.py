import pytest

from bot.render.difficulty import puzzle_card
from models.api.difficulty import PuzzleRating


@pytest.mark.parametrize(("bits", "said"), [(0.3, "under 1 bit"), (1.2, "1 bit"), (1234.6, "1,235 bits")])
def test_a_puzzle_never_holds_no_bits(bits, said):
    rating = PuzzleRating(
        puzzle="Sample",
        judged=True,
        reason="",
        hardness=2.0,
        level="easy",
        time_factor=None,
        map=0.3,
        ml=0.5,
        clues=78,
        judged_clues=78,
        independent_bits=2000.0,
        crossing_bits=bits,
        hardest=[],
        easiest=[],
    )
    assert f"it holds {said}." in puzzle_card(rating).as_text()
