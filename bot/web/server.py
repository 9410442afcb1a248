"""The HTTP server for the puzzle's page: its static files, security headers and limits on requests."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware

from bot.errors import UserError
from bot.services.app import App
from bot.services.links import LinkError
from bot.services.sheets import Way
from bot.services.timekeeping import Timekeeper
from bot.web.files import page_routes
from bot.web.moves import ACTIONS, Moves
from storage.errors import StorageError

log = logging.getLogger(__name__)
MAX_BODY_BYTES = 2_000
MAX_REQUESTS_AT_ONCE = 1_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "fiveby",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


@asynccontextmanager
async def serving(app: App, host: str, port: int) -> AsyncIterator[int]:
    """Serve the page, and keep its solvers' clocks running. Yields the port in use; a `port` of 0 picks a free one."""
    log.addFilter(_is_our_fault)
    runner = web.AppRunner(_site(app), access_log=None, logger=log, shutdown_timeout=1, auto_decompress=False)
    async with Timekeeper(app, Way.BROWSER):
        await runner.setup()
        try:
            yield await _listen(runner, host, port)
        finally:
            await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> int:
    try:
        await web.TCPSite(runner, host, port, backlog=MAX_REQUESTS_AT_ONCE).start()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror  # below 0: a DNS error
        raise UserError(
            f"The page cannot be served on {host}, port {port}: {cause}. Check FIVEBY_WEB_HOST and FIVEBY_WEB_PORT."
        ) from None
    return int(runner.addresses[0][1])


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A log filter that drops aiohttp's reports of malformed requests.

    They quote the request, so anyone could fill the log, and a link's token could end up in it.
    """
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _site(app: App) -> web.Application:
    site = web.Application(middlewares=[_crowd_limit(), _explain], client_max_size=MAX_BODY_BYTES)
    site.add_routes(page_routes())
    site.router.add_post(f"/api/{{action:{'|'.join(ACTIONS)}}}", Moves(app).handle)
    site.on_response_prepare.append(_add_headers)
    return site


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _crowd_limit() -> Middleware:
    running = 0

    @web.middleware
    async def limit(request: web.Request, handler: Handler) -> web.StreamResponse:
        nonlocal running
        if running >= MAX_REQUESTS_AT_ONCE:
            return _error(503, "The bot is busy. Trying again…")
        running += 1
        try:
            return await handler(request)
        finally:
            running -= 1

    return limit


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Turn errors into JSON replies. The page retries after a 429 or a 5xx; after any other it stops and shows why."""
    try:
        return await handler(request)
    except UserError as error:
        return _error(403 if isinstance(error, LinkError) else 400, str(error).replace("`", ""))
    except StorageError as error:
        log.warning("A solver's request failed: %s", error)
        return _error(503, "The bot cannot save just now. Your letters are safe.")


def _error(status: int, text: str) -> web.Response:
    return web.json_response({"error": text}, status=status)
