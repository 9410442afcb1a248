"""Clues for an inflection that the bank lacks, from its base's: RECANT's "Take back" gives RECANTS "Takes back".

Only a clue of a plain shape is changed, since a wrong clue is worse than none. It needs nothing that set-up downloads.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from models.api.clues import Clue, Level, Source
from models.bank import forms
from models.bank.entries import BankEntry
from models.bank.files import Bank
from models.bank.forms import ADJECTIVE, COMPARATIVE, NOUN, PLURAL, SUPERLATIVE, TENSES, VERB
from models.bank.noun_phrases import examples_joined, in_plural, names_a_class
from models.bank.verb_phrases import in_tense, is_verb_phrase
from models.clues.wording import PREPOSITIONS, capitalised, kind_of, words
from models.lexicon.inflection import possible_lemmas

_PARTICLES = ("up", "on", "in", "out", "off", "over", "down", "away", "back")
# A pun, a blank or a quotation would no longer fit, nor would a remark on the word itself.
_FIXED = re.compile(
    r'[?!_:;(]|^".*"$|\b(?:words?|verb|prefix|suffix|ending|opposite|partner|counterpart|alternative|rhym\w+'
    r"|letters|letter (?:before|after|that|in)"
    r'|synonym|lead-in|follower|emoji)\b(?<!into words)|\b(?:with|before|after) "|^(?:kind|type|sort) of',
    re.I,
)
_ASIDE = re.compile(
    r", (?:as .*|say|perhaps|maybe|often|usually|typically|e\.g\.|\w+ly"
    r"|for short|in (?:slang|a way|Britain)|to a Brit)$"
)
# "What antibiotics treat", but not "What puppies do to slippers", which is a verb.
_SAME_IN_THE_PLURAL = re.compile(r"What (?!.*\b(?:do|does|did|is|it|its)\b)(?:an? [a-z]+|[a-z]+s) [a-z]+")
_DEGREES = {COMPARATIVE: ("more", "less"), SUPERLATIVE: ("most", "least")}


def inflected_clues(answer: str, bank: Bank) -> list[Clue]:
    """`answer` is in grid form. Those from the base's commonest meaning come first."""
    found: dict[str, Level] = {}
    for base, tags in _bases(answer.lower(), bank):
        for level, clue in base.every_clue:
            # A hard clue leans on a double meaning, which the new form may lose.
            if level is not Level.HARD and (text := _inflected(clue, base, tags)):
                found.setdefault(text, level)
    return [Clue(text, Source.INFLECTED, level, kind_of(text)) for text, level in found.items()]


def _bases(answer: str, bank: Bank) -> Iterator[tuple[BankEntry, set[str]]]:
    """The entries that `answer` is a form of, each with the tags of that form."""

    def banked(lemmas_of: Callable[[str], Iterable[str]]) -> list[BankEntry]:
        tails = [tail for tail in ("", *_PARTICLES) if answer.endswith(tail)]
        lemmas = {lemma + tail for tail in tails for lemma in lemmas_of(answer.removesuffix(tail))}
        return [bank[lemma.upper()] for lemma in sorted(lemmas) if lemma.upper() in bank]

    for base in banked(possible_lemmas) or banked(forms.irregular_lemmas):
        if base.is_name or base.is_abbreviation or base.is_affix:
            continue
        parts = words(base.spelling)
        at = _head(parts)
        changed = answer.removeprefix("".join(parts[:at])).removesuffix("".join(parts[at + 1 :]))
        spellings = forms.possible(parts[at])
        # A second past tense belongs to another verb: "winded" is no form of winding a clock.
        tags = {tag for tag, each in spellings.items() if changed in each[: None if tag == PLURAL else 1]}
        if (known := forms.listed(parts[at])) and NOUN not in known:
            tags.discard(PLURAL)
        if len(parts) > 1:  # "sticky notes" is no verb, and "backs up" is no plural
            tags &= {PLURAL} if at else set(TENSES)
        yield base, tags


def _head(parts: list[str]) -> int:
    """The place of the word that changes."""
    return 0 if parts[-1] in _PARTICLES else len(parts) - 1


def _inflected(clue: str, base: BankEntry, tags: set[str]) -> str | None:
    phrase = _ASIDE.sub("", clue)
    if _FIXED.search(clue) or not phrase:
        return None
    first, *rest = phrase.split()
    tokens, aside = [first.lower() if first[1:].islower() else first, *rest], clue.removeprefix(phrase)
    # The first clue states the commonest meaning. A later one may be a picture: DELETE is "Key for second thoughts".
    is_first, parts = clue == base.clues.get(Level.EASY), words(base.spelling)
    known = forms.listed(parts[_head(parts)])
    expects_a_verb = is_first and VERB in known and NOUN not in known and ADJECTIVE not in known
    text = None
    if is_verb_phrase(tokens, aside, is_expected=expects_a_verb):
        tense = next((tag for tag in TENSES if tag in tags), None)
        return in_tense(tokens, aside, tense) if tense and (VERB in known or is_first) else None
    if PLURAL in tags:
        if examples := examples_joined(clue, may_be_a_verb=VERB in known):
            return examples
        if is_first and _SAME_IN_THE_PLURAL.fullmatch(clue) and not forms.is_often_a_verb(base.spelling):
            return clue
        if (is_first or names_a_class(tokens)) and not aside.startswith(", as "):
            text = in_plural(tokens, may_be_a_verb=VERB in known, may_be_an_adjective=ADJECTIVE in known)
    elif degree := next((tag for tag in _DEGREES if tag in tags), None):
        text = _in_degree(tokens, degree) if is_first else None
    return capitalised(text) + aside if text else None


def _in_degree(tokens: list[str], degree: str) -> str | None:
    """For "Cold and damp", "Quick to learn", "Not thin" and "Like the midday sun"."""
    more, less = _DEGREES[degree]
    first, *rest = tokens
    if first == "like":
        return " ".join([more, *tokens])
    if first == "not":
        return f"{less} {rest[0]}" if len(rest) == 1 and ADJECTIVE in forms.listed(rest[0]) else None
    is_a_pair = len(rest) == 2 and rest[0] in ("and", "or")
    adjectives = tokens[::2] if is_a_pair else [first]
    if not (is_a_pair or not rest or rest[0] in PREPOSITIONS - {"as", "like"}) or "," in " ".join(tokens):
        return None
    if not all(ADJECTIVE in forms.listed(word) for word in adjectives) or first == "unable":
        return None
    if first != "ready" and all(degree in forms.listed(word) for word in adjectives):
        graded = " ".join(forms.listed(word)[degree][0] if word in adjectives else word for word in tokens)
        return graded.replace("eee", "ee")  # lemminflect has "freeer"
    return " ".join([more, *tokens])
