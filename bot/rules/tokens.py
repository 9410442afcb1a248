"""Splitting a typed message into tokens: words, punctuation, and the times, games and days that it names."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from bot.games import GAMES, Game
from bot.rules.calendar import WEEKDAYS
from bot.rules.durations import read_duration
from bot.rules.spelled import SPELLED, read_spelled


class Form(Enum):
    """How a time is written. Some forms are more likely than others to mean something other than a solve."""

    STOPWATCH = auto()  # 0:42, 1:10:25, 42s, 1m12s
    CLOCK = auto()  # 4:07, which could be a time of day
    ROUND = auto()  # 7:30, which is often a time of day; 80s
    NUMBER = auto()  # 42, 1.05, forty seconds
    WAIT = auto()  # 5 min, 1 sec
    GAVE_UP = auto()


class Token(NamedTuple):
    word: str  # the placeholder TIME, GAME or DAY; or a plain word; or punctuation that ends a clause
    text: str = ""  # as written
    form: Form | None = None
    seconds: int | None = None
    game: Game | None = None


_EMOJI = re.compile(
    r"""
    <a?:\w{1,32}:\d{1,20}>                                      # a server's own
    | :(?:[a-z][\w+-]{0,63}|\d[a-z]{2}_\w{1,32}|[+-]1|100):     # a short code
    | \d\ufe0f?\u20e3 | \u2139                                  # those that count as digits or letters
    | (?<!\S)(?:[:;=]-?[dpo3]|xd|<3)(?!\S)                      # an emoticon
    """,
    re.VERBOSE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_SHORT_DAYS = {"tdy": "today", "2day": "today", "yday": "yesterday", "yest": "yesterday", "ystd": "yesterday"}
_DAY_WORD = "|".join(
    ["today", "yesterday", *_SHORT_DAYS, r"last\ night", r"this\ (?:morning|afternoon|evening|am)", *WEEKDAYS]
)
_UNIT = r"(?:h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?![^\W\d_])"
_TOKEN = re.compile(
    rf"""
    (?P<mention> <@[!&]?\d{{1,20}}> | @[^\W\d]\w{{0,31}} )
    | (?P<other> <(?:\#|t:)[\w:]{{1,24}}> | [\#$£€+]\d[\d:.,]{{0,12}} | \d{{1,9}}[%°] )
    | (?P<clock> (?<!\d) \d{{0,5}}(?::\d\d){{1,2}}(?:\.\d{{1,3}})? (?!:?\d) ) (?:\ ?{_UNIT})?
    | (?P<day> (?:{_DAY_WORD})(?:['’]?s)?\b
        | {_MONTH}\.?\ \d\d?(?:st|nd|rd|th)?(?:,?\ 20\d\d)?(?![\w:])
        | \d\d?(?:st|nd|rd|th)?\ (?:of\ )?{_MONTH}\b(?:\ 20\d\d)?
        | \d{{4}}-\d\d-\d\d | \d\d?/\d\d?(?:/\d{{2,4}})?(?!\d) )
    | (?P<spelled> {SPELLED} )
    | (?P<units> (?:\d{{1,7}}(?:[.,]\d\d?)?\ ?{_UNIT}(?:,?\ ?(?:and\ )?(?=\d{{1,2}}\ ?{_UNIT}))?){{1,3}}
        (?:(?<=[mn])\ ?[0-5]?\d(?![\w:]))? | \d{{1,3}}['’′]\d\d(?:["”″]|'')? | \d{{1,3}}(?:["”″]|'') )
    | (?P<gave_up> (?:dnf(?:['’]?e?d)?|(?:did\ not|didn['’]?t|could\ not|couldn['’]?t)\ finish|g[ai]ve\ up)\b )
    | (?P<number> (?<![\d.]) (?:\d\d?[.;][0-5]\d|\d[,\ ][0-5]\d|\d{{1,3}}) (?![^\W_]|[:.,/]\d) )
    | (?P<bound> [<≤](?=\ ?:?\d) )
    | (?P<range> (?<=\d)[-–](?=\d) )
    | (?P<word> [ap]\.m\b | [^\W_]+(?:(?:['’]|(?<=\d)[:.,/](?=\d))[^\W_]+)* | @ )
    | (?P<stop> [^\w\ :'’"“”~\#=-] | (?<!\S)-+(?!\S) )
    """,
    re.VERBOSE,
)
_WAIT = re.compile(r"\d+ ?(?:min|minute|h|hr|hour)s?|[0-3] ?(?:s|sec|second)s?")
_DECADE = re.compile(r"[6-9]0s")
_CONJUNCTIONS = frozenset({"and", "but"})


@cache
def _names_of(game_ids: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for any of these games' names, and the id that each name stands for."""
    ids = {name: game_id for game_id in game_ids for name in GAMES[game_id].words}
    choices = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))  # one name can be a part of a longer one
    return re.compile(rf"(?<![^\W\d_])({choices})(?![^\W\d_])"), ids


def split_at_games(text: str, game_ids: Iterable[str] = GAMES) -> tuple[str, list[tuple[Game, str]]]:
    """The text before the first game's name, and each game named with the text that follows it."""
    any_name, ids = _names_of(tuple(game_ids))
    before, *rest = any_name.split(text)
    return before, [(GAMES[ids[name]], after) for name, after in zip(rest[::2], rest[1::2], strict=True)]


def times_in(text: str) -> set[int | None]:
    """The seconds of everything that could be a time, whatever the words around it. None stands for giving up."""
    return {token.seconds for token in tokens_in(text) if token.form}


def time_alone(text: str) -> Token | None:
    """The time, if the text is nothing but a time. This is a fast path, since most posts are just that."""
    match = _TOKEN.fullmatch(text)
    return token if match and (token := _token(match)).form else None


def tokens_in(text: str) -> Iterator[Token]:
    # A scored game's name stays a plain word, since no time can be for it.
    before, named = split_at_games(_EMOJI.sub(",", text), (game.id for game in GAMES.values() if not game.is_scored))
    yield from map(_token, _TOKEN.finditer(before))
    for game, after in named:
        yield Token("GAME", game=game)
        yield from map(_token, _TOKEN.finditer(after))


def _token(match: re.Match[str]) -> Token:
    kind = match.lastgroup or ""
    text = match[kind]
    match kind:
        case "clock" if (seconds := read_duration(text)) is not None:
            return Token("TIME", text, _clock_form(text, seconds), seconds)
        case "units" if (seconds := read_duration(text)) is not None:
            if _DECADE.fullmatch(text):
                return Token("TIME", text, Form.ROUND, seconds)
            return Token("TIME", text, Form.WAIT if _WAIT.fullmatch(text) else Form.STOPWATCH, seconds)
        case "number":
            written = f"{text}s" if text.isdecimal() else re.sub(r"\D", ":", text)
            return Token("TIME", text, Form.NUMBER, read_duration(written))
        case "spelled":
            return Token("TIME", text, Form.NUMBER, read_spelled(text))
        case "gave_up":
            return Token("TIME", text, Form.GAVE_UP)
        case "day":
            day = re.sub(r"['’]?s$", "", text)
            return Token("DAY", _SHORT_DAYS.get(day, day))
        case "mention":
            return Token("@")
        case "bound":
            return Token("under")
        case "range":
            return Token("to")
        case "word" | "stop":
            return Token("," if text in _CONJUNCTIONS else re.sub("['’]", "", text) or ",")
    return Token("thing")


def _clock_form(text: str, seconds: int) -> Form:
    hour, minute = divmod(seconds, 60)
    if not 1 <= hour <= 23 or "." in text or text.count(":") > 1:
        return Form.STOPWATCH
    # 1:15 and 1:45 are everyday solves and rare appointments.
    return Form.ROUND if minute % (30 if hour == 1 else 15) == 0 else Form.CLOCK
