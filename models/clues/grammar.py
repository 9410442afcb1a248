"""Whether a clue has its answer's part of speech, number and tense.

Clues are too short for a part-of-speech tagger, so their first word or head noun is looked up in the dictionary.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from models.clues.wording import PREPOSITIONS, RELATIVES, words
from models.lexicon.dictionary import Dictionary
from models.lexicon.inflection import Form
from models.lexicon.wordnet import Pos

Reading = tuple[Pos, Form]
SINGULAR, PLURAL = (Pos.NOUN, Form.BASE), (Pos.NOUN, Form.PLURAL)
ADJECTIVE, ADVERB = (Pos.ADJECTIVE, Form.BASE), (Pos.ADVERB, Form.BASE)
PAST, PARTICIPLE, GERUND = (Pos.VERB, Form.PAST), (Pos.VERB, Form.PARTICIPLE), (Pos.VERB, Form.GERUND)
LIKELY = 0.12  # a word can be read as a part of speech if at least this share of its uses are that
_UNCHANGED_PASTS = frozenset({"put", "set", "cut", "hit", "let", "hurt", "shut", "cast", "spread", "beat", "quit"})
_SINGULAR_OPENERS = frozenset({"it", "one", "something", "someone", "he", "she", "what", "where", "when", "its"})
_PLURAL_OPENERS = frozenset({"they", "those", "ones", "people", "folks", "these"})
_AFTER_THE_HEAD = PREPOSITIONS | RELATIVES | {"having"}
_AFTER_FIRST_PHRASE = re.compile(r"[,:;(].*|'s\b")  # and possessives' endings


def agrees(clue: str, pos: Pos, form: Form, dictionary: Dictionary) -> bool:
    phrase = [_Word(word, readings(word, dictionary)) for word in words(_AFTER_FIRST_PHRASE.sub("", clue))]
    if not phrase:
        return False
    # The words before the first preposition or relative pronoun: "Hot coal | in a grate".
    lead = [phrase[0], *takewhile(lambda word: word.text not in _AFTER_THE_HEAD, phrase[1:])]
    if pos is Pos.NOUN:
        return _is_noun_phrase(phrase, lead, plural=form is Form.PLURAL)
    if pos is Pos.VERB:
        return not clue.split()[0].endswith("'s") and _is_verb_phrase(phrase, form)
    if form is not Form.BASE:
        markers = ("more", "less", "not") if form is Form.COMPARATIVE else ("most", "least")
        return phrase[0].text in markers or any((pos, form) in word.shares for word in lead)
    if phrase[0].text in PREPOSITIONS | {"not", "how", "far"}:
        return True
    if pos is Pos.ADVERB:
        return lead[-1].reads(ADVERB)
    return lead[-1].reads(ADJECTIVE, PAST, PARTICIPLE, GERUND) or phrase[0].reads(GERUND)


@dataclass(frozen=True)
class _Word:
    text: str
    shares: dict[Reading, float]

    def reads(self, *wanted: Reading) -> bool:
        return sum(self.shares.get(reading, 0.0) for reading in wanted) >= LIKELY


def _is_noun_phrase(phrase: list[_Word], lead: list[_Word], *, plural: bool) -> bool:
    first = phrase[0]
    if first.text in _SINGULAR_OPENERS | _PLURAL_OPENERS:
        return (first.text in _PLURAL_OPENERS) == plural
    if first.text in PREPOSITIONS or first.text == "not":
        return False
    # The head may have a word after it: "Tools used | in carving", "Agency responsible | for space".
    trailing = 1 < len(lead) < len(phrase) and lead[-1].reads(PAST, PARTICIPLE, GERUND, ADJECTIVE)
    heads = lead[-2:] if trailing else lead[-1:]
    if plural:
        listed = any(word.text == "and" for word in lead) and lead[-1].reads(SINGULAR)
        return listed or any(head.reads(PLURAL) or head.text in _PLURAL_OPENERS for head in heads)
    if len(lead) > 1 and first.reads(ADJECTIVE) and SINGULAR in lead[-1].shares and not lead[-1].reads(PLURAL):
        return True  # "Long walk": after an adjective, even a word that is usually a verb is a noun
    return any(head.reads(SINGULAR, GERUND) or head.text == "one" or not head.shares for head in heads)


def _is_verb_phrase(phrase: list[_Word], form: Form) -> bool:
    first = phrase[0]
    modified = len(phrase) > 1 and (first.text.endswith("ly") or first.text == "not") and first.reads(ADVERB)
    verb = phrase[1] if modified else first
    if form in (Form.PAST, Form.PARTICIPLE):
        return verb.reads(PAST, (Pos.VERB, form)) or verb.text in _UNCHANGED_PASTS
    # Alone, a word that is usually a noun reads as one. With an object, it reads as a verb.
    has_object = len(phrase) > 1 and phrase[1].text not in RELATIVES | {"of"}
    return verb.reads((Pos.VERB, form)) or (has_object and (Pos.VERB, form) in verb.shares)


@lru_cache(maxsize=50_000)
def readings(word: str, dictionary: Dictionary) -> dict[Reading, float]:
    """The share of a word's uses that each reading has, from WordNet's tagged texts."""
    uses = Counter[Reading]()
    for sense in dictionary.senses(word):
        uses[sense.pos, sense.form] += sense.count + 1
    return {reading: count / uses.total() for reading, count in uses.items()}
