"""The rules of the craft, over a league's first weeks and around chosen words."""

import random
import re
from datetime import date, timedelta
from itertools import combinations, permutations
from statistics import mean

import pytest

from models.api import ModelError, Workspace, ignore_progress
from models.api.clues import Level
from models.api.construction import ANSWER_REST_DAYS, MakeMini, MakeMinis, Past, level_of
from models.bank.entries import BankEntry
from models.bank.files import shipped
from models.construction.clues import choose_clues, gives_away
from models.construction.fills import Fill
from models.construction.jobs import handle
from models.construction.shapes import SHAPES, Shape
from models.construction.words import FillWord

DAYS = 42


def words(*answers):
    return tuple(FillWord.of(shipped()[answer]) for answer in answers)


def answers(mini):
    return [entry.answer for entry in mini.entries]


@pytest.fixture(scope="module")
def weeks(tmp_path_factory):
    levels = tuple(level_of(date(2026, 11, 16) + timedelta(day)) for day in range(DAYS))
    folder = tmp_path_factory.mktemp("home")
    return handle(MakeMinis(1, levels), Workspace(folder, folder), ignore_progress)


@pytest.fixture
def make(workspace):
    return lambda seed=1, **choices: handle(MakeMini(seed, Level.MEDIUM, **choices), workspace, ignore_progress)


def test_entries_are_numbered_in_reading_order():
    slots = Shape(("##...", "#....", ".....", "....#", "...##"), 1).slots
    assert [(slot.number, slot.direction[0], *divmod(slot.squares[0], 5), len(slot.answer)) for slot in slots] == [
        *[(1, "a", 0, 2, 3), (4, "a", 1, 1, 4), (5, "a", 2, 0, 5), (6, "a", 3, 0, 4), (7, "a", 4, 0, 3)],
        *[(1, "d", 0, 2, 5), (2, "d", 0, 3, 4), (3, "d", 0, 4, 3), (4, "d", 1, 1, 4), (5, "d", 2, 0, 3)],
    ]


def test_every_shape_has_ten_entries_of_three_letters_or_more():
    assert {len(shape.slots) for shape in SHAPES} == {10}
    assert min(len(slot.answer) for shape in SHAPES for slot in shape.slots) == 3


def test_the_entries_are_the_grids_and_each_has_one_of_its_own_clues(weeks):
    for mini in weeks:
        lines = [*mini.rows, *map("".join, zip(*mini.rows, strict=True))]
        assert sorted(answers(mini)) == sorted({*re.findall("[A-Z]+", " ".join(lines))})
        for entry in mini.entries:
            assert "".join(mini.grid[square] for square in entry.squares) == entry.answer
            assert entry.clue in shipped()[entry.answer].clues.values()


def test_no_clue_holds_an_answer(weeks):
    for mini in weeks:
        said = re.findall("[A-Z]+", " ".join(entry.clue for entry in mini.entries).upper())
        assert set(said).isdisjoint(answers(mini))


def test_answers_rest_for_a_month_and_clues_for_longer(weeks):
    for (day, mini), (later_day, later) in combinations(enumerate(weeks), 2):
        assert later_day - day > ANSWER_REST_DAYS or set(answers(mini)).isdisjoint(answers(later))
    assert len({entry.clue for mini in weeks for entry in mini.entries}) == 10 * DAYS


def test_a_plural_rests_with_its_singular(weeks):
    for one, other in permutations(weeks[: ANSWER_REST_DAYS + 1], 2):
        assert {f"{answer}S" for answer in answers(one)}.isdisjoint(answers(other))


def test_the_plainest_clues_go_to_the_less_familiar_words():
    fill = words("LHASA", "NADIA", "TAMPA", "DOG", "EGG", "EYE", "PEARL", "TIBIA", "SKEET", "RIVET")
    chosen = [clue for seed in range(20) for clue in choose_clues(fill, Level.MEDIUM, Past(), random.Random(seed))]
    assert sum(chosen.count(word.entry.clues[Level.EASY]) for word in fill[3:6]) < 6  # an even spread would give 18


def test_a_hard_puzzle_is_not_all_trivia():
    fill = [
        FillWord.of(
            BankEntry(f"ZZ{x.upper()}", f"zz{x}", 4, {Level.MEDIUM: f"Plain{x}", Level.HARD: f"Role{x} for Al{x}"})
        )
        for x in "bcdfghjklm"
    ]
    assert sum(clue.startswith("Role") for clue in choose_clues(fill, Level.HARD, Past(), random.Random(1))) == 3


