"""Read the times in a chat message. Each game finds its own shares, and this judges them.

Every pattern here is bounded or cannot backtrack, so the cost is linear in the message's length.
"""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from bot.games import GAMES, MINI, Game
from bot.games.game import CLOCK_OR_WORDS, Share
from bot.rules.calendar import open_puzzle, why_no_puzzle
from bot.rules.dates import read_date
from bot.rules.durations import GAVE_UP, read_duration, why_impossible


@dataclass(frozen=True)
class Posted:
    """A time that counts. `seconds` is None for giving up; `dated` says that the message named its puzzle."""

    puzzle: date
    seconds: int | None
    dated: bool
    game: Game = MINI


@dataclass(frozen=True)
class Rejected:
    """A time that cannot count. The reason repeats none of the message's text."""

    reason: str
    game: Game = MINI


Reading = Posted | Rejected


class _Share(NamedTuple):
    """What a link or share sentence says; None where it cannot be read."""

    puzzle: date | None
    seconds: int | None
    dated: bool = True


_NO_TIME = "I found no time in that {} share. Post the time by itself, like `0:42`."
_NO_DATE = "I cannot read the date in that {} share. Use `/time` with its `date` option."
_SEVERAL = "That message has several different {} times. Post each share by itself."
NO_TIME = Rejected(_NO_TIME.format(MINI.name))
NO_DATE = Rejected(_NO_DATE.format(MINI.name))
SEVERAL = Rejected(_SEVERAL.format(MINI.name))

# A share that would be unreleased if month first is day first only if that makes it this recent.
_RECENT = timedelta(days=31)

_WORTH_READING = re.compile(r"\d|dnf|finish|gave|solved|\w/", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\\\\]|\\|\\|")
_STRUCK_OUT = re.compile(r"~~[^~]{1,400}~~")
_EMOJI = re.compile(
    r"""
    <a?:\w{1,32}:\d{1,20}>                                      # a server's own
    | :(?:[a-z][\w+-]{0,63}|\d[a-z]{2}_\w{1,32}|[+-]1|100):     # a short code
    | \d\ufe0f?\u20e3 | \u2139                                  # those that count as digits or letters
    | (?<!\S)(?:[:;=]-?[dpo3]|xd|<3)(?!\S)                      # an emoticon
    """,
    re.VERBOSE,
)
_DURATION = re.compile(rf"(?<![\d:])(?:{CLOCK_OR_WORDS}|\d{{1,3}}\b)")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_WAIT = re.compile(r"\d+ ?(?:min|minute|h|hr|hour)s?|[0-3] ?(?:s|sec|second)s?")


def read_message(text: str, at: datetime, game: Game = MINI, main: Game | None = None) -> Posted | Rejected | None:
    """What a message says about its author's time in one game. None is chatter, or another game."""
    return next((reading for reading in read_games(text, at, main or game) if reading.game.id == game.id), None)


def read_games(text: str, at: datetime, main: Game = MINI) -> list[Reading]:
    """What a message sent at `at` says about its author's times: at most one reading for each game.

    A typed time that names no game is for the `main` one.
    """
    if not _WORTH_READING.search(text):
        return []
    text = _own_words(text)
    if not any(map(str.isalpha, text)):  # as most are, and every share or game's name has letters
        return list(filter(None, [_read_time(_EMOJI.sub(" ", text), at, main, is_named=False)]))
    shared = [_judge(shares, game, at) for game in GAMES.values() if (shares := list(game.find_shares(text)))]
    return shared or _read_typed(_EMOJI.sub(" ", text), at, main)


def still_says(text: str, seconds: int | None) -> bool:
    """Whether a message holds this time among its other words, as after an edit that only adds a remark."""
    text = _own_words(text)
    if seconds is None:
        return any(words in text for words in GAVE_UP)
    return any(found == str(seconds) or _seconds(found) == seconds for found in _DURATION.findall(text))


def games_in(text: str) -> list[Game]:
    """The games that a text names, in its order."""
    return [game for game, _ in _split_at_games(text.lower())[1]]


def _own_words(text: str) -> str:
    """The text in lower case on one line, without what it quotes or strikes out, and without markup."""
    lines = []
    for line in _INVISIBLE.sub("", text).splitlines():
        if line.lstrip().startswith(">>>"):
            break
        if not line.lstrip().startswith(">"):
            lines.append(line)
    text = _STRUCK_OUT.sub(" ", " ".join(lines)).replace("：", ":")
    return " ".join(re.sub(r"[*`]|__", " ", text).lower().split())


