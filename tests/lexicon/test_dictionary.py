import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wordfreq import zipf_frequency

from models.api import ModelError, Workspace
from models.clues.wording import words as words_in
from models.lexicon import dictionary, wordnet
from models.lexicon.inflection import Form
from models.lexicon.spelling import spell
from models.lexicon.vectors import embed
from models.lexicon.wordnet import Link, Pos


@pytest.fixture
def words(workspace):
    return dictionary.load(workspace)


@pytest.mark.parametrize(
    ("answer", "written", "lemma", "pos", "form"),
    [
        ("GLACIER", "glacier", "glacier", Pos.NOUN, Form.BASE),
        ("KNIVES", "knives", "knife", Pos.NOUN, Form.PLURAL),
        ("ADDSTO", "adds to", "add to", Pos.VERB, Form.PRESENT),
        ("ate up", "ate up", "eat up", Pos.VERB, Form.PAST),
        ("EATEN", "eaten", "eat", Pos.VERB, Form.PARTICIPLE),
        ("pinning", "pinning", "pin", Pos.VERB, Form.GERUND),
        ("happier", "happier", "happy", Pos.ADJECTIVE, Form.COMPARATIVE),
        ("NOHIT", "no-hit", "no-hit", Pos.ADJECTIVE, Form.BASE),
        ("camus", "Camus", "Camus", Pos.NOUN, Form.BASE),
        ("Café", "cafe", "cafe", Pos.NOUN, Form.BASE),
    ],
)
def test_an_answer_is_found_however_it_is_spaced_or_inflected(words, answer, written, lemma, pos, form):
    assert (written, lemma, pos, form) in {(s.written, s.lemma, s.pos, s.form) for s in words.senses(answer)}


@pytest.mark.parametrize("answer", ["", "zzxqj", "knifed up", "eated", "beautifuler", "数字"])
def test_what_is_no_word_has_no_senses(words, answer):
    assert words.senses(answer) == []


@given(st.text(max_size=30))
def test_every_sense_spells_the_answer(cache, text):
    senses = dictionary.load(Workspace(cache, cache)).senses(text)
    assert all(dictionary.letters(sense.written) == dictionary.letters(text) for sense in senses)


def test_a_sense_has_its_gloss_relations_and_count(words):
    first, second, *_ = words.senses("dogs")
    assert first.count > second.count
    assert "domestic dogs" in words.synonyms(first)
    assert '"' not in first.synset.definition
    assert "dog" in first.synset.examples[0]
    assert "canine" in words.related(first.synset, Link.HYPERNYM)[0].words
    assert "hot dog" in words.phrases_with("dog")


@pytest.mark.parametrize(
    ("lemma", "pos", "form", "expected"),
    [
        ("give up", Pos.VERB, Form.PAST, "gave up"),
        ("be fond of", Pos.VERB, Form.PRESENT, "is fond of"),
        ("coat of paint", Pos.NOUN, Form.PLURAL, "coats of paint"),
        ("field mouse", Pos.NOUN, Form.PLURAL, "field mice"),
        ("CD", Pos.NOUN, Form.PLURAL, "CDs"),
        ("careful", Pos.ADJECTIVE, Form.COMPARATIVE, "more careful"),
        ("big", Pos.ADJECTIVE, Form.SUPERLATIVE, "biggest"),
        ("zorble", Pos.VERB, Form.GERUND, "zorbling"),
        ("big", Pos.ADJECTIVE, Form.BASE, "big"),
    ],
)
def test_inflection(words, lemma, pos, form, expected):
    assert words.inflections.inflect(lemma, pos, form) == expected


def test_a_damaged_dictionary_is_named(workspace, words, tmp_path):
    tables = dictionary.tables(workspace).get()
    folder = shutil.copytree(wordnet.locate(workspace), tmp_path / "wordnet")
    (folder / "data.noun").write_bytes(b"shifted\n" + (folder / "data.noun").read_bytes())
    with pytest.raises(ModelError, match=r"damaged.*fiveby setup"):
        dictionary.Dictionary(wordnet.WordNet(folder), tables, words.frequencies).senses("glacier")


@pytest.mark.parametrize(
    "text", ["the", "Glacier", "café", "it's", "U.S.", "no-hit", "ice cream", "hot zzxqj", "7", ""]
)
def test_the_stored_frequencies_are_wordfreqs(words, text):
    further_words = len(words_in(text)) - 1
    expected = zipf_frequency(text, "en") - 1.2 * further_words
    assert words.frequencies.familiarity(text) == pytest.approx(expected, abs=0.011)


@given(st.from_regex("[A-Z0-9]{1,14}", fullmatch=True) | st.sampled_from(["SEESRED", "STAYOFEXECUTION"]))
def test_the_stored_costs_spell_an_answer_as_the_list_does(cache, answer):
    assert dictionary.load(Workspace(cache, cache)).frequencies.spell(answer) == spell(answer)


def test_related_words_have_closer_vectors():
    cat, kitten, tax, nothing = embed(["cat", "kitten", "income tax", ""])
    assert cat @ cat == pytest.approx(1)
    assert cat @ kitten > cat @ tax + 0.3
    assert not nothing.any()
