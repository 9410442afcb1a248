"""The HTTP server: REST routes and injected faults."""

import json
import time
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Any, Self

from aiohttp import web

from tests.fakecord.interactions import Interactions
from tests.fakecord.protocol import (
    ANY_MENTION,
    ATTACH,
    CONTENT,
    EMBED,
    HISTORY,
    MEMBERS,
    REACT,
    SEND,
    THREAD,
    THREAD_SEND,
    VIEW,
    ApiError,
    Call,
    Json,
    is_archived,
    need,
)
from tests.fakecord.validation import check_commands


class FakeDiscord(Interactions):
    """Listens on a free loopback port while it is entered."""

    downloads = 0  # of attachments

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=100 << 20)
        app.add_routes([web.get("/gateway", self._gateway), web.get("/cdn/{id}/{name}", self._cdn)])
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway_url = f"ws{self.url[4:]}/gateway"
        self.env = {
            "DISCORD_API_BASE": f"{self.url}/api/v10",
            "DISCORD_GATEWAY_URL": self.gateway_url,
            "DISCORD_TOKEN": self.token,
        }
        return self

    async def __aexit__(self, *exc: object) -> None:
        await self.drop(hold=True)
        await self._runner.cleanup()

    def fail(
        self, route: str, status: int, *, times: int = 1, commit: bool = False, retry_after: float = 0.2, code: int = 0
    ) -> None:
        """Fail the next requests matching e.g. "POST /channels/*/messages". Status 0 cuts the connection;
        `commit` carries the request out first, so that only the response is lost."""
        self._faults += [(route, status, commit, retry_after, code or (50013 if status == 403 else 0))] * times

    async def _rest(self, request: web.Request) -> web.Response:
        call = Call(request.method, "/" + request.match_info["path"], dict(request.query))
        if "form" in request.content_type:
            form = await request.post()
            call.body = json.loads(str(form["payload_json"]))
            call.files = [(f.filename, f.file.read()) for f in form.values() if isinstance(f, web.FileField)]
        elif request.can_read_body:
            call.body = await request.json()
        self.calls.append(call)
        self._token_calls.update(part for part in call.path.split("/") if part in self._replies)
        if fault := next((f for f in self._faults if fnmatchcase(f"{call.method} {call.path}", f[0])), None):
            self._faults.remove(fault)
        try:
            if not fault or fault[2]:
                result = await self._route(call, request.headers.get("Authorization") == f"Bot {self.token}")
            if fault:
                raise ApiError(fault[1], fault[4], "injected fault")
        except ApiError as error:
            call.status, code, call.error = error.args
            result = {"code": code, "message": call.error}
            if fault and call.status == 429:
                result |= {"retry_after": fault[3], "global": False}
        if call.status == 0 and request.transport:
            request.transport.abort()
        if result is None or call.status == 0:
            call.status = call.status and 204
            return web.Response(status=204)
        # discord.py parses JSON only under this exact Content-Type, and takes a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 fakecord"}
        return web.Response(status=call.status, body=json.dumps(result).encode(), headers=headers)

    async def _route(self, call: Call, authorised: bool) -> Any:
        parts, me = call.path.split("/")[1:], self.users[self.bot_id]
        need(authorised or parts[0] in ("interactions", "webhooks"), "401: Unauthorized", 401, 0)
        match [call.method, *parts]:
            case ["GET", "users", uid]:
                need(uid == "@me" or int(uid) in self.users, "Unknown User", 404, 10013)
                return me if uid == "@me" else self.users[int(uid)]
            case ["GET", "oauth2", "applications", "@me"] | ["GET", "applications", "@me"]:
                flags = bool(self.privileged & CONTENT) << 19 | bool(self.privileged & MEMBERS) << 15
                return {
                    "id": me["id"],
                    "name": "bot",
                    "description": "",
                    "icon": None,
                    "verify_key": "",
                    "bot_public": True,
                    "bot_require_code_grant": False,
                    "flags": flags,
                    "owner": self._user(1, "owner", False),
                }
            case ["GET", "gateway", *_]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": self.gateway_url, "shards": self.shards, "session_start_limit": limit}
            case ["GET" | "PUT", "applications", _, *scope, "commands"]:
                gid = int(scope[1]) if scope else 0
                need(not gid or gid in self.guilds, "Missing Access", 403, 50001)
                if call.method == "PUT":
                    check_commands(call.body)
                    self.commands[gid] = [
                        {"description": "", **c, "id": str(self._id()), "application_id": me["id"]} for c in call.body
                    ]
                return self.commands.get(gid, [])
            case ["GET", "guilds", guild, "members", uid] if uid.isdigit():
                need((int(guild), int(uid)) in self.members, "Unknown Member", 404, 10007)
                return self.members[int(guild), int(uid)]
            case ["PUT" | "DELETE", "guilds", guild, "members", uid, "roles", role]:
                return self._assign(int(guild), int(uid), int(role), give=call.method == "PUT")
            case ["POST", "interactions", _, token, "callback"]:
                return await self._callback(call, token)
            case [_, "webhooks", _, token, *tail]:
                return await self._webhook(call, token, tail[-1] if tail else "")
            case [_, "channels", cid, *rest]:
                return await self._channel(call, int(cid), rest)
        raise ApiError(501, 0, "fakecord does not model this route")

    async def _channel(self, call: Call, cid: int, rest: list[str]) -> Any:
        need(cid in self.channels, "Unknown Channel", 404, 10003)
        perms = self._perms(self.bot_id, cid)
        need(perms & VIEW, "Missing Access", 403, 50001)
        match [call.method, *rest]:
            case ["GET"]:
                return self.channels[cid]
            case ["POST", "typing"]:
                return None
            case ["GET", "messages"] if "around" not in call.query:
                page = [self._visible(m, self.privileged) for m in self._page(cid, call.query) if perms & HISTORY]
                return [{k: v for k, v in m.items() if k != "guild_id"} for m in page]
            case ["GET", "threads", "archived", "public"]:
                need(perms & HISTORY, "Missing Access", 403, 50001)
                return self._archived_threads(cid, call.query)
            case ["POST", "messages"]:
                return await self._post(call, cid, perms)
            case ["GET" | "PATCH" | "DELETE", "messages", mid] if mid.isdigit():
                need(call.method != "GET" or perms & HISTORY, "Missing Access", 403, 50001)
                return await self._message(call, mid, ANY_MENTION)
            case ["PUT" | "DELETE", "messages", mid, "reactions", emoji, who] if who in ("@me", str(self.bot_id)):
                need(int(mid) in self.messages, "Unknown Message", 404, 10008)
                need(call.method != "PUT" or not (REACT | HISTORY) & ~perms, "Missing Permissions", 403, 50013)
                need(not is_archived(self.channels[cid]), "Thread is archived", 400, 50083)
                return await self.react(self.bot_id, self.messages[int(mid)], emoji, add=call.method == "PUT")
        raise ApiError(501, 0, "fakecord does not model this route")

    async def _post(self, call: Call, cid: int, perms: int) -> Json:
        body = call.body
        ref, nonce = body.get("message_reference"), str(body.get("nonce", ""))
        wanted = THREAD_SEND if self.channels[cid]["type"] == THREAD else SEND
        wanted |= ATTACH * bool(call.files) | EMBED * bool(body.get("embeds")) | HISTORY * bool(ref)
        need(not wanted & ~perms, "Missing Permissions", 403, 50013)
        need(len(nonce) <= 25, "nonce: over 25 characters")
        if body.get("enforce_nonce") and (old := self._nonces.get(nonce)) and time.monotonic() < old[0]:
            return old[1]
        m = self._apply(self._draft(self.bot_id, cid), call, body, ANY_MENTION)
        if ref and int(ref["message_id"]) in self.messages:
            m.update(type=19, message_reference=ref)
        need(not ref or m["type"] == 19 or not ref.get("fail_if_not_exists", True), "reply: unknown message")
        self._nonces[nonce] = (time.monotonic() + 120 * bool(nonce), m)
        return await self._publish("MESSAGE_CREATE", m)

    def _archived_threads(self, parent: int, query: dict[str, str]) -> Json:
        def archived_at(thread: Json) -> datetime:
            return datetime.fromisoformat(thread["thread_metadata"]["archive_timestamp"])

        found = sorted(filter(is_archived, self._threads(parent)), key=archived_at, reverse=True)
        if "before" in query:
            found = [thread for thread in found if archived_at(thread) < datetime.fromisoformat(query["before"])]
        limit = int(query.get("limit", 50))
        return {"threads": found[:limit], "members": [], "has_more": len(found) > limit}

    async def _cdn(self, request: web.Request) -> web.Response:
        self.downloads += 1
        data = self._blobs.get(request.match_info["id"])
        return web.Response(status=404 if data is None else 200, body=data)
