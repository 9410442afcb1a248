"""`fiveby run` on a clock that a test moves, and without its waits. Arguments: the clock's file, seconds a tick."""

import asyncio
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import discord

from bot import scheduler
from bot.chat import run
from bot.cli.logs import start_logging
from bot.config import load_settings
from bot.features.scoreboard import cog as scoreboard


def shifted_clock(file):
    def now():
        descriptor = os.open(file, os.O_RDONLY)  # `read_text` would add a twentieth to the cost of recording a time
        try:
            return datetime.now(UTC) + timedelta(seconds=float(os.read(descriptor, 64)))
        finally:
            os.close(descriptor)

    return now


class Hasty(run.Fiveby):
    def __init__(self, app):
        super().__init__(app)
        self._connection.guild_ready_timeout = 0.3

    async def before_identify_hook(self, *_, **__):
        """Discord wants five seconds between identifies; the loopback one does not."""


if __name__ == "__main__":
    scheduler.TICK_SECONDS, run.Fiveby = float(sys.argv[2]), Hasty
    scoreboard.PAUSE_SECONDS = min(scoreboard.PAUSE_SECONDS, max(1.5, scheduler.TICK_SECONDS))
    discord.gateway._log.setLevel("ERROR")
    settings = load_settings()
    start_logging(settings)
    asyncio.run(run.run(settings, shifted_clock(Path(sys.argv[1]))))
