import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.matching import Likeness, Match, Overlap, stem, suggest


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("zoe smith", "Zoë_Smith ✨", Likeness.SAME_NAME),
        ("ZoeSmith", "zoesmith", Likeness.SAME_NAME),
        ("Дима", "дима", Likeness.SAME_NAME),
        ("p01", "P01", Likeness.SAME_NAME),
        ("Ada", "ada1815", Likeness.PART_OF_NAME),
        ("Ada", "Ada Lovelace", Likeness.PART_OF_NAME),
        ("Ada L.", "Ada King Lovelace", Likeness.PART_OF_NAME),
        ("Chris P", "Christopher Park", Likeness.SIMILAR_NAME),
        ("Katherine", "Katharine", Likeness.SIMILAR_NAME),
        ("Ada Byron", "Ada Lovelace", None),
        ("Christopher B", "Christopher P", None),
        ("Jo", "Joseph", None),
        ("Mark", "Mary", None),
        ("p01", "p02", None),
        ("🙂", "🙃", None),
    ],
)
def test_how_alike_two_names_are(one, other, likeness):
    expected = {1: Match(7, likeness)} if likeness else {}
    assert suggest({1: one}, {7: [other]}, {}) == suggest({1: other}, {7: [one]}, {}) == expected


def test_a_tie_gets_no_suggestion_and_the_better_fit_wins():
    assert suggest({1: "Sam"}, {7: ["Sam Ray"], 8: ["Sam Fox"]}, {}) == {}
    assert suggest({1: "Sam R", 2: "Sam F"}, {7: ["Sam"]}, {}) == {}
    assert suggest({1: "Sam", 2: "Samuel"}, {7: ["xyz", "sam"]}, {}) == {1: Match(7, Likeness.SAME_NAME)}


def test_times_outweigh_names():
    people = {7: ["Sam"], 8: ["wordnerd"]}
    assert suggest({1: "Sam"}, people, {(1, 8): Overlap(10, 9)}) == {1: Match(8, Likeness.SAME_TIMES)}
    assert suggest({1: "Sam"}, people, {(1, 7): Overlap(10, 1), (1, 8): Overlap(2, 2)}) == {}


@given(st.lists(st.text("abAB 12._ë\u0301ß李🙂", max_size=6), max_size=8))
def test_any_names_give_each_person_one_suggestion_at_most(names):
    found = suggest(dict(enumerate(names[::2])), {n: [name] for n, name in enumerate(names[1::2])}, {})
    assert len({match.discord_id for match in found.values()}) == len(found)
    assert all(len(stem(name, 3)) <= 3 for name in names)
