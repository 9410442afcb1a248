"""The words of a clue, and what kind of clue they make."""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile

from models.api.clues import Kind

PREPOSITIONS = frozenset(
    """about above across after against along among around as at before behind below beside between beyond by down
    during for from in inside into like near of off on onto out outside over through to toward under up upon with
    within without""".split()  # noqa: SIM905
)
RELATIVES = frozenset({"that", "which", "who", "whom", "whose", "where", "when", "what"})
_GRAMMAR = frozenset(
    """a an the and or but is are was were be been being it its they them their he she his her you your one ones s t
    may might can could would has have had do does did not no some something someone somebody such very so this these
    those more most other another any etc""".split()  # noqa: SIM905
)
_CLUE_JARGON = frozenset(
    """e g eg say perhaps maybe example instance certain kind sort type way often usually especially sometimes typically
    abbr briefly informally slangily""".split()  # noqa: SIM905
)
_EMPTY = PREPOSITIONS | RELATIVES | _GRAMMAR | _CLUE_JARGON
_BY_EXAMPLE = re.compile(r"(?:,\"? (?:e\.g\.|for one|for example|for instance|for two|say)| and others| et al\.)$")
_BEFORE_THE_HEAD = re.compile(r"^(?:an? |the )?(?:any|one|either|kind|type|form|state|act) of ", re.IGNORECASE)
_SUFFIX = re.compile(
    r"(?<=...)(?:ations?|ingly|iness|ness|ments?|ings?|ions?|ities|ity|ie[sdr]|ers?|ors?|ed|es|ly|al|[sey])$"
)


def words(text: str) -> list[str]:
    """Lower-case runs of letters and digits, without accents."""
    return re.findall("[a-z0-9]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower())))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _EMPTY]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """A rough root, for telling that two words are kin: "digging" and "digs" both give "dig"."""
    root = _SUFFIX.sub("", word)
    return root[:-1] if len(root) > 3 and root[-1] == root[-2] else root


def head_nouns(phrase: str) -> set[str]:
    """Roughly, the stems that a noun phrase is about: "bird" in "small bird with webbed feet"."""
    parts = words(_BEFORE_THE_HEAD.sub("", re.split("[,;:(]", phrase)[0]))
    lead = list(takewhile(lambda word: word not in PREPOSITIONS | RELATIVES, parts))
    trailing = bool(lead) and lead[-1].endswith(("ed", "ing"))  # "tool used | in carving"
    return {*map(stem, lead[-2:] if trailing else lead[-1:])}


def repeats_itself(clue: str) -> bool:
    stems = [stem(word) for word in content_words(clue)]
    return len(set(stems)) < len(stems)


def kind_of(clue: str) -> Kind:
    if "__" in clue:
        return Kind.BLANK
    if _BY_EXAMPLE.search(clue):
        return Kind.EXAMPLE
    first, *rest = clue.lower().split() or [""]
    return Kind.SYNONYM if first and set(rest) <= PREPOSITIONS and len(rest) <= 1 else Kind.DEFINITION


def is_quoted(clue: str) -> bool:
    """Whether the whole clue is something said, as in "Count me in!" with its quotation marks."""
    return bool(re.fullmatch(r'"[^"]+"', clue))


def facts(clue: str) -> list[str]:
    """The names and numbers in a clue. Its first word is left out, since that has a capital anyway."""
    inner = clue.removesuffix(": Abbr.")[is_quoted(clue) :]
    return content_words(" ".join(re.findall(r"(?<=[ \"(])[A-Z]\w+|\d+", inner)))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
