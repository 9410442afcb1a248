"""Reading JSON files: the NYT's leaderboards, and the other shapes in which scripts store dates, names and times."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.games import Game
from bot.games.units import Scored
from bot.history import words
from bot.history.collector import distinct_names
from bot.history.entries import Entries
from bot.history.limits import Meter
from bot.history.marks import (
    GAME_HEADINGS,
    foreign_words,
    is_mark,
    is_titled_for_another,
    names_a_game,
    names_this_game,
    other_games,
    why_another_game,
    why_marked,
)
from bot.history.reading import NoTimesError, Options, Skipped, option
from bot.history.stamps import read_day, split_stamp
from bot.history.tables.columns import is_bookkeeping
from bot.history.times import is_blank, is_score, is_time, names_the_unit, unit_in

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BETWEEN_DOCUMENTS = re.compile(r"[\s,]*")
# Keys that scripts group their records under, and that are nobody's name.
_WRAPPERS = ("data", "history", "records", "items", "log", "leaderboard", "meta", "metadata", "info", "summary")


class _Context(NamedTuple):
    """What the enclosing JSON objects say about the times inside them."""

    day: str
    name: str = ""
    is_sure: bool = False  # the name is surely a player's, and not a field's or a constructor's
    fault: str | None = None  # why the times do not count
    in_list: bool = False  # inside a list that is itself inside the dated object
    is_key: bool = False  # the name is a key, and not a value
    game: tuple[str, str] | None = None  # the key and value that may say which game it is
    group: str = ""  # the nearest key above that is no name, which may turn out to be a game's


class _Found(NamedTuple):
    context: _Context
    time: str
    user: str = ""
    key: str = ""  # the time's
    fields: tuple[str, ...] = ()  # the keys beside it


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\{\s*+["}]|\[\s*+[\[{\]])', text))


def read_json(text: str, file_name: str, meter: Meter, options: Options) -> Entries:
    named = re.search(r"(?:19|20)\d\d[-/]\d\d[-/]\d\d", file_name)
    finder, top = _Finder(options), _Context(named[0] if named else "")
    found = [time for document in documents(text, meter) for time in finder.search(document, top)]
    if not found:
        raise NoTimesError(
            "The JSON has no times with names, such as the NYT's leaderboards have. If it has, give their keys: "
            f"{option('columns', 'player=KEY,time=KEY')}."
        )
    if not any(time.context.day for time in found):
        raise NoTimesError("The leaderboard has no `printDate`. Put the date in the file's name: `2024-03-07.json`.")
    meter.check("times", len(found))
    first = found[0]
    entries = Entries(
        ["Read as JSON leaderboards."], unit=unit_in(first.key), time_heading=first.key, headings=set(first.fields)
    )
    by_day = sorted((time for time in found if time.user and time.context.name), key=lambda time: time.context.day)
    names = distinct_names({time.user: time.context.name for time in by_day})
    players, game_faults = _players_among_doubtful(found, options), _other_games(found, options)
    key_faults = finder.game_keys | _other_time_keys({time.key for time in found}, options.game)
    for number, (context, time, user, key, _) in enumerate(found, 1):
        if (
            fault := context.fault
            or game_faults.get(context.game)
            or key_faults.get(context.group)
            or key_faults.get(key)
        ):
            entries.skipped.append(Skipped(f"time {number}", fault))
        else:
            name = names.get(user, context.name) if context.is_sure or context.name in players else ""
            entries.add(f"time {number}", context.day, encodable(name), time)
    return entries


def _players_among_doubtful(found: list[_Found], options: Options) -> set[str]:
    """Which of the names that could be a field's or a constructor's are players'."""
    doubtful = [time for time in found if time.context.name and not time.context.is_sure and not time.context.fault]
    played = {(time.context.day, time.context.name) for time in doubtful}
    # A constructor's or a field's name comes once a day, so several on one day are players.
    if len(played) > len({day for day, _ in played}):
        return {name for _, name in played}
    if not any(time.context.is_key and time.context.is_sure for time in found):
        return set()
    # Where other keys are players, one in lower case is too, unless its numbers are counts or ranks.
    times_by_key = defaultdict[str, list[str]](list)
    for time in doubtful:
        if time.context.is_key:
            times_by_key[time.context.name].append(time.time)
    return {key for key, times in times_by_key.items() if not is_bookkeeping(times, options.game)}


