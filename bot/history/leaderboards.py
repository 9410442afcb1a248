"""Reading JSON files: the NYT's leaderboards, and the other shapes in which scripts store dates, names and times."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.history import words
from bot.history.entries import Entries
from bot.history.ledger import distinct_names
from bot.history.limits import Meter
from bot.history.marks import GAME_HEADINGS, is_mark, is_titled_for_another, names_a_game, why_another_game, why_marked
from bot.history.reading import NoTimesError, Options, Skipped, option
from bot.history.stamps import read_day, split_stamp
from bot.history.times import is_blank, is_time, unit_in

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BETWEEN_DOCUMENTS = re.compile(r"[\s,]*")


class _Context(NamedTuple):
    """What the enclosing JSON objects say about the times inside them."""

    day: str
    name: str = ""
    is_sure: bool = False  # the name is surely a player's, and not a field's or a constructor's
    fault: str | None = None  # why the times do not count
    in_list: bool = False  # inside a list that is itself inside the dated object


class _Found(NamedTuple):
    context: _Context
    time: str
    user: str = ""
    unit: str | None = None


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\{\s*+["}]|\[\s*+[\[{\]])', text))


def read_json(text: str, file_name: str, meter: Meter, options: Options = Options()) -> Entries:  # noqa: B008
    named = re.search(r"20\d\d[-/]\d\d[-/]\d\d", file_name)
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
    entries = Entries(["Read as JSON leaderboards."], unit=found[0].unit)
    by_day = sorted((time for time in found if time.user and time.context.name), key=lambda time: time.context.day)
    names = distinct_names({time.user: time.context.name for time in by_day})
    # Doubtful names are taken as players' if some day has several. A constructor's or a field's name comes once a day.
    doubtful = {(each.day, each.name) for each, *_ in found if each.name and not each.is_sure and not each.fault}
    compete = len(doubtful) > len({day for day, _ in doubtful})
    for number, (context, time, user, _) in enumerate(found, 1):
        if context.fault:
            entries.skipped.append(Skipped(f"time {number}", context.fault))
        else:
            name = names.get(user, context.name) if context.is_sure or compete else ""
            entries.add(f"time {number}", context.day, encodable(name), time)
    return entries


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
        self._dates = tuple(map(words.heading, options.columns_for("date"))) or words.DATE_HEADINGS
        self._players = tuple(map(words.heading, options.columns_for("player"))) or words.PLAYER_HEADINGS
        self._times = tuple(map(words.heading, options.columns_for("time")))
        self._time_key = cache(self._find_time_key)

    def search(self, node: Any, context: _Context) -> Iterator[_Found]:
        if isinstance(node, list):
            for child in node:
                yield from self.search(child, context._replace(in_list=True))
        elif isinstance(node, dict):
            yield from self._search_object(node, context)

    def _search_object(self, node: dict[str, Any], context: _Context) -> Iterator[_Found]:
        score = node["score"] if isinstance(node.get("score"), dict) else {}
        fields = {self._heading(k): str(v) for k, v in (node | score).items() if isinstance(v, str | bool)}
        for key in ("user", "player"):  # which may be an object with a name in it
            if isinstance(inner := node.get(key), dict) and isinstance(name := inner.get("name"), str):
                fields[key] = name
        if day := next((fields[key] for key in self._dates if key in fields and self._is_day(fields[key])), None):
            context = context._replace(day=day, in_list=False)
        if name_key := next((key for key in self._players if key in fields), None):
            context = context._replace(name=fields[name_key], is_sure=name_key != "author" or len(self._players) == 1)
        context = context._replace(fault=context.fault or self._fault(fields))
        time_key = self._time_key(tuple(key for key in fields if fields[key] not in ("True", "False")))
        may_be_players = not (name_key or time_key or context.in_list)
        # An object with no name may be a wrapper, whose `time` is when it was saved.
        below = [] if time_key and context.name else list(self._search_members(node, context, may_be_players))
        yield from below
        if time_key and not below and not is_blank(fields[time_key]):
            user = next((fields[key] for key in words.ID_HEADINGS if key in fields), "")
            yield _Found(context, fields[time_key], user, unit_in(time_key))

    def _search_members(self, node: dict[str, Any], context: _Context, may_be_players: bool) -> Iterator[_Found]:
        """Search an object whose keys are themselves dates, games or players' names."""
        is_flat = may_be_players and context.day and not any(isinstance(v, list | dict) for v in node.values())
        for key, value in node.items():
            if isinstance(value, str):
                if self._is_day(key):
                    yield _Found(context._replace(day=key), value)
                elif is_flat and value != context.day and is_time(value) and words.could_be_player(key):
                    yield _Found(_named_by_key(context, key), value)
            elif isinstance(value, list | dict) and value:
                if self._is_day(key):
                    yield from self.search(value, context._replace(day=key, in_list=False))
                elif key.islower() and self._names_a_game(key):
                    fault = context.fault or why_another_game(key, self._game)
                    yield from self.search(value, context._replace(fault=fault))
                else:
                    is_name = not context.is_sure and key != "data" and words.could_be_player(key)
                    yield from self.search(value, _named_by_key(context, key) if is_name else context)

    def _find_time_key(self, keys: tuple[str, ...]) -> str | None:
        if self._times:
            return next((key for key in self._times if key in keys), None)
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
    return context._replace(name=key, is_sure=not key[0].islower())


def encodable(name: str) -> str:
    """JSON can spell half of a surrogate pair, which no database will store."""
    return name.encode(errors="replace").decode()
