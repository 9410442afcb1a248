"""How far each league's channels have been read, by catching up and by scans."""

from collections.abc import Mapping

from bot.services.app import App
from bot.services.members import Person, log_action
from storage import leagues, posts, scans
from storage.leagues import League


async def mark_read(app: App, newest_by_league_and_channel: Mapping[tuple[int, int], int]) -> None:
    async with app.db.transaction() as tx:
        await leagues.mark_read(tx, newest_by_league_and_channel)


async def known_messages(app: App, channel_id: int, after: int) -> set[int]:
    return await posts.ids_after(app.db, channel_id, after)


async def begin_scan(app: App, league: League, actor: Person) -> dict[int, int]:
    """Where an interrupted scan had got to in each channel or thread; empty for a new one."""
    async with app.db.transaction() as tx:
        positions = await scans.positions(tx, league.id)
        await log_action(app, tx, league, actor, "resumed a scan" if positions else "started a scan")
    return positions


async def advance_scan(app: App, league: League, channel_id: int, message_id: int) -> None:
    async with app.db.transaction() as tx:
        await scans.advance(tx, league.id, channel_id, message_id)


async def finish_scan(app: App, league: League) -> None:
    async with app.db.transaction() as tx:
        await scans.clear(tx, league.id)
