"""The filter on a clue's form, whoever wrote it: length, punctuation, grammar, and signals such as "Abbr."."""

import re
from itertools import pairwise

from models.api.clues import Kind
from models.clues import slurs
from models.clues.entries import DictionaryEntry
from models.clues.giveaways import Giveaways
from models.clues.grammar import LIKELY, readings
from models.clues.polarity import contradicts
from models.clues.wording import (
    PREPOSITIONS,
    RELATIVES,
    capitalised,
    content_words,
    facts,
    kind_of,
    repeats_itself,
    stem,
    words,
)
from models.lexicon.dictionary import Dictionary, letters
from models.lexicon.inflection import Form
from models.lexicon.wordnet import Pos

MAX_WORDS = 10
_IN_USE = 2.3  # Zipf frequency
_BACKED = 0.7  # the support of a word that is in the entry, or in its neighbours
_SIGNAL = re.compile(
    r"abbr|for short|brief|inits|initial|letters|informal|familiarly|acronym|symbol|slang"
    r"|\b(?:org|grp|assn|agcy|sch)\.",
    re.IGNORECASE,
)
_ABBREVIATION_LABEL = re.compile(r"(?::| \(|,) ?(?:abbr|var)\.?\)?$", re.IGNORECASE)
_HEDGE = re.compile(r"in a way|in a manner|perhaps|maybe|say|often|sometimes")
_SHORTENING = re.compile(r",? (?:for short|briefly|in brief|informally|slangily|familiarly)$")
_STRAY_MARKS = re.compile(r"[?*<>`\[\]{}|;]|--|\.\.| [,.:)]|[-,:(]$|^\W(?<![\"_])")
_WRONG_ARTICLE = re.compile(r"\ba (?!on[ce]|eu|ewe)[aeio]")
_DOUBLE_DEGREE = re.compile(r"^(?:Most \w+(?:i|l|t|d|g)est|More \w+ier)\b")
_UNFINISHED = RELATIVES | {"a", "an", "the", "and", "or", "but", "very", "its", "their", "is", "are", "than", "s"}
_STRANDS_A_PREPOSITION = RELATIVES | {"to", "it", "one", "you", "they"}  # "Something to sit on"
_MOST_PLAIN_WORDS = 8  # a longer one is a definition, and no clue
_PLAIN = 2.8  # the Zipf frequency from which a word needs no looking up
_DICTIONARY_TALK = re.compile(
    r"\b(?:genus|genera|any of|act of|state of being|quality of|relating to|pertaining|characteri[sz]\w+"
    r"|marked by|denoting|consisting|various|numerous|somebody|persons"
    r"|especially|usually|typically|chiefly|having|etc|obsolete|archaic)\b",
    re.IGNORECASE,
)
_GOES_OUT_OF_DATE = re.compile(r"\b(?:most populous|richest|busiest|current\w*|present-day|recent\w*)\b", re.IGNORECASE)
_NOTATION = re.compile(r"\d.*|[A-Z][a-z]?s?|[IVX]+|[ivx]+")  # 9, IX and Fe are the answer itself, written another way
_PARTICLES = frozenset({"up", "down", "out", "off", "over"})


def polished(text: str, entry: DictionaryEntry | None) -> str:
    """With a capital, and with a signal if the clue is a bare example or the answer an abbreviation."""
    text = capitalised(" ".join(text.split()))
    if entry is None:
        return text
    text = _ABBREVIATION_LABEL.sub("", text).removesuffix(", in a way")  # the model adds that to plain synonyms
    if not entry.signal:
        text = _SHORTENING.sub("", text)
    if letters(text) in {*map(letters, entry.examples)} - {*map(letters, entry.synonyms)}:
        text += ", e.g."
    return text if not text or _SIGNAL.search(text) else text + entry.signal


