"""Finding one game's times in an exported chat from any app, by the same rules as for a live Discord channel."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import chain
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.history.collector import RowCollector, distinct_names, usual_spellings
from bot.history.days import ORDER_NOTES, DateOrderError, in_order, order_of, read_written
from bot.history.limits import Meter
from bot.history.reading import DateOrder, NoTimesError, Options, Reading, Row, option, quoted
from bot.history.stamps import zone_named
from bot.rules import shares
from bot.rules.calendar import closes_at, opens_at, why_no_puzzle
from bot.rules.dates import WrittenDate
from bot.rules.habits import RECENT_TIMES, fits_member
from bot.rules.shares import Posted, Rejected, Unsure
from storage.times import Mark

MESSAGE_LENGTH = 4000  # as on Discord; no share is near it
# If an export names no time zone, its clock is taken as the league's, and may be wrong by this much.
_ZONE_SLACK = timedelta(hours=18)


class Message(NamedTuple):
    place: str
    day: str
    clock: time | None  # with a time zone only if the export has one
    sender: str
    text: str
    user: str = ""  # the app's id for the sender, which outlasts a change of name
    discord_id: int | None = None
    fault: str | None = None  # why a time in it is not the sender's


class _Post(NamedTuple):
    message: Message
    reading: shares.Reading
    at: datetime | None
    slack: timedelta  # how far `at` may be wrong, if the export's time zone is unknown


class _Reader(NamedTuple):
    """Reads each message as of the moment at which it was sent."""

    days: dict[str, WrittenDate]
    order: DateOrder | None
    zone: ZoneInfo
    options: Options

    def posts(self, message: Message) -> list[_Post]:
        at, text, options = self._moment(message), message.text[:MESSAGE_LENGTH], self.options
        slack = timedelta(0) if options.timezone or (message.clock and message.clock.tzinfo) else _ZONE_SLACK
        read = partial(shares.read_games, text, main=options.main or options.game, timezone=options.league_timezone)
        readings = read(at or opens_at(options.open_puzzle, options.game))
        if at and slack and any(isinstance(each, Rejected) for each in readings):
            # In the phone's own zone, the share's puzzle may have been out already.
            later = {each.game.id: each for each in read(at + slack) if _is_share(each)}
            readings = [later.get(each.game.id, each) for each in readings]
        return [_Post(message, reading, at, slack) for reading in readings]

    def row(self, post: _Post, name: str) -> Row | str:
        """The post's time, or why it has none."""
        message, reading, at, slack = post
        if isinstance(reading, Rejected):
            return reading.reason
        posted = reading.posted if isinstance(reading, Unsure) else reading
        if at is None and not posted.dated:
            return "The message's date is unreadable."
        puzzle, game = self._as_meant(posted.puzzle, at.date()) if at and posted.dated else posted.puzzle, posted.game
        late = posted.hinted or (at is not None and at - slack >= closes_at(puzzle, game))
        fault = message.fault or why_no_puzzle(puzzle, self.options.open_puzzle, game)
        mark = Mark.HINTED if posted.hinted else None
        return fault or Row(puzzle, name, posted.seconds, message.discord_id, late, game.id, mark)

    def _moment(self, message: Message) -> datetime | None:
        written, clock = self.days.get(message.day), message.clock
        day = in_order(written, self.order).on(written.year or 0) if written else None
        if day is None or clock is None or not 2000 < day.year < 2100:
            return None
        return datetime.combine(day, clock, clock.tzinfo or self.zone)

    def _as_meant(self, puzzle: date, posted: date) -> date:
        """Where phones put the day first, a share of 03/07 that was posted on 3 July is not March's."""
        if self.order == "dmy" and puzzle.day <= 12:
            swapped = date(puzzle.year, puzzle.day, puzzle.month)
            if abs((swapped - posted).days) <= 1:
                return swapped
        return puzzle


