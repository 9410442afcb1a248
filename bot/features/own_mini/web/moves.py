"""The JSON API behind the puzzle's page.

Each request carries every move that the bot has yet to acknowledge, and is answered with the state of the solve.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Annotated, Any, Self

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from bot.errors import UserError
from bot.features.own_mini import solving
from bot.features.own_mini.rules import Action, Arrival, Move
from bot.features.own_mini.sheets import Sheet, Stage
from bot.features.own_mini.web import tokens
from bot.rates import RateLimit
from bot.services.app import App
from models.api.crossword import EMPTY

REQUESTS_A_MINUTE = 300  # for each member. The page saves once a second, and at each key once the grid is full
BODY_WAIT_SECONDS = 10
MOST_MOVES = 2_000
MOVES_LIKE_A_REQUEST = 50  # a long batch takes the bot longer, so it uses up more of the member's rate

Another = Callable[[], Awaitable[str]]  # makes a new puzzle for a lone solver, and returns its token


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class _Move(_Strict):
    do: Action
    square: int | None = None
    letter: Annotated[str | None, Field(pattern="^[A-Z.]$")] = None
    squares: tuple[int, ...] | None = None  # to check or reveal
    at: float | None = None  # in milliseconds
    clock: float | None = None

    @model_validator(mode="after")
    def _only_typing_has_a_letter(self) -> Self:
        if {self.square is not None, self.letter is not None} != {self.do is Action.TYPE}:
            raise ValueError
        return self

    def as_move(self) -> Move:
        squares = self.squares if self.square is None else (self.square,)
        return Move(self.do, squares, self.letter or EMPTY, None if self.at is None else self.at / 1000, self.clock)


class _Body(_Strict):
    device: Annotated[str, Field(max_length=32)] = ""
    moves: Annotated[list[_Move], Field(max_length=MOST_MOVES)] = []


class Moves:
    def __init__(self, app: App, another: Another | None) -> None:
        self._app, self._another, self._limit = app, another, RateLimit(REQUESTS_A_MINUTE)

    async def handle(self, request: web.Request) -> web.Response:
        holder = tokens.holder_of(self._app, request.headers.get("Authorization", "").removeprefix("Bearer "))
        if wait := self._limit.wait_for(holder.discord_id):
            seconds = str(math.ceil(wait))
            error = f"That is too many requests. Your letters will be sent in {seconds} s."
            return web.json_response({"error": error}, status=429, headers={"Retry-After": seconds})
        if request.match_info["action"] == "another":
            if self._another is None:
                raise web.HTTPNotFound
            return web.json_response({"token": await self._another()})

        holder.require_unexpired(self._app)
        body, arrived_at = await _read(request), self._app.clock()
        for _ in range(len(body.moves) // MOVES_LIKE_A_REQUEST):
            self._limit.wait_for(holder.discord_id)
        solve_id = await tokens.solve_of(self._app, holder)
        sheet = await solving.start(self._app, solve_id) if request.match_info["action"] == "start" else None
        if body.moves:
            is_awaited = request.transport is not None and not request.transport.is_closing()
            arrival = Arrival(arrived_at, body.device if is_awaited else None)
            sheet = await solving.play(self._app, solve_id, [move.as_move() for move in body.moves], arrival)
        sheet = sheet or await solving.look(self._app, solve_id)
        name = await tokens.name_of(self._app, holder) if sheet.stage is Stage.WAITING else None
        return web.json_response(_as_fields(sheet) | {"name": name, "solo": self._another is not None})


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
    shown = ("stage", "seconds", "helped", "mark", "solution", "place", "racers")
    return {name: getattr(sheet, name) for name in shown} | {
        "day": sheet.day.isoformat(),
        "now": _milliseconds(sheet.now),
        "closes": _milliseconds(sheet.closes_at),
        "ends": _milliseconds(sheet.deadline),
        "final": sheet.is_final,
        "fresh": sheet.is_fresh,
        "level": sheet.crossword.level,
        "width": sheet.crossword.width,
        "height": sheet.crossword.height,
        "letters": sheet.fill.letters,
        "wrong": sheet.fill.wrong,
        "revealed": sheet.fill.revealed,
        "slots": [
            {name: getattr(entry, name) for name in ("number", "direction", "clue", "squares")}
            for entry in sheet.crossword.entries
        ],
    }


def _milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
