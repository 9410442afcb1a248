"""Fitting the skill model with Stan. Every attempt is recorded, but a fit is used only if its diagnostics pass."""

import logging
import time
from datetime import timedelta

from bot.errors import UserError
from bot.games import GAMES, Game
from bot.rules.schedule import last_fit_slot
from bot.services.app import App, one_at_a_time
from bot.services.games import in_league
from bot.services.league_times import history_of, ledger_of, priors_of
from bot.services.members import Person, log_action
from bot.workers import BusyError, CrashError, Worker
from models.api import ModelError, OnProgress, ignore_progress
from models.api.skill import Fit, Refit
from storage import fits, leagues
from storage.fits import FitRecord
from storage.leagues import League

log = logging.getLogger(__name__)
# Ratings update after each new time without Stan. A fit only re-estimates the variances, which a few new times hardly
# change, so a nightly fit waits for this many changes.
CHANGES_WORTH_A_FIT = 5
LONGEST_WAIT = timedelta(days=6)  # after which a single change is enough
_UNDER_WAY = "A fit of this league is already under way. `/admin status` will show its result."


async def due(app: App) -> list[tuple[int, Game]]:
    """Each server and game that has enough new times, and has had no fit tried tonight."""
    found = await fits.due(app.db, last_fit_slot(app.clock()), CHANGES_WORTH_A_FIT, LONGEST_WAIT)
    return [(server_id, GAMES[game]) for server_id, game in found]


async def refit_on_request(
    app: App, league: League, actor: Person | None, game: Game, on_progress: OnProgress = ignore_progress
) -> FitRecord:
    if not len(await ledger_of(app, league, game=game)):
        raise UserError(f"This league has no {game.unit.noun}s to fit yet in {game.name}.")
    async with app.db.transaction() as tx:
        await log_action(app, tx, league, actor, f"asked for a fit of {game.name}")
    return await refit(app, league, game, on_progress)


async def refit(
    app: App, league: League, game: Game, on_progress: OnProgress = ignore_progress, lane: Worker | None = None
) -> FitRecord:
    game = in_league(game, league)
    with one_at_a_time(app, league.id, f"fit {game.id}", _UNDER_WAY):
        # Read before the times are, so that one arriving in between counts toward the next fit.
        revision, _ = await leagues.revisions(app.db, league.id, game.id)
        request = Refit(history_of(await ledger_of(app, league, game=game), game), priors=priors_of(game))
        fit = await _attempt(lane or app.workers.fits, request, on_progress)

    record = FitRecord(
        app.clock(), fit.published, fit.times, fit.seconds, fit.max_rhat, fit.min_ess, fit.divergences, fit.fault
    )
    async with app.db.transaction() as tx:
        if await leagues.of_server(tx, league.server_id):
            fit_id = await fits.add(tx, league.id, revision, record, game.id)
            if fit.published and (learnt := fit.parameters):
                await fits.set_parameters(tx, league.id, fit_id, learnt.version, learnt.league, learnt.members)
    if fit.published:
        log.info("Fitted server %d's %d times of %s in %.0f s", league.server_id, fit.times, game.id, fit.seconds)
    else:
        log.warning("Server %d's fit was not published, so its last good one stays: %s", league.server_id, fit.fault)
    return record


async def _attempt(lane: Worker, request: Refit, on_progress: OnProgress) -> Fit:
    """The model retries a fit that does not converge. One whose process died is retried here."""
    started = time.monotonic()
    try:
        try:
            return await lane.ask(request, on_progress)
        except CrashError:
            return await lane.ask(request, on_progress)
    except BusyError:
        raise
    except ModelError as error:
        return Fit(False, len(request.history.days), time.monotonic() - started, None, None, None, 1, str(error), None)
