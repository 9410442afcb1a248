"""The baseline for the recording rate: discord.py and aiosqlite alone, with an insert, a commit and a reaction."""

import asyncio

import aiosqlite
import discord

from bot.chat.run import point_at
from bot.config import load_settings


async def main() -> None:
    settings = load_settings()
    point_at(settings)
    client = discord.Client(intents=discord.Intents(guilds=True, guild_messages=True, message_content=True))
    async with aiosqlite.connect(settings.fiveby_home / "bare.db") as db, client:
        await db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS times (message, member, text);")

        @client.event
        async def on_message(message: discord.Message) -> None:
            await db.execute("INSERT INTO times VALUES (?, ?, ?)", (message.id, message.author.id, message.content))
            await db.commit()
            await message.add_reaction("✅")

        await client.start(settings.discord_token.get_secret_value())


if __name__ == "__main__":
    asyncio.run(main())
