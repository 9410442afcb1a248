"""The writer as installed: the real base model, the shipped weights and the real solver."""

import codecs
from statistics import fmean

import pytest

from models.api import ModelError, ignore_progress
from models.api.clues import WORDPLAY, Level, Source, WriteClues, WriteForFile
from models.bank.files import shipped
from models.clues import drafts, installation, jobs, writer
from models.clues.giveaways import Giveaways
from models.clues.grammar import agrees
from models.clues.ranking import in_order
from models.clues.substance import rewords
from models.clues.wording import content_words
from models.lexicon.clues import Clue
from models.lexicon.corpus import Corpus
from models.lexicon.inflection import Form
from models.lexicon.wordnet import Pos


@pytest.fixture(scope="module")
def ask(installed):
    return lambda request: jobs.handle(request, installed, ignore_progress)


def test_the_shipped_weights_are_small_and_fit_the_base_model(installed):
    assert installation.SHIPPED.stat().st_size < 9_000_000
    assert installation.check(installed)[0].ok


def test_clues_differ_keep_the_secret_and_only_grow_with_the_count(ask, dictionary):
    (one,), (three,) = ask(WriteClues(("Shame",), count=1)), ask(WriteClues(("shame",), count=3))
    assert (three.answer, three.clues[:1]) == ("SHAME", one.clues)
    assert len({frozenset(content_words(clue.text)) for clue in three.clues}) == 3
    assert "ice" in ask(WriteClues(("glacier",), count=1))[0].clues[0].text.lower()
    assert [clue.source for clue in three.clues] == [Source.BANK, Source.MODEL, Source.BANK]
    assert not any(Giveaways("SHAME", dictionary).in_clue(clue.text) for clue in three.clues)


@pytest.mark.parametrize("source", [Source.BANK, Source.MODEL, Source.DICTIONARY])
def test_only_the_sources_asked_for_are_used(ask, source):
    (written,) = ask(WriteClues(("shame",), count=2, sources=frozenset({source})))
    assert {clue.source for clue in written.clues} == {source}


def test_the_banks_clue_is_never_reworded_and_called_new(ask):
    answers = ("GLACIER", "EMBER", "ADELE", "SHAME", "ABODE")
    results = ask(WriteClues(answers, sources=frozenset({Source.MODEL})))
    pairs = [(new.text, old) for each in results for new in each.clues for _, old in shipped()[each.answer].every_clue]
    assert pairs
    assert not any(rewords(new, old) for new, old in pairs)


def test_an_inflection_takes_its_bases_clue_and_a_friends_name_gets_wordplay(ask):
    inflected, name = ask(WriteClues(("recants", "Oluwaseun"), count=1))
    assert [clue.source for clue in inflected.clues] == [Source.INFLECTED]
    assert [clue.kind in WORDPLAY for clue in name.clues] == [True]


def test_a_seed_gives_the_same_drafts_and_another_gives_others(ask, installed, dictionary):
    def texts(seed):
        meanings, giveaways = drafts.meanings("EMBER", dictionary), Giveaways("EMBER", dictionary)
        found = drafts.from_model(writer.load(installed)._model, giveaways, meanings, Level.EASY, seed)
        return [draft.text for draft in found]

    assert texts("1") == texts("1") != texts("2")


def test_a_past_tense_gets_clues_in_the_past(ask, dictionary):
    results = ask(
        WriteClues(
            ("devoured", "seethed", "razed", "yelled", "computed"), sources=frozenset({Source.MODEL, Source.INFLECTED})
        )
    )
    clues = [clue for written in results for clue in written.clues]
    assert {clue.source for clue in clues} == {Source.MODEL, Source.INFLECTED}
    assert all(agrees(clue.text, Pos.VERB, Form.PAST, dictionary) for clue in clues)


@pytest.mark.usefixtures("ask")
def test_the_level_changes_which_clue_comes_first(installed):
    pools = [writer.load(installed).fresh(answer, None, 0) for answer in ("RAGE", "ENHANCE", "REJECTING")]
    easy, hard = (
        fmean(next(in_order(pool, level, [])).judgement.hardness for pool in pools)
        for level in (Level.EASY, Level.HARD)
    )
    assert hard > easy + 0.5


def test_a_file_gets_a_result_for_every_line_with_the_reason_for_no_clue(ask, tmp_path):
    slur = codecs.decode("xvxr", "rot13")
    (path := tmp_path / "words.txt").write_text(f"qqqqqqqqqqqqqq\n{slur}\n?!\n{'a' * 500}\n", encoding="utf-8")
    results = ask(WriteForFile(path))
    assert not any(written.clues for written in results)
    causes = ["not in the dictionary", "slur", "letters A to Z", "at most"]
    assert all(cause in written.reason for cause, written in zip(causes, results, strict=True))


@pytest.mark.parametrize("request_", [WriteClues(("?!",)), WriteClues(("glacier",), count=11)])
def test_a_bad_request_is_refused(ask, request_):
    with pytest.raises(ModelError):
        ask(request_)


def test_published_clues_fill_gaps_and_are_credited(ask, workspace):
    sources = frozenset({Source.MODEL, Source.PUBLISHED})
    own = ask(WriteClues(("abode",), count=1, sources=sources))[0].clues[0].text
    clues = [Clue("XQZVWK", "Code word on a test"), Clue("XQZVWK", "See 4-Down"), Clue("ABODE", own)]
    Corpus(workspace.home).add(clues)
    request = WriteClues(("xqzvwk", "abode"), count=10, sources=sources)
    unknown, abode = jobs.handle(request, workspace, ignore_progress)
    assert [(clue.text, clue.source) for clue in unknown.clues] == [("Code word on a test", Source.PUBLISHED)]
    assert [clue.text for clue in abode.clues if clue.source is Source.PUBLISHED] == [own]
