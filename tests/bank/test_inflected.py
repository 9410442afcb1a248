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
        ("YOUNGEST", "young | 3 | Not old", "Least old"),
        ("BRIGHTER", "bright | 3 | Like the midday sun", "More like the midday sun"),
        ("BROADER", "broad | 3 | Wide, as a grin", "Wider, as a grin"),
        ("DINOSAURS", "dinosaur | 3 | T. rex, for one", "T. rex and others"),
        ("CARTOONS", 'cartoon | 3 | "Tom and Jerry," for one', '"Tom and Jerry" and others'),
        ("PAINTERS", "painter | 3 | Monet or Kahlo", "Monet and Kahlo"),
        ("SUCCULENTS", "succulent | 3 | Aloe or jade plant", "Aloe or jade plant, in the plural"),
        ("SIBLINGS", "sibling | 3 | Brother or sister", "Brother and sister, e.g."),
        ("KINGDOMS", "kingdom | 3 | Monarch's realm", "Monarchs' realms"),
        ("WAITERS", "waiter | 3 | One who takes your order", "Ones who take your order"),
        ("INFECTIONS", "infection | 3 | What antibiotics treat", "What antibiotics treat"),
        ("CLOSURES", "closure | 3 | | Reason for a detour sign", "Reasons for a detour sign"),
        ("CERTIFIED", "certify | 3 | Officially confirm", "Officially confirmed"),
        ("PRESSING", "press | 3 | Push, as a button", "Pushing, as a button"),
        ("BALDS", "bald | 3 | Lose your hair", "Loses one's hair"),
        ("FOUND", "find | 3 | Locate", "Located"),
        ("YEETED", "yeet | 3 | Throw hard, in slang", "Threw hard, in slang"),
        ("PLANTING", "plant | 3 | Fern or cactus | | | Put seeds in the ground", "Putting seeds in the ground"),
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
        ("FOLKS", "folk | 3 | Music genre of Woody Guthrie"),
        ("COMMISSIONERS", "commissioner | 3 | Gordon's title in Gotham City"),
        ("READINGS", "reading | 3 | | Monopoly railroad"),
        ("SUBMITTING", "submit | 3 | Button at the end of a form"),
        ("SURVEYED", "survey | 3 | Questionnaire"),
        ("INSTITUTED", "institute | 3 | Think tank, often"),
        ("CLONING", "clone | 3 | Dolly the sheep, famously"),
        ("SCARRED", "scar | 3 | Harry Potter's lightning bolt"),
        ("WAGED", "wage | 3 | Hourly pay"),
        ("RADICALS", "radical | 3 | Extreme"),
        ("VACATIONS", "vacation | 3 | Time off for a trip"),
        ("HEALTHIER", "healthy | 3 | Fit as a fiddle"),
        ("PRIORITIES", "priority | 3 | Kind of mail or boarding"),
        ("CHEWS", "chew | 3 | What puppies do to slippers"),
        ("OWLS", "owl | 3 | , say"),
        ("ARTERIES", "artery | 3 | Vessel carrying blood from the heart"),
        ("LIQUIDS", "liquid | 3 | Neither solid nor gas"),
        ("CURVED", "curve | 3 | Bend in a road"),
        ("TRANSLATING", "translate | 3 | | Google service for travelers"),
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
