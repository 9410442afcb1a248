import datetime
import math
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.api import ModelError
from models.lexicon import corpus as corpus_module
from models.lexicon.clues import Clue
from models.lexicon.corpus import Corpus
from models.lexicon.documents import Documents, clue_terms

CLUES = [
    Clue("FERAL", "Untamed", issue="nyt1999"),
    Clue("FERAL", "Wild", datetime.date(2020, 1, 2), "2020-01-02"),
    Clue("FERAL", "Wild", datetime.date(2021, 5, 6), "2021-05-06"),
    Clue("ORE", "Mine find"),
]


@pytest.fixture
def corpus(tmp_path):
    corpus = Corpus(tmp_path)
    assert corpus.add(CLUES) == (4, 0)
    return corpus


def test_an_empty_home_is_an_empty_corpus_and_stays_empty(tmp_path):
    corpus = Corpus(tmp_path)
    assert (corpus.status().clues, corpus.clues_for("ORE"), corpus.published(3).answers) == (0, [], [])
    assert not any(tmp_path.iterdir())


def test_what_was_added_is_counted_and_found(corpus):
    status = corpus.status()
    assert (status.clues, status.answers, status.dated) == (4, 2, 2)
    assert (status.first_date, status.last_date) == ("2020-01-02", "2021-05-06")
    assert corpus.clues_for("feral") == ["Wild", "Untamed"]


def test_a_repeat_adds_nothing_and_new_clues_join_the_old(corpus):
    assert corpus.add(CLUES) == (0, 4)
    assert corpus.add([*CLUES, Clue("RABID", "Wild")]) == (1, 4)
    published = corpus.published(5)
    assert published.answers == ["FERAL", "RABID"]
    assert published.clues.match(clue_terms("WILD"), 2).exact.tolist() == [2, 1]


def test_an_interruption_changes_nothing_and_readers_see_the_old_corpus_meanwhile(corpus):
    def interrupt(_):
        assert Corpus(corpus.path.parents[1]).clues_for("RABID") == []
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        corpus.add([Clue("RABID", "Wild")], interrupt)
    assert (corpus.status().clues, corpus.clues_for("RABID")) == (4, [])


def test_a_second_writer_is_told_to_wait(corpus, monkeypatch):
    monkeypatch.setattr(corpus_module, "_LOCK_WAIT_SECONDS", 0.01)
    with pytest.raises(ModelError, match="Another command"):
        corpus.add([Clue("RABID", "Wild")], lambda _: corpus.add(CLUES))


def test_the_size_limit(corpus, monkeypatch):
    monkeypatch.setattr(corpus_module, "MAX_CLUES", 5)
    with pytest.raises(ModelError, match="can hold 5 clues"):
        corpus.add([Clue("ONE", "Single"), Clue("TWO", "Pair")])
    assert corpus.status().clues == 4


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"not a database" * 100,
        lambda data: data.replace(b"feral\n", b"ferat\n"),
    ],
)
def test_damage_is_reported_with_the_fix(corpus, harm):
    corpus.path.write_bytes(harm(corpus.path.read_bytes()))
    with pytest.raises(ModelError, match=r"damaged\. Delete"):
        corpus.verify()


def test_a_newer_corpus_is_left_alone(corpus):
    with closing(sqlite3.connect(corpus.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = corpus.path.read_bytes()
    with pytest.raises(ModelError, match="newer release"):
        corpus.add([Clue("ONE", "Single")])
    assert corpus.path.read_bytes() == before


WORDS = st.lists(st.sampled_from(["cat", "dog", "wild", "mountain", "the", "of"]), min_size=1, max_size=4)


@given(st.lists(st.tuples(st.integers(0, 2), WORDS, st.integers(1, 3)), max_size=12), WORDS)
def test_counts_agree_with_reading_every_document(documents, clue):
    index = Documents.index((answer, clue_terms(" ".join(words)), copies) for answer, words, copies in documents)
    found = index.match(clue_terms(" ".join(clue)), 3)
    needed = set(clue) - {"the", "of"} or set(clue)
    for answer in range(3):
        own = [(words, copies) for owner, words, copies in documents if owner == answer]
        assert found.holding[answer] == sum(copies for words, copies in own if needed <= set(words))
        assert found.exact[answer] == sum(copies for words, copies in own if words == clue)
        assert found.nearest[answer] <= 1.0001
        assert not found.exact[answer] or found.nearest[answer] == pytest.approx(1, abs=1e-4)


def test_a_word_counts_for_more_as_it_recurs_in_an_answers_documents():
    documents = [(0, "Wild cat"), (2, "Wild"), (0, "Wild dog"), (1, "Tame"), (0, "Not so wild")]
    index = Documents.index((answer, clue_terms(clue), 1) for answer, clue in documents)
    assert index.match(clue_terms("Wild"), 3).spread.tolist() == pytest.approx([math.log(4), 0, math.log(2)])
