"""Finding a server's league, setting it up, and changing its settings."""

from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.games import FIVEBY
from bot.rules.calendar import closes_at, opens_at
from bot.rules.schedule import Timetable, parse_report_time
from bot.rules.zones import parse_zone
from bot.services import games
from bot.services.app import App
from bot.services.members import Person, log_action
from storage import leagues, puzzles
from storage.database import Transaction
from storage.leagues import League

NOT_SET_UP = "This server has no league yet. An admin can start one with `/admin setup`."


async def find(app: App, server_id: int | None) -> League:
    league = await leagues.of_server(app.db, server_id) if server_id else None
    if league is None:
        raise UserError(NOT_SET_UP)
    return league


async def choose(app: App, server_id: int | None) -> League:
    """The server's league, or with no `server_id` the only one. One that is not stored yet has id 0, and is empty."""
    if server_id is None:
        stored = await leagues.every(app.db)
        if len(stored) > 1:
            some = ", ".join(str(league.server_id) for league in stored[:10]) + (", …" if stored[10:] else "")
            raise UserError(f"There are {len(stored)} leagues. Pick one with `--server`: {some}.")
        server_id = stored[0].server_id if stored else leagues.LOCAL
    return await leagues.of_server(app.db, server_id) or League(0, server_id)


async def every(app: App) -> list[League]:
    return await leagues.every(app.db)


async def on_discord(app: App) -> list[League]:
    """The leagues of servers that the bot has joined, and not those made only on the command line."""
    return await leagues.on_discord(app.db)


def timetable(league: League) -> Timetable:
    main, *others = games.followed(league)
    return Timetable(ZoneInfo(league.timezone), main, league.report_time, tuple(others))


async def set_up(
    app: App, server_id: int, actor: Person | None, channel_id: int, timezone: str | None, report_time: str | None
) -> League:
    """Start a league or move it. A setting that is not given stays as it is."""
    async with app.db.transaction() as tx:
        league = await leagues.ensure(tx, server_id)
        if timezone and parse_zone(timezone) != league.timezone:
            league = await _keep_hours(app, tx, league)
        league = replace(
            league,
            channel_id=channel_id,
            timezone=parse_zone(timezone) if timezone else league.timezone,
            report_time=parse_report_time(report_time) if report_time else league.report_time,
            set_up_at=league.set_up_at or app.clock(),
            reads_from=league.reads_from if channel_id == league.channel_id else app.clock(),
            other_channels=tuple(each for each in league.other_channels if each.id != channel_id),
            fault=None,
        )
        await leagues.remove_channel(tx, league.id, channel_id)
        await leagues.save_settings(tx, league)
        when = f"{league.report_time:%H:%M} {league.timezone}" if league.report_time else "each close"
        await log_action(app, tx, league, actor, f"set up the league in channel {channel_id}, reporting at {when}")
    return league


async def _keep_hours(app: App, tx: Transaction, league: League) -> League:
    """Before a change of zone, fix the hours of the league's open Mini, if it or the one before it has come out."""
    game = games.in_league(FIVEBY, league)
    day = app.today_in(game)
    if not await puzzles.last_opened(tx, league.id, day - timedelta(days=1), day):
        return league
    hours = day, opens_at(day, game), closes_at(day, game)
    await leagues.keep_hours(tx, league.id, *hours)
    return replace(league, kept_hours=hours)


async def note_welcome(app: App, league: League, channel_id: int) -> None:
    await app.db.batched(lambda tx: leagues.set_welcomed(tx, league.id, channel_id))
