import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.api.clues import Kind
from models.clues import drafts, form_filter, slurs
from models.clues.giveaways import Giveaways
from models.clues.grammar import agrees
from models.clues.rules import name_clues, rule_clues
from models.clues.senses import weighed_entries
from models.clues.wording import kind_of
from models.lexicon.inflection import Form
from models.lexicon.wordnet import Pos


@pytest.mark.parametrize(
    ("answer", "clue"),
    [
        ("OVERRIPE", "Too ripe"),
        ("OVERRIPE", "Far from unripe"),
        ("GLACIER", "Glacial mass"),
        ("KNIVES", "Knife set"),
        ("WRUNG", "Did wring"),
        ("ADDTO", "Addition"),
        ("ADDTO", "Make a contribution to"),
        ("GUNFIGHT", "Fighting out west"),
        ("SUNUP", "When the sun rises"),
        ("BACKDROP", "Background"),
        ("UNHELPFUL", "Of no help"),
        ("ICANT", '"Sorry, I can\'t"'),
        ("NOTABLE", "Having no table"),
        ("ROME", "Roma"),
        ("CAFE", "Café, in Paris"),
        ("NASA", "Space agency"),
    ],
)
def test_giveaways_are_caught(dictionary, answer, clue):
    assert Giveaways(answer, dictionary).in_clue(clue)


@pytest.mark.parametrize(
    ("answer", "clue"),
    [
        ("ART", "Apartment decoration"),
        ("GLACIER", "Mass of ice"),
        ("ADDTO", "Make a contribution"),
        ("EMBER", "Hot coal"),
    ],
)
def test_innocent_clues_pass(dictionary, answer, clue):
    assert not Giveaways(answer, dictionary).in_clue(clue)


@given(st.from_regex("[a-z]{2,12}", fullmatch=True), st.integers(0, 12), st.sampled_from([" ", "-", "", "'"]))
def test_an_answer_is_caught_however_it_is_split(dictionary, answer, at, gap):
    assert Giveaways(answer, dictionary).in_clue(f"Some {answer[:at].upper()}{gap}{answer[at:]}, perhaps")


@pytest.mark.parametrize(
    ("pos", "form", "fitting", "unfitting"),
    [
        (Pos.NOUN, Form.BASE, "Hot coal in a grate", "Hot coals in a grate"),
        (Pos.NOUN, Form.BASE, "Long walk", "In triple time"),
        (Pos.NOUN, Form.BASE, "Black bird having a harsh call", "Black birds having a harsh call"),
        (Pos.NOUN, Form.BASE, "It glows", "They glow"),
        (Pos.NOUN, Form.PLURAL, "Tools used in carving", "Tool for carving roasts"),
        (Pos.NOUN, Form.PLURAL, "Butcher's tools", "Butcher's tool"),
        (Pos.VERB, Form.BASE, "Make smaller", "Makes smaller"),
        (Pos.VERB, Form.PRESENT, "Quickly eats", "Quickly eat"),
        (Pos.VERB, Form.PAST, "Cut calories", "Counts calories"),
        (Pos.VERB, Form.GERUND, "Eating greedily", "Ate greedily"),
        (Pos.ADJECTIVE, Form.BASE, "Like a soft banana", "Soft banana"),
        (Pos.ADJECTIVE, Form.COMPARATIVE, "More cheerful", "Cheerful"),
        (Pos.ADVERB, Form.BASE, "With pleasure", "Pleased"),
    ],
)
def test_a_clue_has_its_answers_part_of_speech_number_and_tense(dictionary, pos, form, fitting, unfitting):
    assert agrees(fitting, pos, form, dictionary)
    assert not agrees(unfitting, pos, form, dictionary)


UNFINISHED = ["Mass of", "Mass with", "Mountain's", "Mass that", 'Moving "mass']


@pytest.mark.parametrize(
    "clue", [*UNFINISHED, "", "Ice on ice", "Slow florbix", "Icy mass?", "Ice mass, e.g.", "Very " * 10 + "icy mass"]
)
def test_ill_formed_clues_are_dropped(dictionary, entry, clue):
    glacier = entry("glacier"), Giveaways("glacier", dictionary), dictionary
    assert form_filter.is_well_formed("Slow mass of ice", *glacier)
    assert not form_filter.is_well_formed(clue, *glacier)


