"""The messages in DiscordChatExporter's JSON and CSV, and in Telegram's JSON."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from bot.errors import UserError
from bot.history.chats import Message, read_messages
from bot.history.entries import discord_id_in
from bot.history.leaderboards import documents, encodable, is_json
from bot.history.limits import Meter
from bot.history.reading import Options, Reading
from bot.history.stamps import split_stamp
from bot.history.text import count_lines, lines_of
from bot.history.words import clean, heading

_CSV_COLUMNS = {"author", "date", "content"}
_MEMBERS_MESSAGES = ("default", "reply", "0", "19", "")  # older versions number the types
_DELETED_USER = 456226577798135808  # Discord gives every deleted account's messages this author
_NOBODYS = "The sender's account was deleted, so the time is nobody's."


def chats_in(text: str, options: Options, meter: Meter) -> dict[str, Callable[[], Reading]]:
    """A reader for each chat in an export, by its name. Empty if the text is no such export."""
    if not is_json(text):
        for above, line in enumerate(islice(lines_of(text[:2000]), 10)):
            separator = max(",;\t|", key=line.count)
            if set(map(heading, line.split(separator))) >= _CSV_COLUMNS:
                meter.use("lines", count_lines(text))
                meter.use("cells", text.count(separator))
                messages = partial(_discord_csv, text, above, separator)
                return {"": partial(read_messages, "Discord", messages, options, meter)}
        return {}
    if not re.search(r'"messages"\s*+:\s*+\[', text) or not re.search(r'"(?:guild|from_id|actor_id)"\s*+:', text):
        return {}
    chats: dict[str, Callable[[], Reading]] = {}
    for document in documents(text, meter):
        # Telegram's export of a whole account has a list of chats.
        for chat in _field(_field(document, "chats", dict), "list", list) or [document]:
            app, parse = ("Discord", _discord_json) if _field(chat, "guild", dict) else ("Telegram", _telegram)
            name = _field(chat, "name", str) or _field(_field(chat, "channel", dict), "name", str)
            messages = partial(parse, _field(chat, "messages", list))
            chats[f"{name} ({len(chats) + 1})" if name in chats else name] = partial(
                read_messages, app, messages, options, meter
            )
    return chats


def _field(node: Any, key: str, kind: type) -> Any:
    """A member of a JSON object, or an empty value of its kind if it is missing or of another."""
    value = node.get(key) if isinstance(node, dict) else None
    return value if isinstance(value, kind) else kind()


def _message(place: str, stamp: str, sender: str, text: str, user: str, fault: str | None = None) -> Message:
    sender = clean(encodable(sender))
    return Message(place, *split_stamp(stamp), sender, text, user, fault=fault if sender else _NOBODYS)


def _discord_message(place: str, stamp: str, sender: str, text: str, user: str) -> Message:
    discord_id = discord_id_in(user)
    fault = _NOBODYS if discord_id == _DELETED_USER else None
    # A spreadsheet rounds ids to 7E+17, and then only the names tell people apart.
    message = _message(place, stamp, re.sub(r"#\d{4}$", "", sender), text, str(discord_id or ""), fault)
    return message._replace(discord_id=discord_id)


def _discord_csv(text: str, above: int, separator: str) -> Iterator[Message]:
    reader = csv.reader(islice(lines_of(text), above, None), delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        labels = [heading(cell).replace(" ", "") for cell in next(reader)]
        for record in reader:
            cells = dict(zip(labels, record, strict=False))
            line = above + reader.line_num - count_lines("".join(record))
            stamp, sender, content, user = (cells.get(key, "") for key in ("date", "author", "content", "authorid"))
            yield _discord_message(f"line {line}", stamp, sender, content, user)
    except csv.Error as error:
        raise UserError(f"The CSV is damaged after line {line}: {error}. Export the chat again.") from error


def _discord_json(messages: list[Any]) -> Iterator[Message]:
    for number, message in enumerate(messages, 1):
        author = _field(message, "author", dict)
        if heading(_field(message, "type", str)) in _MEMBERS_MESSAGES and not _field(author, "isBot", bool):
            name = _field(author, "nickname", str) or _field(author, "name", str)
            stamp, content = _field(message, "timestamp", str), _field(message, "content", str)
            yield _discord_message(f"message {number}", stamp, name, content, _field(author, "id", str))


def _telegram(messages: list[Any]) -> Iterator[Message]:
    for number, message in enumerate(messages, 1):
        if _field(message, "type", str) != "service":
            stamp = _field(message, "date_unixtime", str) or _field(message, "date", str)
            text = _field(message, "text", str) or "".join(map(_telegram_text, _field(message, "text", list)))
            sender, user = _field(message, "from", str), _field(message, "from_id", str)
            fault = "It is forwarded from someone else." if message.get("forwarded_from", sender) != sender else None
            yield _message(f"message {number}", stamp, sender, text, user, fault)


def _telegram_text(piece: Any) -> str:
    """What is quoted or struck out is left out, as it is in the channel."""
    if isinstance(piece, str):
        return piece
    if _field(piece, "type", str) in ("blockquote", "strikethrough"):
        return " "
    link: str = _field(piece, "href", str)
    return f"{_field(piece, 'text', str)}{f' {link} ' if link else ''}"
