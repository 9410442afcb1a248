import pytest

from models.api.clues import FROM_THE_BANK, Source
from models.bank.choice import clues_for
from models.bank.entries import parse_entry


def clues(answer, line, sources=FROM_THE_BANK):
    entry = parse_entry(line)
    return clues_for(answer, {entry.answer: entry}, None, sources)


@pytest.mark.parametrize(
    ("answer", "line", "expected"),
    [
        ("RECANTS", "recant | 3 | Take back publicly", "Takes back publicly"),
        ("SWAYED", "sway | 3 | Win over, as a jury", "Won over, as a jury"),
        ("WRITHING", "writhe | 3 | Twist and turn", "Twisting and turning"),
        ("BACKEDUP", "back up | 3 | Make a spare copy of", "Made a spare copy of"),
        ("OWLS", "owl | 3 | Night bird that hoots", "Night birds that hoot"),
        ("HIKERS", "hiker | 3 | Person on a trail", "People on a trail"),
        ("CHISELS", "chisel | 3 | Utensil used in carving", "Utensils used in carving"),
        ("SHOWS", "show | 3 | TV program", "TV programs"),
        ("STICKYNOTES", "sticky note | 3 | Yellow square on a monitor", "Yellow squares on a monitor"),
        ("WEIRDEST", "weird | 3 | Strange", "Strangest"),
        ("TOUGHER", "tough | 3 | Difficult", "More difficult"),
    ],
)
def test_a_bases_clue_is_put_in_the_answers_form(answer, line, expected):
    assert [(clue.text, clue.source) for clue in clues(answer, line)] == [(expected, Source.INFLECTED)]


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("LOGGING", "log | 3 | Captain Kirk's diary"),
        ("GHOSTED", "ghost | 3 | Spirit that haunts a house"),
        ("DELETING", "delete | 3 | | Key for second thoughts"),
        ("HARVESTED", "harvest | 3 | Like a fall moon"),
        ("WINDED", "wind | 3 | Tighten the spring of"),
        ("CORNER", "corn | 3 | Yellow"),
        ("BALDS", "bald | 3 | Lose your hair"),
        ("RINSES", "rinse | 3 | Give the plate a quick ___"),
        ("TOASTED", "toast | 3 | Raise a glass, and drink"),
        ("OSLOS", "Oslo | 3 | Capital of Norway"),
        ("BLOODS", "blood | 3 | Red fluid in veins"),
        ("SNAILS", "snail | 3 | Animal with a house on its back"),
    ],
)
def test_a_clue_that_would_go_wrong_is_not_inflected(answer, line):
    assert not clues(answer, line)


def test_an_inflected_clue_is_not_passed_off_as_the_banks_own():
    assert not clues("RECANTS", "recant | 3 | Take back publicly", frozenset({Source.BANK}))
