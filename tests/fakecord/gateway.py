"""The gateway: sessions, events and resuming."""

import itertools
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.fakecord.protocol import CONTENT, MEMBERS, PRESENCES, THREAD, Json, Session, is_archived
from tests.fakecord.state import PATIENCE, State


def _names(member: Json) -> list[str]:
    return [member["user"]["username"], member["nick"] or ""]


class Gateway(State):
    """Sends events to the bot over websockets."""

    async def wait_ready(self, timeout: float = PATIENCE) -> None:
        """Wait until every shard is connected. discord.py fires on_ready about 2 seconds after that."""
        self._held = False
        await self.until(lambda: sum(s.ws is not None for s in self._sessions.values()) >= self.shards, timeout)

    async def drop(self, code: int | None = None, *, resumable: bool = True, hold: bool = False) -> None:
        """Cut the gateway (cleanly, given a close code). `hold` stalls reconnects until wait_ready()."""
        self._held = hold
        for session in self._sessions.values():
            session.ws = None
        if not resumable:
            self._sessions.clear()
        for ws, request in list(self._sockets.items()):
            if code:
                await ws.close(code=code)
            elif request.transport:
                request.transport.abort()

    async def _emit(self, event: str, data: Json, guild: int, intent: int = 0) -> None:
        for s in list(self._sessions.values()):
            if (guild >> 22) % s.shard[1] == s.shard[0] and not intent & ~s.intents:
                await self._push(s, event, data)

    async def _push(self, s: Session, event: str, data: Json) -> None:
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            data = self._visible(data, s.intents)
        elif event == "GUILD_CREATE":  # as on Discord, a bot without privileged intents gets no member list
            people = list(self._people[int(data["id"])].values())
            rooms = [c for c in self.channels.values() if c["guild_id"] == data["id"]]
            data = data | {
                "members": people if s.intents & (MEMBERS | PRESENCES) else people[:1],
                "member_count": len(people),
                "channels": [c for c in rooms if c["type"] == 0],
                "threads": [c for c in rooms if c["type"] == THREAD and not is_archived(c)],
            }
        s.frames.append(json.dumps({"op": 0, "t": event, "s": len(s.frames) + 1, "d": data}))
        if s.ws is not None:
            with suppress(ConnectionError):
                await s.ws.send_str(s.frames[-1])

    async def _identify(self, ws: web.WebSocketResponse, d: Json) -> Session:
        s, sid = Session(d["intents"], d.get("shard", [0, 1]), ws), str(self._id())
        self._sessions = {k: v for k, v in self._sessions.items() if v.shard != s.shard} | {sid: s}
        mine = [g for gid, g in self.guilds.items() if (gid >> 22) % s.shard[1] == s.shard[0]]
        await self._push(
            s,
            "READY",
            {
                "v": 10,
                "user": self.users[self.bot_id],
                "session_id": sid,
                "resume_gateway_url": self.gateway_url,
                "guilds": [{"id": g["id"], "unavailable": True} for g in mine],
                "shard": s.shard,
                "application": {"id": str(self.bot_id), "flags": 0},
            },
        )
        for guild in mine:
            await self._push(s, "GUILD_CREATE", guild | {"unavailable": False})
        return s

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        await self.until(lambda: not self._held or request.transport is None, 3600)
        ws, s = web.WebSocketResponse(timeout=1), None
        with suppress(ConnectionError):
            await ws.prepare(request)
            self._sockets[ws] = request
            await ws.send_json({"op": 10, "d": {"heartbeat_interval": self.heartbeat_ms}})
            async for frame in ws:
                if frame.type is not WSMsgType.TEXT:
                    break
                self.gateway_log.append(packet := json.loads(frame.data) | {"query": request.query_string})
                op, d = packet["op"], packet["d"]
                if op == 1:
                    await ws.send_json({"op": 11})
                elif op in (2, 6) and d["token"] != self.token:
                    await ws.close(code=4004)
                elif op == 2 and d["intents"] & (MEMBERS | PRESENCES | CONTENT) & ~self.privileged:
                    await ws.close(code=4014)
                elif op == 2:
                    s = await self._identify(ws, d)
                elif op == 6 and (s := self._sessions.get(d["session_id"])):
                    for missed in itertools.islice(s.frames, d["seq"] or 0, None):
                        await ws.send_str(missed)
                    s.ws = ws
                    await self._push(s, "RESUMED", {})
                elif op == 6:
                    await ws.send_json({"op": 9, "d": False})
                elif op == 8 and s:
                    people = [
                        m
                        for u, m in self._people[int(d["guild_id"])].items()
                        if u in map(int, d.get("user_ids") or [u])
                        and any(name.lower().startswith(d.get("query") or "") for name in _names(m))
                    ][: d.get("limit") or None]
                    await self._push(
                        s,
                        "GUILD_MEMBERS_CHUNK",
                        {
                            "guild_id": str(d["guild_id"]),
                            "members": people,
                            "chunk_index": 0,
                            "chunk_count": 1,
                            "nonce": d.get("nonce"),
                        },
                    )
        self._sockets.pop(ws, None)
        if s and s.ws is ws:
            s.ws = None
        return ws
