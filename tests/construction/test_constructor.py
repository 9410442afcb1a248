"""The rules of the craft, over a league's first weeks and around chosen words."""

import random
import re
from datetime import date, timedelta
from itertools import combinations, islice, permutations
from statistics import mean

import pytest

from models.api import ModelError, Workspace, ignore_progress
from models.api.clues import Level
from models.api.construction import ANSWER_REST_DAYS, MakeMini, MakeMinis, Past, level_of
from models.api.crossword import Direction, Entry
from models.bank import pairs
from models.bank.entries import BankEntry
from models.bank.files import shipped
from models.construction.clues import Voice, choose_clues, gives_away, voices_of
from models.construction.jobs import handle
from models.construction.shapes import SHAPES, Shape
from models.construction.words import FillWord

DAYS = 42


def words(*answers):
    return tuple(FillWord.of(shipped()[answer]) for answer in answers)


def answers(mini):
    return [entry.answer for entry in mini.entries]


def level_written_for(entry):
    return {clue: level for level, clue in shipped()[entry.answer].every_clue}.get(entry.clue)


def links(mini):
    return [entry for entry in mini.entries if pairs.is_pointing(entry.clue)]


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


@pytest.mark.parametrize(("size", "counts"), [(5, {10}), (7, {14, 16})])
def test_every_shape_has_its_size_and_entries_of_three_letters_or_more(size, counts):
    assert {len(line) for shape in SHAPES[size] for line in (shape.rows, *shape.rows)} == {size}
    assert {len(shape.slots) for shape in SHAPES[size]} == counts
    assert min(len(slot.answer) for shape in SHAPES[size] for slot in shape.slots) == 3


