"""Recognising slurs and obscenities, which are neither given clues nor used in one, and insults, which are not used."""

import codecs
import re
from functools import cache
from itertools import pairwise

from models.clues.wording import words
from models.lexicon.dictionary import Dictionary, letters
from models.lexicon.wordnet import Link, Synset

REFUSAL = "That word can be a slur or an obscenity, so it gets no clue."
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
    r"|feebleminded|deaf mutes?|hermaphrodites?|homosexuals?|spinsters?|old maids?|mohammedans?|moslems?"
    r"|queers?|lepers?|butch)\b"
)
_HURTFUL = re.compile(
    r"\b(?:anti ?semit|nazi|racis|bigot|misogyn|rap(?:e|ist)|molest|suicid|genital|sexual|prostitut|pedophil|lynch)"
)
_INSULTING = re.compile(
    r"\b(?:stupid\w*|idiot\w*|moron\w*|dumb\w*|dimwit\w*|nitwit\w*|fatuous|dolts?|dunces?|simpletons?|cretins?|losers?"
    r"|craz(?:y|ies|ed)|insane|maniacs?|psychos?|loon(?:y|ies)|nut(?:cases?|jobs?|ters?)|deranged|demented"
    r"|mad(?:wo)?m[ae]n|freaks?|weirdos?|perver\w+|ugl\w+|fatso|fatties|obese|hags?|tramps?|bimbos?|hussy|harlots?"
    r"|sissy|effeminate|deformed|handicapped|mental(?:ly)? (?:ill|defici|derang|disord)\w*"
    r"|(?:dull|fat|worthless|despicable|contemptible|unattractive|inferior) (?:\w+ )?(?:person|people|man|woman))\b"
)
# Fine in a clue for the right word, and not in one that is made of somebody's name.
_UNFLATTERING = re.compile(
    r"\b(?:fat|pigs?|hogs?|cows?|rats?|fool\w*|jerks?|oafs?|slobs?|liars?|lazy|evil|vile|nasty|gross|stink\w*|smell\w*"
    r"|odor|dead|death|dies?|died|dying|kill\w*|murder\w*|slay\w*|slain|corpse|disease\w*|cancer|tumor|terror\w*"
    r"|slave\w*|sex\w*|nude|naked|butts?|ass|rear|poop?|pee|toilet|trash|garbage|dirty|filth\w*|hate\w*|creep\w*"
    r"|bor(?:e|ing)|awkward|clumsy|rude|dull|drunk\w*|dictator|insult\w*|shrews?|puny|cring\w+|poison\w*|sleaz\w+"
    r"|sham\w+|ashamed|weak\w*|cheat\w*|thie(?:f|ves)|snob\w*|brats?|nerd\w*|geek\w*|dork\w*|apes?|hell|satan|devil"
    r"|demons?|scum|manic|vomit|bombs?|hoes?|kink\w*|cock\w*|poverty|divorce\w*|orphans?|gay|suffer\w*|agony)\b"
)
_UNMISTAKABLE = 6  # letters. A shorter slur is part of too many innocent names to be looked for inside one


@cache
def _listed() -> frozenset[str]:
    singulars = codecs.decode(_LISTED, "rot13").split()
    plurals = [re.sub("(?<=[^e])y$", "ie", re.sub("(?<=ch|ss|ro|go)$", "e", word)) + "s" for word in singulars]
    return frozenset([*singulars, *plurals, *(word + "s" for word in singulars)])


def is_offensive(synset: Synset, dictionary: Dictionary) -> bool:
    usages = (usage.words[0] for usage in dictionary.related(synset, Link.USAGE))
    return not _OFFENSIVE_USAGES.isdisjoint(usages) or bool(_OFFENSIVE_GLOSS.search(synset.definition))


def is_listed(answer: str) -> bool:
    return not _listed().isdisjoint([letters(answer), *words(answer)])


def may_hide_slur(answer: str) -> bool:
    """For a text of unknown meaning, which may be several words run together."""
    return is_listed(answer) or any(len(slur) >= _UNMISTAKABLE and slur in letters(answer) for slur in _listed())


def is_unseemly(text: str) -> bool:
    plain = " ".join(words(text))
    return is_listed(text) or any(pattern.search(plain) for pattern in (_DATED, _HURTFUL, _INSULTING, _UNFLATTERING))


def is_slur(answer: str, dictionary: Dictionary) -> bool:
    """Listed, or with no sense in the dictionary but offensive ones."""
    if is_listed(answer):
        return True
    senses = dictionary.senses(answer)
    return bool(senses) and all(is_offensive(sense.synset, dictionary) for sense in senses)


def is_insulting(clue: str) -> bool:
    return bool(_INSULTING.search(" ".join(words(clue))))


def holds_slur(clue: str, dictionary: Dictionary) -> bool:
    parts = words(clue)
    return any(pattern.search(" ".join(parts)) for pattern in (_DATED, _HURTFUL)) or any(
        is_slur(text, dictionary) for text in (*parts, *map(" ".join, pairwise(parts)))
    )
