"""Arranging guilds, channels, members and roles."""

from datetime import UTC

from tests.fakecord.gateway import Gateway
from tests.fakecord.protocol import ADMIN, EVERYONE, JOINED, MANAGE_ROLES, MEMBERS, THREAD, Json, need


class Guilds(Gateway):
    """With no bot connected, these only change what is stored."""

    async def add_guild(self, name: str = "Guild") -> int:
        gid = self._id() + (len(self.guilds) << 22)
        roles = [
            {"id": str(i), "name": n, "permissions": str(p), "position": pos, "colors": {"primary_color": 0}}
            for i, n, p, pos in [(gid, "@everyone", EVERYONE, 0), (self._id(), "Admin", ADMIN, 100)]
        ]
        self.guilds[gid] = {"id": str(gid), "name": name, "owner_id": str(self._id()), "roles": roles}
        self._join(gid, self.bot_id, False, None)
        await self._emit("GUILD_CREATE", self.guilds[gid], gid)
        return gid

    async def add_channel(self, guild: int, name: str, *, thread_of: int | None = None) -> int:
        cid = self._id()
        c = self.channels[cid] = {"id": str(cid), "guild_id": str(guild), "name": name, "type": 0, "position": 0}
        if thread_of:
            meta = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": JOINED}
            c.update(
                type=THREAD,
                parent_id=str(thread_of),
                owner_id=str(self.bot_id),
                thread_metadata=meta,
                message_count=0,
                member_count=0,
            )
        await self._emit("THREAD_CREATE" if thread_of else "CHANNEL_CREATE", c, guild)
        return cid

    async def add_member(
        self, guild: int, name: str, *, admin: bool = False, nick: str | None = None, bot: bool = False
    ) -> int:
        """Using a name again in another guild joins the same user to it."""
        uid = self._user_ids.get(name) or self._id()
        self._user_ids[name] = uid
        self.users.setdefault(uid, self._user(uid, name, bot))
        await self._emit("GUILD_MEMBER_ADD", self._join(guild, uid, admin, nick), guild, MEMBERS)
        return uid

    async def add_role(
        self, guild: int, name: str, permissions: int, *, position: int, holder: int | None = None
    ) -> int:
        role = self.guilds[guild]["roles"][0] | {"id": str(self._id()), "name": name, "position": position}
        self.guilds[guild]["roles"].append(role := role | {"permissions": str(permissions)})
        await self._emit("GUILD_ROLE_CREATE", {"guild_id": str(guild), "role": role}, guild)
        if holder:
            self.members[guild, holder]["roles"].append(role["id"])
            intent = 0 if holder == self.bot_id else MEMBERS  # a bot always hears of changes to itself
            await self._emit("GUILD_MEMBER_UPDATE", self.members[guild, holder], guild, intent)
        return int(role["id"])

    async def edit_role(self, guild: int, role: int, **changes: object) -> None:
        self._role(guild, role).update(changes)
        await self._emit("GUILD_ROLE_UPDATE", {"guild_id": str(guild), "role": self._role(guild, role)}, guild)

    async def remove_role(self, guild: int, role: int) -> None:
        self.guilds[guild]["roles"].remove(self._role(guild, role))
        for member in self._people[guild].values():
            member["roles"] = [each for each in member["roles"] if each != str(role)]
        await self._emit("GUILD_ROLE_DELETE", {"guild_id": str(guild), "role_id": str(role)}, guild)

    def _role(self, guild: int, role: int) -> Json:
        found = [each for each in self.guilds[guild]["roles"] if each["id"] == str(role)]
        need(found, "Unknown Role", 404, 10011)
        return found[0]

    def _assign(self, guild: int, user: int, role: int, *, give: bool) -> None:
        """At the bot's request."""
        need((guild, user) in self.members, "Unknown Member", 404, 10007)
        is_below = self._role(guild, role)["position"] < max(own["position"] for own in self._roles(guild, self.bot_id))
        need(is_below and self._granted(guild, self.bot_id) & (MANAGE_ROLES | ADMIN), "Missing Permissions", 403, 50013)
        member = self.members[guild, user]
        member["roles"] = [each for each in member["roles"] if each != str(role)] + [str(role)] * give

    async def deny(self, channel: int, bits: int) -> None:
        """Take permissions (VIEW, SEND, ATTACH, ...) from the bot in a channel; 0 restores them."""
        c = self.channels[channel]
        c["permission_overwrites"] = [{"id": str(self.bot_id), "type": 1, "allow": "0", "deny": str(bits)}]
        await self._emit("CHANNEL_UPDATE", c, int(c["guild_id"]))

    async def rename(self, guild: int, user: int, nick: str | None) -> None:
        """Change a member's nickname. Without the members intent, the bot sees it on their next message."""
        self.members[guild, user]["nick"] = nick
        await self._emit("GUILD_MEMBER_UPDATE", self.members[guild, user], guild, MEMBERS)

    async def archive(self, thread: int, *, archived: bool = True) -> None:
        """An archived thread is left out of the guild's payload and refuses reactions, until a message reopens it."""
        c = self.channels[thread]
        c["thread_metadata"].update(archived=archived, archive_timestamp=self.now().astimezone(UTC).isoformat())
        await self._emit("THREAD_UPDATE", c, int(c["guild_id"]))

    async def remove_channel(self, channel: int) -> None:
        """Delete a channel or thread. Its messages and threads go with it, without events of their own."""
        c = self._forget(channel)
        await self._emit("THREAD_DELETE" if c["type"] == THREAD else "CHANNEL_DELETE", c, int(c["guild_id"]))

    async def remove_guild(self, guild: int) -> None:
        """Remove the bot from a guild."""
        for channel in [i for i, c in self.channels.items() if c["guild_id"] == str(guild) and c["type"] != THREAD]:
            self._forget(channel)
        for user in self._people.pop(guild):
            del self.members[guild, user]
        del self.guilds[guild]
        await self._emit("GUILD_DELETE", {"id": str(guild)}, guild)

    def _forget(self, channel: int) -> Json:
        for thread in self._threads(channel):
            self._forget(int(thread["id"]))
        for mid in self._timelines.pop(channel, []):
            del self.messages[mid]
        return self.channels.pop(channel)
