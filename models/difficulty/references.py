"""Recognising clues that cannot be judged by their own words, such as "See 4-Down"."""

import re

from models.lexicon.answers import without_accents

_NUMBERS = r"\b(?:\d{1,3}[-–]?(?:,? (?:and |or |& )?|[,/&]))*?"
_REFERENCE = re.compile(
    rf"{_NUMBERS}\d{{1,3}}(?:[-–‑] ?(?i:across|down)\b| (?:Across|Down|ACROSS|DOWN)\b)"
    r"|^(?i:see) \d{1,3}[- ]?(?i:a|d|ac|dn|across|down)?\b(?!/)"
)
_POINTER = re.compile(
    r"\W*(?:see\W*(?:(?:the |other |previous |next )?(?:above|below|note(?:pad|s)?|blurb|title|instructions|clue))?"
    r"|with|(?:no clue|blank)(?=\]))?\W*",
    re.IGNORECASE,
)
_FILLER = re.compile(r"\b(?:see|with|and|or|of|the|a|an|for|to|like|in|on|from|e\.g|say|also|continued|s)\b", re.I)


def refers_elsewhere(clue: str) -> bool:
    return bool(_REFERENCE.search(clue))


def why_unjudgeable(clue: str) -> str:
    """Empty if the clue can be judged. One that points elsewhere can, if it has two words of its own."""
    if refers_elsewhere(clue):
        if len(re.findall(r"\w+", _FILLER.sub("", _REFERENCE.sub("", clue)))) < 2:
            return "It points to another clue, and says too little by itself."
    elif not re.search(r"[a-z0-9]", without_accents(clue), re.IGNORECASE):
        return "It has no words that the model can read."
    elif clue.strip(" .!?\"'").lower() not in ("see", "with") and _POINTER.fullmatch(clue):
        return "It points to something else in the puzzle."
    return ""
