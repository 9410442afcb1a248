"""The JSON API behind the puzzle's page.

Each request carries every move that the bot has yet to acknowledge, and is answered with the state of the solve.
"""

import asyncio
import math
from datetime import datetime
from typing import Annotated, Any, Self

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from bot.errors import UserError
from bot.features.own_mini import board_view, one_offs, review, solving
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.review import Review
from bot.features.own_mini.rules import Action, Arrival, Move
from bot.features.own_mini.sheets import Sheet, Stage, Way
from bot.features.own_mini.web import tokens
from bot.rates import RateLimit
from bot.render import words
from bot.services.app import App
from bot.services.members import Person
from models.api.crossword import EMPTY, Crossword, Direction
from storage.puzzles import Kind

REQUESTS_A_MINUTE = 300  # for each member. The page saves once a second, and at each key once the grid is full
BODY_WAIT_SECONDS = 10
PLACES_SHOWN = 50
PUZZLES_A_MINUTE = 10  # each takes the constructor, which all leagues share
MOST_MOVES = 2_000
MOVES_LIKE_A_REQUEST = 50  # a long batch takes the bot longer, so it uses up more of the member's rate


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class _Move(_Strict):
    do: Action
    square: int | None = None
    letter: Annotated[str | None, Field(pattern="^[A-Z.]$")] = None
    squares: tuple[int, ...] | None = None  # to check or reveal
    entry: int | None = None  # the one that the cursor was on, by its place in `entries`
    at: float | None = None  # in milliseconds
    clock: float | None = None

    @model_validator(mode="after")
    def _only_typing_has_a_letter(self) -> Self:
        if {self.square is not None, self.letter is not None} != {self.do is Action.TYPE}:
            raise ValueError
        return self

    def as_move(self) -> Move:
        squares = self.squares if self.square is None else (self.square,)
        at, entries = None if self.at is None else self.at / 1000, () if self.entry is None else (self.entry,)
        return Move(self.do, squares, self.letter or EMPTY, at, self.clock, entries)


class _Flag(_Strict):
    entry: int
    on: bool


class _Body(_Strict):
    device: Annotated[str, Field(max_length=32)] = ""
    moves: Annotated[list[_Move], Field(max_length=MOST_MOVES)] = []
    has_clues: Annotated[bool, Field(alias="hasClues")] = False  # if so, the reply leaves them out: they are most of it
    flag: _Flag | None = None


class Moves:
    def __init__(self, app: App, *, solo: bool) -> None:
        self._app, self._solo, self._limit = app, solo, RateLimit(REQUESTS_A_MINUTE)
        self._puzzle_limit = RateLimit(PUZZLES_A_MINUTE)

    async def handle(self, request: web.Request) -> web.Response:
        holder = tokens.holder_of(self._app, request.headers.get("Authorization", "").removeprefix("Bearer "))
        if wait := self._limit.wait_for(holder.discord_id):
            seconds = str(math.ceil(wait))
            error = f"That is too many requests. Your letters will be sent in {seconds} s."
            return web.json_response({"error": error}, status=429, headers={"Retry-After": seconds})
        if not self._solo:
            holder.require_unexpired(self._app)
        if request.match_info["action"] == "another":
            return web.json_response({"token": await self._another(holder)})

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
        if body.flag:
            await review.set_flag(self._app, solve_id, body.flag.entry, body.flag.on)

        fields = _solve_fields(sheet) | {"solo": self._solo}
        fields |= {} if body.has_clues else _crossword_fields(sheet.crossword)
        fields["name"] = await tokens.name_of(self._app, holder) if sheet.stage is Stage.WAITING else None
        fields["review"] = _review_fields(sheet, await review.of_solve(self._app, solve_id)) if sheet.is_over else None
        return web.json_response(fields)

    async def _another(self, holder: tokens.Holder) -> str:
        """From a practice puzzle, the token of a fresh one at the same level."""
        league, puzzle, _ = await solving.load(self._app.db, await tokens.solve_of(self._app, holder))
        if puzzle.kind is not Kind.PRACTICE:
            raise web.HTTPNotFound
        self._puzzle_limit.use(holder.discord_id)
        person = Person(holder.discord_id, await tokens.name_of(self._app, holder))
        fresh = await one_offs.practice(self._app, league, person, crossword_of(puzzle).level)
        sheet = await solving.enter(self._app, league, person, fresh, Way.BROWSER)
        return tokens.token_for(self._app, league, person, sheet)


async def _read(request: web.Request) -> _Body:
    try:
        async with asyncio.timeout(BODY_WAIT_SECONDS):
            return _Body.model_validate_json(await request.read())
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None
    except (ValidationError, web.RequestPayloadError):
        raise UserError("That request could not be read. Reload the page.") from None


def _solve_fields(sheet: Sheet) -> dict[str, Any]:
    """All of a Sheet is safe to send, since it holds only what its member may see."""
    shown = ("kind", "stage", "seconds", "helped", "mark", "solution", "place", "racers")
    return {name: getattr(sheet, name) for name in shown} | {
        "day": sheet.day.isoformat(),
        "race": sheet.is_race,
        "author": sheet.is_author,
        "now": _milliseconds(sheet.now),
        "closes": _milliseconds(sheet.closes_at),
        "ends": _milliseconds(sheet.deadline),
        "final": sheet.is_final,
        "fresh": sheet.is_fresh,
        "letters": sheet.fill.letters,
        "wrong": sheet.fill.wrong,
        "revealed": sheet.fill.revealed,
    }


def _crossword_fields(crossword: Crossword) -> dict[str, Any]:
    shown = ("number", "direction", "clue", "squares")
    return {name: getattr(crossword, name) for name in ("level", "title", "width", "height", "circled", "notes")} | {
        "entries": [{name: getattr(entry, name) for name in shown} for entry in crossword.entries],
        "bars": {direction: crossword.bars(direction) if crossword.entries else [] for direction in Direction},
    }


def _review_fields(sheet: Sheet, reviewed: Review) -> dict[str, Any]:
    board = [
        {
            "place": each.rank,
            "name": reviewed.names.get(each.member, words.FORMER_MEMBER),
            "seconds": each.seconds,
            "note": words.mark(each.mark).strip(),
            "you": each.member == reviewed.member_id,
        }
        for each in reviewed.top(PLACES_SHOWN)
    ]
    return {
        "board": board,
        "others": len(reviewed.standings) - len(board),
        "share": board_view.share_text(sheet) if sheet.stage is Stage.SOLVED else None,
        "spent": [
            {"entry": each.place, "seconds": each.seconds, "flagged": each.is_flagged} for each in reviewed.entries
        ],
        "canFlag": reviewed.can_flag,
    }


def _milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