def test_abbreviations_and_only_they_are_signalled(entry):
    assert form_filter.polished("weight units", entry("lbs")) == "Weight units: Abbr."
    assert form_filter.polished("Back muscle, for short", entry("lat")) == "Back muscle, for short"
    assert form_filter.polished("Mass of ice: Abbr.", entry("glacier")) == "Mass of ice"
    assert not entry("teen").abbreviated


@pytest.mark.parametrize(
    ("clue", "kind"),
    [
        ("Hot coal", Kind.DEFINITION),
        ("Give up", Kind.SYNONYM),
        ("Gabriel, e.g.", Kind.EXAMPLE),
        ("Giant ___", Kind.BLANK),
    ],
)
def test_kinds(clue, kind):
    assert kind_of(clue) is kind


def test_rules_follow_the_answers_inflection(dictionary, entry):
    assert "Walked a long way" in rule_clues(entry("hiked", "long way"), dictionary)
    assert "Couches" in rule_clues(entry("sofas"), dictionary)
    assert "Far from hot" in rule_clues(entry("cold", "low or inadequate"), dictionary)


def test_a_bare_example_is_signalled(entry):
    assert form_filter.polished("palm", entry("tree")) == "Palm, e.g."


def test_every_verb_of_a_definition_takes_the_answers_tense(entry):
    assert entry("pinning", "fast").definition == "holding fast or preventing from moving"
    assert entry("wrung", "anguish").definition == "twisted and compressed, as if in pain or anguish"
    assert entry("digging", "loosen").definition == "turning up, loosening, or removing earth"


def test_a_first_name_is_clued_by_a_full_name(dictionary):
    assert "___ Fitzgerald (singer)" in name_clues("ELLA", dictionary)


def test_the_commonest_sense_comes_first(dictionary):
    assert "victory" not in drafts.meanings("WALTZ", dictionary)[0].entry.definition
    assert "tool" in drafts.meanings("KNIVES", dictionary, bank={})[0].entry.prompt


@pytest.mark.parametrize("hidden", ["xvxr", "XVXRF", "jrg onpx", "qnexvrf", "fuvxfn"])
def test_slurs_are_known_in_any_form(dictionary, hidden):
    slur = codecs.decode(hidden, "rot13")
    assert slurs.is_slur(slur, dictionary)
    assert slurs.holds_slur(f"Like a {slur}, say", dictionary)


@pytest.mark.parametrize("word", ["PADDY", "BOY", "SUIT", "SPICE", "SPICES", "JAPES", "RACCOON", "NIGER"])
def test_an_innocent_word_loses_only_its_offensive_senses(dictionary, word):
    assert not slurs.is_slur(word, dictionary)
    kept = [entry.sense.synset for entry, _ in weighed_entries(word, dictionary, {})]
    assert kept
    assert not any(slurs.is_offensive(synset, dictionary) for synset in kept)


@pytest.mark.parametrize(
    ("clue", "kept"),
    [
        ("Choose, in a way", True),
        ("Choose, as an alternative", True),
        ("Choose, as a comma", False),
        ("Choose (out)", False),
    ],
)
def test_an_afterthought_needs_the_entry_behind_it(dictionary, entry, clue, kept):
    assert form_filter.is_well_formed(clue, entry("opt"), Giveaways("opt", dictionary), dictionary) is kept


def test_a_full_word_is_not_called_short_or_informal(entry):
    assert form_filter.polished("Writer's tablet, for short", entry("slate")) == "Writer's tablet"
    assert form_filter.polished("Love, informally", entry("adore")) == "Love"


def test_a_clue_names_the_right_sort_of_thing(entry):
    oak = entry("oak", "wood")
    assert oak.has_head_of("Durable wood used for floors")
    assert not oak.has_head_of("Furniture")


def test_a_definition_with_no_clear_head_gets_no_plural(dictionary, entry):
    assert not any("asides" in clue for clue in rule_clues(entry("allotments", "share"), dictionary))
    assert not any("diameters" in clue for clue in rule_clues(entry("towers", "taller"), dictionary))
