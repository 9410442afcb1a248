"""LinkedIn's Pinpoint, whose result is the number of guesses."""

import re
from collections.abc import Iterator
from datetime import date

from bot.games.game import NUMBER_MARK, PACIFIC, PUZZLE_NUMBER, Game, Share
from bot.games.units import Scored

_GUESSES = Scored("guess", "guesses", best=1, worst=5, is_out_of=True)
_SHARE = re.compile(
    rf"(?:(?<![a-z])pinpoint ?(?:{NUMBER_MARK}) ?(?P<number>{PUZZLE_NUMBER})"
    r"|(?<![\w:.,])(?P<turkish>\d{3,4})\. pinpoint)"
    r"(?=(?P<rest>(?:(?!lnkd\.in|pinpoint|#).){0,200}))"
)
# On a computer, "| 3 guesses" in the member's language. On a phone, a row of faces that ends "(3/5)".
_COUNT = re.compile(r"(?: ?[^\W\d]{1,2}|\.)? ?[|｜] ?(\d)(?![\d:.,\ufe0f\u20e3])|[^\w(]{0,40}\(([\dx])/5\)")
# A loss has no count. Its five guesses are listed, or are five faces, with no pin to mark a right one.
_FIVE_GUESSES = re.compile(r"5\ufe0f?\u20e3|(?:🤔 ?){5}")


def _shares(text: str) -> Iterator[Share]:
    for match in _SHARE.finditer(text):
        number, rest = match["number"] or match["turkish"], match["rest"]
        is_lost = _FIVE_GUESSES.search(rest) and "📌" not in rest
        if count := _COUNT.match(rest):
            yield Share(count[1] or ("x" if is_lost else count[2]), number=number)
        elif is_lost:
            yield Share("x", number=number)
        elif text.startswith("lnkd.in/pinpoint", match.end("rest")):
            yield Share("", number=number)


PINPOINT = Game(
    id="pinpoint",
    name="Pinpoint",
    publisher="LinkedIn",
    words=("pinpoint",),
    unit=_GUESSES,
    find_shares=_shares,
    first=date(2024, 5, 1),
    zone=PACIFIC,
    usual_seconds=_GUESSES.seconds_for(3),
    # Not measured. Like Wordle it is mostly luck, and its puzzles differ more.
    difficulty_spread=0.3,
    skill_spread=0.15,
    noise_spread=0.08,
    practice=0.12,
    url="https://www.linkedin.com/games/pinpoint/",
)
