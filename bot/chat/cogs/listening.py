"""Gateway events: edits and deletions, and the bot joining or leaving a server."""

import discord
from discord.ext import commands

from bot.chat.client import Fiveby
from bot.chat.extension import Extension
from bot.services import leagues, privacy


class Listening(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.bot, self.recorder = bot, bot.recorder

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # With no time of editing it is a link preview arriving, or at most an image being taken off.
        if event.message.edited_at or self.recorder.images.is_reading(event.message_id):
            await self.bot.on_message(event.message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if league := self.recorder.leagues.get(event.guild_id or 0):
            await self.recorder.withdraw(league, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if league := self.recorder.leagues.get(event.guild_id or 0):
            await self.recorder.untrack(league, event.message_ids)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Discord replays missed events to a resumed session but not to a new one, so its servers must catch up."""
        for server_id in self.recorder.leagues:
            if self.bot.shard_of(server_id) == shard_id:
                self.recorder.fall_behind(server_id)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        league, me = self.recorder.leagues.get(after.guild.id), after.guild.me
        if league and after.id in league.channel_ids and before.permissions_for(me) != after.permissions_for(me):
            await self.on_guild_available(after.guild)

    @commands.Cog.listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        if server.id in self.recorder.leagues:
            self.recorder.fall_behind(server.id)
            await self.bot.catch_up.server(server.id)

    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        await privacy.note_presence(self.bot.app, await leagues.choose(self.bot.app, server.id), present=True)
        await self.on_guild_available(server)

    @commands.Cog.listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        await privacy.note_presence(self.bot.app, await leagues.choose(self.bot.app, server.id), present=False)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """The bot may have been removed from a server, or added back, while it was down."""
        joined = {league.id for league in await leagues.on_discord(self.bot.app)}
        for league in await leagues.every(self.bot.app):
            present = bool(self.bot.get_guild(league.server_id))
            if self.bot.shard_of(league.server_id) == shard_id and (present or league.id in joined):
                await privacy.note_presence(self.bot.app, league, present=present)


async def keep_up(bot: Fiveby) -> None:
    """Catch up wherever something was missed, and save how far the channels have been read."""
    await bot.catch_up.everywhere()
    await bot.catch_up.save()
    await bot.recorder.remove_stale_questions()


EXTENSION = Extension(listeners=[Listening], duties={"Reading messages": keep_up})