def test_saturday_is_large_unless_a_size_is_given(weeks, workspace):
    assert [mini.width for mini in weeks] == [5, 5, 5, 5, 5, 7, 5] * (DAYS // 7)
    for size in (5, 7):
        made = handle(MakeMinis(1, (Level.EASY,) * 6, size=size), workspace, ignore_progress)
        assert {(mini.width, mini.height) for mini in made} == {(size, size)}


def test_the_entries_are_the_grids_and_each_has_one_of_its_own_clues(weeks):
    paired = {(a, pairs.without_place(c)) for p in pairs.shipped() for a, c in zip(p.answers, p.clues, strict=True)}
    for mini in weeks:
        lines = [*mini.rows, *map("".join, zip(*mini.rows, strict=True))]
        assert sorted(answers(mini)) == sorted({*re.findall("[A-Z]+", " ".join(lines))})
        for entry in mini.entries:
            assert "".join(mini.grid[square] for square in entry.squares) == entry.answer
            assert level_written_for(entry) or (entry.answer, pairs.without_place(entry.clue)) in paired


def test_no_clue_holds_an_answer(weeks):
    for mini in weeks:
        said = re.findall("[A-Z]+", " ".join(entry.clue for entry in mini.entries).upper())
        assert set(said).isdisjoint(answers(mini))


def test_answers_rest_for_a_month_and_clues_for_longer(weeks):
    for (day, mini), (later_day, later) in combinations(enumerate(weeks), 2):
        assert later_day - day > ANSWER_REST_DAYS or set(answers(mini)).isdisjoint(answers(later))
    assert len({entry.clue for mini in weeks for entry in mini.entries}) == sum(len(mini.entries) for mini in weeks)


def test_a_plural_rests_with_its_singular(weeks):
    for one, other in permutations(weeks[: ANSWER_REST_DAYS + 1], 2):
        assert {f"{answer}S" for answer in answers(one)}.isdisjoint(answers(other))


def test_the_plainest_clues_go_to_the_less_familiar_words():
    fill = words("LHASA", "NADIA", "TAMPA", "DOG", "EGG", "EYE", "PEARL", "TIBIA", "SKEET", "RIVET")
    chosen = [clue for seed in range(20) for clue in choose_clues(fill, Level.MEDIUM, Past(), random.Random(seed))]
    assert sum(chosen.count(word.entry.clues[Level.HARD]) for word in fill[3:6]) > 30  # an even spread would give 18


def test_a_hard_puzzle_is_not_all_trivia():
    fill = [
        FillWord.of(
            BankEntry(
                f"ZZ{x.upper()}", f"zz{x}", 4, {Level.MEDIUM: f"Plain{x} as it is", Level.HARD: f"Role{x} for Al{x}"}
            )
        )
        for x in "bcdfghjklm"
    ]
    assert sum(clue.startswith("Role") for clue in choose_clues(fill, Level.HARD, Past(), random.Random(1))) == 3


def test_the_fill_is_clean_and_the_shapes_vary(weeks):
    for mini in weeks:
        entries = [shipped()[answer] for answer in answers(mini)]
        assert min(entry.score for entry in entries) >= 3
        assert sum(entry.is_name or entry.is_abbreviation for entry in entries) <= {5: 3, 7: 4}[mini.width]
        assert sum(entry.is_abbreviation or entry.is_affix for entry in entries) <= 1
    assert len({re.sub("[A-Z]", ".", mini.grid) for mini in weeks}) >= 10


def test_the_week_runs_from_easy_to_hard(weeks):
    def rank(entry):
        return list(Level).index(level_written_for(entry) or Level.EASY)

    assert [mini.level[0] for mini in weeks[:7]] == list("eemmmhh")
    easy, medium, hard = (mean(rank(e) for m in weeks if m.level is level for e in m.entries) for level in Level)
    assert easy + 0.4 < medium < hard - 0.4


def test_easy_days_have_commoner_answers_and_more_black_squares_than_hard_ones(weeks):
    easy, hard = ([m for m in weeks if m.level is level and m.width == 5] for level in (Level.EASY, Level.HARD))
    assert mean(mini.grid.count("#") for mini in easy) > mean(mini.grid.count("#") for mini in hard)
    assert mean(w.rarity for m in easy for w in words(*answers(m))) < mean(
        w.rarity for m in hard for w in words(*answers(m))
    )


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


def test_no_obscure_words_cross_and_no_root_comes_twice(weeks, make):
    guests = [
        make(seed, word=word, size=size) for seed, word in enumerate(["ZOLTA", "ZBIG", "KWAME"]) for size in (5, 7)
    ]
    crossings = 0
    for mini in (*weeks, *guests):
        known = {entry: words(entry.answer)[0] for entry in mini.entries if entry.answer in shipped()}
        obscure = [entry for entry in mini.entries if entry not in known or known[entry].is_obscure]
        assert all(set(one.squares).isdisjoint(other.squares) for one, other in combinations(obscure, 2))
        assert not any(one.echoes(other) for one, other in combinations(known.values(), 2))
        crossings += len(obscure) > 1
    assert crossings, "no grid had two obscure words to keep apart"


@pytest.mark.parametrize("pair", ["CAT CATS", "FAST FASTEST", "SENT RESENT", "ATEIN ATEUP", "RUNS RUNNER"])
def test_words_of_one_family_echo_each_other(pair):
    one, other, stranger = words(*pair.split(), "PLUM")
    assert one.echoes(other)
    assert other.echoes(one)
    assert not one.echoes(stranger)


def test_clues_that_were_seen_wait_their_turn_and_flagged_ones_never_come():
    fill = words("STEP")
    every = [clue for _, clue in fill[0].entry.every_clue]

    def chosen(seen, flagged=()):
        return choose_clues(fill, Level.EASY, Past("", "\n".join(seen), frozenset(flagged)), random.Random(1))

    for seen in islice(permutations(every), 0, None, 7):
        assert chosen(seen[1:]) == chosen(seen) == [seen[0]]
        assert chosen([*seen, seen[0]]) == chosen(seen, flagged=seen[:1]) == [seen[1]]
    assert chosen([], flagged=every) is None


def test_answers_that_the_league_has_had_give_way_to_new_ones(make):
    had = {answer for seed in range(10) for answer in answers(make(seed))}
    again = [answer for seed in range(10) for answer in answers(make(seed, past=Past("\n".join([*had] * 2))))]
    assert sum(answer in had for answer in again) <= 5


def test_easy_days_have_blanks_speech_and_a_sly_clue(weeks):
    easy = [mini for mini in weeks if mini.level is Level.EASY]
    for voice in (Voice.BLANK, Voice.SPEECH):
        counts = [sum(voice in voices_of(entry.clue) for entry in mini.entries) for mini in easy]
        assert mean(map(bool, counts)) >= 0.75
        assert max(counts) <= 4
    assert mean(Level.HARD in map(level_written_for, mini.entries) for mini in easy) >= 0.75


def test_two_days_a_week_have_a_clue_that_points_at_its_partner(weeks):
    assert [day % 7 for day, mini in enumerate(weeks) if links(mini)] == [1, 4] * (DAYS // 7)
    partners = {frozenset(pair.answers) for pair in pairs.shipped()}
    for mini in weeks:
        for entry in links(mini):
            (other,) = (other for other in mini.entries if re.search(rf"\b{other.name.replace(' ', '-')}", entry.clue))
            assert {entry.answer, other.answer} in partners


def test_a_linked_clue_is_known_again_whatever_place_it_names(make):
    def linked_clue(**past):
        return links(make(linked=True, past=Past(**past)))[0].clue

    first = pairs.without_place(linked_clue())
    moved = pairs.pointing_at(linked_clue(), Entry(11, Direction.DOWN, (), "", ""))
    assert pairs.without_place(linked_clue(clues=moved)) != first
    assert pairs.without_place(linked_clue(flagged=frozenset({moved}))) != first


def test_the_seed_decides_the_puzzle(make):
    assert make(2**100) == make(2**100) != make(2**100 + 1)


@pytest.mark.parametrize(
    ("typed", "answer"), [("pizza", "PIZZA"), ("Zoë", "ZOE"), ("Priya", "PRIYA"), ("Xu Qi", "XUQI")]
)
def test_a_puzzle_is_built_around_a_word_even_one_that_is_resting(make, typed, answer):
    assert answer in answers(make(word=typed, recent_answers=frozenset({answer})))


@pytest.mark.parametrize("word", ["SAM", "GARDEN", "JESSICA", "SIOBHAN"])
def test_a_large_puzzle_takes_a_word_of_up_to_seven_letters(make, word):
    mini = make(word=word, size=7, linked=True)
    assert (mini.width, mini.chosen_word) == (7, word)
    assert word in answers(mini)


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
        ({"word": "Jessica"}, "needs a 7x7"),
        ({"word": "Alexandra", "size": 7}, "3 to 7 letters"),
        ({"size": 6}, "5 or 7"),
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
