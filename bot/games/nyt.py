"""The New York Times' Mini, Midi and Daily crosswords, which open at the same hours and word their shares alike."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial

from bot.games.game import CLOCK_OR_WORDS, NEW_YORK, DayClass, Game, Share

# Each opens at 22:00 on the evening before its date, except Sunday's and Monday's, which open at 18:00. One NYT help
# page disagrees, and says 22:00 for Monday's.
_OPENING_HOURS = (-6, -2, -2, -2, -2, -2, -6)

_LINK = re.compile(r"""(?:https?://|(?<![\w./@=-])(?=(?:www\.)?nytimes\.com/))[^\s<>()\[\]"']+""")
_NYT_LINK = re.compile(r"(?:https?://)?(?:www\.|m\.|mobile\.)?nytimes\.com(/[^?#]*)\??([^#]*)")
_PAGE = r"(?:m\.|mobile\.)?nytimes\.com/(?:crosswords/game|games)/{}\b"
_GAME_WORDS = frozenset({"badges", "crossword", "crosswords", "game", "games", "puzzles", "shared", "xwd"})
_SENTENCE = re.compile(
    r"\bi (?:just )?solved the (?P<date>.{0,48}?)"
    r"\b(?P<name>(?:new york times|nyt) (?P<size>mini|midi|daily)\b(?: crossword)?)"
    rf"(?: in (?P<time>{CLOCK_OR_WORDS}))?"
)


def _sentences(size: str, text: str) -> Iterator[Share]:
    """The "I solved the…" sentences that the NYT's app writes, and not a member's own similar remark."""
    for match in _SENTENCE.finditer(text):
        if match["size"] != size:
            continue
        verbatim = not match["date"] and match["name"] == f"new york times {size} crossword"
        if any(map(str.isdigit, match["date"])):
            yield Share(match["time"] or "", match["date"].strip())
        elif verbatim and text[match.end() : match.end() + 1] in ("", "!"):
            yield Share(match["time"] or "")
    if text == f"i solved the daily {size}!":
        yield Share("")


def _links(size: str, text: str) -> Iterator[Share]:
    """The NYT links to the game of this `size`, and not those to another game or an article."""
    for link in _LINK.findall(text):
        if match := _NYT_LINK.match(link.rstrip(".,;:!?_~")):
            words = re.findall(r"[a-z]+|\d+", match[1])
            if size in words and not words[0].isdigit() and (words == [size] or _GAME_WORDS.intersection(words)):
                values = dict(re.findall(r"(?:^|&)(?:amp;)?([dt])=([\w.:/-]*)", match[2]))
                seconds = values.get("t", "")
                yield Share(f"{seconds}s" if seconds.isdecimal() else "", values.get("d", ""), is_link=True)


def _links_and_sentences(size: str, text: str) -> list[Share]:
    return [*_links(size, text), *_sentences(size, text)] if size in text else []


MINI = Game(
    id="mini",
    name="Mini",
    publisher="NYT",
    words=("mini", "daily mini", "nytm"),
    find_shares=partial(_links_and_sentences, "mini"),
    first=date(2014, 8, 21),
    zone=NEW_YORK,
    opening_hours=_OPENING_HOURS,
    difficulty_spread=0.3,
    day_classes=(DayClass("Sunday to Friday", (6, 0, 1, 2, 3, 4)), DayClass("Saturday", (5,), 0.7)),
    class_doubt=0.15,
    typical="weekday puzzle",
    page=_PAGE.format("mini"),
    url="https://www.nytimes.com/crosswords/game/mini",
    on_screen=("mini",),
)
MIDI = Game(
    id="midi",
    name="Midi",
    publisher="NYT",
    words=("midi",),
    find_shares=partial(_links_and_sentences, "midi"),
    first=date(2026, 2, 25),
    zone=NEW_YORK,
    opening_hours=_OPENING_HOURS,
    min_seconds=15,
    usual_seconds=240,
    difficulty_spread=0.3,
    page=_PAGE.format("midi"),
    url="https://www.nytimes.com/crosswords/game/midi",
    on_screen=("midi",),
)
DAILY = Game(
    id="daily",
    name="Daily Crossword",
    publisher="NYT",
    words=("daily", "daily crossword"),
    find_shares=partial(_sentences, "daily"),  # its links hold no time
    first=date(1942, 2, 15),
    zone=NEW_YORK,
    opening_hours=_OPENING_HOURS,
    min_seconds=45,
    usual_seconds=900,
    difficulty_spread=0.25,
    day_classes=(
        DayClass("Wednesday", (2,)),
        DayClass("Saturday", (5,), 0.6),
        DayClass("Sunday", (6,), 0.8),
        DayClass("Monday", (0,), -0.5),
        DayClass("Tuesday", (1,), -0.3),
        DayClass("Thursday", (3,), 0.35),
        DayClass("Friday", (4,), 0.4),
    ),
    typical="Wednesday puzzle",
    page=_PAGE.format("daily"),
    url="https://www.nytimes.com/crosswords/game/daily",
    on_screen=("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),  # "a Monday puzzle"
)
