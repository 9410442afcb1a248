"""Slash commands, context menus and buttons, and the bot's answers to them."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tests.fakecord.messages import Messages
from tests.fakecord.protocol import (
    ADMIN,
    EPHEMERAL,
    LOADING,
    MAX_FILE,
    USER_MENU,
    Call,
    Json,
    Refused,
    Reply,
    need,
    walk,
)
from tests.fakecord.validation import check_choices, check_modal


class Interactions(Messages):
    """Acts as a member's client does, and refuses what that would not offer."""

    async def slash(self, user: int, channel: int, name: str, /, **options: Any) -> Reply:
        """Run "cmd" or "group sub". Users, channels and roles are ids; an attachment is (name, bytes)."""
        return await self._interact(2, user, channel, self._invocation(user, channel, name, options))

    async def autocomplete(self, user: int, channel: int, name: str, focus: str, /, **options: Any) -> list[Json]:
        reply = await self._interact(4, user, channel, self._invocation(user, channel, name, options, focus))
        if reply.initial is None:
            raise TimeoutError("autocomplete got no valid answer within 3 seconds")
        return list(reply.initial["data"]["choices"])

    async def context_menu(self, user: int, message: Json, name: str) -> Reply:
        channel = int(message["channel_id"])
        data = {"id": self._command(user, channel, name, 3)["id"], "name": name, "type": 3, "target_id": message["id"]}
        return await self._interact(2, user, channel, data | {"resolved": {"messages": {message["id"]: message}}})

    async def click(self, user: int, message: Json, target: str, *values: str) -> Reply:
        """Press the button, or pick `values` in the select menu, whose label or custom_id is `target`.

        A menu is also found by its placeholder. Its options are picked by label or value, and people by id.
        """
        for p in walk(message, "components", "accessory"):
            if target in (p.get("label"), p.get("custom_id"), p.get("placeholder")) and not p.get("disabled"):
                data = {"custom_id": p["custom_id"], "component_type": p["type"]} | self._picked(message, p, values)
                return await self._interact(3, user, int(message["channel_id"]), data, message=message)
        raise Refused(f"no enabled component {target!r}")

    def _picked(self, message: Json, menu: Json, values: Sequence[str]) -> Json:
        if len(values) > menu.get("max_values", 1):
            raise Refused("too many picks")
        if menu["type"] == USER_MENU:
            people = {uid: self.members[int(message["guild_id"]), int(uid)] for uid in map(str, values)}
            resolved = {"users": {uid: each["user"] for uid, each in people.items()}, "members": people}
            return {"values": list(people), "resolved": resolved}
        offered = {option[key]: option["value"] for option in menu.get("options", []) for key in ("label", "value")}
        if set(values) - offered.keys():
            raise Refused(f"the menu does not offer all of {values}")
        return {"values": [offered[value] for value in values]}

    async def submit(self, user: int, opened: Reply, *values: str) -> Reply:
        """Type `values` into the text inputs of the modal that an interaction opened, and submit it."""
        if not opened.initial or opened.initial["type"] != 9:
            raise Refused("no modal was opened")
        modal, request = opened.initial["data"], opened.request
        inputs = [label["component"] for label in modal["components"] if label["type"] == 18]
        answers = {}
        for field, value in zip(inputs, values, strict=True):
            fits = field.get("min_length", 0) <= len(value) <= field.get("max_length", 4000)
            if not (fits if value else not field.get("required", True)):
                raise Refused(f"{value!r} is not an allowed value")
            answers[field["custom_id"]] = {"type": 4, "custom_id": field["custom_id"], "value": value}
        typed = [
            {"type": part["type"], "id": number}
            | ({"component": answers[part["component"]["custom_id"]]} if "component" in part else {})
            for number, part in enumerate(modal["components"], start=1)
        ]
        source = {"message": request["message"]} if "message" in request else {}
        data = {"custom_id": modal["custom_id"], "components": typed}
        return await self._interact(5, user, int(request["channel_id"]), data, **source)

    def _command(self, user: int, channel: int, name: str, kind: int) -> Json:
        for c in self.commands.get(int(self.channels[channel]["guild_id"]), []) + self.commands.get(0, []):
            if (c["name"], c.get("type", 1)) == (name, kind):
                bits = c.get("default_member_permissions")
                if bits is not None and (int(bits) or ADMIN) & ~self._perms(user, channel):
                    raise Refused(f"{name!r} is hidden from this member")
                return c
        raise Refused(f"{name!r} was never synced")

    def _invocation(self, user: int, channel: int, name: str, values: Json, focus: str = "") -> Json:
        root, *path = name.split()
        spec, gid = self._command(user, channel, root, 1), int(self.channels[channel]["guild_id"])
        data: Json = {"id": spec["id"], "name": root, "type": 1, "options": [], "resolved": {}}
        leaf, resolved = data["options"], data["resolved"]
        for part in path:
            if not (spec := next((o for o in spec.get("options", []) if o["name"] == part and o["type"] < 3), {})):
                raise Refused(f"no sub-command {part!r}")
            leaf.append({"name": part, "type": spec["type"], "options": []})
            leaf = leaf[0]["options"]
        known = {o["name"]: o for o in spec.get("options", [])}
        missing = [k for k, o in known.items() if o["type"] < 3 or (o.get("required") and k not in values)]
        if (missing and not focus) or values.keys() - known.keys():
            raise Refused(f"/{name} takes {list(known)}, not {list(values)}")
        for key, value in values.items():
            o = known[key]
            if o["type"] in (3, 4, 10) and key != focus:
                size, unit = (len(value), "length") if o["type"] == 3 else (value, "value")
                if not o.get(f"min_{unit}", size) <= size <= o.get(f"max_{unit}", size) or (
                    o.get("choices") and value not in [c["value"] for c in o["choices"]]
                ):
                    raise Refused(f"{key}={value!r} is not an allowed value")
            elif o["type"] in (6, 9) and value in self.users:
                resolved.setdefault("users", {})[value := str(value)] = self.users[int(value)]
                if member := self.members.get((gid, int(value))):
                    resolved.setdefault("members", {})[value] = {k: v for k, v in member.items() if k != "user"}
            elif o["type"] == 7:
                target = self.channels[value] | {"permissions": str(self._perms(user, value))}
                if target["type"] not in (o.get("channel_types") or [target["type"]]):
                    raise Refused(f"{key}: wrong kind of channel")
                resolved.setdefault("channels", {})[value := str(value)] = target
            elif o["type"] in (8, 9):
                value = str(value)
                resolved.setdefault("roles", {})[value] = {r["id"]: r for r in self.guilds[gid]["roles"]}[value]
            elif o["type"] == 11:
                stored = self._store(value)
                resolved.setdefault("attachments", {})[value := stored["id"]] = stored
            leaf.append({"name": key, "type": o["type"], "value": value} | ({"focused": True} if key == focus else {}))
        return data

    async def _interact(self, kind: int, user: int, channel: int, data: Json, **extra: Any) -> Reply:
        """Return when the 3 s are missed, or the answer (up to 30 s after a defer) is followed by 0.2 s of quiet."""
        iid, gid = str(self._id()), int(self.channels[channel]["guild_id"])
        if any(c["id"] == data.get("id") for c in self.commands.get(gid, [])):
            data["guild_id"] = str(gid)
        reply = self._replies[f"t{iid}"] = Reply(
            {
                "id": iid,
                "application_id": str(self.bot_id),
                "type": kind,
                "token": f"t{iid}",
                "version": 1,
                "data": data,
                "guild_id": str(gid),
                "channel_id": str(channel),
                "channel": self.channels[channel],
                "context": 0,
                "member": self.members[gid, user] | {"permissions": str(self._perms(user, channel))},
                "locale": "en-US",
                "app_permissions": str(self._perms(self.bot_id, channel)),
                "attachment_size_limit": MAX_FILE,
                **extra,
            }
        )
        await self._emit("INTERACTION_CREATE", reply.request, gid)
        with suppress(TimeoutError):
            await self.until(lambda: reply.initial, 3)
            await self.until(lambda: not reply.original.get("flags", 0) & LOADING)
        seen = -1
        while seen != (seen := self._token_calls[f"t{iid}"]):
            await asyncio.sleep(0.2)
        return reply

    def _answer(self, reply: Reply, body: Json) -> Json:
        r = reply.request
        return self._draft(self.bot_id, int(r["channel_id"])) | {
            "type": 20,
            "flags": (body.get("flags") or 0) & EPHEMERAL,
            "webhook_id": r["application_id"],
            "interaction_metadata": {"id": r["id"], "type": r["type"], "user": r["member"]["user"]},
        }

    async def _callback(self, call: Call, token: str) -> Json:
        need(token in self._replies, "Unknown interaction", 404, 10062)
        reply, kind, body = self._replies[token], call.body["type"], call.body.get("data") or {}
        need(reply.initial is None, "Interaction has already been acknowledged", code=40060)
        need((elapsed := time.monotonic() - reply.started) <= 3, "Unknown interaction", 404, 10062)
        need(
            kind in {2: (4, 5, 9), 3: (4, 5, 6, 7, 9), 4: (8,), 5: (4, 5, 6, 7)}[reply.request["type"]],
            "wrong callback type",
        )
        need(kind not in (6, 7) or "message" in reply.request, "a command's modal has no message to update")
        check_choices(body.get("choices", []))
        if kind == 9:
            check_modal(body)
        m = self._answer(reply, body) if kind in (4, 5) else reply.request["message"] if kind in (6, 7) else {}
        if kind == 5:
            m["flags"] |= LOADING
        elif kind in (4, 7):
            self._apply(m, call, body)
        reply.original, reply.initial, reply.ack_seconds = m, call.body, elapsed
        reply.answer_seconds = elapsed
        reply.files.update(call.files)
        if kind in (4, 5, 7):
            await self._publish("MESSAGE_UPDATE" if kind == 7 else "MESSAGE_CREATE", m)
        info = {
            "id": reply.request["id"],
            "type": reply.request["type"],
            "response_message_id": m.get("id"),
            "response_message_loading": kind == 5,
            "response_message_ephemeral": reply.ephemeral,
        }
        return {"interaction": info, "resource": {"type": kind} | ({"message": m} if kind in (4, 7) else {})}

    async def _webhook(self, call: Call, token: str, target: str) -> Json | None:
        need(token in self._replies and self._replies[token].initial, "Unknown Webhook", 404, 10015)
        reply = self._replies[token]
        need(time.monotonic() - reply.started <= 900, "Invalid Webhook Token", 401, 50027)
        if not target and not reply.original.get("flags", 0) & LOADING:
            reply.followups.append(m := self._apply(self._answer(reply, call.body), call, call.body))
            reply.files.update(call.files)
            return await self._publish("MESSAGE_CREATE", m)
        # The first follow-up after a defer fills the placeholder, whose visibility is already fixed.
        result = await self._message(call, target if target.isdigit() else reply.original.get("id", "0"), ("users",))
        reply.files.update(call.files)
        reply.edits += [call.body] * (call.method == "PATCH")
        reply.answer_seconds = time.monotonic() - reply.started
        return result