def read_messages(app: str, messages: Callable[[], Iterable[Message]], options: Options, meter: Meter) -> Reading:
    """`messages` is called for each pass over the chat, since a list of them all would take too much memory."""
    if options.player or options.columns:
        raise UserError(f"The file is a {app} chat, which names its senders. Leave out `player` and `columns`.")
    days = Counter(message.day for message in messages())
    meter.use("rows", len(days))
    timezone = options.timezone or options.league_timezone
    zone = zone_named(timezone) if timezone else options.game.zone
    reader, unsettled = _Reader(read_written(days, options.game), None, zone, options), None
    try:
        reader = reader._replace(order=_order(reader, messages))
    except DateOrderError as error:
        reader, unsettled = reader._replace(days={}), error  # dated shares can still be read
    posts, other_games, total = list[_Post](), Counter[str](), days.total()
    for number, message in enumerate(messages()):
        for post in reader.posts(message):
            if post.reading.game.id == options.game.id:
                meter.use("times", 1)
                posts.append(post)
            elif isinstance(post.reading, Posted):
                other_games[post.reading.game.id] += 1
        meter.progress(0.9 * number / total)
    others = [_other_games_note(other_games)] if other_games else []
    if not posts:
        raise NoTimesError(" ".join([f"The {app} chat has no {options.game.name} times in it.", *others]))
    typed = [post for post in posts if isinstance(post.reading, Posted) and not post.reading.dated]
    if typed and unsettled:
        raise unsettled
    notes = [f"Read as a {app} chat.", *([ORDER_NOTES[reader.order]] if reader.order else [])]
    if any(post.at and post.at.tzinfo is zone for post in typed):
        notes.append(f"Typed times are dated by their messages' timestamps, taken to be in {zone}.")
        if not options.timezone:
            notes.append(f"If the phone was elsewhere, give its zone, as in {option('timezone', 'Europe/London')}.")
    return _tally(posts, reader, [*notes, *others], meter)


def _tally(posts: list[_Post], reader: _Reader, notes: list[str], meter: Meter) -> Reading:
    # A dated share replaces a typed time, and an unsure one matters only where there is neither.
    posts.sort(key=lambda post: post.at.timestamp() if post.at else 0)
    spellings = usual_spellings(Counter(post.message.sender for post in posts))
    latest = {message.user: message.sender for message, *_ in posts if message.user and not message.discord_id}
    names = distinct_names(latest) | {message.user: message.sender for message, *_ in posts if message.discord_id}
    posts.sort(key=lambda post: (isinstance(post.reading, Unsure), not _is_share(post.reading)))
    collector, unsure, finishes = RowCollector([]), Counter[str](), defaultdict[str, list[tuple[date, int]]](list)
    for post in posts:
        place, name = post.message.place, names.get(post.message.user) or spellings[post.message.sender]
        row = reader.row(post, name[: meter.limits.name_length])
        if isinstance(row, str):
            collector.skip(place, row)
        elif not isinstance(post.reading, Unsure):
            collector.add(place, row)
            finishes[row.player] += [(row.puzzle, row.seconds)] if row.seconds else []
        elif not collector.has(row) and _is_usual_for_sender(post.reading, finishes[row.player]):
            collector.add(place, row)
        elif not collector.has(row):
            unsure[row.player] += 1
            seconds = post.reading.game.unit.show(row.seconds)
            collector.skip(place, f"It is not sure that {seconds} is the time of {quoted(name)} for {row.puzzle}.")
    if unsure:
        counts = ", ".join(f"{count:,} of {quoted(name)}" for name, count in unsure.most_common(6))
        notes.append(f"Messages that may or may not be times were skipped: {counts}{' and more' * (len(unsure) > 6)}.")
    return collector.reading(notes)


def _is_usual_for_sender(reading: Unsure, finishes: list[tuple[date, int]]) -> bool:
    """Whether a time is in doubt only for being wild in its game, and its sender's sure times are like it."""
    read, latest = reading.posted, finishes[-RECENT_TIMES:]
    return reading.is_only_wild and fits_member(read.seconds or 0, read.puzzle, latest, read.game, is_wild=True)


def _is_share(reading: shares.Reading) -> bool:
    return isinstance(reading, Posted) and reading.dated


def _other_games_note(counts: Counter[str]) -> str:
    listing = ", ".join(f"{count:,} of `{game}`" for game, count in counts.most_common())
    return f"Other games' times ({listing}) are read with {option('game', counts.most_common(1)[0][0])}."


def _order(reader: _Reader, messages: Callable[[], Iterable[Message]]) -> DateOrder | None:
    """Whether the chat's timestamps put the day or the month first.

    If they do not show it themselves, the shares do, since most are posted on their puzzle's day.
    """
    try:
        return order_of(reader.days, reader.options)
    except DateOrderError:
        undated, on_their_day = reader._replace(days={}), Counter[DateOrder]()
        for message, reading, *_ in chain.from_iterable(map(undated.posts, messages())):
            if isinstance(reading, Posted) and reading.dated and (stamp := reader.days.get(message.day)):
                days = {order: in_order(stamp, order).on(stamp.year or 0) for order in ORDER_NOTES}
                on_their_day.update(
                    order for order, day in days.items() if day and abs((day - reading.puzzle).days) <= 1
                )
        if on_their_day["mdy"] == on_their_day["dmy"]:
            raise
        return on_their_day.most_common(1)[0][0]
