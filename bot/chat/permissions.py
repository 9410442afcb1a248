"""The permissions that the bot needs in a league's channel, and checking which are missing."""

import discord

from storage.leagues import League

NEEDED = {
    "view_channel": "View Channel",
    "read_message_history": "Read Message History",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "add_reactions": "Add Reactions",
}
TO_READ = ("view_channel", "read_message_history")
TO_REPORT = ("view_channel", "send_messages", "embed_links")
CHANNEL_GONE = "The league's channel no longer exists, or is hidden from the bot. Pick one with `/admin setup`."


def channel_of(client: discord.Client, league: League) -> discord.TextChannel | None:
    server = client.get_guild(league.server_id)
    channel = server.get_channel(league.channel_id) if server and league.channel_id else None
    return channel if isinstance(channel, discord.TextChannel) else None


def fault_in(channel: discord.TextChannel | None, needed: tuple[str, ...] = tuple(NEEDED)) -> str | None:
    if channel is None:
        return CHANNEL_GONE
    granted = channel.permissions_for(channel.guild.me)
    if missing := [NEEDED[name] for name in needed if not getattr(granted, name)]:
        return f"The bot is missing these permissions in the league's channel: {', '.join(missing)}."
    return None


def invite_url(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(application_id, permissions=permissions, scopes=("bot", "applications.commands"))
