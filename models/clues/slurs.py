"""Recognising slurs and obscenities, so that they are neither given clues nor used in one."""

import codecs
import re
from functools import cache
from itertools import pairwise

from models.clues.wording import words
from models.lexicon.dictionary import Dictionary, letters
from models.lexicon.wordnet import Link, Synset

# In ROT13, so that nobody has to read them. Words whose usual sense is innocent lose only the marked senses.
_LISTED = """
    ornare ovgpu ovgpul obbat puvanzna puvanzra puvax puvaxl pbbyvr pbba phag qntb qnexrl qnexvr qnexl qlxr
    snt snttbg snttl sntbg shpx shpxre shpxrq shpxvat zbgureshpxre tbyyvjbt tbbx tlc tlccrq tlcfl tvcfl unysoerrq
    unyspnfgr urro ubzb ubaxrl ubaxvr ubaxl ulzvr vawha wnc wvtnobb xnssve xvxr xenhg yrfob yrmmvr zbatbybvq zhynggb
    arterff arteb artebvq avt avttn avttnu avttnm avttre avtyrg avtabt bpgbebba cnxv cvpxnavaal cvppnavaal cbynpx
    cbbs cbbsgre dhnqebba enturnq erqfxva ergneq ergneqrq fnzob furznyr furral fuvg fuvggl ohyyfuvg fynagrlr fyhg
    fyhggl fcnm fcnfgvp fcvp fcvpx fcvx fdhnj gbjryurnq genaavr genaal gjng jrgonpx juvgrl juber jbt jbc lvq mvccreurnq
    nffubyr pbpxfhpxre tlccb cvxrl
"""
_OFFENSIVE_USAGES = frozenset({"ethnic slur", "disparagement", "obscenity"})
_OFFENSIVE_GLOSS = re.compile(
    r"\b(?:offensive|derogatory|disparaging|obscene|vulgar) (?:term|name|slang|word)|ethnic slur"
)
# The dictionary is old, and speaks of people in ways that a clue should not.
_DATED = re.compile(
    r"\b(?:blacks|first black to|orientals?|savages?|primitive (?:people|tribe)|eskimos?|esquimau|lapps?|hottentots?"
    r"|(?:american|red) indians?|indian (?:tribe|chief|brave)|midgets?|cripples?|crippled|lunatics?|imbeciles?"
    r"|feebleminded|deaf mutes?|hermaphrodites?|homosexuals?|spinsters?|old maids?|mohammedans?|moslems?)\b"
)
_HURTFUL = re.compile(
    r"\b(?:anti ?semit|nazi|racis|bigot|misogyn|rap(?:e|ist)|molest|suicid|genital|sexual|prostitut|pedophil|lynch)"
)


@cache
def _listed() -> frozenset[str]:
    singulars = codecs.decode(_LISTED, "rot13").split()
    plurals = [re.sub("(?<=[^e])y$", "ie", re.sub("(?<=ch|ss|ro|go)$", "e", word)) + "s" for word in singulars]
    return frozenset([*singulars, *plurals, *(word + "s" for word in singulars)])


def is_offensive(synset: Synset, dictionary: Dictionary) -> bool:
    usages = (usage.words[0] for usage in dictionary.related(synset, Link.USAGE))
    return not _OFFENSIVE_USAGES.isdisjoint(usages) or bool(_OFFENSIVE_GLOSS.search(synset.definition))


def is_slur(answer: str, dictionary: Dictionary) -> bool:
    """Listed, or with no sense in the dictionary but offensive ones."""
    if not _listed().isdisjoint([letters(answer), *words(answer)]):
        return True
    senses = dictionary.senses(answer)
    return bool(senses) and all(is_offensive(sense.synset, dictionary) for sense in senses)


def holds_slur(clue: str, dictionary: Dictionary) -> bool:
    parts = words(clue)
    return any(pattern.search(" ".join(parts)) for pattern in (_DATED, _HURTFUL)) or any(
        is_slur(text, dictionary) for text in (*parts, *map(" ".join, pairwise(parts)))
    )
