"""Kinds of bad clue that the writer has given, each with the outcome that is right."""

from dataclasses import replace

import pytest

from models.api.clues import Level
from models.bank import files
from models.clues import drafts, form_filter, slurs
from models.clues.giveaways import Giveaways
from models.clues.ranking import repeats
from models.clues.rules import rule_clues
from models.clues.senses import BankMeaning


def entries(answer, dictionary):
    return [meaning.entry for meaning in drafts.meanings(answer, dictionary)]


@pytest.mark.parametrize("answer", ["ADELE", "TIKTOK", "IMOUT", "NIKON", "KFC", "EMOJI", "LOL"])
def test_a_name_or_phrase_has_the_banks_meaning_to_write_from(dictionary, answer):
    first, banked = entries(answer, dictionary)[0], files.shipped()[answer]
    assert isinstance(first, BankMeaning)
    assert first.prompt.startswith(banked.spelling)
    assert any(banked.clues[level].startswith(first.definition) for level in (Level.EASY, Level.MEDIUM))


@pytest.mark.parametrize(("answer", "forgotten"), [("YAY", "Tai"), ("RAVEN", "violence"), ("TAFT", "sculptor")])
def test_a_sense_that_nobody_knows_is_not_clued(dictionary, answer, forgotten):
    assert any(forgotten in sense.synset.definition for sense in dictionary.senses(answer))
    assert not any(forgotten in entry.definition for entry in entries(answer, dictionary))


@pytest.mark.parametrize("answer", ["BRA", "DELI", "SAM"])
def test_an_ordinary_word_is_not_called_an_abbreviation(dictionary, answer):
    assert {form_filter.polished("Some thing: Abbr.", entry) for entry in entries(answer, dictionary)} == {"Some thing"}


@pytest.mark.parametrize(
    ("answer", "clue"),
    [
        ("UKE", "Ukulele"),
        ("run by", "Pass by"),
        ("BAKERY", "Shop for baked goods"),
        ("ASAP", "As soon as possible"),
        ("HALVE", "Divide in half"),
        ("SHELF", "Place to shelve books"),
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


def test_a_remark_is_clued_by_a_remark(dictionary):
    remark = entries("YAY", dictionary)[0]
    assert remark.agrees_with('"Woo-hoo!"', dictionary)
    assert not remark.agrees_with("Happy shout", dictionary)


def test_a_coined_word_is_dropped(dictionary):
    giveaways = Giveaways("LEFT", dictionary)
    assert form_filter.is_well_formed("Went away", None, giveaways, dictionary)
    assert not form_filter.is_well_formed("Goed away", None, giveaways, dictionary)


@pytest.mark.parametrize(("clue", "agrees"), [('"Hello" vocalist', True), ('"Hallo" singer', False), ("Singer", False)])
def test_a_title_is_quoted_exactly_and_one_word_of_the_banks_clue_is_no_clue(dictionary, clue, agrees):
    meaning = replace(entries("ADELE", dictionary)[0], definition='"Hello" singer')
    assert meaning.agrees_with(clue, dictionary) == agrees
