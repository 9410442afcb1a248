"""Putting a clue for a noun in the plural."""

import re

from models.bank import forms
from models.bank.files import word_counts
from models.bank.forms import ADJECTIVE, GERUND, NOUN, PAST, PLURAL, PRESENT
from models.clues.wording import PREPOSITIONS, RELATIVES, capitalised, words

_ARTICLES = frozenset({"a", "an", "the"})
_ONE_OF_A_KIND = re.compile(r'^(?:one|it|number of)\b|\b(?:most|first|last|only|top|best|\w{3,}est(?<!forest))\b|\d|"')
_PRONOUNS = frozenset({"it", "its", "it's", "is", "his", "her", "he", "she", "this", "itself", "one"})
_PARTICIPLE = re.compile(
    r"\w+[^e]ed|worn|made|sold|kept|found|left|held|set|put|cut|hit|shot|built|spent|thrown|run|eaten|seen|given|taken"
    r"|paid|sent|grown|drawn|sung|hung|told|known|written|shown|said|lit|spun|dug|won|done|full|high|next|just|right"
)
# These have no plural, or one that means something else, or else they name a thing of which there is only one.
_UNCOUNTED = frozenset(
    """stuff gear math medium money music work fun help meat water land cash time power energy food info news fluid
    liquid type material matter genre hobby quality field subject domain title specialty output weather fuel ground
    clothing equipment furniture footwear headwear outerwear jewelry art dirt trash gunk fame joy chaos skill ability
    business talk speech paper metal fabric color hair makeup wood ice air light sport behavior damage advice cousin
    rival need lack fear study science care pay praise aid force life nature trouble respect knowledge action success
    freedom wealth protection support attention confusion anger happiness sadness pride luck traffic travel rain snow
    bread cheese pasta rice corn grass skin glass growth comfort relief approval permission control practice state
    evidence information entertainment transportation transport seafood poultry produce stock property space
    focus back earth sun moon world rank name brand kind sense career industry blood responsibility""".split()  # noqa: SIM905
)
_ONE_EXAMPLE = re.compile(r'(.+),("?) for one')
_EXAMPLES = re.compile(r"((?:[^,]+, )*[^,]+) or ([^,]+)(, (?:e\.g\.|say|(?:to|in|at|on) [^,]+))?")
_PLACEHOLDERS = {"one": "ones", "someone": "people", "something": "things"}
_IRREGULAR = {"person": "people", "fish": "fish"}


def in_plural(tokens: list[str], *, may_be_a_verb: bool, may_be_an_adjective: bool) -> str | None:
    """The head noun changes, with any verb whose subject it is: "Night birds that hoot".

    The first word comes in lower case. The options tell what else the answer's base can be.
    """
    if tokens[0] in _PLACEHOLDERS and "".join(tokens[1:2]) in ("who", "that", "with"):
        agreeing = _agreeing_with_a_plural(tokens[1:]) if _is_general(tokens[1:]) else None
        return " ".join([_PLACEHOLDERS[tokens[0]], *agreeing]) if agreeing else None
    end = next((at for at, word in enumerate(tokens) if word in PREPOSITIONS | RELATIVES | {"you"}), len(tokens))
    if 1 < end < len(tokens) and _PARTICIPLE.fullmatch(tokens[end - 1]):
        end -= 1  # "Tool used | in carving"
    lead, rest = tokens[:end], tokens[end:]
    if not lead or _ONE_OF_A_KIND.search(" ".join(lead)) or not _PRONOUNS.isdisjoint(lead) or not _is_general(rest):
        return None
    if not {"and", "or", "not", "no", "nor", "than", "your", *_ARTICLES}.isdisjoint(lead) or "," in " ".join(lead):
        return None
    if any(word.endswith("'") or (at and word.endswith("'s")) for at, word in enumerate(lead)):
        return None  # "Woody Guthrie's genre"
    if any(word.endswith("ing") for word in lead[1:-1]):
        return None  # "Vessel carrying blood"
    if lead[0].endswith("'s"):
        owners = _plural_of(lead[0].removesuffix("'s"))
        if not owners or len(lead) == 1:
            return None
        lead[0] = owners + ("'" if owners.endswith("s") else "'s")
    if may_be_a_verb and len(lead) > 1 and forms.is_often_a_verb(lead[0]) and ADJECTIVE not in forms.listed(lead[0]):
        return None  # "Plant seeds" and "Plant part" look alike
    if may_be_an_adjective and (ADJECTIVE in forms.listed(lead[-1].lower()) or lead[0].endswith("ly")):
        return None
    plural, agreeing = _plural_of(lead[-1]), _agreeing_with_a_plural(rest)
    return " ".join([*lead[:-1], plural, *agreeing]) if plural and agreeing is not None else None


