"""Kinds of bad clue that the writer has given, each with the outcome that is right."""

import pytest

from models.bank.entries import parse_entry
from models.clues import drafts, form_filter, slurs
from models.clues.giveaways import Giveaways
from models.clues.rules import rule_clues
from models.clues.senses import weighed_entries
from models.clues.substance import repeats, rewords


def entries(answer, dictionary):
    return [meaning.entry for meaning in drafts.meanings(answer, dictionary) if meaning.entry]


@pytest.mark.parametrize(
    ("answer", "forgotten"),
    [
        ("YAY", "Tai"),
        ("RAVEN", "violence"),
        ("TAFT", "sculptor"),
        ("SOURDOUGH", "prospector"),
        ("ICEMAN", "killer"),
        ("GHOSTED", "haunt"),
    ],
)
def test_a_sense_that_nobody_knows_is_not_clued(dictionary, answer, forgotten):
    assert any(forgotten in sense.synset.definition for sense in dictionary.senses(answer))
    assert not any(forgotten in entry.definition for entry in entries(answer, dictionary))


@pytest.mark.parametrize("answer", ["BRA", "DELI", "SAM"])
def test_an_ordinary_word_is_not_called_an_abbreviation(dictionary, answer):
    banked = parse_entry(f"{answer.lower()} | 3 | {dictionary.senses(answer)[0].synset.definition[:80]}")
    found = weighed_entries(answer, dictionary, {answer: banked})
    assert {form_filter.polished("Some thing: Abbr.", entry) for entry, _ in found} == {"Some thing"}


@pytest.mark.parametrize(
    ("answer", "clue"),
    [
        ("UKE", "Ukulele"),
        ("run by", "Pass by"),
        ("BAKERY", "Shop for baked goods"),
        ("ASAP", "As soon as possible"),
        ("HALVE", "Divide in half"),
        ("SHELF", "Place to shelve books"),
        ("HOORAY", "Hurrah"),
        ("NEWYORK", "NY"),
        ("Los Angeles", "L.A., in full"),
        ("NEON", "Ne"),
        ("KILOGRAM", "Kg"),
    ],
)
def test_long_forms_particles_and_roots_give_an_answer_away(dictionary, answer, clue):
    assert Giveaways(answer, dictionary).in_clue(clue)


def test_no_rule_quotes_a_scrap_of_the_dictionarys_examples(dictionary, entry):
    assert entry("sunny").sense.synset.examples
    assert not any('"' in clue for clue in rule_clues(entry("sunny"), dictionary))
    assert not list(drafts.from_rules("INTWO", [drafts.UNKNOWN_MEANING], dictionary))


def test_two_spellings_are_one_clue():
    assert repeats("Spectre", "Specter")
    assert repeats("Grey colour", "Gray color")
    assert not repeats("Spectre", "Spirit")


@pytest.mark.parametrize("clue", ["Eskimo hut", "Anti-Semite, e.g.", "American Indian's tent"])
def test_dated_and_hurtful_wording_is_dropped(dictionary, clue):
    assert slurs.holds_slur(clue, dictionary)


def test_a_coined_word_is_dropped(dictionary):
    giveaways = Giveaways("LEFT", dictionary)
    assert form_filter.is_well_formed("Went away", None, giveaways, dictionary)
    assert not form_filter.is_well_formed("Goed away", None, giveaways, dictionary)


@pytest.mark.parametrize(
    ("answer", "about", "clue", "sayable"),
    [
        ("scabs", "crustlike", "Crustlike surfaces of a lesion", False),
        ("perky", "", "Characterized by liveliness", False),
        ("scabs", "crustlike", "Crusts on a cut", True),
        ("easiest", "no difficulty", "Most difficult", False),
        ("easiest", "no difficulty", "Least difficult", True),
        ("debit", "entry", "Credit", False),
        ("tiny", "", "Very large", False),
        ("tiny", "", "Not small", False),
        ("tiny", "", "Far from large", True),
        ("unscathed", "", "Injured", False),
        ("unscathed", "", "Not injured", True),
        ("dorks", "", "Dull stupid people", False),
        ("madmen", "", "Crazies, e.g.", False),
        ("eases", "intensity", "Lessens the intensity of or calm", False),
        ("eases", "intensity", "Lessens or calms", True),
        ("puns", "", "Wordplays", False),
        ("puns", "", "Humorous plays on words", True),
        ("China", "populous", "Most populous Asian nation", False),
        ("China", "populous", "Vast Asian nation", True),
        ("nine", "sum", "9", False),
        ("nine", "sum", "Sum of eight and one", True),
    ],
)
def test_what_is_raw_opposite_or_insulting_is_not_said(dictionary, entry, answer, about, clue, sayable):
    assert form_filter.is_sayable(clue, entry(answer, about), dictionary) is sayable


def test_a_sense_that_is_an_insult_is_not_clued(dictionary):
    assert not entries("DORKS", dictionary)


@pytest.mark.parametrize(
    ("clue", "is_new"),
    [
        ("Slow mass of ice", False),
        ("Mass of ice", False),
        ("Slowly moving river", False),
        ("Alpine valley carver", True),
    ],
)
def test_a_clue_with_a_word_changed_is_not_new(clue, is_new):
    assert rewords(clue, "Slow river of ice") is not is_new
