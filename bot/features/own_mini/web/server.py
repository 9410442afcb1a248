"""The HTTP server for the puzzle's page: its routes, security headers and limits on requests."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware

from bot.errors import UserError
from bot.features.own_mini.web.bundle import Page
from bot.features.own_mini.web.connections import Connections
from bot.features.own_mini.web.moves import Moves
from bot.features.own_mini.web.tokens import LinkError
from bot.services.app import App
from storage.errors import StorageError

log = logging.getLogger(__name__)
MAX_BODY_BYTES = 300_000  # enough for the most moves that a request may carry
MAX_REQUESTS_AT_ONCE = 1_000
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "fiveby",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


@asynccontextmanager
async def serving(app: App, host: str, port: int, *, solo: bool = False) -> AsyncIterator[int]:
    """Serve the page. Yields the port in use; a `port` of 0 picks a free one. `solo` is for a lone solver."""

    @web.middleware
    async def note_use(request: web.Request, handler: Handler) -> web.StreamResponse:
        connections.note_use(request.protocol)
        return await handler(request)

    log.addFilter(_is_our_fault)
    site = _site(Moves(app, solo=solo), [note_use, _crowd_limit(), _explaining(solo=solo)])
    runner = web.AppRunner(site, access_log=None, logger=log, shutdown_timeout=1, auto_decompress=False)
    async with AsyncExitStack() as stack:
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        connections = Connections(cast(web.Server, runner.server))
        stack.callback(asyncio.create_task(connections.keep_closing_idle()).cancel)
        listener = await _listen(connections, host, port)
        stack.callback(listener.close)
        yield int(listener.sockets[0].getsockname()[1])


async def _listen(connections: Connections, host: str, port: int) -> asyncio.Server:
    try:
        loop = asyncio.get_running_loop()
        return await loop.create_server(connections.accept, host, port, backlog=connections.limit // 2)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror  # below 0: a DNS error
        raise UserError(
            f"The page cannot be served on {host}, port {port}: {cause}. Check FIVEBY_WEB_HOST and FIVEBY_WEB_PORT."
        ) from None


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A log filter that drops aiohttp's reports of malformed requests.

    They quote the request, so anyone could fill the log, and a link's token could end up in it.
    """
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _site(moves: Moves, middlewares: list[Middleware]) -> web.Application:
    site = web.Application(middlewares=middlewares, client_max_size=MAX_BODY_BYTES)
    page = Page()

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS | {"Content-Security-Policy": page.policy})

    site.add_routes(page.routes())
    site.router.add_post("/api/{action:sync|start|another}", moves.handle)
    site.on_response_prepare.append(add_headers)
    return site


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


def _explaining(*, solo: bool) -> Middleware:
    """Turn errors into JSON replies. The page retries after a 429 or a 5xx; after any other it stops and shows why."""

    @web.middleware
    async def explain(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except LinkError as error:
            alone = f"This link {error.fault}. Run fiveby play again, and open the link that it prints."
            return _error(403, alone if solo else str(error))
        except UserError as error:
            return _error(400, str(error).replace("`", ""))
        except StorageError as error:
            log.warning("A solver's request failed: %s", error)
            return _error(503, "The bot cannot save just now. Your letters are safe.")

    return explain


def _error(status: int, text: str) -> web.Response:
    return web.json_response({"error": text}, status=status)
