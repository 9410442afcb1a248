"""Clues for an inflection that the bank lacks, from its base's: RECANT's "Take back" gives RECANTS "Takes back".

Only a clue of a plain shape is changed, since a wrong clue is worse than none. It needs nothing that set-up downloads.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from models.api.clues import Clue, Level, Source
from models.bank.entries import BankEntry
from models.bank.files import Bank
from models.clues.wording import PREPOSITIONS, RELATIVES, capitalised, kind_of, words
from models.lexicon.inflection import possible_lemmas

_NOUN, _PLURAL, _VERB, _PRESENT, _ADJECTIVE = "NN", "NNS", "VB", "VBZ", "JJ"  # the Penn Treebank's tags
_PAST = "VBD"
_TENSES = (_PRESENT, _PAST, "VBG")
_DEGREES = {"JJR": "More", "JJS": "Most"}
_PARTICLES = ("up", "on", "in", "out", "off", "over", "down", "away", "back")
_ARTICLES = frozenset({"a", "an", "the"})
_AFTER_A_VERB = _ARTICLES | {"up", "out", "off", "down", "away", "back", "too", "one's", "oneself", "it", "together"}
# A pun, a blank, a quotation or a pronoun would no longer fit, nor would a remark on the word itself.
_FIXED = re.compile(
    r'[?!"_:;(]|\b(?:your?|yourself|its|his|her|he|she|this|word|prefix|suffix|opposite|partner|letters?)\b', re.I
)
_ONE_OF_A_KIND = re.compile(r"^(?:kind|type|sort|part|one|it)\b|\b(?:the|most|first|last|\w+est)\b|\d", re.I)
_PARTICIPLE = re.compile(r"\w+[^e]ed|worn|made|sold|kept|found|left|held|set|put|cut|hit|shot|built|spent|thrown")
_UNCOUNTED = frozenset(
    """stuff gear math medium money music work fun help meat water land cash time power energy food info news fluid
    liquid type material matter""".split()  # noqa: SIM905
)
_ASIDE = re.compile(r", (?:as .*|say|perhaps|maybe|informally|casually|slangily|for short|in slang|in a way)$")


def inflected_clues(answer: str, bank: Bank) -> list[Clue]:
    """`answer` is in grid form. The easiest comes first."""
    found: dict[str, Level] = {}
    for base, tags in _bases(answer.lower(), bank):
        # A hard clue leans on a double meaning, which the new form may lose.
        for level in (Level.EASY, Level.MEDIUM):
            if level in base.clues and (text := _inflected(base, level, tags)):
                found.setdefault(text, level)
    return [Clue(text, Source.INFLECTED, level, kind_of(text)) for text, level in found.items()]


def _bases(answer: str, bank: Bank) -> Iterator[tuple[BankEntry, set[str]]]:
    """The entries that `answer` is a form of, each with the tags of that form."""
    tails = [tail for tail in ("", *_PARTICLES) if answer.endswith(tail)]
    lemmas = {lemma + tail for tail in tails for lemma in possible_lemmas(answer.removesuffix(tail))}
    for base in filter(None, (bank.get(lemma.upper()) for lemma in sorted(lemmas))):
        if base.is_name or base.is_abbreviation or base.is_affix:
            continue
        parts = words(base.spelling)
        at = 0 if parts[-1] in _PARTICLES else len(parts) - 1
        changed = answer.removeprefix("".join(parts[:at])).removesuffix("".join(parts[at + 1 :]))
        forms = _forms(parts[at], or_regular=True)
        # A second past tense belongs to another verb: "winded" is no form of winding a clock.
        tags = {tag for tag, spellings in forms.items() if changed in spellings[: 1 if tag == _PAST else None]}
        if len(parts) > 1:  # "sticky notes" is no verb, and "backs up" is no plural
            tags &= {_PLURAL} if at else set(_TENSES)
        yield base, tags


def _forms(word: str, *, or_regular: bool = False) -> dict[str, tuple[str, ...]]:
    """A word's spellings by tag, the usual one first. `or_regular` takes an unlisted word for a regular noun."""
    import lemminflect  # slow to load

    listed: dict[str, tuple[str, ...]] = lemminflect.getAllInflections(word)
    return listed or ({_NOUN: (word,), _PLURAL: (word + "s",)} if or_regular and word[-1] not in "sxyh" else {})


