"""Times that are spelled out, wholly or in part: "forty-two seconds", "a minute and a half"."""

import re

_ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty"]
_VALUES = {
    **{word: value for value, word in enumerate([*_ONES, *_TEENS], 1)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    "half": 30,
}
_NUMBER = rf"(?:(?:{'|'.join(_TENS)})(?:[\ -]?(?:{'|'.join(_ONES)}))?|{'|'.join([*_TEENS, *_ONES])})"
_SECONDS = r"\ ?(?:seconds?|secs?)"
_WORD = re.compile("|".join([r"\d+", *sorted(_VALUES, key=len, reverse=True)]))

# For use with re.VERBOSE. It leaves out times written all in digits, which `durations.py` reads, and whole minutes,
# since "five minutes" is usually a wait and not a solve, unless it is "five minutes flat".
SPELLED = rf"""\b(?:
    (?:(?:an?|{_NUMBER})\ )?(?<!\d\ )minutes?,?\ (?:and\ )?(?:a\ half|{_NUMBER}|[0-5]?\d(?!:))(?:{_SECONDS}|s)?
    | \d\d?\ ?min(?:ute)?s?,?\ (?:and\ )?(?:a\ half|{_NUMBER}(?:{_SECONDS})?)
    | (?:an?|{_NUMBER}|\d\d?)\ ?min(?:ute)?s?\ flat
    | {_NUMBER}{_SECONDS}
    )\b"""


def read_spelled(text: str) -> int:
    """The seconds in what `SPELLED` matches."""
    minutes, unit, seconds = text.rpartition("min")
    return (60 * (_total(minutes) or 1) if unit else 0) + _total(seconds)


def _total(text: str) -> int:
    return sum(_VALUES.get(word) or int(word) for word in _WORD.findall(text))
