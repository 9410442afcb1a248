"""The messages in a WhatsApp chat export, from an iPhone or an Android phone."""

import re
from collections.abc import Iterator
from datetime import time
from functools import lru_cache, partial
from itertools import islice

from bot.history.chats import MESSAGE_LENGTH, Message, read_messages
from bot.history.limits import Meter
from bot.history.reading import Options, Reading
from bot.history.text import count_lines, lines_of
from bot.history.words import clean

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
_COLON = re.compile(":[ \u00a0\u202f]")
_EDITED = "<This message was edited>"


def is_chat(text: str) -> bool:
    lines = islice(lines_of(text[:20_000]), 30)
    return any(_START.match(line.lstrip(_MARKS)) and _COLON.search(line) and "\t" not in line for line in lines)


def read_chat(text: str, options: Options, meter: Meter) -> Reading:
    meter.use("lines", count_lines(text))
    return read_messages("WhatsApp", partial(_messages, text), options, meter)


def _messages(text: str) -> Iterator[Message]:
    message = None
    for number, line in enumerate(lines_of(text), 1):
        if start := _START.match(line := line[:MESSAGE_LENGTH].lstrip(_MARKS).replace(_EDITED, "")):
            if message:
                yield message
            sender, *body = _COLON.split(line[start.end() :], maxsplit=1)
            # WhatsApp puts a tilde before those who are not in the phone's contacts. Its own notices have no sender.
            sender = clean(sender).removeprefix("~").strip() if body else ""
            day, clock = start["day"] or start["late_day"], start["clock"] or start["late_clock"]
            message = Message(f"line {number}", day, _clock(clock), sender, body[0] if sender else "")
        elif message and message.sender and len(message.text) < MESSAGE_LENGTH:
            message = message._replace(text=message.text + line)
    if message:
        yield message


@lru_cache(maxsize=4096)
def _clock(text: str) -> time | None:
    hour, minute = map(int, re.findall(r"\d+", text)[:2])
    if _AFTERNOON.search(text) or _MORNING.search(text):
        hour = hour % 12 + (12 if _AFTERNOON.search(text) else 0)
    return time(hour, minute) if hour < 24 and minute < 60 else None
