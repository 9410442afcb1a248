from dataclasses import replace

import pytest

from bot.features.difficulty.view import clue_card, puzzle_details, puzzle_table
from bot.render.words import percent
from models.api.difficulty import Candidate, ClueReview, Judgement, PuzzleRating, RatedEntry

COUNTS = {"ml": 0.5, "i": 0, "n": 1, "alpha": 2.0, "beta": 2.0, "fitting": 9000, "rank": 1, "published": 0}
BITS = {"structure_bits": 13.1, "clue_bits": 9.0, "surprisal_bits": 1.0}
CLUE = Judgement(
    *("Hot coal", "EMBER", "?????", True, ""),
    **COUNTS | BITS | {"map": 0.5, "hardness": 1.0, "level": "easy", "listed": True, "misleading": False},
    rivals=[Candidate("SPARK", 0.2)],
)


def reply(**changes):
    return clue_card(ClueReview(replace(CLUE, **changes), [], 0, 0.0)).as_text()


@pytest.mark.parametrize(
    ("changes", "said"), [({"plausible": False}, "looks wrong"), ({"listed": False}, "not a word")]
)
def test_a_doubtful_answer_gets_no_weekday(changes, said):
    assert said in reply(**changes)
    assert "day" not in reply(**changes)


def test_a_verdict_that_seems_at_odds_with_the_chance_is_explained():
    assert "though" not in reply()
    assert "a Monday's, though the model would need crossing letters" in reply(map=0.011)
    assert "a Friday's for someone new to it, though the model can guess the answer" in reply(
        map=0.2, hardness=5.0, level="hard"
    )


def test_a_near_miss_names_the_word_that_is_meant_behind_bars_and_is_no_first_guess():
    card = clue_card(ClueReview(replace(CLUE, plausible=False, meant="CINDER"), [], 0, 0.0))
    assert "plainly means ||CINDER|| (6)" in card.body
    assert "first guess" not in card.body


@pytest.mark.parametrize(
    ("changes", "said"),
    [({"answer": "AREA52"}, "seldom hold digits"), ({"spelling": "hot coal"}, "not a phrase"), ({}, "its spelling")],
)
def test_the_reply_says_why_an_answer_is_unknown(changes, said):
    assert said in reply(listed=False, **changes)


def test_chances_have_one_format():
    assert [*map(percent, (1e-9, 0.004, 0.011, 0.43, 0.999))] == ["under 0.1%", "0.4%", "1.1%", "43%", "over 99%"]


@pytest.mark.parametrize(("bits", "said"), [(0.3, "under 1 bit"), (1.2, "1 bit"), (1234.6, "1,235 bits")])
def test_a_puzzle_never_holds_no_bits(bits, said):
    assert f"it holds {said}." in puzzle_details(2000.0, bits).as_text()


def test_a_clue_is_no_formula_in_the_table():
    entries = [RatedEntry("1-Across", '=1+1, or "two"', "SUM", 2.04, 0.5)]
    rating = PuzzleRating("", True, "", 2.0, "easy", None, 0.5, 0.5, 1, 1, 1.0, None, [], [], entries)
    assert puzzle_table(rating).splitlines()[1] == """1-Across,"'=1+1, or ""two\""",SUM,2.0,Tuesday,50%,"""