def is_well_formed(clue: str, entry: DictionaryEntry | None, giveaways: Giveaways, dictionary: Dictionary) -> bool:
    parts = words(clue)
    if not content_words(clue) or len(clue.split()) > MAX_WORDS or _STRAY_MARKS.search(clue) or repeats_itself(clue):
        return False
    if _WRONG_ARTICLE.search(clue) or _DOUBLE_DEGREE.search(clue):
        return False
    if clue.count('"') % 2 or clue.count("(") != clue.count(")") or parts[-1] in _UNFINISHED:
        return False
    if giveaways.in_clue(clue) or slurs.holds_slur(clue, dictionary):
        return False
    if not all(_is_a_word(word, entry, dictionary) for word in parts):
        return False
    if entry is None or kind_of(clue) is Kind.BLANK:
        return True
    dangles = parts[-1] in PREPOSITIONS - _PARTICLES and _STRANDS_A_PREPOSITION.isdisjoint(parts[:-1])
    if dangles and entry.sense.pos is not Pos.VERB and words(entry.sense.lemma)[-1] not in PREPOSITIONS:
        return False
    if not (_names_examples if kind_of(clue) is Kind.EXAMPLE else _backs_its_afterthought)(clue, entry):
        return False
    return entry.agrees_with(clue, dictionary)


def is_sayable(clue: str, entry: DictionaryEntry | None, dictionary: Dictionary) -> bool:
    """For clues that are made from an entry: it is not raw dictionary, an insult, or untrue to the entry."""
    if any(_familiarity(word, dictionary) < _PLAIN for word in {*content_words(clue)} - {*facts(clue)}):
        return False
    if len(clue.split()) > _MOST_PLAIN_WORDS or _DICTIONARY_TALK.search(clue) or slurs.is_insulting(clue):
        return False
    if entry is None:
        return True
    if entry.sense.lemma[0].isupper() and _GOES_OUT_OF_DATE.search(clue):  # the dictionary dates from 2006
        return False
    if any(_NOTATION.fullmatch(synonym) and letters(synonym) == letters(clue) for synonym in entry.synonyms):
        return False
    return not any(is_faulty(clue, entry, dictionary) for is_faulty in (contradicts, _mixes_tenses, _has_an_odd_plural))


def _has_an_odd_plural(clue: str, entry: DictionaryEntry, dictionary: Dictionary) -> bool:
    """A plural answer's synonyms are put in the plural too, though some have none in use: "Wordplays"."""
    plurals = (word for word in content_words(clue) if word.endswith("s"))
    return entry.sense.form is Form.PLURAL and any(dictionary.frequencies.familiarity(w) < _IN_USE for w in plurals)


def _mixes_tenses(clue: str, entry: DictionaryEntry, dictionary: Dictionary) -> bool:
    """A definition's later verb can escape being inflected: "Lessens the intensity of or calm"."""
    if entry.sense.pos is not Pos.VERB or entry.sense.form is Form.BASE:
        return False
    joined = (word for before, word in pairwise(words(clue)) if before in ("and", "or"))
    return any(readings(word, dictionary).get((Pos.VERB, Form.BASE), 0) >= LIKELY for word in joined)


def _familiarity(word: str, dictionary: Dictionary) -> float:
    """A rare form such as "gobbles" is as well known as its lemma."""
    return max(map(dictionary.frequencies.familiarity, {word, *(sense.lemma for sense in dictionary.senses(word))}))


def _is_a_word(word: str, entry: DictionaryEntry | None, dictionary: Dictionary) -> bool:
    """The model can coin words, such as "goed", and the frequency list has many of those as rare slips."""
    in_use = dictionary.frequencies.familiarity(word) >= _IN_USE
    return in_use or bool(dictionary.senses(word)) or bool(entry and word in entry.own_words)


def _backs_its_afterthought(clue: str, entry: DictionaryEntry) -> bool:
    """The model has the habit of "Choose, as a comma" and "Grow (out)", and fills them in at random."""
    _, *rest = re.split(r", | \(", clue.removesuffix(": Abbr."), maxsplit=1)
    if not rest or _HEDGE.fullmatch(rest[0]) or _SIGNAL.search(rest[0]):
        return True
    support = entry.support(rest[0])
    return bool(support) and min(support) >= _BACKED


def _names_examples(clue: str, entry: DictionaryEntry) -> bool:
    """The model is fond of "e.g.", and puts it after synonyms and classes too."""
    return {*map(stem, content_words(clue))} <= {*map(stem, content_words(" ".join(entry.examples)))}