def _other_games(found: list[_Found], options: Options) -> dict[tuple[str, str] | None, str]:
    """Why times do not count, by the key and value that put them in another game."""
    named = {time.context.game for time in found if time.context.game}
    return {
        (key, value): why
        for key in GAME_HEADINGS
        for value, why in other_games(key, [value for each, value in named if each == key], options).items()
    }


def _other_time_keys(keys: set[str], game: Game) -> dict[str, str | None]:
    """Where some records have a `mini_time`, why the `cryptic_time` of others does not count."""
    if not any(names_this_game(key, game) for key in keys):
        return {}
    return {key: why_another_game(key, game) for key in keys if foreign_words(key, game)}


def _check_size(text: str, meter: Meter) -> None:
    """Check the limits before parsing, since the parser would build every value and recurse to any depth."""
    opened, closed, quotes = (sum(map(text.count, marks)) for marks in (",[{", "]}", '"'))
    meter.use("cells", max(opened, closed, quotes // 4))
    steps = (1 if bracket in "[{" else -1 for bracket in re.sub(r"[^\[\]{}]++", "", _STRING.sub("", text)))
    meter.check("nesting", max(accumulate(steps), default=0))


def documents(text: str, meter: Meter) -> Iterator[Any]:
    """One document, or several in a row as in JSON Lines. Numbers stay text, like the cells of a table."""
    _check_size(text, meter)
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    end = 0
    while (gap := _BETWEEN_DOCUMENTS.match(text, end)) and gap.end() < len(text):
        meter.use("rows", 1)
        try:
            document, end = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise UserError(f"The JSON is damaged at line {error.lineno}: {error.msg}.") from error
        yield document


class _Finder:
    """Walks down a document, carrying the date and the name that the levels above gave."""

    def __init__(self, options: Options) -> None:
        self._heading = cache(words.heading)
        self._is_day = cache(lambda text: bool(read_day(split_stamp(text).day)))
        self._names_a_game = cache(names_a_game)
        self._may_mark = cache(is_mark)
        self._game = options.game
        self.game_keys: dict[str, str | None] = {}  # the keys taken for games, and why their times do not count
        self._dates = tuple(map(words.heading, options.columns_for("date"))) or words.DATE_HEADINGS
        self._players = tuple(map(words.heading, options.columns_for("player"))) or words.PLAYER_HEADINGS
        self._times = tuple(map(words.heading, options.columns_for("time")))
        self._time_key = cache(self._find_time_key)
        self._names_this_game = cache(lambda key: names_this_game(key, options.game))
        self._shared = cache(lambda keys: keys)  # so that records with the same keys share one tuple

    def search(self, node: Any, context: _Context) -> Iterator[_Found]:
        if isinstance(node, list):
            for child in node:
                yield from self.search(child, context._replace(in_list=True))
        elif isinstance(node, dict):
            yield from self._search_object(node, context)

    def _search_object(self, node: dict[str, Any], context: _Context) -> Iterator[_Found]:
        score = node["score"] if isinstance(node.get("score"), dict) else {}
        fields = {self._heading(k): str(v) for k, v in (node | score).items() if isinstance(v, str | bool)}
        for key in ("user", "player", "game"):  # which may be an object with a name in it
            if isinstance(inner := node.get(key), dict) and isinstance(name := inner.get("name"), str):
                fields[key] = name
        if day := next((fields[key] for key in self._dates if key in fields and self._is_day(fields[key])), None):
            context = context._replace(day=day, in_list=False)
        if name_key := next((key for key in self._players if key in fields), None):
            context = context._replace(
                name=fields[name_key], is_sure=name_key != "author" or len(self._players) == 1, is_key=False
            )
        context = context._replace(fault=context.fault or self._fault(fields))
        game_key = next((key for key in GAME_HEADINGS if key in fields), None)
        if game_key and not (context.game and self._names_a_game(context.game[1])):
            context = context._replace(game=(game_key, fields[game_key]))
        keys = self._shared(tuple(key for key in fields if fields[key] not in ("True", "False")))
        time_key = self._time_key(keys)
        may_be_players = not (name_key or time_key or context.in_list)
        # An object with no name may be a wrapper, whose `time` is when it was saved.
        below = [] if time_key and context.name else list(self._search_members(node, context, may_be_players))
        yield from below
        if time_key and not below and not is_blank(fields[time_key]):
            user = next((fields[key] for key in words.ID_HEADINGS if key in fields), "")
            yield _Found(context, fields[time_key], user, time_key, keys)

    def _search_members(self, node: dict[str, Any], context: _Context, may_be_players: bool) -> Iterator[_Found]:
        """Search an object whose keys are themselves dates, games or players' names."""
        is_flat = may_be_players and context.day and not any(isinstance(v, list | dict) for v in node.values())
        by_game = any(self._names_this_game(key) for key, value in node.items() if isinstance(value, list | dict))
        for key, value in node.items():
            if isinstance(value, str):
                if self._is_day(key):
                    yield _Found(context._replace(day=key), value)
                elif is_flat and value != context.day and self._is_result(value) and words.could_be_player(key):
                    is_game = (key.islower() or len(self._heading(key).split()) > 1) and self._names_a_game(key)
                    fault = context.fault or (why_another_game(key, self._game) if is_game else None)
                    yield _Found(_named_by_key(context, key)._replace(fault=fault), value)
            elif isinstance(value, list | dict) and value:
                if self._is_day(key):
                    yield from self.search(value, context._replace(day=key, in_list=False))
                elif self._names_a_game(key) or (by_game and key not in _WRAPPERS and words.could_be_player(key)):
                    yield from self._search_game(key, value, context, by_game)
                else:
                    is_name = not context.is_sure and key not in _WRAPPERS and words.could_be_player(key)
                    yield from self.search(
                        value, _named_by_key(context, key) if is_name else context._replace(group=key)
                    )

    def _search_game(self, key: str, node: Any, context: _Context, by_game: bool) -> Iterator[_Found]:
        """Search under a key that names a game, or stands beside one. With no other name, the key is a player."""
        is_game = key.islower() or (by_game and self._names_a_game(key)) or not words.could_be_player(key)
        why = why_another_game(key, self._game)
        for time in self.search(node, context):
            if is_game or time.context.is_sure or time.context.name != context.name:
                self.game_keys[key] = why
                yield time._replace(context=time.context._replace(fault=time.context.fault or why))
            else:
                yield time._replace(context=_named_by_key(time.context, key))

    def _is_result(self, value: str) -> bool:
        return is_time(value) or (isinstance(unit := self._game.unit, Scored) and is_score(value, unit))

    def _find_time_key(self, keys: tuple[str, ...]) -> str | None:
        if self._times:
            return next((key for key in self._times if key in keys), None)
        if isinstance(unit := self._game.unit, Scored):
            scores = [key for key in keys if names_the_unit(key, unit)] + [key for key in keys if key == "score"]
            if scores:
                return scores[0]
        named = [key for key in keys if words.names_a_time(key) and not is_titled_for_another(key, self._game)]
        # Several, such as `ada_time` and `bo_time`, are players'.
        known = named if len(named) == 1 else [key for key in named if not words.could_be_player(key)]
        return min(known, key=lambda key: words.precedence(key, words.TIME_HEADINGS), default=None)

    def _fault(self, fields: dict[str, str]) -> str | None:
        for key, value in fields.items():
            if key in GAME_HEADINGS and self._names_a_game(value) and (why := why_another_game(value, self._game)):
                return why
            if self._may_mark(key) and (why := why_marked(key, value, self._game)):
                return why
        return None


def _named_by_key(context: _Context, key: str) -> _Context:
    """Take a key as a player's name. A lower-case key is doubtful, since it may be a script's name for a field."""
    return context._replace(name=key, is_sure=not key[0].islower(), is_key=True)


def encodable(name: str) -> str:
    """JSON can spell half of a surrogate pair, which no database will store."""
    return name.encode(errors="replace").decode()
