"""Getting clues from the clue bank and the clue writer, and picking the clue of the day."""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.errors import UserError
from bot.features.own_mini import spoilers
from bot.services.app import App, Memo
from models.api import ModelError
from models.api.clues import EVERY_SOURCE, FROM_THE_BANK, MAX_COUNT, Level, PickClue, WriteClues, Written
from storage.leagues import League

log = logging.getLogger(__name__)
REPORT_WAITS_SECONDS = 45  # after this, a report is posted without its clue of the day
RETRY_AFTER = timedelta(minutes=10)
DAYS_REMEMBERED = 4  # leagues with different report times can be on different puzzles


@dataclass(frozen=True)
class Offer:
    """Clues to show for a request of `count` at `level`."""

    written: Written
    count: int
    level: Level | None
    is_first_of_more: bool = False  # the writer is still at work
    fault: str | None = None  # why the writer added nothing

    @property
    def may_have_more(self) -> bool:
        return len(self.written.clues) == self.count < MAX_COUNT and not (self.is_first_of_more or self.fault)


async def offers(app: App, answer: str, count: int, level: Level | None) -> AsyncIterator[Offer]:
    """The bank's first clue at once, if it has one, and then all the clues. With none at all, raises an error."""
    sources = FROM_THE_BANK if app.settings.fiveby_clue_models else EVERY_SOURCE  # with no model, that adds wordplay
    (banked,) = await app.workers.bank.ask(WriteClues((answer,), count, level, sources=sources))
    if not app.settings.fiveby_clue_models and not banked.clues:
        raise UserError(f"{banked.reason} This bot does not write new clues.")
    if not app.settings.fiveby_clue_models or (banked.clues and count == 1):
        yield Offer(banked, count, level)
        return
    if banked.clues:
        yield Offer(replace(banked, clues=banked.clues[:1]), count, level, is_first_of_more=True)
    try:
        (written,) = await app.workers.words.ask(WriteClues((answer,), count, level))
    except ModelError as error:
        if not banked.clues:
            raise
        yield Offer(banked, count, level, fault=str(error))
        return
    if not written.clues:
        raise UserError(written.reason)
    yield Offer(written, count, level)


@dataclass(frozen=True)
class _Pick:
    asked_at: datetime
    task: "asyncio.Task[Written | None]"


_PICKS = Memo[dict[date, _Pick]]("clues of the day")  # shared by all leagues, so kept under league id 0


async def clue_of_the_day(app: App, league: League, puzzle: date) -> Written | None:
    """The clue is the same for every league, unless it would give away an answer of the league's own Mini."""
    shared, avoid = await _shared_clue(app, puzzle), await spoilers.answers_to_avoid(app, league)
    return await _pick(app, puzzle, avoid) if shared and shared.answer in avoid else shared


async def _shared_clue(app: App, puzzle: date) -> Written | None:
    """All callers share one request to the bank."""
    picks = _PICKS.get_or_make(app, 0, dict)
    pick = picks.get(puzzle)
    if pick is None or (_failed(pick) and app.clock() >= pick.asked_at + RETRY_AFTER):
        pick = picks[puzzle] = _Pick(app.clock(), asyncio.create_task(_pick(app, puzzle)))
        for old in list(picks)[:-DAYS_REMEMBERED]:
            del picks[old]
    return await asyncio.shield(pick.task)


def _failed(pick: _Pick) -> bool:
    return pick.task.done() and pick.task.result() is None


async def _pick(app: App, puzzle: date, avoid: frozenset[str] = frozenset()) -> Written | None:
    try:
        async with asyncio.timeout(REPORT_WAITS_SECONDS):
            return await app.workers.bank.ask(PickClue(seed=puzzle.toordinal(), avoid=avoid))
    except (ModelError, TimeoutError) as error:
        log.warning("There is no clue of the day for %s: %s", puzzle, str(error) or "the clue bank was too slow.")
        return None
