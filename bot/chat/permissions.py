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
_TO_ANSWER = (*TO_READ, "send_messages", "send_messages_in_threads", "add_reactions")
CHANNEL_GONE = "The league's channel no longer exists, or is hidden from the bot. Pick one with `/admin setup`."


def channel_of(client: discord.Client, league: League, channel_id: int | None = None) -> discord.TextChannel | None:
    """The channel that the league was set up in, or another of its server's."""
    server, channel_id = client.get_guild(league.server_id), channel_id or league.channel_id
    channel = server.get_channel(channel_id) if server and channel_id else None
    return channel if isinstance(channel, discord.TextChannel) else None


def readable_channels(client: discord.Client, league: League) -> dict[int, discord.TextChannel]:
    """By id, those of the league's channels whose history the bot may read."""
    found = (channel_of(client, league, each.id) for each in league.channels)
    return {channel.id: channel for channel in found if channel and not _missing(channel, TO_READ)}


def fault_in(channel: discord.TextChannel | None, needed: tuple[str, ...] = tuple(NEEDED)) -> str | None:
    if channel is None:
        return CHANNEL_GONE
    if missing := _missing(channel, needed):
        return f"The bot is missing these permissions in the league's channel: {missing}."
    return None


def faults_in_other_channels(client: discord.Client, league: League) -> list[str]:
    faults = []
    for each in league.other_channels:
        if (channel := channel_of(client, league, each.id)) is None:
            faults.append(f"Channel {each.id} no longer exists, or is hidden from the bot. See `/admin channels`.")
        elif missing := _missing(channel, _TO_ANSWER):
            faults.append(f"The bot is missing these permissions in #{channel.name}: {missing}.")
    return faults


def _missing(channel: discord.TextChannel, needed: tuple[str, ...]) -> str:
    granted = channel.permissions_for(channel.guild.me)
    return ", ".join(NEEDED[name] for name in needed if not getattr(granted, name))


def invite_url(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(application_id, permissions=permissions, scopes=("bot", "applications.commands"))
