"""Choosing which meanings of an answer to clue: the bank's, and the dictionary's senses that people still use."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from models.api.clues import Level
from models.bank.entries import BankEntry
from models.bank.files import Bank
from models.clues import slurs
from models.clues.entries import DictionaryEntry, commonness, entry_for
from models.clues.grammar import PLURAL, SINGULAR, Reading, agrees, readings
from models.clues.wording import content_words, is_quoted, words
from models.lexicon.answers import grid_form
from models.lexicon.dictionary import Dictionary, Sense
from models.lexicon.inflection import Form
from models.lexicon.wordnet import Pos, Synset

# What a sense gains, in log weight, when the bank's clue of a level is about it.
_GAIN = {Level.EASY: 3.0, Level.MEDIUM: 2.0, Level.HARD: 1.0}
_SAME_SENSE = 0.7  # a clue is about a sense if its mean support plus its closeness reaches this
_LEAST_COUNT = 2  # a sense that none of the bank's clues is about must have been met this often in WordNet's texts
_MEDIUM_CLUE_COST = 1.0  # in log weight: it is an image or a fact, and so a less sure meaning than the easy clue
_LABEL = re.compile(r"(?::|,) (?:abbr\.|for short|briefly|informally|casually|familiarly|in \w+ ?(?:slang)?)$", re.I)
_REGISTER = re.compile(r"abbr|short|brief|informal|casual|familiar|slang|text", re.IGNORECASE)
_FOREIGN = re.compile(
    r"\b(?:Spanish|French|German|Italian|Latin|Hawaiian|Japanese|Portuguese)\b|, (?:in|to|en) (?:an? )?[A-Z]"
)
_VERB_FORMS = (Form.PAST, Form.PRESENT, Form.GERUND, Form.BASE)
_ANY_READING = (*((Pos.VERB, form) for form in _VERB_FORMS), (Pos.ADJECTIVE, Form.BASE), (Pos.ADVERB, Form.BASE))


@dataclass(frozen=True)
class BankMeaning(DictionaryEntry):
    """One of the bank's clues, standing in for a dictionary entry. Names and phrases have no other."""

    label: str = ""  # what the clue ended with to mark a short or slang answer: ", informally"
    is_name: bool = False  # a capital does not tell: "I'm out" has one

    @cached_property
    def abbreviated(self) -> bool:
        return not self.ordinary

    @property
    def signal(self) -> str:
        return self.label or super().signal

    @property
    def grammar(self) -> str:
        if is_quoted(self.definition):
            return "remark"
        return super().grammar if self.is_name else super().grammar.replace("name", "noun")

    def agrees_with(self, clue: str, dictionary: Dictionary) -> bool:
        if is_quoted(self.definition) or is_quoted(clue):
            return is_quoted(self.definition) and is_quoted(clue)
        return not self._garbles(clue) and super().agrees_with(clue, dictionary)

    def _garbles(self, clue: str) -> bool:
        """Whether the clue misquotes a title, or is one word picked out of ours: "Amanda" from "Actress Amanda"."""
        if any(title not in self.definition for title in re.findall('"[^"]+"', clue)):
            return True
        return len(content := content_words(clue.removesuffix(self.signal))) == 1 and content[0] in self.own_words


def weighed_entries(answer: str, dictionary: Dictionary, bank: Bank) -> list[tuple[DictionaryEntry, float]]:
    """The meanings that are fit to clue, each with the log of a weight for how readily a solver thinks of it."""
    banked = bank.get(grid_form(answer))
    senses = [sense for sense in dictionary.senses(answer) if not slurs.is_offensive(sense.synset, dictionary)]
    ordinary = banked is not None and not banked.is_abbreviation
    entries = [replace(entry_for(sense, dictionary), ordinary=ordinary) for sense in senses]
    gains = _gains(entries, dictionary, bank, banked)
    weighed = [
        (entry, commonness(entry) + gains.get(at, 0))
        for at, entry in enumerate(entries)
        if at in gains or entry.sense.count >= _LEAST_COUNT or not (banked or gains)
    ]
    if banked and not banked.is_affix:
        top = max((weight for _, weight in weighed), default=0.0)
        levels = {Level.EASY: top} if weighed else {Level.EASY: top, Level.MEDIUM: top - _MEDIUM_CLUE_COST}
        for level, weight in levels.items():
            if meaning := _bank_meaning(banked, banked.clues.get(level, ""), dictionary):
                weighed.append((meaning, weight))
    return weighed


def _gains(
    entries: list[DictionaryEntry], dictionary: Dictionary, bank: Bank, banked: BankEntry | None
) -> dict[int, float]:
    """By each entry's place. An inflected answer learns from the clues of its lemma too."""
    lemmas = {grid_form(entry.sense.lemma) for entry in entries if entry.sense.form is not Form.BASE}
    gains: dict[int, float] = {}
    for source in filter(None, [banked, *map(bank.get, sorted(lemmas))]):
        for level, clue in source.clues.items():
            fits = [
                (fmean(entry.support(clue) or [0]) + entry.closeness(clue), at)
                for at, entry in enumerate(entries)
                if source is banked or grid_form(entry.sense.lemma) == source.answer
                if agrees(clue, entry.sense.pos, entry.sense.form if source is banked else Form.BASE, dictionary)
            ]
            if fits and max(fits)[0] >= _SAME_SENSE:
                best = max(fits)[1]
                gains[best] = gains.get(best, 0) + _GAIN[level]
    return gains


def _bank_meaning(banked: BankEntry, clue: str, dictionary: Dictionary) -> BankMeaning | None:
    """None if the clue is a blank or a pun, or if its grammar cannot be told."""
    found = _LABEL.search(clue)
    label = found[0] if found and _REGISTER.search(found[0]) else ""
    definition = clue.removesuffix(label)
    if "__" in clue or clue.endswith("?") or not content_words(definition):
        return None
    if _FOREIGN.search(clue) and not (banked.is_name or dictionary.senses(banked.answer)):
        return None  # the model would drop the language
    reading = SINGULAR if is_quoted(definition) else _reading(banked, definition, dictionary)
    if reading is None:
        return None
    pos, form = reading
    synset = Synset(pos, offset=0, words=(banked.spelling,), definition=definition, examples=(), pointers=())
    sense = Sense(banked.spelling, banked.spelling, form, synset, rank=0, count=0)
    ordinary = not banked.is_abbreviation
    return BankMeaning(
        sense, definition, [], [], [], [], context="", ordinary=ordinary, label=label, is_name=banked.is_name
    )


def _reading(banked: BankEntry, clue: str, dictionary: Dictionary) -> Reading | None:
    """The part of speech and form that the answer and its clue share."""
    nouns = [PLURAL, SINGULAR] if banked.answer.endswith("S") else [SINGULAR]
    shares = readings(banked.answer.lower(), dictionary)
    otherwise: Reading | None
    if banked.is_name or banked.is_abbreviation:
        possible, otherwise = nouns, SINGULAR  # "Singer Grande" ends in a name, which has no number
    elif shares:
        possible = sorted(shares, key=lambda reading: -shares[reading])
        otherwise = possible[0]
    else:
        # A phrase is often what its first word is: "ran at" is a past tense.
        possible, otherwise = [*readings(words(banked.spelling)[0], dictionary), *nouns, *_ANY_READING], None
    return next((reading for reading in possible if agrees(clue, *reading, dictionary)), otherwise)
