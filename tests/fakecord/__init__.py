"""A loopback Discord (REST v10 + gateway) for black-box tests of a bot in another process.

    async with FakeDiscord() as d:
        guild = await d.add_guild()
        chat, ann = await d.add_channel(guild, "mini"), await d.add_member(guild, "ann")
        ...  # start the bot with d.env added to its environment
        await d.wait_ready()
        reply = await d.slash(ann, chat, "mini log", time="0:42")

Guilds, channels and users are integer ids; messages are Discord's JSON objects. Gateway frames are plain
text whatever compression was asked for. Not modelled: DMs, voice, real rate-limit buckets.
Each module adds one job to the class of the one before: state, gateway, guilds, messages, interactions, server.
"""

from tests.fakecord.protocol import (
    ADMIN,
    ALL,
    ATTACH,
    CONTENT,
    EMBED,
    EPHEMERAL,
    EVERYONE,
    HISTORY,
    LOADING,
    MANAGE_ROLES,
    MANAGE_SERVER,
    MEMBERS,
    MESSAGES,
    PRESENCES,
    REACT,
    REACTIONS,
    SEND,
    THREAD_SEND,
    V2,
    VIEW,
    Call,
    Json,
    Refused,
    Reply,
    text_of,
    walk,
)
from tests.fakecord.server import FakeDiscord

__all__ = [
    "ADMIN",
    "ALL",
    "ATTACH",
    "CONTENT",
    "EMBED",
    "EPHEMERAL",
    "EVERYONE",
    "HISTORY",
    "LOADING",
    "MANAGE_ROLES",
    "MANAGE_SERVER",
    "MEMBERS",
    "MESSAGES",
    "PRESENCES",
    "REACT",
    "REACTIONS",
    "SEND",
    "THREAD_SEND",
    "V2",
    "VIEW",
    "Call",
    "FakeDiscord",
    "Json",
    "Refused",
    "Reply",
    "text_of",
    "walk",
]