def names_a_class(tokens: list[str]) -> bool:
    """Whether its shape suggests any of several things, as "Reason for a detour" and "Parking lot worker" do."""
    is_a_doer = bool(re.fullmatch(r"[a-z]+er|pro|athlete", tokens[-1])) and bool(forms.listed(tokens[0]))
    return (is_a_doer and " ".join(tokens).islower()) or "".join(tokens[1:2]) in {*PREPOSITIONS, "who"}


def examples_joined(clue: str, *, may_be_a_verb: bool) -> str | None:
    """ "Monet or Kahlo" gives "Monet and Kahlo", and "T. rex, for one" gives "T. rex and others"."""
    if one := _ONE_EXAMPLE.fullmatch(clue):
        return None if "," in one[1] else f"{one[1]}{one[2]} and others"
    if not (several := _EXAMPLES.fullmatch(clue)):
        return None
    examples, aside = [*several[1].split(", "), several[2]], several[3] or ""
    if not all(map(_is_an_example, examples)) or re.search(r"'s? or", clue):
        return None
    heads = [example.split()[-1].lower() for example in examples]
    if examples[-1].removeprefix("the ").split()[-1].islower():
        if any(_may_be_no_noun(head, may_be_a_verb) for head in heads):
            return None
        if len({len(example.split()) for example in examples}) > 1:
            # They may share a word, as in "Gas or electric company", and then "and" would not join two examples.
            return None if aside else f"{clue}, in the plural"
        aside = aside or ", e.g."
    return capitalised(f"{several[1]} and {several[2]}{aside}")


def _is_general(rest: list[str]) -> bool:
    """Whether what follows a head noun can be said of several, as "of the NFL" and "on its back" cannot."""
    is_particular = rest[:2] == ["of", "the"] or any(word[0].isupper() and not word.isupper() for word in rest)
    return not is_particular and _PRONOUNS.isdisjoint(rest) and not _ONE_OF_A_KIND.search(" ".join(rest))


def _is_an_example(text: str) -> bool:
    parts = words(text)
    return 0 < len(text.split()) <= 3 and (PREPOSITIONS | RELATIVES | _PRONOUNS | {"a", "an", "and"}).isdisjoint(parts)


def _may_be_no_noun(word: str, may_be_a_verb: bool) -> bool:
    known = forms.listed(word)
    return bool(known) and (NOUN not in known or (may_be_a_verb and forms.is_often_a_verb(word)))


def _plural_of(noun: str) -> str | None:
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    if not noun.islower():
        return noun + "s" if noun.isupper() and noun.isalpha() and len(noun) > 1 and noun[-1] != "S" else None
    known = forms.listed(noun)
    if not known and re.fullmatch(r"[a-z]{3,}[eo]r", noun):  # the lists lack many such as "topper"
        return noun + "s"
    plurals = known.get(PLURAL, ())
    if not plurals or plurals[0] == noun or noun in _UNCOUNTED or noun.endswith(("ness", "ism")):
        return None
    if noun.endswith("ing") and forms.lemma_of(noun, GERUND) and noun not in ("building", "opening", "meeting"):
        return None
    if not word_counts()[plurals[0].upper()] and not noun.endswith(("er", "or", "ist")):
        return None  # a plural that none of the bank's clues has is often a strained one, such as "enthusiasms"
    return None if noun.endswith("ed") and forms.lemma_of(noun, PAST) else plurals[0]


def _agreeing_with_a_plural(rest: list[str]) -> list[str] | None:
    """What follows the head noun. None if a verb in it cannot safely be made to agree."""
    relatives = [at for at, word in enumerate(rest) if word in RELATIVES or word == "that's"]
    if not relatives or (relatives == [0] and rest[0] in ("where", "when")):
        return rest
    verb = "".join(rest[1:2])
    plain = verb if verb in ("may", "might", "can") else forms.lemma_of(verb, PRESENT)
    if relatives != [0] or rest[0] not in ("that", "who") or not plain or {"and", "or", "but"} & {*rest}:
        return None
    return None if "," in " ".join(rest) else [rest[0], plain, *rest[2:]]
