"""Reading a chat message for its author's times. Each is read as sure (Posted), Unsure or Rejected.

A time comes from a share, which is the text or link that a game's app writes, or from the member's own typing. Each
game finds its own shares, and `talk.py` finds typed times. Every pattern here is bounded or cannot backtrack, so the
cost is linear in the message's length.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from bot.games import GAMES, Game
from bot.games.game import Share
from bot.games.units import TIMED, Scored, Unit
from bot.rules import phrases
from bot.rules.calendar import numbered_puzzle, open_puzzle, why_no_puzzle
from bot.rules.dates import read_date
from bot.rules.durations import how_to_write, read_duration, why_impossible
from bot.rules.habits import fits_game
from bot.rules.share_shapes import looks_like_a_share
from bot.rules.talk import Occasion, Said, named_times, times_said, with_caption
from bot.rules.tokens import split_at_games, times_in
from bot.rules.typed_scores import as_a_list, results_in, scored_games_in, scores_said
from bot.rules.urls import LINK, is_invitation


@dataclass(frozen=True)
class Posted:
    """A time that counts. `seconds` is None for giving up; `dated` marks a share that has its puzzle's date.

    In a scored game `seconds` only orders the results, and `game.unit` shows or converts it.
    """

    puzzle: date
    seconds: int | None
    dated: bool
    game: Game
    pictured: bool = False  # it was read from a screenshot
    hinted: bool = False  # its share says that hints were used


@dataclass(frozen=True)
class Rejected:
    """A time that cannot count. The reason repeats none of the message's text."""

    reason: str
    game: Game


@dataclass(frozen=True)
class Unsure:
    """Perhaps the author's time. It counts only if someone confirms it."""

    posted: Posted
    is_only_wild: bool = False  # its words are sure, but few members would take such a time

    @property
    def game(self) -> Game:
        return self.posted.game


Reading = Posted | Unsure | Rejected


class _Share(NamedTuple):
    """What a link or share sentence says; None where it cannot be read."""

    puzzle: date | None
    seconds: int | None
    dated: bool = True


_NO_TIME = "I found no time in that {} share. Post the time by itself, like `0:42`."
_NO_DATE = "I cannot read the date in that {} share. Use `/time` with its `date` option."
_SEVERAL = "That message has several different {0.name} {0.unit.noun}s. Post each share by itself."

# If a share's date is in the future when read month first, it is read day first, provided that makes it this recent.
_RECENT = timedelta(days=31)

_ENOUGH_TO_TELL = 300  # characters, from which to tell what a message is about
_WORTH_READING = re.compile(r"\d|dnf|finish|g[ai]ve|solved|sec|minute|\w/", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\\\\]|\\|\\|")
_STRUCK_OUT = re.compile(r"~~[^~]{1,400}~~")
_MARKUP = re.compile(r"[*`]|__")


def read_games(
    text: str,
    at: datetime,
    main: Game,
    *,
    lenient: bool = False,
    timezone: str | None = None,
    after_other_game: bool = False,
    followed: Collection[str] = (),
) -> list[Reading]:
    """What a message sent at `at` says about its author's times: at most one reading for each game.

    A typed time that names no game is for the `main` one. `lenient` is for a message that someone has said holds a
    time: it takes whatever looks like one, and is never unsure. `timezone` is the league's. `after_other_game` says
    that the author has just posted about another game. `followed` has the ids of the league's games, one of which
    may take a result that the main game cannot.
    """
    if not (_WORTH_READING.search(text) or main.is_scored or scored_games_in(text.lower())):
        return []
    lines, occasion = _own_lines(text), Occasion(at, main.in_zone(timezone), timezone, after_other_game, followed)
    text, shares = " ".join(lines), []
    if any(map(str.isalpha, text)):  # a fast path: every share has letters, and most posts have none
        shares = [(game, found) for game in GAMES.values() if (found := list(game.find_shares(text)))]
    shared = [_judge(found, game.in_zone(timezone), at) for game, found in shares]
    if not lenient:
        shared = [_doubted_if_an_imitation(each, lines, at) for each in shared]

    def judged(said: list[Said]) -> list[Reading]:
        return [reading for each in said if (reading := judge_said(each, at, lenient=lenient))]

    if any(share.time or not share.is_link for _, found in shares for share in found):
        return shared + judged(_beside_shares(lines, shares, occasion))
    if not lenient and looks_like_a_share(lines):
        return judged(_beside_shares(lines, [], occasion))
    talk = "\n".join(map(as_a_list, lines))
    typed = judged(times_said(talk, occasion, lenient=lenient) + scores_said(talk, occasion, lenient=lenient))
    return typed or ([] if shared and not lenient and is_invitation(text) else shared)


def add_pictured(
    readings: list[Reading], pictured: list[Said], text: str, at: datetime, *, lenient: bool = False
) -> list[Reading]:
    """Add the times from a message's screenshots to the readings of its text. A sure time in the text is preferred."""
    by_game = {reading.game.id: reading for reading in readings}
    for game in dict.fromkeys(said.game for said in pictured):
        first, *others = sorted((said for said in pictured if said.game == game), key=lambda said: not said.is_sure)
        if any(other.seconds != first.seconds for other in others):
            first = first._replace(is_sure=False)
        reading = judge_said(with_caption(first, "\n".join(_own_lines(text)), at), at, lenient=lenient, pictured=True)
        if reading and not isinstance(by_game.get(game.id), Posted):
            by_game[game.id] = reading
    return list(by_game.values())


