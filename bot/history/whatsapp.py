"""Read one game's times in a WhatsApp chat export, from an iPhone or an Android phone."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.games import Game
from bot.history.days import ORDER_NOTES, DateOrderError, in_order, order_of, read_written
from bot.history.ledger import Ledger, usual_spellings
from bot.history.limits import Meter
from bot.history.reading import DateOrder, NoTimesError, Options, Reading, Row, option
from bot.history.stamps import zone_named
from bot.history.text import count_lines, lines_of
from bot.history.words import clean
from bot.rules.calendar import NEW_YORK, closes_at, open_puzzle, opens_at, why_no_puzzle
from bot.rules.dates import WrittenDate
from bot.rules.shares import Posted, Rejected, read_message

_MARKS = "\u200e\u200f\ufeff"
_START = re.compile(
    r"""
    (?P<bracket>\[)?
    (?:(?P<day>DAY),?\s(?:[^\W\d]{1,3}\s)??CLOCK|(?(bracket)LATE_CLOCK,\s(?P<late_day>DAY)|(?!)))
    (?(bracket)\]\s|\s[-–]\s)
    """.replace("DAY", r"\d{1,4}[./-]\s?\d{1,2}[./-]\s?\d{1,4}\.?")
    .replace("LATE_CLOCK", r"(?P<late_clock>\d\d?:\d\d[^,\]]{0,10})")
    .replace("CLOCK", r"(?P<clock>(?:[^\W\d]{2}\s?)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[^\W\d][^\d\]–-]{0,12}?)?)"),
    re.VERBOSE,
)
_AFTERNOON = re.compile(r"p\.?\s?m|nachm|abends|下午|晚上|午後|오후", re.IGNORECASE)
_MORNING = re.compile(r"a\.?\s?m|vorm|morgens|上午|凌晨|午前|오전", re.IGNORECASE)
_EDITED = "<This message was edited>"
_MESSAGE_LENGTH = 4000  # as on Discord; no share is near it
# A phone's clock may be this far from New York's.
_ZONE_SLACK = timedelta(hours=18)


class _Message(NamedTuple):
    line: int
    day: str
    clock: str
    sender: str
    text: str


_Post = tuple[_Message, Posted | Rejected]


class _Phone(NamedTuple):
    """How the phone that made the export wrote its timestamps. Its clock may be wrong by `slack`."""

    days: dict[str, WrittenDate]
    order: DateOrder | None
    zone: ZoneInfo
    slack: timedelta
    game: Game
    main: Game | None

    def row(self, message: _Message, result: Posted | Rejected, name: str) -> Row | str:
        """The message's time, or why it has none. `result` is how it read before its moment was known."""
        at = self._moment(message)
        if at:
            result = read_message(message.text, at + self.slack, self.game, self.main) or result
        if isinstance(result, Rejected):
            return result.reason
        if at is None:
            row = Row(result.puzzle, name, result.seconds, game=self.game.id)
            return row if result.dated else "The message's date is unreadable."
        if result.dated:
            puzzle = self._as_meant(result.puzzle, at.date())
        else:  # it may be for an earlier day, as in "yesterday 0:51"
            puzzle = open_puzzle(at, self.game) - (open_puzzle(at + self.slack, self.game) - result.puzzle)
        return Row(
            puzzle, name, result.seconds, late=at - self.slack >= closes_at(puzzle, self.game), game=self.game.id
        )

    def _moment(self, message: _Message) -> datetime | None:
        written, clock = self.days.get(message.day), _clock(message.clock)
        day = in_order(written, self.order).on(written.year or 0) if written else None
        return datetime.combine(day, clock, self.zone) if day and clock is not None and 2000 < day.year < 2100 else None

    def _as_meant(self, puzzle: date, posted: date) -> date:
        """Where phones put the day first, a share of 03/07 that was posted on 3 July is not March's."""
        if self.order == "dmy" and puzzle.day <= 12:
            swapped = date(puzzle.year, puzzle.day, puzzle.month)
            if abs((swapped - posted).days) <= 1:
                return swapped
        return puzzle


def is_chat(text: str) -> bool:
    lines = islice(lines_of(text[:20_000]), 30)
    return any(_START.match(line.lstrip(_MARKS)) and ": " in line and "\t" not in line for line in lines)