def _seconds(text: str) -> int | None:
    return read_duration(text.rstrip(" ,:").removesuffix(" and"))


def _read_share(share: Share, game: Game, today: date) -> _Share:
    seconds = _seconds(share.time)
    if share.number is not None:
        return _Share(game.first + timedelta(int(re.sub(r"\D", "", share.number)) - 1), seconds)
    if share.date is None:
        return _Share(today, seconds, dated=False)
    if share.is_link:
        written = read_date(share.date)
        return _Share(written.on(written.year) if written and written.year else None, seconds)
    return _Share(_share_date(share.date, today), seconds)


def _share_date(text: str, today: date) -> date | None:
    """Month first unless that is impossible, except that every locale that writes dots puts the day first."""
    written = read_date(text)
    if written is None:
        return None
    dotted = bool(re.search(r"\d\. ?\d", text))
    usual, other = written.latest(today, swapped=dotted), written.latest(today, swapped=not dotted)
    if usual is None or other is None:
        return usual or other
    unreleased = usual > today and today - _RECENT <= other <= today
    wrong_weekday = not written.fits_weekday(usual) and written.fits_weekday(other)
    return other if unreleased or wrong_weekday else usual


def _judge(shares: list[Share], game: Game, at: datetime) -> Reading:
    today = open_puzzle(at, game)
    links = [_read_share(share, game, today) for share in shares if share.is_link]
    sentences = [_read_share(share, game, today) for share in shares if not share.is_link]
    # A sentence and a link with the same time are one share, and the link's date is never ambiguous.
    linked = {share.seconds for share in links if share.puzzle}
    timed = {share for share in links if share.seconds is not None}
    timed |= {share for share in sentences if share.seconds is not None and share.seconds not in linked}
    complete = [(puzzle, seconds, dated) for puzzle, seconds, dated in timed if puzzle and seconds is not None]
    if not complete:
        return Rejected((_NO_DATE if timed else _NO_TIME).format(game.name), game)
    if len(complete) > 1:
        return Rejected(_SEVERAL.format(game.name), game)
    puzzle, seconds, dated = complete[0]
    reason = why_impossible(seconds, game) or why_no_puzzle(puzzle, today, game)
    return Rejected(reason, game) if reason else Posted(puzzle, seconds, dated, game)


@cache
def _any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    """The longest first, since one game's name can be a part of another's."""
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W\d_])({choices})(?![^\W\d_])")


def _split_at_games(text: str) -> tuple[str, list[tuple[Game, str]]]:
    """The text before the first game's name, and each game named with the text that follows it."""
    by_word = {word: game for game in GAMES.values() for word in game.words}
    before, *rest = _any_of(tuple(by_word)).split(text)
    return before, [(by_word[word], after) for word, after in zip(rest[::2], rest[1::2], strict=True)]


def _read_typed(text: str, at: datetime, main: Game) -> list[Reading]:
    """One time, with or without its game's name, or a list of names each with its time."""
    before, named = _split_at_games(text)
    games = {game.id for game, _ in named}
    if len(games) < 2:
        rest = " ".join([before, *(after for _, after in named)])
        readings = [_read_time(rest, at, named[0][0] if named else main, is_named=bool(named))]
    elif len(games) == len(named) and not _LETTER_OR_DIGIT.search(before):
        readings = [_read_time(after, at, game, is_named=True) for game, after in named]
    else:
        return []
    return list(filter(None, readings)) if all(readings) else []


def _read_time(text: str, at: datetime, game: Game, *, is_named: bool) -> Reading | None:
    """A time that is the whole text, give or take punctuation."""
    first, last = _LETTER_OR_DIGIT.search(text), _LETTER_OR_DIGIT.search(text[::-1])
    if not first or not last:
        return None
    start, end = first.start(), len(text) - last.start()
    before, core, after = text[:start][-1:], text[start:end], text[end : end + 1]
    if core in GAVE_UP:
        return Posted(open_puzzle(at, game), None, False, game)
    if core.isdecimal():
        if is_named and len(core) <= 3 and before not in ("#", "$", "£", "€", ".") and after != "%":
            core += "s"
        elif before == ":":
            core = f":{core}"
    # "5 min" and "1 sec" ask others to wait.
    if (_WAIT.fullmatch(core) and not is_named) or (seconds := read_duration(core)) is None:
        return None
    reason = why_impossible(seconds, game)
    return Rejected(reason, game) if reason else Posted(open_puzzle(at, game), seconds, False, game)
