"""The JSON API behind the puzzle's page.

Each request carries the letters typed since the previous one, and is answered with the current state of the solve.
"""

import asyncio
import math
from typing import Annotated, Any

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.errors import UserError
from bot.rates import RateLimit
from bot.services import links, solving
from bot.services.app import App
from bot.services.sheets import Sheet, Stage
from models.api.construction import SIZE

ACTIONS = ("sync", "start", "check", "reveal", "give-up")
REQUESTS_A_MINUTE = 300  # for each member. The page saves once a second, and at each key once the grid is full
BODY_WAIT_SECONDS = 10


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    letters: Annotated[dict[int, str], Field(max_length=SIZE * SIZE)] = {}
    squares: Annotated[list[int] | None, Field(max_length=SIZE * SIZE)] = None  # to check or reveal


class Moves:
    def __init__(self, app: App) -> None:
        self._app, self._limit = app, RateLimit(REQUESTS_A_MINUTE)

    async def handle(self, request: web.Request) -> web.Response:
        holder = links.holder_of(self._app, request.headers.get("Authorization", "").removeprefix("Bearer "))
        if wait := self._limit.wait_for(holder.discord_id):
            seconds = str(math.ceil(wait))
            error = f"That is too many requests. Your letters will be sent in {seconds} s."
            return web.json_response({"error": error}, status=429, headers={"Retry-After": seconds})
        body = await _read(request)
        sheet = await self._play(await links.solve_of(self._app, holder), request.match_info["action"], body)
        name = await links.name_of(self._app, holder) if sheet.stage is Stage.WAITING else None
        return web.json_response(_as_fields(sheet) | {"name": name})

    async def _play(self, solve_id: int, action: str, body: _Body) -> Sheet:
        typed = await solving.enter(self._app, solve_id, body.letters) if body.letters else None
        match action:
            case "start":
                return await solving.start(self._app, solve_id)
            case "check":
                return await solving.check(self._app, solve_id, body.squares)
            case "reveal":
                return await solving.reveal(self._app, solve_id, body.squares)
            case "give-up":
                return await solving.give_up(self._app, solve_id)
            case _:
                return typed or await solving.look(self._app, solve_id)


async def _read(request: web.Request) -> _Body:
    try:
        async with asyncio.timeout(BODY_WAIT_SECONDS):
            return _Body.model_validate_json(await request.read())
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None
    except (ValidationError, web.RequestPayloadError):
        raise UserError("That request could not be read. Reload the page.") from None


def _as_fields(sheet: Sheet) -> dict[str, Any]:
    """The reply's JSON. All of a Sheet is safe to send, since it holds only what its member may see."""
    shown = ("level", "stage", "seconds", "helped", "solution", "late", "place", "racers")
    return {name: getattr(sheet, name) for name in shown} | {
        "day": sheet.day.isoformat(),
        "letters": sheet.fill.letters,
        "wrong": sheet.fill.wrong,
        "revealed": sheet.fill.revealed,
        "slots": [vars(slot) for slot in sheet.slots],
    }