def test_the_fill_is_clean_and_the_shapes_vary(weeks):
    for mini in weeks:
        entries = [shipped()[answer] for answer in answers(mini)]
        assert min(entry.score for entry in entries) >= 3
        assert sum(entry.is_name or entry.is_abbreviation for entry in entries) <= 3
    assert len({re.sub("[A-Z]", ".", mini.grid) for mini in weeks}) >= 10


def test_the_week_runs_from_easy_to_hard(weeks):
    def rank(entry):
        return list(shipped()[entry.answer].clues.values()).index(entry.clue)

    assert [mini.level[0] for mini in weeks[:7]] == list("eemmmhh")
    easy, medium, hard = (mean(rank(e) for m in weeks if m.level is level for e in m.entries) for level in Level)
    assert easy + 0.4 < medium < hard - 0.4


@pytest.mark.parametrize(
    ("clue", "answer", "given_away"),
    [
        ("Sound from a cat", "CAT", True),
        ("Place for cats", "CAT", True),
        ("Like a dog's nose", "DOGS", True),
        ('"Just try me"', "TRYME", True),
        ("Ate too much", "ATEIN", True),
        ("Catalog entry", "CAT", False),
        ("In the lead", "ATEIN", False),
    ],
)
def test_a_clue_can_give_away_an_answer_in_several_ways(clue, answer, given_away):
    assert gives_away(clue, words(answer)) is given_away


def test_a_fill_is_unfair_if_obscure_words_cross_or_a_root_comes_twice(weeks):
    shape, solid = SHAPES[-1], words("APPLE", "BREAD", "CHAIR", "DANCE", "EAGLE", "FLAME", "GRAPE", "HOUSE")
    obscure = tuple(word for word in words(*shipped()) if word.is_obscure and len(word.entry.answer) == 5)[:200:100]
    assert Fill(shape, (*obscure, *solid)).is_fair  # both are Across
    assert not Fill(shape, (obscure[0], *solid, obscure[1])).is_fair
    assert not Fill(shape, (*words("CAT", "CATS"), *solid)).is_fair


def test_a_clue_that_the_league_has_seen_is_passed_over(weeks):
    fill = words(*answers(weeks[0]))
    easy = {word.entry.clues[Level.EASY] for word in fill}
    assert len(easy.intersection(choose_clues(fill, Level.EASY, Past(), random.Random(1)))) >= 6
    for past in (Past(clues="\n".join(easy)), Past(flagged=frozenset(easy))):
        assert easy.isdisjoint(choose_clues(fill, Level.EASY, past, random.Random(1)))


def test_the_seed_decides_the_puzzle(make):
    assert make(2**100) == make(2**100) != make(2**100 + 1)


@pytest.mark.parametrize(
    ("typed", "answer"), [("pizza", "PIZZA"), ("Zoë", "ZOE"), ("Priya", "PRIYA"), ("Xu Qi", "XUQI")]
)
def test_a_puzzle_is_built_around_a_word_even_one_that_is_resting(make, typed, answer):
    assert answer in answers(make(word=typed, recent_answers=frozenset({answer})))


def test_a_word_that_the_bank_lacks_takes_a_given_clue_or_else_an_anagram(make):
    def clue(**choices):
        return next(entry.clue for entry in make(word="Priya", **choices).entries if entry.answer == "PRIYA")

    assert clue(clue=" Our  <b>fastest</b> solver ") == "Our <b>fastest</b> solver"
    mixed = clue().split()[-1].split("-")
    assert sorted(mixed) == sorted("PRIYA")
    assert mixed != list("PRIYA")


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"word": "Jessica"}, "3 to 5 letters"),
        ({"word": "Al"}, "3 to 5 letters"),
        ({"word": "R2D2"}, "no digits"),
        ({"word": ""}, "letters A to Z"),
        ({"word": "QQQQQ"}, "No fair grid"),
        ({"word": "Sam", "clue": "Sam's name"}, "its own answer"),
        ({"word": "Sam", "clue": "x" * 201}, "200"),
        ({"clue": "For nothing"}, "needs the word"),
    ],
)
def test_a_word_or_clue_that_cannot_be_used_is_refused_with_the_cause(make, choices, cause):
    with pytest.raises(ModelError, match=cause):
        make(**choices)


def test_an_operators_words_count_at_once(make, workspace):
    dropped = answers(make())[0]
    workspace.home.mkdir()
    (workspace.home / "own-words.txt").write_text(f"{dropped} | 1 | Never again\nPriya | 5 | Our captain\n")
    assert dropped not in answers(make())
    assert "Our captain" in [entry.clue for entry in make(word="priya").entries]
