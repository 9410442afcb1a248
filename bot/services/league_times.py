"""Loading a league's times: as a Ledger for the rules, and as Evidence for the skill model."""

import asyncio
import logging
from array import array
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from bot.games import Game
from bot.games.units import Scored
from bot.rules.ledger import Ledger
from bot.services.app import App, Memo
from bot.workers import BusyError
from models.api import ModelError
from models.api.skill import Evidence, History, Parameters, Priors
from storage import fits, times
from storage.leagues import League

log = logging.getLogger(__name__)
Result = TypeVar("Result")
WAITING_IN_A_LEAGUE = 64


@dataclass
class _Study:
    """What the callers of `studying` share when they ask for the same times."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    readings: int = 0
    read: tuple[Ledger, Evidence] | None = None


_STUDIES = Memo[_Study]("study")


async def ledger_of(app: App, league: League, game: Game, first: date = date.min, last: date = date.max) -> Ledger:
    marks = await times.marked(app.db, league.id, first, last, game.id) if game.is_own or game.has_hints else {}
    return Ledger(*await times.columns(app.db, league.id, game.id, first, last), marks)


def priors_of(game: Game) -> Priors:
    effects = tuple(day_class.log_length for day_class in game.day_classes[1:])
    return Priors(
        game.usual_seconds,
        game.class_of_weekday,
        effects,
        game.class_doubt,
        game.difficulty_spread,
        game.last_small_saturday,
        game.skill_spread,
        game.noise,
        game.noise_spread,
        game.practice,
        game.unit.model_step if isinstance(game.unit, Scored) else 0.0,
    )


def history_of(ledger: Ledger, game: Game) -> History:
    rated = ledger.rated
    seconds = rated.model_seconds(game.unit).round().astype(rated.seconds.dtype)
    return History(*(array("i", column.tobytes()) for column in (rated.members, rated.days, seconds)))


@asynccontextmanager
async def studying(
    app: App, league: League, game: Game, first: date = date.min, last: date = date.max
) -> AsyncIterator[tuple[Ledger, Evidence]]:
    """Yield a league's times, both as a Ledger and as Evidence, which adds the last good fit's parameters.

    Callers that want the same times take turns, and all that were waiting share one database read. So a rush of
    commands in a large league holds one copy of its history, solves the model once, and cannot fill the model's queue.
    """
    memo = _STUDIES.of(game.id, first, last)
    study = memo.get_or_make(app, league.id, _Study)
    if study.waiting >= WAITING_IN_A_LEAGUE:
        raise BusyError("The rating model is busy with this league. Try again in a minute.")
    study.waiting += 1
    readings_before = study.readings
    try:
        async with study.turn:
            if study.readings == readings_before or study.read is None:  # no read has begun since this caller arrived
                study.readings, study.read = study.readings + 1, None
                ledger = await ledger_of(app, league, game, first, last)
                stored = await fits.parameters(app.db, league.id, game.id)
                study.read = (
                    ledger,
                    Evidence(history_of(ledger, game), Parameters(*stored) if stored else None, priors_of(game)),
                )
            yield study.read
    finally:
        study.waiting -= 1
        if not study.waiting:
            memo.drop(app, league.id)


async def if_in_time(answer: Awaitable[Result], seconds: float) -> Result | None:
    """Wait up to `seconds` for a child process's answer. None if it is late or fails, so the reply goes without it."""
    try:
        async with asyncio.timeout(seconds):
            return await answer
    except TimeoutError:
        log.debug("Going on without an answer that took too long")
    except ModelError as error:
        log.warning("Going on without an answer: %s", error)
    return None