def judge_said(said: Said, at: datetime, *, lenient: bool = False, pictured: bool = False) -> Reading | None:
    """Check a typed or pictured time against its game's limits. If it is impossible and was unsure, it is ignored."""
    game, today = said.game, open_puzzle(at, said.game)
    puzzle, is_sure = said.puzzle or today, said.is_sure or lenient
    if reason := (said.seconds is not None and why_impossible(said.seconds, game)) or why_no_puzzle(
        puzzle, today, game
    ):
        return Rejected(reason, game) if is_sure else None
    posted = Posted(puzzle, said.seconds, False, game, pictured)
    if not is_sure:
        return Unsure(posted)
    if (
        lenient
        or pictured
        or game.is_scored
        or said.seconds is None
        or fits_game(said.seconds, game, is_ambiguous=said.is_ambiguous)
    ):
        return posted
    return Unsure(posted, is_only_wild=True)


def still_says(text: str, seconds: int | None, unit: Unit = TIMED) -> bool:
    """Whether a message holds this time among its other words, as after an edit that only adds a remark."""
    own = "\n".join(_own_lines(text))
    if isinstance(unit, Scored):
        return seconds in results_in(own, unit)
    return seconds in times_in(own) | times_in(LINK.sub(",", own))  # a time may touch a link, or be inside one


def games_in(text: str) -> list[Game]:
    """The games that a text names, in its order."""
    return [game for game, _ in split_at_games(text.lower())[1]]


def is_about_another_game(text: str, main: Game) -> bool:
    """Whether a message is a share of any game but the main one, or names such a game."""
    if not any(map(str.isalpha, text)):
        return False
    lines = _own_lines(text[:_ENOUGH_TO_TELL])
    if named := games_in(" ".join(lines)):
        return any(game.id != main.id for game in named)
    return looks_like_a_share(lines) or any(map(phrases.ANOTHER_PUZZLE.search, lines))


def _beside_shares(lines: list[str], shares: list[tuple[Game, list[Share]]], occasion: Occasion) -> list[Said]:
    """The times typed in a message that holds a share. A time with no game's name belongs to the share."""
    games = {game.id for game, _ in shares}
    times = {_seconds(share.time) for _, found in shares for share in found} - {None}
    naming = [line for line in lines if any(game.id not in games for game in games_in(LINK.sub(",", line)))]
    # An unknown game's title can have a known game's name in it, so only a sure time is taken from such a line.
    titles = [line for line in naming if not shares and looks_like_a_share([line])]
    said = [each for each in named_times("\n".join(titles), occasion, times) if each.is_sure]
    said += named_times("\n".join(line for line in naming if line not in titles), occasion, times)
    said += [each for each in scores_said("\n".join(naming), occasion) if each.is_sure]
    return list({each.game.id: each for each in said if each.game.id not in games}.values())


def _own_lines(text: str) -> list[str]:
    """The text in lower case, without what it quotes or strikes out, and without markup or blank lines."""
    lines = []
    for line in _INVISIBLE.sub("", text).splitlines():
        if line.lstrip().startswith(">>>"):
            break
        if not line.lstrip().startswith(">"):
            lines.append(line)
    text = _MARKUP.sub(" ", _STRUCK_OUT.sub(" ", "\n".join(lines))).replace("：", ":").lower()
    return [" ".join(words) for line in text.split("\n") if (words := line.split())]


def _seconds(text: str) -> int | None:
    return read_duration(text.rstrip(" ,:").removesuffix(" and"))


def _read_share(share: Share, game: Game, today: date) -> _Share:
    seconds = _seconds(share.time)
    if share.number is not None:
        return _Share(numbered_puzzle(share.number, game), seconds)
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
    """One reading from all of a game's shares in a message."""
    today = open_puzzle(at, game)
    if isinstance(game.unit, Scored):
        return _judge_scores(shares, game, game.unit, today)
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
        return Rejected(_SEVERAL.format(game), game)
    puzzle, seconds, dated = complete[0]
    reason = why_impossible(seconds, game) or why_no_puzzle(puzzle, today, game)
    hinted = any(share.used_hints for share in shares)
    return Rejected(reason, game) if reason else Posted(puzzle, seconds, dated, game, hinted=hinted)


def _judge_scores(shares: list[Share], game: Game, unit: Scored, today: date) -> Reading:
    try:
        found = {(_read_share(share, game, today).puzzle, unit.read(share.time)) for share in shares}
    except ValueError:
        return Rejected(f"I found no whole result in that {game.name} share. Use `/time`. {how_to_write(unit)}", game)
    if len(found) > 1:
        return Rejected(_SEVERAL.format(game), game)
    puzzle, result = found.pop()
    if puzzle is None:
        return Rejected(_NO_DATE.format(game.name), game)
    reason = why_no_puzzle(puzzle, today, game)
    return Rejected(reason, game) if reason else Posted(puzzle, result, True, game)


def _doubted_if_an_imitation(reading: Reading, lines: list[str], at: datetime) -> Reading:
    """Imitations of scored games put a word before the name, as in "Bird Wordle 112 4/6", and have lower numbers."""
    if not (isinstance(reading, Posted) and reading.game.is_scored and reading.puzzle < at.date() - _RECENT):
        return reading
    is_plain = any(line.startswith(("archive", *reading.game.words)) for line in lines)
    return reading if is_plain else Unsure(reading)
