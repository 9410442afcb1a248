"""Recognising the share of a game that the bot does not know, by the shapes that such shares have in common.

Groups paste dozens of games' shares, and some hold a time. To recognise another shape, add a pattern to `_MARKS`.
A game that is added to `bot.games` needs no change here, since known shares are looked for first.
"""

import re

from bot.games.game import NUMBER_MARK
from bot.rules import remarks
from bot.rules.clauses import without_labels, words_of
from bot.rules.tokens import tokens_in

_TILE = r"(?:[🟥-🟫🟠-🟤🔴🔵⚪⚫⬛⬜◻◼💡]\ufe0f?|:\w{1,20}_(?:square|circle):)"
_NAME = r"^[^\w\n]{0,4}(?:[^\W\d]{1,20}[^\w\n]{1,3}){0,4}?[^\W\d]{2,20}(?<!\bday)(?<!streak)"
_ICON = r"[\u2300-\u2bff\U0001f300-\U0001faff]\ufe0f?"

# Each is enough by itself. They match text in lower case, with single spaces.
_MARKS = re.compile(
    "|".join(
        [
            rf"(?:{_TILE} ?){{3}}",  # a row of a grid
            rf"{_NAME}[^\w\n]{{0,3}}(?:{NUMBER_MARK}) ?\d[\d,.]{{0,3}}\d(?![\d:])",  # Gridlock #245
            rf"(?:(?:{NUMBER_MARK}) ?\d{{1,5}}|^\d{{1,5}}\. [^\d\n]{{1,20}}) \| \d",  # 162. Maze | 0:48
            r"^#[^\W\d]{3}",  # #CluesBySam
            rf"{_NAME} \d[\d,. \u202f]{{2,5}} [\dx]/\d",  # Wordle 1,977 3/6
            rf"(?:{_ICON} ?\d[\d:]{{0,7}}[ |]{{0,3}}){{3}}",  # a row of figures, each with its icon
            r"(?<![\w./@-])(?!nytimes|latimes)[a-z][\w-]{2,30}\.(?:com|net|org|io|app|me|games?|fun|xyz|gg)(?![\w/])",
        ]
    ),
    re.MULTILINE,
)
_TIME_AS_A_FIELD = re.compile(r"(?:[⏱⏰⏲⌛⏳🕐-🕧]|\btime ?:)[^\d\n]{0,12}\d")
_NUMBER_OR_DATE = re.compile(r"(?<![\d:])\d{3,4}(?![\w:])|\d/\d|\b[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)\b")
_LONGEST_TITLE = 60  # characters


def looks_like_a_share(lines: list[str]) -> bool:
    """Whether a message, in lower case, has the shape of some game's share."""
    if _MARKS.search("\n".join(lines)):
        return True
    if len(lines) < 2:
        return False
    is_a_form = any(map(_NUMBER_OR_DATE.search, lines[:2])) or any(map(_TIME_AS_A_FIELD.search, lines[1:]))
    return bool(is_a_form) and _is_title(lines[0])


def _is_title(line: str) -> bool:
    """Whether a line names something unknown, as "Gridlock: Tue, 11/17/2026" does and "tough one today" does not."""
    if len(line) > _LONGEST_TITLE:
        return False
    tokens = [token for token in tokens_in(line) if not token.text.isdecimal()]
    words = without_labels(words_of([token for token in tokens if token.word.isalpha()]))
    is_talk = any(token.form for token in tokens) or remarks.is_opening(words) or remarks.is_remark(words)
    return bool(words) and not is_talk
