"""Starting the bot, keeping it connected, and stopping it cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

import discord
import yarl

from bot import discovery
from bot.chat.client import Fiveby
from bot.chat.permissions import invite_url
from bot.chat.replies import DISCORD_ERRORS, describe
from bot.config import Settings
from bot.errors import UserError
from bot.scheduler import Scheduler
from bot.services import data_folder
from bot.services.app import App, Clock, open_app, system_clock
from storage import schema
from storage.errors import StorageError

log = logging.getLogger(__name__)
LONGEST_RETRY_SECONDS = 120  # Discord resets the token of a bot that identifies 1,000 times in a day
_AUTHENTICATION_FAILED, _ENTRY_POINT_MISSING = 4004, 50240
_PASSING_STATUSES = (408, 429)

NO_TOKEN = "DISCORD_TOKEN is not set. Copy .env.example to .env and put in the token from Discord's developer portal."
BAD_TOKEN = "Discord refused DISCORD_TOKEN. Reset it under Bot in Discord's developer portal, and set the new one."
NO_INTENT = (
    "The Message Content intent is off. Switch it on under Bot > Privileged Gateway Intents in Discord's developer "
    "portal, or set FIVEBY_MESSAGE_CONTENT=false to run on slash commands and the context menu alone."
)
ACTIVITIES_ON = (
    "Discord will not take the bot's commands while Activities are on, and fiveby does not use them. "
    "Switch off Enable Activities under Activities > Settings in Discord's developer portal."
)


def point_at(settings: Settings) -> None:
    """Point discord.py at another API and gateway, if the settings name them."""
    if settings.discord_api_base:
        discord.http.Route.BASE = settings.discord_api_base.rstrip("/")
    if settings.discord_gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)


async def run(settings: Settings, clock: Clock = system_clock) -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    if settings.discord_token is None:
        raise UserError(NO_TOKEN)
    point_at(settings)
    # With the default of 5 ms, each socket call would wait that long for a thread that is ranking a large league.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(20_000)  # at the default of 700, a rush of messages spends a twentieth of its time collecting
    gc.freeze()  # imported modules are never garbage, and scanning them would stall the event loop
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    schema.prepare(settings.fiveby_home)
    with data_folder.sole_use(settings.fiveby_home):
        async with open_app(settings, clock) as app, AsyncExitStack() as lifespans:
            for extension in discovery.declared("cog", "EXTENSION"):
                await lifespans.enter_async_context(extension.lifespan(app))
            serving = asyncio.create_task(_serve(app, settings.discord_token.get_secret_value()))
            for stop in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
            try:
                with suppress(asyncio.CancelledError):
                    await serving
            finally:
                data_folder.clear_health(settings.fiveby_home)
    log.info("Stopped")


async def _serve(app: App, token: str) -> None:
    """discord.py reconnects by itself once it is connected, but not if Discord is down when it starts."""
    wait = 1
    while True:
        try:
            await _connect(app, token)
        except discord.LoginFailure:
            raise UserError(BAD_TOKEN) from None
        except discord.PrivilegedIntentsRequired:
            raise UserError(NO_INTENT) from None
        except (*DISCORD_ERRORS, discord.ConnectionClosed, discord.GatewayNotFound) as error:
            if refusal := _refusal(error):
                raise UserError(refusal) from None
            log.warning("Cannot reach Discord (%s). Trying again in %d s", describe(error), wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_RETRY_SECONDS)


def _refusal(error: Exception) -> str | None:
    """What the operator must mend, if Discord refused the bot. None for an outage, which passes by itself."""
    if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
        return BAD_TOKEN
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status in _PASSING_STATUSES:
        return None
    if error.code == _ENTRY_POINT_MISSING:
        return ACTIVITIES_ON
    return f"Discord refused to start the bot ({describe(error)}). Check the app in Discord's developer portal."


def _require_intent(bot: Fiveby) -> None:
    """Check the Message Content intent before connecting.

    The gateway would refuse too, but each refusal uses up one of the day's 1,000 connections, and Docker keeps
    restarting the bot.
    """
    granted = bot.application_flags
    if bot.intents.message_content and not (granted.gateway_message_content or granted.gateway_message_content_limited):
        raise UserError(NO_INTENT)


async def _connect(app: App, token: str) -> None:
    bot = Fiveby(app)
    scheduler = Scheduler(app, bot.duties(), bot.is_connected)

    async def on_ready() -> None:
        log.info("Connected as %s, in %d servers", bot.user, len(bot.guilds))
        await scheduler.tick()

    bot.add_listener(on_ready)
    try:
        async with bot:
            await bot.login(token)
            _require_intent(bot)
            log.info("Invite the bot with %s", invite_url(bot.application_id or 0))
            scheduler.start()
            await bot.connect()
    finally:
        await scheduler.stop()
        with suppress(StorageError):  # the next start then reads a little more
            await bot.catch_up.save()
