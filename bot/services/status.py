"""How a league is doing, for its admins."""

from dataclasses import dataclass
from datetime import datetime

from bot.services import data_folder, hooks
from bot.services.app import App
from bot.services.hooks import StatusLines
from storage import audit, backups, fits, members, scans, times
from storage.fits import FitRecord
from storage.leagues import League

LOG_ENTRIES = 20


@dataclass(frozen=True)
class Status:
    league: League
    now: datetime
    members: int
    times: int
    latest_fit: FitRecord | None
    last_good_fit: FitRecord | None
    last_backup: datetime | None
    scan_unfinished: bool
    bot_fault: str | None
    other_fits: dict[str, FitRecord]  # the latest of each game but the main one
    of_features: list[StatusLines]


async def status(app: App, league: League) -> Status:
    now = app.clock()
    return Status(
        league,
        now,
        members=len(await members.of_league(app.db, league.id)),
        times=await times.count(app.db, league.id),
        latest_fit=await fits.latest(app.db, league.id, league.main_game),
        last_good_fit=await fits.last_good(app.db, league.id, league.main_game),
        last_backup=max((at for at, _ in backups.listing(app.settings.fiveby_home)), default=None),
        scan_unfinished=bool(await scans.positions(app.db, league.id)),
        bot_fault=data_folder.reported_fault(app.settings.fiveby_home),
        other_fits={
            game: fit
            for game in league.games
            if game != league.main_game and (fit := await fits.latest(app.db, league.id, game))
        },
        of_features=[await each.status(app, league) for each in hooks.of_features() if each.status],
    )


async def recent_actions(app: App, league: League) -> list[audit.LogEntry]:
    return await audit.latest(app.db, league.id, LOG_ENTRIES)