def read_chat(text: str, options: Options, meter: Meter) -> Reading:
    meter.use("lines", count_lines(text))
    days: dict[str, None] = {}
    posts: list[_Post] = []
    now = opens_at(options.open_puzzle, options.game)
    for message in _messages(text, meter):
        if message.day not in days:
            days[message.day] = None
            meter.use("rows", 1)
        if message.sender and (result := read_message(message.text, now, options.game, options.main)):
            meter.use("times", 1)
            posts.append((message, result))
    if not posts:
        raise NoTimesError(f"The WhatsApp chat has no {options.game.name} times in it.")
    notes = ["Read as a WhatsApp chat."]
    typed = any(isinstance(result, Posted) and not result.dated for _, result in posts)
    written = read_written(days)
    try:
        order = _order(written, posts, options)
    except DateOrderError:
        if typed:
            raise
        order, written = None, {}  # Shares name their own puzzles.
    zone = zone_named(options.timezone) if options.timezone else NEW_YORK
    phone = _Phone(written, order, zone, timedelta(0) if options.timezone else _ZONE_SLACK, options.game, options.main)
    names = usual_spellings(Counter(message.sender for message, _ in posts))
    ledger = Ledger([])
    # Shares go first, because a dated share replaces a typed time.
    for message, result in sorted(posts, key=lambda post: not _is_share(post[1])):
        row = phone.row(message, result, names[message.sender][: meter.limits.name_length])
        if isinstance(row, str):
            ledger.skip(f"line {message.line}", row)
        elif fault := why_no_puzzle(row.puzzle, options.open_puzzle, options.game):
            ledger.skip(f"line {message.line}", fault)
        else:
            ledger.add(f"line {message.line}", row)
    if order:
        notes.append(ORDER_NOTES[order])
    if typed:
        notes.append(f"Typed times are dated by their messages' timestamps, taken to be in {zone}.")
    if typed and not options.timezone:
        notes.append(f"If the phone was elsewhere, give its zone, as in {option('timezone', 'Europe/London')}.")
    return ledger.reading(notes)


def _messages(text: str, meter: Meter) -> Iterator[_Message]:
    message, done = None, 0
    for number, line in enumerate(lines_of(text), 1):
        done += len(line)
        if start := _START.match(line := line[:_MESSAGE_LENGTH].lstrip(_MARKS).replace(_EDITED, "")):
            if message:
                yield message
            sender, colon, body = line[start.end() :].partition(": ")
            # WhatsApp puts a tilde before those who are not in the phone's contacts. Its own notices have no sender.
            sender = clean(sender).removeprefix("~").strip() if colon else ""
            day, clock = start["day"] or start["late_day"], start["clock"] or start["late_clock"]
            message = _Message(number, day, clock, sender, body)
        elif message and len(message.text) < _MESSAGE_LENGTH:
            message = message._replace(text=message.text + line)
        if not number % 1024:
            meter.progress(0.9 * done / len(text))
    if message:
        yield message


def _is_share(result: Posted | Rejected) -> bool:
    return isinstance(result, Posted) and result.dated


def _order(written: dict[str, WrittenDate], posts: list[_Post], options: Options) -> DateOrder | None:
    """Where the timestamps do not show their order, the shares do: most are posted on their puzzle's day."""

    def shares_on_their_day(order: DateOrder) -> int:
        count = 0
        for message, result in posts:
            if isinstance(result, Posted) and result.dated and (stamp := written.get(message.day)):
                day = in_order(stamp, order).on(stamp.year or 0)
                count += day is not None and abs((day - result.puzzle).days) <= 1
        return count

    try:
        return order_of(written, options)
    except DateOrderError:
        if shares_on_their_day("mdy") == shares_on_their_day("dmy"):
            raise
        return max(ORDER_NOTES, key=shares_on_their_day)


def _clock(text: str) -> time | None:
    hour, minute = map(int, re.findall(r"\d+", text)[:2])
    if _AFTERNOON.search(text) or _MORNING.search(text):
        hour = hour % 12 + (12 if _AFTERNOON.search(text) else 0)
    return time(hour, minute) if hour < 24 and minute < 60 else None
