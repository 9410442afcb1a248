"""Reading the Wordle app's daily summary, and working out which puzzle it is for."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date, datetime, timedelta, timezone
from typing import NamedTuple, TypeAlias

from bot.games import Game
from bot.rules.calendar import open_puzzle
from bot.rules.durations import parse_time
from storage.times import Time

Player: TypeAlias = int | str  # a Discord id, or a display name where the app did not mention them

_RESULTS = re.compile(r"here are yesterday['’]s results", re.IGNORECASE)
_NOBODY = re.compile(r"\W{0,4}nobody got yesterday['’]s wordle", re.IGNORECASE)
_SCORE_LINE = re.compile(r"^[^\w@<\n]{0,6}(?::crown: )?([1-6X]/6)\*{0,2}:(.*)", re.MULTILINE)
_PLAYER = re.compile(r"(?<!\S)(?:<@!?(\d{1,19})>|@(.{1,100}?)(?=,? +<?@| *$))", re.MULTILINE)
_SHARE = re.compile(r"^[#*_ ]{0,6}(Wordle [\d,. ]{1,6} [1-6X]/6)[*_ ]{0,6}$", re.MULTILINE)
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_DAY = timedelta(days=1)
_FIRST_AND_LAST_ZONES = (timezone(timedelta(hours=14)), timezone(timedelta(hours=-12)))
_NOT_A_COPY_AFTER = timedelta(hours=6)  # a server may get one summary in several channels
_ENOUGH_TO_AGREE = 2  # members' own results


class Entry(NamedTuple):
    player: Player
    result: int | None


def read_summary(text: str, game: Game) -> list[Entry]:
    """Each player's result. Any other text has none, and a player who is named twice is left out."""
    if _NOBODY.match(text):
        lines = [("X/6", text)]
    else:
        lines = _SCORE_LINE.findall(text) if _RESULTS.search(text.partition("\n")[0]) else []
    entries = [
        Entry(int(user) if user else _ESCAPE.sub(r"\1", name), parse_time(score, game))
        for score, players in lines
        for user, name in _PLAYER.findall(players)
    ]
    named = Counter(entry.player for entry in entries)
    return [entry for entry in entries if named[entry.player] == 1]


def share_in(text: str) -> str | None:
    """The line with a share's score. The rest may hold players' names, which could say anything."""
    return match[1] if (match := _SHARE.search(text)) else None


def possible_puzzles(at: datetime, game: Game) -> list[date]:
    """The puzzles that were yesterday's somewhere on Earth, with the league's own first."""
    latest, earliest = (at.astimezone(zone).date() - _DAY for zone in _FIRST_AND_LAST_ZONES)
    return list(dict.fromkeys([open_puzzle(at, game) - _DAY, latest, earliest]))


def puzzle_of(
    results: Mapping[int, int | None], at: datetime, stored: Mapping[date, Collection[Time]], game: Game
) -> date:
    """The puzzle that a summary is for. `stored` has its members' results on each possible one, from other messages.

    A summary says only "yesterday", and is posted when the first member opens the next puzzle. That member may live in
    another zone, so the league's yesterday is given up if the stored results show that it is another day.
    """
    usual, *others = possible_puzzles(at, game)

    def agreements(puzzle: date) -> list[bool]:
        return [results[time.member_id] == time.seconds for time in stored[puzzle]]

    if all(agreements(usual)):
        return usual
    for puzzle in others:
        if len(agreed := agreements(puzzle)) >= _ENOUGH_TO_AGREE and all(agreed):
            return puzzle
    has_had_one = any(time.source == "summary" and at - time.recorded_at > _NOT_A_COPY_AFTER for time in stored[usual])
    return usual + _DAY if has_had_one and usual + _DAY in others and at.astimezone(game.zone).hour >= 12 else usual