def _inflected(base: BankEntry, level: Level, tags: set[str]) -> str | None:
    clue = base.clues[level]
    phrase = _ASIDE.sub("", clue)
    if _FIXED.search(clue):
        return None
    first, *rest = phrase.split()
    tokens, forms = [first.lower() if first[1:].islower() else first, *rest], _forms(words(base.spelling)[0])
    # The easy clue of a word that is only a verb is a verb. Its medium one may be "Key for second thoughts".
    expects_a_verb = level is Level.EASY and _NOUN not in forms and _ADJECTIVE not in forms
    text = None
    if (tense := next((tag for tag in _TENSES if tag in tags), None)) and _is_verb_phrase(tokens, expects_a_verb):
        text = _in_tense(tokens, tense)
    elif level is not Level.EASY or ", as " in clue:
        return None  # it describes one particular thing, which has no plural or degree
    elif _PLURAL in tags and not _ONE_OF_A_KIND.search(phrase):
        text = _in_plural(tokens, may_be_a_verb=_PRESENT in tags)
    elif degree := next((word for tag, word in _DEGREES.items() if tag in tags), None):
        text = _in_degree(tokens, degree)
    return capitalised(text) + clue.removeprefix(phrase) if text else None


def _is_verb_phrase(tokens: list[str], expects_a_verb: bool) -> bool:
    """ "Rock gently" is one, and "Rock band" is not."""
    forms, second = _forms(tokens[0].rstrip(",")), "".join(tokens[1:2])
    if _VERB not in forms or tokens[0] in PREPOSITIONS or second == "of" or second in RELATIVES:
        return False
    if second[:1].isupper() or (second.endswith("'s") and second != "one's"):
        return _NOUN not in forms  # "Captain Kirk's diary"
    is_surely_a_verb = _ADJECTIVE not in forms and (expects_a_verb or _NOUN not in forms)
    is_adverb = second.endswith("ly") and _NOUN not in _forms(second)
    takes_a_particle = len(tokens) == 2 and second in PREPOSITIONS  # "Win over", but not "Crust over a cut"
    return is_surely_a_verb or second in _AFTER_A_VERB or is_adverb or takes_a_particle


def _in_tense(tokens: list[str], tense: str) -> str | None:
    verbs = {0, 2} if tokens[1:2] in (["and"], ["or"]) else {0}  # "Twist and turn"
    for at, (before, word) in enumerate(pairwise(tokens), 1):
        is_joined = before in ("and", "or", "then", "but") or before.endswith(",")
        if is_joined and at not in verbs and _VERB in _forms(word.rstrip(",")):
            return None  # it may be a second verb, or a second object
    if not all(at < len(tokens) and tense in _forms(tokens[at]) and tokens[at][-1] != "c" for at in verbs):
        return None  # lemminflect has "mimicing"
    return " ".join(_forms(word)[tense][0] if at in verbs else word for at, word in enumerate(tokens))


def _in_plural(tokens: list[str], *, may_be_a_verb: bool) -> str | None:
    """The head noun changes, with any verb whose subject it is: "Night birds that hoot"."""
    end = next((at for at, word in enumerate(tokens) if word in PREPOSITIONS | RELATIVES), len(tokens))
    if 1 < end < len(tokens) and _PARTICIPLE.fullmatch(tokens[end - 1]):
        end -= 1  # "Tool used | in carving"
    lead, rest = tokens[:end], tokens[end:]
    if not lead or not {"and", "or", "is", "it", "one", *_ARTICLES}.isdisjoint(lead) or "," in " ".join(lead):
        return None
    if not {"it", "is"}.isdisjoint(rest) or lead[-1].endswith("ing") or (may_be_a_verb and _VERB in _forms(lead[0])):
        return None
    plurals = _forms(lead[-1]).get(_PLURAL, ())
    if not plurals or plurals[0] == lead[-1] or lead[-1] in _UNCOUNTED:
        return None
    if relatives := [at for at, word in enumerate(rest) if word in RELATIVES]:
        verb = "".join(rest[1:2])
        plain = next((lemma for lemma in possible_lemmas(verb) if verb in _forms(lemma).get(_PRESENT, ())), None)
        if relatives != [0] or rest[0] not in ("that", "who") or not plain or {"and", "or", "but"} & {*rest}:
            return None
        rest[1] = plain
    return " ".join([*lead[:-1], "people" if lead[-1] == "person" else plurals[0], *rest])


def _in_degree(tokens: list[str], degree: str) -> str | None:
    """Only for an adjective, or two that are joined: "More cold and damp"."""
    are_adjectives = all(_ADJECTIVE in _forms(word) for word in tokens[::2])
    if not are_adjectives or tokens[1::2] not in ([], ["and"], ["or"]) or len(tokens) == 2:
        return None
    tag = next(tag for tag, word in _DEGREES.items() if word == degree)
    if all(tag in _forms(word) for word in tokens[::2]):
        return " ".join(word if at % 2 else _forms(word)[tag][0] for at, word in enumerate(tokens))
    return " ".join([degree, *tokens])
