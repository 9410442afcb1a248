"""Telling whether a clue is a verb phrase, and putting it in another tense. Its first word comes in lower case."""

import re
from itertools import pairwise

from models.bank import forms
from models.bank.files import shipped
from models.bank.forms import ADJECTIVE, ADVERB, GERUND, NOUN, PARTICIPLE, PAST, PLURAL, PRESENT, VERB
from models.clues.wording import PREPOSITIONS, RELATIVES, capitalised

# These can be nouns too, and at the start of a clue they hardly ever are.
_NEARLY_ALWAYS_VERBS = frozenset({"make", "take", "give", "go", "get", "keep", "put", "say", "do", "have", "bring"})
_USUALLY_VERBS = _NEARLY_ALWAYS_VERBS | frozenset(
    """try leave hold pull fill throw stir find fix stop stay read pick pay fail cause soak buy draw ease toss grab tear
    skip raise feed help wear bend shrink sell shoot catch serve want tweak need hire refuse spoil scold tremble repeat
    hurry stare shove yell shout scream send let lose meet eat seek kill hide steal""".split()  # noqa: SIM905
)
_AFTER_A_NOUN = frozenset({"for", "from", "in", "on", "at", "you"})  # "Bend in a road"
_PARTICLES = frozenset({"up", "out", "off", "down", "away", "back", "together", "apart", "aside"})
_OBJECTS = frozenset({"a", "an", "the", "too", "one's", "oneself", "it", "someone", "someone's", "something", "your"})
_AFTER_A_VERB = frozenset({"like", "along", "as", "through", "into", "until", "around", "hard", "fast", "without"})
# What a word is written on, as in "Button at the end of a form" for SUBMIT.
_LABELS = frozenset({"button", "key", "command", "sign", "option", "order", "cry", "tab", "label", "request"})
_SUBJECTS = frozenset({"you", "you're", "you've", "you'll", "you'd", "yourself", "they", "we", "he", "she", "his"})
_TWO_PASTS = ("lie", "shine")  # each for a meaning of its own
_JOINS = ("and", "or", "then", "but")


def is_verb_phrase(tokens: list[str], aside: str, *, is_expected: bool) -> bool:
    """ "Rock gently" is one, and "Rock band" is not. `aside` is what follows it, such as ", as a baby"."""
    first, *rest = tokens[_opening_adverbs(tokens) :]
    known, second, third = forms.listed(first.rstrip(",")), "".join(rest[:1]), "".join(rest[1:2])
    if VERB not in known or first in PREPOSITIONS | {"time"} or second == "of" or second in RELATIVES:
        return False
    if not (forms.verb_share(first) or aside.startswith(", as a") or (is_expected and NOUN not in known)):
        return False  # "Dolly the sheep"
    if second in _OBJECTS and _has_a_clause(rest):
        return first in _USUALLY_VERBS or NOUN not in known  # "Treat a dog begs for"
    if first in _NEARLY_ALWAYS_VERBS or (first in _USUALLY_VERBS and not (third and second in _AFTER_A_NOUN)):
        return True
    if NOUN not in known and ADJECTIVE not in known:
        is_a_name = second[:1].isupper() and first.upper() in shipped() and shipped()[first.upper()].is_name
        has_a_noun = NOUN in forms.listed(second) and second not in _PARTICLES | PREPOSITIONS
        is_a_compound = has_a_noun and not (third and forms.is_often_a_verb(first))  # "Think tank"
        return (is_expected and (forms.is_often_a_verb(first) or not has_a_noun)) or not (is_a_name or is_a_compound)
    if second[:1].isupper() or (second.endswith("'s") and second not in _OBJECTS):
        return False  # "Captain Kirk's diary"
    is_a_thing = second in ("to", "for") and not forms.is_often_a_verb(first)  # "Bar to hold on a staircase"
    has_an_example = bool(re.match(r", as (?!of|in|for|on|at|from|with|to)\b", aside))  # "Push, as a button"
    if ADJECTIVE not in known and (has_an_example or (is_expected and first not in _LABELS and not is_a_thing)):
        return True
    is_adverb = second.endswith("ly") and ADVERB in forms.listed(second) and ADJECTIVE not in forms.listed(second)
    ends_in_a_particle = second in PREPOSITIONS - {"by"} and not third  # "Win over", but not "Crust over a cut"
    if second in _OBJECTS or second in _PARTICLES or is_adverb or ends_in_a_particle:
        return True
    is_plural = second.endswith("s") and forms.lemma_of(second, PLURAL) is not None  # "Switch buses"
    says_how = second in _AFTER_A_VERB or (second == "with" and third in _OBJECTS)
    return forms.is_often_a_verb(first) and ADJECTIVE not in known and (says_how or is_plural)


def in_tense(tokens: list[str], aside: str, tense: str) -> str | None:
    start = _opening_adverbs(tokens)
    verbs = {start, start + 2} if tokens[start + 1 : start + 2] in (["and"], ["or"]) else {start}  # "Twist and turn"
    for at, (before, word) in enumerate(pairwise(tokens), 1):
        is_joined = before in _JOINS or before.endswith(",")
        if is_joined and at not in verbs and VERB in forms.listed(word.rstrip(",")):
            return None  # it may be a second verb, or a second object
    if not all(at < len(tokens) and tense in forms.listed(tokens[at]) and tokens[at][-1] != "c" for at in verbs):
        return None  # lemminflect has "mimicing"
    if ", or " in aside or (tense in (PAST, PARTICIPLE) and tokens[start] in _TWO_PASTS):
        return None
    if tense == GERUND and tokens[start] in ("keep", "stop", "start") and "".join(tokens[1:2]).endswith("ing"):
        return None  # "Keeping coming back"
    if not _SUBJECTS.isdisjoint([*tokens, *aside.split()]) or (tense != PRESENT and _has_a_clause(tokens[start + 1 :])):
        return None
    changed = (forms.listed(word)[tense][0] if at in verbs else word for at, word in enumerate(tokens))
    # "Lose your hair" speaks to the solver, and "Loses your hair" accuses someone else.
    return capitalised(re.sub(r"\byour\b", "one's", " ".join(changed) + aside))


def _opening_adverbs(tokens: list[str]) -> int:
    """One in "Officially confirm", and otherwise none."""
    is_adverb = forms.listed(tokens[0]).keys() == {ADVERB} and tokens[0] not in ("hourly", "nightly", "yearly")
    return int(len(tokens) > 1 and tokens[0].endswith("ly") and is_adverb)


def _has_a_clause(tokens: list[str]) -> bool:
    """Whether it may hold a verb with a subject of its own."""
    if not (RELATIVES | {"is", "are", "may", "might", "can", "until", "while"}).isdisjoint(tokens):
        return True
    return any(
        at > 1 and tokens[at - 2] in ("a", "an", "your") and forms.lemma_of(word, PRESENT)
        for at, word in enumerate(tokens)
    )
