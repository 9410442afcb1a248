"""Discord's constants, and the records that tests read."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

Json = dict[str, Any]
Upload = tuple[str, bytes]  # file name, contents

ADMIN, REACT, VIEW, SEND, EMBED, ATTACH, HISTORY, THREAD_SEND = (1 << n for n in (3, 6, 10, 11, 14, 15, 16, 38))
EVERYONE, ALL = REACT | VIEW | SEND | EMBED | ATTACH | HISTORY | THREAD_SEND | 1 << 31, (1 << 53) - 1
MANAGE_SERVER, MANAGE_ROLES = 1 << 5, 1 << 28
MEMBERS, PRESENCES, MESSAGES, REACTIONS, CONTENT = (1 << n for n in (1, 8, 9, 10, 15))  # intents
EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15  # message flags
EPOCH_MS, MAX_FILE, JOINED = 1420070400000, 10 << 20, "2020-01-01T00:00:00+00:00"
THREAD = 11  # the channel type of a public thread
USER_MENU = 5  # the component type of a menu of people
ANY_MENTION = ("users", "roles", "everyone")


class ApiError(Exception):
    """A Discord error response; args are (HTTP status, JSON error code, message)."""


class Refused(Exception):  # noqa: N818
    """The test asked for something Discord's client would not let this user do."""


def need(ok: object, why: str, status: int = 400, code: int = 50035) -> None:
    if not ok:
        raise ApiError(status, code, why)


def walk(node: Any, *keys: str) -> Iterator[Json]:
    """Every object nested below `node` through any of `keys`."""
    for key in keys:
        found = node.get(key) or []
        for child in found if isinstance(found, list) else [found]:
            yield child
            yield from walk(child, *keys)


def text_of(message: Json) -> str:
    """The readable text of a message: content, embeds and components."""
    nodes = [message, *walk(message, "embeds", "fields", "footer", "components", "accessory")]
    keys = ("content", "title", "description", "name", "value", "text", "label")
    return "\n".join(n[k] for n in nodes for k in keys if n.get(k))


def is_archived(channel: Json) -> bool:
    return channel.get("thread_metadata", {}).get("archived", False)


@dataclass
class Reply:
    """What the bot did about one interaction. Later follow-ups and edits keep landing here."""

    request: Json
    started: float = field(default_factory=time.monotonic)  # lower it to age the token
    ack_seconds: float | None = None  # None: no valid acknowledgement in time
    answer_seconds: float | None = None  # until the response was last sent or edited
    initial: Json | None = None  # callback body: type 4 message, 5/6 defer, 7 update, 8 choices, 9 modal
    original: Json = field(default_factory=dict)  # the response message as it stands now
    followups: list[Json] = field(default_factory=list)
    edits: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    @property
    def ephemeral(self) -> bool:
        return bool(self.original.get("flags", 0) & EPHEMERAL)

    @property
    def text(self) -> str:
        return "\n".join(filter(None, map(text_of, [self.original, *self.followups])))


@dataclass
class Call:
    method: str
    path: str
    query: dict[str, str]
    body: Any = None
    files: list[Upload] = field(default_factory=list)
    status: int = 200
    error: str = ""
    at: float = field(default_factory=time.monotonic)


@dataclass
class Session:
    intents: int
    shard: list[int]
    ws: web.WebSocketResponse | None
    frames: list[str] = field(default_factory=list)  # frames[n] has sequence number n + 1
