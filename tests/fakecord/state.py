"""What the loopback Discord remembers."""

import asyncio
import itertools
import mimetypes
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import reduce
from operator import or_
from typing import TypeVar
from urllib.parse import quote

from aiohttp import web

from tests.fakecord.protocol import (
    ADMIN,
    ALL,
    CONTENT,
    EPHEMERAL,
    EPOCH_MS,
    JOINED,
    LOADING,
    MAX_FILE,
    MEMBERS,
    VIEW,
    Call,
    Json,
    Reply,
    Session,
    Upload,
    need,
    walk,
)
from tests.fakecord.validation import check_message

T = TypeVar("T")
# Seconds. Only a hung bot should use them up: the models run at low priority, and crawl beside other tests.
PATIENCE = 300


class State:
    """Guilds, users and messages, with no network."""

    def __init__(self, *, privileged: int = MEMBERS | CONTENT, shards: int = 1, heartbeat_ms: int = 41250) -> None:
        """`privileged` holds the intents switched on in the developer portal; asking for others closes with 4014."""
        self.privileged, self.shards, self.heartbeat_ms = privileged, shards, heartbeat_ms
        self.now: Callable[[], datetime] = lambda: datetime.now(UTC)  # replace when the bot's clock is faked
        self.token, self.url, self._count = "fakecord-token", "", itertools.count(1)
        self.bot_id = self._id()
        self.users: dict[int, Json] = {self.bot_id: self._user(self.bot_id, "bot", True)}
        self.guilds: dict[int, Json] = {}
        self.channels: dict[int, Json] = {}
        self.members: dict[tuple[int, int], Json] = {}  # by (guild, user)
        self.messages: dict[int, Json] = {}
        self.commands: dict[int, list[Json]] = {}  # by guild; 0 is global
        self.calls: list[Call] = []  # every REST request; status 501 marks a route that is not modelled
        self.gateway_log: list[Json] = []  # every frame the bot sent, plus its connection's query string
        self._user_ids: dict[str, int] = {"bot": self.bot_id}  # by name
        self._people: dict[int, dict[int, Json]] = defaultdict(dict)  # `members` again, by guild and then user
        self._timelines: dict[int, list[int]] = defaultdict(list)  # each channel's public message ids, sorted
        self._reactions: dict[int, list[tuple[str, int]]] = {}
        self._blobs: dict[str, bytes] = {}
        self._nonces: dict[str, tuple[float, Json]] = {}
        self._replies: dict[str, Reply] = {}
        self._token_calls: Counter[str] = Counter()  # requests made with each interaction's token
        self._sessions: dict[str, Session] = {}
        self._sockets: dict[web.WebSocketResponse, web.Request] = {}
        self._faults: list[tuple[str, int, bool, float]] = []
        self._held = False

    async def until(self, probe: Callable[[], T | None], timeout: float = PATIENCE) -> T:
        """Poll until `probe` returns something truthy, and return that."""
        async with asyncio.timeout(timeout):
            while not (value := probe()):
                await asyncio.sleep(0.01)
        return value

    def _id(self, at: datetime | None = None) -> int:
        if at and not at.tzinfo:
            raise ValueError("timestamps need a time zone")
        return (int((at or self.now()).timestamp() * 1000) - EPOCH_MS) << 22 | next(self._count) % (1 << 22)

    def _user(self, uid: int, name: str, bot: bool) -> Json:
        return {"id": str(uid), "username": name, "discriminator": "0", "avatar": None, "bot": bot}

    def _join(self, guild: int, user: int, admin: bool, nick: str | None) -> Json:
        self.members[guild, user] = {
            "user": self.users[user],
            "guild_id": str(guild),
            "nick": nick,
            "flags": 0,
            "joined_at": JOINED,
            "roles": [self.guilds[guild]["roles"][1]["id"]] * admin,
        }
        self._people[guild][user] = self.members[guild, user]
        return self.members[guild, user]

    def _perms(self, user: int, channel: int) -> int:
        c = self.channels[int(self.channels[channel].get("parent_id", channel))]
        denied = sum(int(o["deny"]) for o in c.get("permission_overwrites", []) if o["id"] == str(user))
        granted = self._granted(int(c["guild_id"]), user)
        return ALL if granted & ADMIN else 0 if denied & VIEW else granted & ~denied

    def _roles(self, guild: int, user: int) -> list[Json]:
        """A member's roles, @everyone among them."""
        held = [str(guild), *self.members[guild, user]["roles"]]
        return [role for role in self.guilds[guild]["roles"] if role["id"] in held]

    def _granted(self, guild: int, user: int) -> int:
        return reduce(or_, (int(role["permissions"]) for role in self._roles(guild, user)))

    def _threads(self, parent: int) -> list[Json]:
        return [c for c in self.channels.values() if c.get("parent_id") == str(parent)]

    def _page(self, channel: int, query: dict[str, str]) -> list[Json]:
        """One page of a channel's history, newest first."""
        ids, limit = self._timelines[channel], int(query.get("limit", 50))
        need(1 <= limit <= 100, "limit: must be 1-100")
        start, end = bisect_right(ids, int(query.get("after", -1))), bisect_left(ids, int(query.get("before", 1 << 64)))
        page = ids[start : min(end, start + limit)] if "after" in query else ids[max(start, end - limit) : end]
        return [self.messages[mid] for mid in reversed(page)]

    def _store(self, file: Upload) -> Json:
        aid, (name, data) = str(self._id()), file
        self._blobs[aid], url = data, f"{self.url}/cdn/{aid}/{quote(name, safe='')}"
        return {
            "id": aid,
            "filename": name,
            "size": len(data),
            "url": url,
            "proxy_url": url,
            "content_type": mimetypes.guess_type(name)[0],
        }

    def _draft(self, user: int, channel: int, at: datetime | None = None) -> Json:
        mid = self._id(at)
        stamp = datetime.fromtimestamp(((mid >> 22) + EPOCH_MS) / 1000, UTC).isoformat()
        return {
            "id": str(mid),
            "channel_id": str(channel),
            "guild_id": self.channels[channel]["guild_id"],
            "type": 0,
            "author": self.users[user],
            "timestamp": stamp,
            "edited_timestamp": None,
            "flags": 0,
            "content": "",
            "embeds": [],
            "attachments": [],
            "components": [],
            **self._pings("", {}),
        }

    def _pings(self, text: str, allowed: Json) -> Json:
        """Who is really notified, given allowed_mentions."""
        parse = allowed.get("parse") or []
        users, roles = (
            [
                i
                for i in dict.fromkeys(re.findall(rf"<@{mark}(\d+)>", text))
                if kind in parse or i in map(str, allowed.get(kind) or [])
            ]
            for kind, mark in (("users", "!?"), ("roles", "&"))
        )
        return {
            "mentions": [self.users[int(i)] for i in users if int(i) in self.users],
            "mention_roles": roles,
            "mention_everyone": "everyone" in parse and bool(re.search("@everyone|@here", text)),
        }

    def _visible(self, m: Json, intents: int) -> Json:
        if intents & CONTENT or self.users[self.bot_id] in (m["author"], *m["mentions"]):
            return m
        blank = {"content": "", "embeds": [], "attachments": [], "components": []}
        return (
            m
            | blank
            | {"message_snapshots": [{"message": s["message"] | blank} for s in m.get("message_snapshots", [])]}
        )

    def _apply(self, m: Json, call: Call, body: Json, parse: Sequence[str] = ("users",)) -> Json:
        """Validate a create or edit request and only then write it into `m`."""
        need(all(len(data) <= MAX_FILE for _, data in call.files), "Request entity too large", 413, 40005)
        keep = {str(a["id"]) for a in body.get("attachments", m["attachments"]) or []}
        new = m | {k: body[k] or type(m[k])() for k in ("content", "embeds", "components") if k in body}
        new["attachments"] = [a for a in m["attachments"] if a["id"] in keep] + [self._store(f) for f in call.files]
        new["flags"] = m["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        check_message(new)
        text = " ".join(p.get("content", "") for p in [new, *walk(new, "components")])
        allowed = body.get("allowed_mentions")
        m.update(new, **self._pings(text, {"parse": parse} if allowed is None else allowed))
        return m
