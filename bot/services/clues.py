"""Getting clues from the clue bank and the clue writer, and picking the clue of the day."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.errors import UserError
from bot.services.app import App, Memo
from models.api import ModelError
from models.api.clues import DEFAULT_COUNT, Level, PickClue, Source, WriteClues, Written

log = logging.getLogger(__name__)
REPORT_WAITS_SECONDS = 45  # after this, a report is posted without its clue of the day
RETRY_AFTER = timedelta(minutes=10)
DAYS_REMEMBERED = 4  # leagues with different report times can be on different puzzles


async def write(app: App, answer: str, count: int = DEFAULT_COUNT, level: Level | None = None) -> Written:
    """At least one clue, or an error that says why there is none."""
    (written,) = await app.workers.words.ask(WriteClues((answer,), count, level))
    if not written.clues:
        raise UserError(written.reason)
    return written


async def from_bank(app: App, answer: str, count: int, level: Level | None) -> Written:
    """Clues from the bank alone: quick, but there may be none. Its first clue is also the first that `write` gives."""
    (written,) = await app.workers.bank.ask(WriteClues((answer,), count, level, sources=frozenset({Source.BANK})))
    return written


@dataclass(frozen=True)
class _Pick:
    asked_at: datetime
    task: "asyncio.Task[Written | None]"


_PICKS = Memo[dict[date, _Pick]]("clues of the day")  # shared by all leagues, so kept under league id 0


async def clue_of_the_day(app: App, puzzle: date) -> Written | None:
    """The clue is the same for every league, so all callers share one request to the bank."""
    picks = _PICKS.get(app, 0) or _PICKS.put(app, 0, {})
    pick = picks.get(puzzle)
    if pick is None or (_failed(pick) and app.clock() >= pick.asked_at + RETRY_AFTER):
        pick = picks[puzzle] = _Pick(app.clock(), asyncio.create_task(_pick(app, puzzle)))
        for old in list(picks)[:-DAYS_REMEMBERED]:
            del picks[old]
    return await asyncio.shield(pick.task)


def _failed(pick: _Pick) -> bool:
    return pick.task.done() and pick.task.result() is None


async def _pick(app: App, puzzle: date) -> Written | None:
    try:
        async with asyncio.timeout(REPORT_WAITS_SECONDS):
            return await app.workers.bank.ask(PickClue(seed=puzzle.toordinal()))
    except (ModelError, TimeoutError) as error:
        log.warning("There is no clue of the day for %s: %s", puzzle, str(error) or "the clue bank was too slow.")
        return None
